package publish

import (
	"io/fs"
	"path/filepath"
	"syscall"
)

// fileSystemsOwn is at the top of a mounted disk. Often only root may read it.
const fileSystemsOwn = "lost+found"

// Tests replace this, since few may mount anything.
var isMountPoint = isMountedOn

// refuseMountsInside fails if something in the output can be neither moved nor deleted.
func (o output) refuseMountsInside() error {
	own := filepath.Join(o.dir, fileSystemsOwn)
	return filepath.WalkDir(o.dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case path == own && entry.IsDir():
			return fs.SkipDir
		case path != o.dir && isMountPoint(path):
			return &fs.PathError{Op: "replace", Path: path, Err: syscall.EBUSY}
		}
		return nil
	})
}
