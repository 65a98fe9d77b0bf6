package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/schema"
)

// rawFiles publishes files byte for byte, each once however many data sets read it.
type rawFiles struct {
	*run
	sources map[string]string // the file behind each published name, in lower case
	names   []string
}

func (r *rawFiles) folder() string { return "benchmarks/raw/" + r.Slug + "/" }

func (r *rawFiles) add(data *study.DataSet, files []evidence.File) {
	source := &r.Document.Sources[slices.IndexFunc(r.Document.Sources, func(s schema.Source) bool { return s.ID == data.Source })]
	for i := range files {
		file := &files[i]
		name := strings.TrimPrefix(file.Path, "raw/")
		file.Published = r.folder() + name
		if other, taken := r.sources[strings.ToLower(name)]; taken {
			if other != file.Path {
				r.diags.Error(data.Pos, diag.CodePathCollision, fmt.Sprintf("%s and %s would both be published as %s", other, file.Path, file.Published), "rename one of them")
			}
			continue
		}
		r.sources[strings.ToLower(name)], r.names = file.Path, append(r.names, file.Path)
		source.Data = append(source.Data, r.address(file.Published))
		r.rawLeaks(*file)
		if r.Downloads {
			dir, path, read := r.dir, r.path(file.Path), *file
			r.Files = append(r.Files, File{Path: file.Published, Bytes: file.Bytes, Write: func(w io.Writer) error { return copyAsRead(w, dir, path, read) }})
		}
	}
}

// ChangedError says that a raw file no longer holds the bytes that figures were computed from.
type ChangedError struct{ Path string }

func (e *ChangedError) Error() string { return e.Path + " changed while the site was being built" }

// copyAsRead copies the bytes that were parsed, and no more: the file may have grown since.
func copyAsRead(w io.Writer, dir, path string, read evidence.File) error {
	file, err := openInside(dir, read.Path)
	if err != nil {
		return &ChangedError{path}
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(w, hash), io.LimitReader(file, read.Bytes)); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != read.SHA256 {
		return &ChangedError{path}
	}
	return nil
}
