//go:build !linux

package publish

import (
	"os"
	"path/filepath"
)

// folder is where a site is written. Names in it have slashes.
type folder struct{ path string }

type openFile = *os.File

func openFolder(path string) (folder, error) { return folder{path}, nil }

func (folder) close() {}

func (f folder) makeFolder(name string) error { return os.Mkdir(filepath.Join(f.path, name), 0o777) }

func (f folder) create(name string) (openFile, error) {
	return os.OpenFile(filepath.Join(f.path, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}
