package publish

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
)

// The manifest lists the files that a build wrote, one to a line, so that the next deletes nobody else's.
const manifestName = address.Manifest

// files lists the paths of the files, in order.
func (s pathSet) files() []string {
	names := slices.AppendSeq(make([]string, 0, len(s)), maps.Values(s))
	names = slices.DeleteFunc(names, isFolder)
	slices.Sort(names)
	return names
}

func (s pathSet) writeManifest(w io.Writer) error {
	for _, name := range s.files() {
		if _, err := io.WriteString(w, name+"\n"); err != nil {
			return err
		}
	}
	return nil
}

// disposable files hold nothing of the author's: file managers drop them wherever they look.
var disposable = []string{".DS_Store", "Thumbs.db", "desktop.ini"}

func (o output) refuseForeignFiles() error {
	const mostNamed = 3
	foreign, err := o.foreignFiles()
	if err != nil {
		return o.cannotWrite(err)
	}
	if len(foreign) == 0 {
		return nil
	}
	message := "the output holds files that no build wrote: " + diag.Enumerate(foreign, mostNamed)
	hint := "a build replaces its whole output; move them to static/ in the content folder to publish them, " +
		"or give --out a folder that is new or empty"
	return o.refuse(diag.CodeForeignOutput, message, hint)
}

// foreignFiles lists what the output holds that no build wrote.
func (o output) foreignFiles() (foreign []string, err error) {
	const mostFound = 1000 // enough to refuse; --out may be a home folder
	ours, err := readManifest(o.dir)
	if err != nil {
		return nil, err
	}

	skipped := []string{filepath.Join(o.dir, workFolder)}
	if isMountPoint(o.dir) { // any other output is deleted whole, and a folder of that name with it
		skipped = append(skipped, filepath.Join(o.dir, fileSystemsOwn))
	}
	err = filepath.WalkDir(o.dir, func(file string, entry fs.DirEntry, err error) error {
		if slices.Contains(skipped, file) && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() {
			return err
		}
		name := filepath.ToSlash(strings.TrimPrefix(file, o.dir+string(filepath.Separator)))
		mayGo := ours[norm.NFC.String(name)] || slices.Contains(disposable, entry.Name())
		if !mayGo || !entry.Type().IsRegular() {
			foreign = append(foreign, name)
		}
		if len(foreign) == mostFound {
			foreign = append(foreign[:2], "many more")
			return fs.SkipAll
		}
		return nil
	})
	if isAbsent(o.dir) {
		return nil, nil
	}
	return foreign, err
}

// readManifest gives the files that a build wrote in dir.
func readManifest(dir string) (map[string]bool, error) {
	manifest, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	ours := map[string]bool{manifestName: true, address.NoJekyll: true}
	for line := range strings.Lines(string(manifest)) {
		ours[norm.NFC.String(strings.TrimRight(line, "\r\n"))] = true
	}
	return ours, nil
}
