package draft

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/formats/textfile"
)

const headSize = 64 << 10

// source is a file that may hold results.
type source struct {
	path    string // as the author gave it
	name    string // its place in the study, below raw/
	harness string // "" for plain JSON or CSV
	isList  bool   // it is one JSON array
	named   bool   // it was an argument, not found in a folder
}

// findFiles lists the results under the arguments. In a folder it passes over hidden files, links and what is no table.
func findFiles(paths []string) (found []*source, problems diag.List) {
	seen := map[string]bool{}
	for _, given := range paths {
		root, err := filepath.EvalSymlinks(given)
		if err == nil {
			err = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
				if err != nil {
					return err
				}
				hidden := file != root && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules")
				if hidden && entry.IsDir() {
					return fs.SkipDir
				}
				absolute, err := filepath.Abs(file)
				if err != nil || hidden || !entry.Type().IsRegular() || seen[absolute] {
					return err
				}
				seen[absolute] = true
				below, err := filepath.Rel(root, file)
				if err != nil {
					return err
				}
				candidate := &source{path: filepath.Join(given, below), named: file == root}
				usable, err := candidate.sniff()
				if usable {
					found = append(found, candidate)
				}
				return err
			})
		}
		if err != nil {
			problems.Add(failure(given, diag.CodeUnreadable, err, "name results files, or folders of them"))
		}
	}
	if len(found) == 0 && !problems.HasErrors() {
		problems.Add(failure(strings.Join(paths, ", "), diag.CodeNoFiles, errors.New("there is no JSON, JSONL, CSV or harness output here"), "name the results file itself; hidden files and links in a folder are passed over"))
	}
	return found, problems
}

var tableName = regexp.MustCompile(`(?i)\.(csv|tsv|json|jsonl|ndjson)(\.gz|\.zst)?$`)

func (s *source) sniff() (usable bool, err error) {
	file, err := os.Open(s.path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	head := make([]byte, headSize)
	n := 0
	// A file that cannot be decoded is judged by its name, and reading its rows says what is wrong.
	if text, err := textfile.Open(file); err == nil {
		n, _ = textfile.Fill(text, head)
		text.Close()
	}
	s.harness = harness.Detect(filepath.ToSlash(s.path), head[:n])
	s.isList = bytes.HasPrefix(bytes.TrimSpace(head[:n]), []byte("["))
	return s.harness != "" || s.named || tableName.MatchString(s.path) || bytes.HasPrefix(bytes.TrimSpace(head[:n]), []byte(`{"`)), nil
}

// unfitInName matches what a pattern would read as a wildcard, or some system refuses in a name.
var unfitInName = regexp.MustCompile(`[*?{}\[\]\\:"<>|\x00-\x1f]|^\.`)

// nameFiles gives each file its path below the folder that they all share.
func nameFiles(files []*source) {
	parts := make([][]string, len(files))
	shared := 0
	for i, file := range files {
		absolute, err := filepath.Abs(file.path)
		if err != nil {
			absolute = file.path
		}
		parts[i] = strings.Split(filepath.ToSlash(absolute), "/")
		if i == 0 {
			shared = len(parts[0]) - 1
		}
		for shared >= len(parts[i]) || !slices.Equal(parts[i][:shared], parts[0][:shared]) {
			shared--
		}
	}
	taken := map[string]bool{}
	for i, file := range files {
		own := slices.Clone(parts[i][shared:])
		for j := range own {
			own[j] = unfitInName.ReplaceAllString(strings.ToValidUTF8(own[j], "_"), "_")
		}
		file.name = path.Join(own...)
		for n := 2; taken[strings.ToLower(file.name)]; n++ {
			file.name = path.Join(path.Dir(file.name), fmt.Sprint(n, "-", own[len(own)-1]))
		}
		taken[strings.ToLower(file.name)] = true
	}
	slices.SortFunc(files, func(a, b *source) int { return strings.Compare(a.name, b.name) })
}

func fileNames(files []*source) []string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.path
	}
	return names
}

// copyFiles copies the files that the plan reads into dir, and maps each copy to its original.
func (p *plan) copyFiles(dir string) (map[string]string, error) {
	copies := map[string]string{}
	for _, data := range []*dataSet{p.dataSet, p.grades} {
		if data == nil {
			continue
		}
		for _, file := range data.files {
			to := filepath.Join(dir, data.folder, filepath.FromSlash(file.name))
			if err := copyFile(file.path, to); err != nil {
				return nil, err
			}
			copies[to] = file.path
		}
	}
	return copies, nil
}

func copyFile(from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	return create(to, in)
}

// create writes a file that must not exist yet.
func create(name string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	out, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, content)
	return errors.Join(err, out.Close())
}
