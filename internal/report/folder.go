package report

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"

	"github.com/recount/recount/internal/diag"
)

const largestDocument = 64 << 20

// openInside opens a regular file of the study's folder. No path or link leads out of it.
func openInside(dir, name string) (*os.File, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	name = filepath.FromSlash(name)
	if info, err := root.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not an ordinary file")
	}
	file, err := root.Open(name)
	return file, diag.Cause(err)
}

func (r *run) open(name string, asked diag.Pos) (*os.File, bool) {
	file, err := openInside(r.dir, name)
	if err != nil {
		r.diags.Error(asked, diag.CodeUnreadableFile, fmt.Sprintf("cannot read %s: %v", name, err), "it must be a file inside the study's folder, and not a link that leads out of it")
	}
	return file, err == nil
}

func (r *run) readFile(name string, asked diag.Pos) ([]byte, bool) {
	file, ok := r.open(name, asked)
	if !ok {
		return nil, false
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, largestDocument+1))
	if err == nil && len(data) > largestDocument {
		err = errors.New("it is larger than 64 MiB")
	}
	if err != nil {
		r.diags.Error(asked, diag.CodeUnreadableFile, fmt.Sprintf("cannot read %s: %v", name, err), "check the file")
	}
	return data, err == nil
}

func escapePath(path string) string { return (&url.URL{Path: path}).EscapedPath() }
