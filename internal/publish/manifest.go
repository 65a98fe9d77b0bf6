package publish

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/recount/recount/internal/diag"
)

// The manifest lists the files that a build wrote, one to a line, so that the next deletes nobody else's.
const manifestName = ".recount-files"

// pathSet holds a site's files and folders by the names that macOS and Windows would take to be the same.
type pathSet map[string]entry

type entry struct {
	name     string
	isFolder bool
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// add takes the path of a file, and returns the folders that are new with it, outermost first.
func (s pathSet) add(name string) (newFolders []string, refusal *Error) {
	odd := func(r rune) bool { return r == '\\' || unicode.IsControl(r) }
	if !fs.ValidPath(name) || name == "." || !filepath.IsLocal(name) || strings.ContainsFunc(name, odd) || fold(name) == manifestName {
		return nil, &Error{Code: diag.CodeUnsafePath, Message: fmt.Sprintf("%q cannot be the path of a published file", name), Hint: "rename the file that it is made from"}
	}
	if taken, ok := s[fold(name)]; ok {
		return nil, collision(name, taken)
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		taken, ok := s[fold(folder)]
		if ok && taken != (entry{folder, true}) {
			return nil, collision(folder, taken)
		} else if ok {
			break
		}
		newFolders = append(newFolders, folder)
	}
	s[fold(name)] = entry{name: name}
	for _, folder := range newFolders {
		s[fold(folder)] = entry{folder, true}
	}
	slices.Reverse(newFolders)
	return newFolders, nil
}

func collision(name string, taken entry) *Error {
	refusal := &Error{Code: diag.CodePathCollision, Message: fmt.Sprintf("two parts of the site have the path %q", name), Hint: "rename one of them"}
	if taken.name != name {
		refusal.Message = fmt.Sprintf("%q and %q are the same path on macOS and Windows", min(name, taken.name), max(name, taken.name))
	}
	return refusal
}

func (s pathSet) writeManifest(w io.Writer) error {
	var lines []string
	for _, e := range s {
		if !e.isFolder {
			lines = append(lines, e.name+"\n")
		}
	}
	slices.Sort(lines)
	_, err := io.WriteString(w, strings.Join(lines, ""))
	return err
}

// disposable files hold nothing of the author's: file managers drop them wherever they look.
var disposable = []string{".DS_Store", "Thumbs.db", "desktop.ini"}

func (o output) refuseForeignFiles() error {
	foreign, err := o.foreignFiles()
	if err != nil {
		return o.cannotWrite(err)
	}
	if len(foreign) == 0 {
		return nil
	}
	const mostNamed = 3
	return o.refuse(diag.CodeForeignOutput, "the output holds files that no build wrote: "+diag.Enumerate(foreign, mostNamed),
		"a build replaces its whole output; move them to static/ in the content folder to publish them, or give --out a folder that is new or empty")
}

func (o output) foreignFiles() (foreign []string, err error) {
	ours := map[string]bool{manifestName: true, ".nojekyll": true}
	manifest, err := os.ReadFile(filepath.Join(o.dir, manifestName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range strings.Lines(string(manifest)) {
		ours[norm.NFC.String(strings.TrimRight(line, "\r\n"))] = true
	}
	const mostFound = 1000 // enough to refuse; --out may be a home folder
	err = filepath.WalkDir(o.dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name := filepath.ToSlash(strings.TrimPrefix(file, o.dir+string(filepath.Separator)))
		if !entry.Type().IsRegular() || (!ours[norm.NFC.String(name)] && !slices.Contains(disposable, entry.Name())) {
			foreign = append(foreign, name)
		}
		if len(foreign) == mostFound {
			foreign = append(foreign[:2], "many more")
			return fs.SkipAll
		}
		return nil
	})
	if _, statErr := os.Lstat(o.dir); errors.Is(statErr, fs.ErrNotExist) {
		return nil, nil
	}
	return foreign, err
}
