package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/schema"
)

// rawFiles are the files of a study's folder that are published byte for byte.
type rawFiles struct {
	paths  []string
	byName map[string]string // by the published name in lower case, since some file systems ignore case
}

// pathOf is the file that is published under a name, or "".
func (raw *rawFiles) pathOf(name string) string { return raw.byName[strings.ToLower(name)] }

func (raw *rawFiles) add(name, path string) {
	raw.byName[strings.ToLower(name)] = path
	raw.paths = append(raw.paths, path)
}

// addRawFiles publishes a data set's files, each once however many data sets read it, and notes in files where they go.
func (r *run) addRawFiles(raw *rawFiles, data *study.DataSet, files []evidence.File) {
	sources := r.report.Document.Sources
	at := slices.IndexFunc(sources, func(source schema.Source) bool { return source.ID == data.Source })
	source := &sources[at]
	what := fmt.Sprintf("the raw files of %q", data.Name)

	for i := range files {
		file := &files[i]
		name := strings.TrimPrefix(file.Path, rawFolder)
		file.Published = address.RawFiles(r.report.Slug) + name

		other := raw.pathOf(name)
		if other == file.Path {
			continue
		}
		if other != "" {
			message := fmt.Sprintf("%s and %s would both be published as %s", other, file.Path, file.Published)
			r.diags.Error(data.Pos, diag.CodePathCollision, message, "rename one of them")
			continue
		}

		raw.add(name, file.Path)
		source.Data = append(source.Data, r.url(file.Published))
		r.refuseRawLeaks(*file)
		r.listFile(rawDownload(r.folder, *file))
		const remedy = "gzip them, or set `publish: fields` on this data set"
		r.weigh(burden{what: what, bytes: file.Bytes, pos: data.Pos, remedy: remedy})
	}
}

// ChangedError says that a raw file, or a study's folder, no longer holds the bytes that figures were computed from.
type ChangedError struct{ Path string }

func (e *ChangedError) Error() string { return e.Path + " changed while the site was being built" }

func rawDownload(from folder, read evidence.File) File {
	write := func(w io.Writer) error { return copyAsRead(w, from.dir, read) }
	return File{Path: read.Published, Source: from.start(read.Path), Bytes: read.Bytes, Write: write}
}

// copyAsRead copies the bytes that were parsed, and no more: the file may have grown since.
func copyAsRead(w io.Writer, dir string, read evidence.File) error {
	changed := &ChangedError{Path: filepath.Join(dir, filepath.FromSlash(read.Path))}
	file, err := openInside(dir, read.Path)
	if err != nil {
		return changed
	}
	defer file.Close()

	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(w, hash), io.LimitReader(file, read.Bytes)); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != read.SHA256 {
		return changed
	}
	return nil
}
