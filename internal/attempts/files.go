package attempts

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
)

// source is a file that a pattern matched.
type source struct {
	path     string // inside the study, with slashes
	size     int64  // when it was found; what is appended later is not read
	captures []capture
	sha256   string
}

// capture is what a {name} in a pattern or a path stood for.
type capture struct{ name, text string }

// folder is a study's folder. Everything is opened through root, so no path or link leads out of it.
type folder struct {
	dir  string
	root *os.Root
}

func (f folder) pos(file string, line int) diag.Pos {
	return diag.Pos{File: filepath.Join(f.dir, filepath.FromSlash(file)), Line: line}
}

var wildcard = regexp.MustCompile(`\*+|\{[^{}/]+\}`)

func captureNames(pattern string) (names []string) {
	for _, token := range wildcard.FindAllString(pattern, -1) {
		if token[0] == '{' {
			names = append(names, token[1:len(token)-1])
		}
	}
	return names
}

// segment matches one name of a path.
type segment struct {
	text    string
	pattern *regexp.Regexp // nil for a plain name
	names   []string
}

func newSegment(text string) segment {
	tokens := wildcard.FindAllString(text, -1)
	if len(tokens) == 0 {
		return segment{text: text}
	}
	pattern := "(?s)^"
	for i, literal := range wildcard.Split(text, -1) {
		pattern += regexp.QuoteMeta(strings.ToValidUTF8(literal, "?"))
		switch {
		case i == len(tokens):
		case tokens[i][0] == '*':
			pattern += ".*?"
		default:
			pattern += "(.+?)"
		}
	}
	return segment{text: text, pattern: regexp.MustCompile(pattern + "$"), names: captureNames(text)}
}

// search follows one pattern through the folder.
type search struct {
	folder
	word    recipe.Word
	found   map[string]*source
	matched bool
	faults  *diag.List
}

// find lists the files that patterns match, each once, in name order.
func (f folder) find(patterns []recipe.Word, faults *diag.List) []*source {
	found := map[string]*source{}
	for _, word := range patterns {
		clean := path.Clean(strings.ReplaceAll(word.Text, `\`, "/"))
		if path.IsAbs(clean) || clean == ".." || strings.HasPrefix(clean, "../") || filepath.VolumeName(clean) != "" {
			faults.Error(word.Pos, diag.CodeOutsideStudy, fmt.Sprintf("%q is outside the study's folder", word.Text), "copy the files into the study, under raw/")
			continue
		}
		var segments []segment
		for text := range strings.SplitSeq(clean, "/") {
			if text != "**" || len(segments) == 0 || segments[len(segments)-1].text != "**" {
				segments = append(segments, newSegment(text))
			}
		}
		if segments[len(segments)-1].text == "**" {
			segments = append(segments, newSegment("*"))
		}
		s, before := search{folder: f, word: word, found: found, faults: faults}, len(*faults)
		if s.descend(".", segments, nil); !s.matched && len(*faults) == before {
			faults.Error(word.Pos, diag.CodeNoFiles, fmt.Sprintf("no file matches %q", word.Text), f.suggestFile(clean))
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b *source) int { return strings.Compare(a.path, b.path) })
}

func (s *search) descend(dir string, segments []segment, captures []capture) {
	here, rest := segments[0], segments[1:]
	if here.pattern == nil {
		s.visit(path.Join(dir, here.text), nil, rest, captures)
		return
	}
	entries, err := fs.ReadDir(s.root.FS(), dir)
	if err != nil {
		s.refuse(dir, err)
	}
	if here.text == "**" {
		s.descend(dir, rest, captures)
	}
	for _, entry := range entries {
		name := entry.Name()
		if name[0] == '.' && here.text[0] != '.' {
			continue // as in a shell; it keeps out .DS_Store and editors' swap files
		}
		if here.text == "**" {
			if entry.IsDir() {
				s.descend(path.Join(dir, name), segments, captures)
			}
		} else if match := here.pattern.FindStringSubmatch(name); match != nil {
			more := slices.Clip(captures)
			for i, field := range here.names {
				more = append(more, capture{field, match[i+1]})
			}
			s.visit(path.Join(dir, name), entry, rest, more)
		}
	}
}

func (s *search) visit(name string, entry fs.DirEntry, rest []segment, captures []capture) {
	var info fs.FileInfo
	var err error
	if entry != nil && entry.Type()&fs.ModeSymlink == 0 {
		info, err = entry.Info()
	} else {
		info, err = s.root.Stat(name)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := s.root.Lstat(name); err == nil {
			s.faults.Error(s.word.Pos, diag.CodeUnreadableFile, name+" is a link to nothing", "put the file itself there")
		}
	case err != nil:
		s.refuse(name, err)
	case info.IsDir() != (len(rest) > 0):
	case len(rest) > 0:
		s.descend(name, rest, captures)
	case !info.Mode().IsRegular():
		s.faults.Error(s.word.Pos, diag.CodeUnreadableFile, name+" is not an ordinary file", "save its content in a file")
	default:
		if s.matched = true; s.found[name] == nil {
			s.found[name] = &source{path: name, size: info.Size(), captures: captures}
		}
	}
}

func (s *search) refuse(name string, err error) {
	if strings.Contains(err.Error(), "escapes from parent") { // os exports no such error
		s.faults.Error(s.word.Pos, diag.CodeOutsideStudy, name+" is a link that is absolute or leads outside the study's folder", "copy the file into the study, under raw/")
		return
	}
	s.faults.Error(s.word.Pos, diag.CodeUnreadableFile, fmt.Sprintf("cannot read %s: %v", name, diag.Cause(err)), "check its permissions")
}

func (f folder) suggestFile(pattern string) string {
	if info, err := f.root.Stat(pattern); err == nil && info.IsDir() {
		return fmt.Sprintf("that is a folder; write %s/* for the files in it", pattern)
	}
	const enough = 200
	var names []string
	_ = fs.WalkDir(f.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error { // a hint can do without what is unreadable
		if err == nil && !entry.IsDir() && name != "study.yaml" && name != "notes.md" {
			names = append(names, name)
		}
		if len(names) == enough {
			return fs.SkipAll
		}
		return nil
	})
	if len(names) == 0 {
		return "patterns start at the study's folder, which holds no raw files"
	}
	return "patterns start at the study's folder; " + diag.Suggest(pattern, names)
}
