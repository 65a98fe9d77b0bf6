package content

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
)

var (
	slugPattern          = lazy.Compile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$`)
	definitionExtensions = []string{".yaml", ".yml", ".json"}
)

// StudyDir is the folder of one study.
func (s *Site) StudyDir(slug string) string {
	return filepath.Join(s.Dir, address.ContentStudies, slug)
}

// CheckSlug says why a name cannot be a study's, or gives "".
func CheckSlug(slug string) (problem string) {
	switch {
	case slices.Contains(address.ReservedSlugs, strings.ToLower(slug)):
		return fmt.Sprintf("the slug %q is reserved", slug)
	case !slugPattern.MatchString(slug):
		return fmt.Sprintf("%q cannot be a slug, which becomes part of an address", slug)
	}
	return ""
}

func (l *loader) listStudies() {
	folder := filepath.Join(l.site.Dir, address.ContentStudies)
	entries, err := os.ReadDir(folder)
	if err != nil && !os.IsNotExist(err) {
		l.unreadable(folder, err)
	}
	for _, entry := range entries {
		if !isHidden(entry.Name()) {
			l.addStudy(entry.Name())
		}
	}
}

// addStudy takes one entry of the folder of studies, if it is a study.
func (l *loader) addStudy(name string) {
	path := l.site.StudyDir(name)
	info, err := os.Stat(path)
	if err != nil {
		l.unreadable(path, err)
		return
	}

	pos := diag.Pos{File: path}
	if !info.IsDir() {
		extension := filepath.Ext(name)
		if slices.Contains(definitionExtensions, extension) {
			l.diags.Warn(pos, diag.CodeStrayFile, "this file is in no study's folder, so it is not read",
				"move it to studies/<slug>/study"+extension)
		} else if MarkdownLike.MatchString(name) && !strings.EqualFold(name, "README.md") {
			l.diags.Advise(diag.Pos{File: path, Line: 1}, diag.CodeStrayFile,
				"this file is not read: studies/ holds only the folders of studies",
				"move a page out of studies/, or a study's text to studies/<slug>/"+address.NotesFile)
		}
		return
	}
	if problem := CheckSlug(name); problem != "" {
		l.diags.Error(pos, diag.CodeBadSlug, problem, "rename the folder, using letters, digits and -")
		return
	}
	l.site.Studies = append(l.site.Studies, name)
}
