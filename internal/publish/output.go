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

// locate finds the output, and refuses one whose replacement would take the content or the current folder with it.
func locate(out, contentDir string) (output, error) {
	dir, err := resolve(out)
	o := output{typed: out, dir: dir}
	if err != nil {
		return o, o.cannotWrite(err)
	}

	content, err := resolve(contentDir)
	if err != nil {
		return o, err
	}
	if contains(o.dir, content) || contains(content, o.dir) {
		hint := "a build replaces its whole output; give --out a folder of its own, such as public"
		return o, o.refuse(diag.CodeOutputOverlaps, "the output overlaps the content in "+contentDir, hint)
	}

	here, err := resolve(".")
	if err == nil && contains(o.dir, here) {
		hint := "a build replaces its whole output; run it from outside that folder"
		return o, o.refuse(diag.CodeOutputOverlaps, "the output holds the current folder", hint)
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
	for inner != outer && !isSameFolder(inner, outer) {
		parent := filepath.Dir(inner)
		if parent == inner {
			return false
		}
		inner = parent
	}
	return true
}

func isSameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func isAbsent(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// prepare clears up after a build that was killed, checks that the output is ours, and makes the staging folder.
func (o output) prepare() error {
	if err := o.clearLeftovers(); err != nil {
		return o.cannotWrite(err)
	}
	existing, err := os.Stat(o.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return o.cannotWrite(err)
	}
	if existing != nil {
		if err := o.checkReplaceable(existing); err != nil {
			return err
		}
	}

	if err := os.Mkdir(o.beside(newSuffix), 0o777); err != nil {
		return o.cannotWrite(err)
	}
	if existing != nil {
		_ = os.Chmod(o.beside(newSuffix), existing.Mode()) // some file systems have no modes to keep
	}
	return nil
}

func (o output) checkReplaceable(existing fs.FileInfo) error {
	const ownerMayWrite = 0o200
	if !existing.IsDir() {
		hint := "give --out a folder that is new or empty"
		return o.refuse(diag.CodeForeignOutput, "the output is a file, not a folder", hint)
	}
	if existing.Mode()&ownerMayWrite == 0 {
		return o.cannotWrite(&fs.PathError{Op: "replace", Path: o.typed, Err: fs.ErrPermission})
	}
	return o.refuseForeignFiles()
}

func (o output) clearLeftovers() error {
	// If swap was stopped between its two renames, the old site goes back.
	if isAbsent(o.dir) {
		err := os.Rename(o.beside(oldSuffix), o.dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return errors.Join(os.RemoveAll(o.beside(newSuffix)), os.RemoveAll(o.beside(oldSuffix)))
}
