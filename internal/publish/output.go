package publish

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/recount/recount/internal/diag"
)

// What a build keeps beside an output named public, as .public.recount-new and so on.
const (
	newSuffix  = "recount-new"
	oldSuffix  = "recount-old"
	lockSuffix = "recount-lock"
)

// output is the folder that a build replaces.
type output struct {
	typed string
	dir   string // absolute, with no symbolic links: where the output is a link, the link stays
}

func (o output) beside(suffix string) string {
	return filepath.Join(filepath.Dir(o.dir), "."+filepath.Base(o.dir)+"."+suffix)
}

func locate(out, contentDir string) (o output, err error) {
	o.typed = out
	if o.dir, err = resolve(out); err != nil {
		return o, o.cannotWrite(err)
	}
	content, err := resolve(contentDir)
	if err != nil {
		return o, err
	}
	if contains(o.dir, content) || contains(content, o.dir) {
		return o, o.refuse(diag.CodeOutputOverlaps, "the output overlaps the content in "+contentDir, "a build replaces its whole output; give --out a folder of its own, such as public")
	}
	if here, err := resolve("."); err == nil && contains(o.dir, here) {
		return o, o.refuse(diag.CodeOutputOverlaps, "the output holds the current folder", "a build replaces its whole output; run it from outside that folder")
	}
	return o, nil
}

// resolve makes a path absolute and follows its symbolic links, even to what does not exist yet.
func resolve(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(name)
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(name) == name {
		return resolved, err
	}
	parent, err := resolve(filepath.Dir(name))
	if err != nil {
		return "", err
	}
	if target, err := os.Readlink(name); err == nil {
		if !filepath.IsAbs(target) {
			target = filepath.Join(parent, target)
		}
		return resolve(target)
	}
	return filepath.Join(parent, filepath.Base(name)), nil
}

// contains compares folders, not only their names, which may differ in case.
func contains(outer, inner string) bool {
	outerInfo, outerErr := os.Stat(outer)
	for ; inner != outer; inner = filepath.Dir(inner) {
		if info, err := os.Stat(inner); err == nil && outerErr == nil && os.SameFile(info, outerInfo) {
			return true
		}
		if filepath.Dir(inner) == inner {
			return false
		}
	}
	return true
}

// prepare clears up after a build that was killed, checks that the output is ours, and makes the staging folder.
func (o output) prepare() error {
	if err := o.clearLeftovers(); err != nil {
		return o.cannotWrite(err)
	}
	info, err := os.Stat(o.dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return o.cannotWrite(err)
	case !info.IsDir():
		return o.refuse(diag.CodeForeignOutput, "the output is a file, not a folder", "give --out a folder that is new or empty")
	case info.Mode()&0o200 == 0:
		return o.cannotWrite(&fs.PathError{Op: "replace", Path: o.typed, Err: fs.ErrPermission})
	}
	if err := o.refuseForeignFiles(); err != nil {
		return err
	}
	if err := os.Mkdir(o.beside(newSuffix), 0o777); err != nil {
		return o.cannotWrite(err)
	}
	if info != nil {
		_ = os.Chmod(o.beside(newSuffix), info.Mode()) // some file systems have no modes to keep
	}
	return nil
}

func (o output) clearLeftovers() error {
	// swapByRenames was stopped between its two steps: the old site goes back.
	if _, err := os.Lstat(o.dir); errors.Is(err, fs.ErrNotExist) {
		if err := os.Rename(o.beside(oldSuffix), o.dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return errors.Join(os.RemoveAll(o.beside(newSuffix)), os.RemoveAll(o.beside(oldSuffix)))
}

// swap leaves the new site in the output's place, and the old one among the leftovers.
func (o output) swap() error {
	_, err := os.Lstat(o.dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.Rename(o.beside(newSuffix), o.dir)
	} else if exchange(o.beside(newSuffix), o.dir) != nil {
		err = o.swapByRenames()
	}
	if err != nil {
		return o.cannotWrite(err)
	}
	return nil
}

// swapByRenames is for systems that cannot exchange two folders. For a moment there is no output.
func (o output) swapByRenames() error {
	if err := os.Rename(o.dir, o.beside(oldSuffix)); err != nil {
		return err
	}
	return os.Rename(o.beside(newSuffix), o.dir)
}
