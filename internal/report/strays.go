package report

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
)

// shortDefinitionFile is read where a study has no other definition.
const shortDefinitionFile = "study.yml"

var (
	notesLike  = lazy.Compile(`(?i)^notes?(?:\.md|\.txt|\.markdown)*$`)
	readmeLike = lazy.Compile(`(?i)^readme\.(?:md|markdown)$`)
	noticeLike = lazy.Compile(`(?i)^(?:notice|licen[cs]e)(?:\.md|\.txt)?$`)
	// forRepository matches such names as CHANGELOG.md, which are for those who work in the folder.
	forRepository = lazy.Compile(`^[A-Z_-]+\.md$`)
)

// definitionFile is the name of the study's YAML, whether or not it has one.
func (f folder) definitionFile() string {
	hasOther := f.has(address.DefinitionFile) || f.has(address.FinishedStudyFile)
	if !hasOther && f.has(shortDefinitionFile) {
		return shortDefinitionFile
	}
	return address.DefinitionFile
}

// glob lists the names that a pattern matches, but for drafts and hidden ones.
func (f folder) glob(pattern string) []string {
	names, _ := fs.Glob(os.DirFS(f.dir), pattern) // the patterns are sound
	isHidden := func(name string) bool { return strings.IndexAny(name, "._") == 0 }
	return lists.Without(names, isHidden)
}

// definitionsBelow lists those of studies that were put one folder too deep.
func (f folder) definitionsBelow() (found []string) {
	for _, name := range f.glob("*") {
		for _, file := range []string{address.DefinitionFile, shortDefinitionFile} {
			if f.has(name + "/" + file) {
				found = append(found, name+"/"+file)
			}
		}
	}
	return found
}

// findDefinition is the hint for a folder in which no definition was found.
func (f folder) findDefinition() string {
	if misspelled := lists.Where(f.glob("*"), content.DefinitionLike.MatchString); len(misspelled) > 0 {
		return "rename " + misspelled[0] + "; the name must be exactly so"
	}
	if below := f.definitionsBelow(); len(below) > 0 {
		return below[0] + " is one folder too deep; each study is a folder directly inside studies/"
	}
	return "name the file exactly so; a folder whose name starts with _ is skipped"
}

// adviseOfStrays reports the files of a study's folder that look meant for the site, and are not read. definition is
// the name of the one that is.
func (f folder) adviseOfStrays(definition string) {
	advise := func(name, why, hint string) {
		f.diags.Advise(f.start(name), diag.CodeStrayFile, "this file is not read: "+why, hint)
	}
	const (
		notesAreNamed = "a study's text is in " + address.NotesFile
		orHide        = ", or start its name with _ to keep it off the site"
	)

	names := f.glob("*")
	hasNotes := slices.Contains(names, address.NotesFile)
	for _, name := range names {
		isNotes := notesLike.MatchString(name)
		isText := content.MarkdownLike.MatchString(name) && !forRepository.MatchString(name)
		switch {
		case name == definition || name == address.NotesFile:
		case content.DefinitionLike.MatchString(name):
			advise(name, "the study is defined in "+definition, "keep one of the two")
		case noticeLike.MatchString(name):
			if !slices.ContainsFunc(noticeFiles, f.has) {
				advise(name, "the notice that goes with the rows is "+noticeFile+" or LICENSE", "rename it")
			}
		case !hasNotes && (isNotes || isText || readmeLike.MatchString(name)):
			advise(name, notesAreNamed, "name it "+address.NotesFile+orHide)
		case (isNotes || isText) && !readmeLike.MatchString(name):
			advise(name, notesAreNamed, "move its text there or to a page outside studies/"+orHide)
		}
	}

	for _, name := range f.definitionsBelow() {
		if path.Dir(name) != address.RawFolder {
			advise(name, "it is inside another study", "move its folder up, directly inside studies/"+orHide)
		}
	}
}
