package report

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/yamldoc"
	"github.com/recount/recount/schema"
)

const largestDocument = 64 << 20

// folder reads the files of one study, by names with slashes. It adds to diags whatever stops it.
type folder struct {
	dir   string
	diags *diag.List
}

func (f folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// realPath is a file's path after links, so that two names of one file are equal.
func (f folder) realPath(name string) string {
	path, err := filepath.EvalSymlinks(f.path(name))
	if err != nil {
		return f.path(name)
	}
	return path
}

// start is the position of a file's first line.
func (f folder) start(name string) diag.Pos { return diag.Pos{File: f.path(name), Line: 1} }

func (f folder) has(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil
}

// open reports a file that cannot be opened at namedAt, the place that asked for it.
func (f folder) open(name string, namedAt diag.Pos) (*os.File, bool) {
	file, err := openInside(f.dir, name)
	if err != nil {
		hint := "it must be a file inside the study's folder, and not a link that leads out of it"
		f.diags.Error(namedAt, diag.CodeUnreadableFile, fmt.Sprintf("cannot read %s: %v", name, err), hint)
		return nil, false
	}
	return file, true
}

// readText reads a hand-written file.
func (f folder) readText(name string) (string, bool) {
	file, ok := f.open(name, f.start(name))
	if !ok {
		return "", false
	}
	file.Close()

	return yamldoc.ReadText(f.path(name), f.diags)
}

// readDocument gives a document, or nil, with its bytes. Its faults are left to the caller, since they do not always
// stop a build.
func (f folder) readDocument(name string, namedAt diag.Pos, opts schema.Options) (*schema.Document, []byte, diag.List) {
	file, ok := f.open(name, namedAt)
	if !ok {
		return nil, nil, nil
	}
	defer file.Close()

	data, err := io.ReadAll(io.LimitReader(file, largestDocument+1))
	if err == nil && len(data) > largestDocument {
		err = errors.New("it is larger than 64 MiB")
	}
	if err != nil {
		f.diags.Error(namedAt, diag.CodeUnreadableFile, fmt.Sprintf("cannot read %s: %v", name, err), "check the file")
		return nil, nil, nil
	}
	doc, faults := schema.Parse(f.path(name), data, opts)
	return doc, data, faults
}

// openInside opens a regular file of dir. No path or link leads out of it.
func openInside(dir, name string) (*os.File, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()

	name = filepath.FromSlash(name)
	info, err := root.Stat(name)
	if err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not an ordinary file")
	}
	file, err := root.Open(name)
	return file, diag.Cause(err)
}
