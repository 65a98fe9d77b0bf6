package survey

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/catalog"
	"github.com/recount/recount/internal/formats/unreadable"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
)

// source is a file that may hold results.
type source struct {
	path  string // as the author gave it
	name  string // its place in the study, below raw/
	rows  string // which of its tables is meant, where it has several
	size  int64
	named bool // it was an argument, not found in a folder

	harness       *formats.Format // nil for plain rows
	format        *formats.Format // nil where its content does not say
	isList        bool            // it is one JSON array
	isSpreadsheet bool
	isKeyed       bool // it passes for a table, but is read by its keys
}

func (s *source) String() string {
	if s.rows == "" {
		return s.path
	}
	return s.path + " (" + s.rows + ")"
}

func (s *source) isText() bool { return s.format == nil || s.format.Read == nil }

func (s *source) baseName() string { return filepath.Base(s.path) }

func (s *source) absoluteParts() []string {
	absolute, err := filepath.Abs(s.path)
	if err != nil {
		absolute = s.path
	}
	return strings.Split(filepath.ToSlash(absolute), "/")
}

// listFiles names the first few files, for a sentence.
func listFiles(files []*source) string {
	return profile.NameFew(lists.Map(files, (*source).String))
}

// finder lists each file of results once, however many arguments lead to it.
type finder struct {
	ctx        context.Context
	found      []*source
	unreadable unreadable.List
	seen       map[string]bool // by absolute path
}

// findFiles lists the results under the arguments, and the files that cannot be read.
func (s *Survey) findFiles(paths []string) {
	f := &finder{ctx: s.ctx, seen: map[string]bool{}}
	for _, argument := range paths {
		if err := f.search(argument); err != nil {
			s.Fail(argument, diag.CodeUnreadable, err.Error(), "name results files, or folders of them")
		}
	}
	s.found, s.unreadable = f.found, f.unreadable.Phrases()
	if len(f.found) == 0 && !s.Problems.HasErrors() {
		message := "there is no JSON, JSONL, CSV, Parquet, Excel or harness output here"
		hint := "name the results file itself; hidden files and links in a folder are passed over"
		s.Fail(strings.Join(paths, ", "), diag.CodeNoFiles, message, hint)
		s.Problems = append(s.Problems, f.unreadable.Faults()...)
	}
}

// search takes a file, or what is in a folder but for hidden files, links and what is no table.
func (f *finder) search(argument string) error {
	root, err := filepath.EvalSymlinks(argument)
	if err != nil {
		return err
	}
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := name != root && catalog.IsPassedOver(entry.Name())
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		absolute, err := filepath.Abs(name)
		if err != nil || hidden || !entry.Type().IsRegular() || f.seen[absolute] {
			return err
		}
		f.seen[absolute] = true

		below, err := filepath.Rel(root, name)
		if err != nil {
			return err
		}
		return f.consider(source{path: filepath.Join(argument, below), named: name == root})
	})
}

// consider keeps a file, or each of its tables, if it was asked for or may hold rows.
func (f *finder) consider(file source) error {
	opened, err := os.Open(file.path)
	if err != nil {
		return err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return err
	}

	seen := catalog.Sight(f.ctx, filepath.ToSlash(file.path), opened, info.Size())
	if !file.named && !seen.MayHoldRows {
		f.unreadable.Add(file.path, seen.Unreadable)
		return nil
	}
	file.size = info.Size()
	file.isList = seen.IsArray
	file.isSpreadsheet = seen.IsSpreadsheet
	file.format = seen.Format
	if seen.Format != nil && seen.Format.Harness {
		file.harness = seen.Format
	}
	for _, file.rows = range seen.Tables {
		f.found = append(f.found, new(file))
	}
	return nil
}

// unfitInName matches what a pattern would read as a wildcard, or some system refuses in a name.
var unfitInName = lazy.Compile(`[*?{}\[\]\\:"<>|\x00-\x1f]`)

// nameFiles gives each file its path below the folder that they all share, and sorts them by it.
func nameFiles(files []*source) {
	paths := lists.Map(files, (*source).absoluteParts)
	shared := len(paths[0]) - 1 // folders
	for _, parts := range paths {
		for shared >= len(parts) || !slices.Equal(parts[:shared], paths[0][:shared]) {
			shared--
		}
	}

	taken := map[string]bool{} // in lower case, since some systems ignore case
	for i, file := range files {
		own := lists.Map(paths[i][shared:], func(part string) string {
			if rest, isHidden := strings.CutPrefix(part, "."); isHidden {
				part = "_" + rest
			}
			return unfitInName.ReplaceAllString(strings.ToValidUTF8(part, "_"), "_")
		})

		file.name = path.Join(own...)
		folder, base := path.Split(file.name)
		for n := 2; taken[strings.ToLower(file.name)]; n++ {
			file.name = fmt.Sprintf("%s%d-%s", folder, n, base)
		}
		taken[strings.ToLower(file.name)] = true
	}
	slices.SortFunc(files, func(a, b *source) int { return strings.Compare(a.name, b.name) })
}
