package attempts

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/recipe"
)

// search follows one pattern through a folder.
type search struct {
	folder  *folder
	locate  func(path string) string // made once, for all the files
	pattern recipe.Word
	found   map[string]*formats.File // by any pattern of the data set
	matched bool
	faults  *diag.List
}

// find lists the files that patterns match, each once, in name order.
func (f *folder) find(patterns []recipe.Word, faults *diag.List) []*formats.File {
	found := map[string]*formats.File{}
	for _, pattern := range patterns {
		s := search{folder: f, locate: f.display, pattern: pattern, found: found, faults: faults}
		s.run()
	}
	byPath := func(a, b *formats.File) int { return strings.Compare(a.Path, b.Path) }
	return slices.SortedFunc(maps.Values(found), byPath)
}

func (s *search) run() {
	clean := path.Clean(strings.ReplaceAll(s.pattern.Text, `\`, "/"))
	isAbsolute := path.IsAbs(clean) || filepath.VolumeName(clean) != ""
	if isAbsolute || clean == ".." || strings.HasPrefix(clean, "../") {
		message := fmt.Sprintf("%q is outside the study's folder", s.pattern.Text)
		s.fail(diag.CodeOutsideStudy, message, "copy the files into the study, under raw/")
		return
	}

	faultsBefore := len(*s.faults)
	s.descend(".", splitPattern(clean), nil)
	if !s.matched && len(*s.faults) == faultsBefore {
		s.fail(diag.CodeNoFiles, fmt.Sprintf("no file matches %q", s.pattern.Text), s.folder.suggestFile(clean))
	}
}

// descend matches the first of the segments in a folder.
func (s *search) descend(dir string, segments []segment, captures []formats.Capture) {
	here, rest := segments[0], segments[1:]
	if here.pattern == nil {
		s.visit(path.Join(dir, here.text), nil, rest, captures)
		return
	}

	entries, err := fs.ReadDir(s.folder.root.FS(), dir)
	if err != nil {
		s.reportUnreadable(dir, err)
	}
	if here.text == anyDepth {
		s.descend(dir, rest, captures)
	}
	for i, entry := range entries {
		entries[i] = nil // an entry is large, and a folder can have 100,000
		name := entry.Name()
		if (name[0] == '.' && here.text[0] != '.') || formats.IsLockFile(name) {
			continue // as in a shell; it keeps out .DS_Store and editors' swap files
		}
		if here.text == anyDepth {
			if entry.IsDir() {
				s.descend(path.Join(dir, name), segments, captures)
			}
			continue
		}
		if more, ok := here.match(name, captures); ok {
			s.visit(path.Join(dir, name), entry, rest, more)
		}
	}
}

// visit takes a name that a segment has matched: as a file if no segments are left, and otherwise as a folder.
// entry is nil if the name came from no listing.
func (s *search) visit(name string, entry fs.DirEntry, rest []segment, captures []formats.Capture) {
	info := s.stat(name, entry)
	wantsFolder := len(rest) > 0
	if info == nil || info.IsDir() != wantsFolder {
		return
	}
	if wantsFolder {
		s.descend(name, rest, captures)
		return
	}
	if !info.Mode().IsRegular() {
		s.fail(diag.CodeUnreadableFile, name+" is not an ordinary file", "save its content in a file")
		return
	}

	s.matched = true
	if s.found[name] == nil {
		s.found[name] = &formats.File{
			Path:     name,
			Size:     info.Size(),
			Captures: captures,
			Locate:   s.locate,
		}
	}
}

// stat follows a link. It gives nil where there is nothing, or where it has reported a fault.
func (s *search) stat(name string, entry fs.DirEntry) (info fs.FileInfo) {
	var err error
	if entry != nil && entry.Type()&fs.ModeSymlink == 0 {
		info, err = entry.Info()
	} else {
		info, err = s.folder.root.Stat(name)
	}
	if err == nil {
		return info
	}

	if !errors.Is(err, fs.ErrNotExist) {
		s.reportUnreadable(name, err)
	} else if _, err := s.folder.root.Lstat(name); err == nil {
		s.fail(diag.CodeUnreadableFile, name+" is a link to nothing", "put the file itself there")
	}
	return nil
}

func (s *search) reportUnreadable(name string, err error) {
	if s.folder.leadsOutside(err) {
		message := name + " is a link that is absolute or leads outside the study's folder"
		s.fail(diag.CodeOutsideStudy, message, "copy the file into the study, under raw/")
		return
	}
	s.fail(diag.CodeUnreadableFile, fmt.Sprintf("cannot read %s: %v", name, diag.Cause(err)), "check its permissions")
}

func (s *search) fail(code, message, hint string) { s.faults.Error(s.pattern.Pos, code, message, hint) }
