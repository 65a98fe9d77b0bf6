package attempts

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
)

// folder is a study's folder. Everything is opened through root, so no path or link leads out of it.
type folder struct {
	dir  string
	root *os.Root
}

func openFolder(dir string) (_ *folder, faults diag.List) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		message := fmt.Sprintf("cannot open the folder: %v", diag.Cause(err))
		faults.Error(diag.Pos{File: dir}, diag.CodeUnreadableFile, message, "check its name and permissions")
		return nil, faults
	}
	return &folder{dir: dir, root: root}, nil
}

func (f *folder) close() { f.root.Close() }

func (f *folder) open(file *formats.File) (*os.File, error) { return f.root.Open(file.Path) }

// display is a path inside the folder as a diagnostic names it.
func (f *folder) display(path string) string { return filepath.Join(f.dir, filepath.FromSlash(path)) }

// leadsOutside reports whether an error is the root's refusal of a path that escapes it. Package os does not export
// that error, so this asks for such a path to get it.
func (f *folder) leadsOutside(err error) bool {
	_, refusal := f.root.Lstat("..")
	return errors.Is(err, errors.Unwrap(refusal))
}

// suggestFile is the hint for a pattern that matches nothing.
func (f *folder) suggestFile(pattern string) string {
	info, err := f.root.Stat(pattern)
	if err == nil && info.IsDir() {
		return fmt.Sprintf("that is a folder; write %s/* for the files in it", pattern)
	}
	names := f.someRawFiles()
	if len(names) == 0 {
		return "patterns start at the study's folder, which holds no raw files"
	}
	return "patterns start at the study's folder; " + diag.Suggest(pattern, names)
}

// someRawFiles lists enough files for a hint, which can do without what is unreadable.
func (f *folder) someRawFiles() (names []string) {
	const enough = 200
	_ = fs.WalkDir(f.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		isRaw := name != address.DefinitionFile && name != address.NotesFile
		if err == nil && !entry.IsDir() && isRaw {
			names = append(names, name)
		}
		if len(names) == enough {
			return fs.SkipAll
		}
		return nil
	})
	return names
}
