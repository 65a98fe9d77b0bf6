package content

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
)

// The names that an author gives a file which is meant to be read. Windows hides a last .txt.
var (
	// DefinitionLike matches study.yaml and study.json, however they are spelled.
	DefinitionLike = lazy.Compile(`(?i)^study\.(?:ya?ml|json|toml)(?:\.txt)?$`)
	// MarkdownLike matches the name of a Markdown file, with any of the endings in use.
	MarkdownLike = lazy.Compile(`(?i)\.(?:md|markdown|mdown|mkd|mdx|qmd|rmd)(?:\.txt)?$`)

	settingsLike = lazy.Compile(`(?i)^site\.(?:ya?ml|json|toml)(?:\.txt)?$`)
	// othersSettings matches what other generators call their settings.
	othersSettings = lazy.Compile(`(?i)^(?:_?config|settings)\.(?:ya?ml|toml)$`)
)

// adviseIfStray looks at a file that is neither a page nor a static file. name is its path in the content folder.
func (l *loader) adviseIfStray(name, onDisk string) {
	advise := func(why, hint string) {
		l.diags.Advise(diag.Pos{File: onDisk, Line: 1}, diag.CodeStrayFile, "this file is not read: "+why, hint)
	}
	base := path.Base(name)
	switch {
	case name == l.settingsFile || name == address.ContentStudies: // the latter may be a link
	case l.settingsFile == "" && (settingsLike.MatchString(base) || othersSettings.MatchString(name)):
		advise("the site's settings are in "+SettingsFile, "make it "+filepath.Join(l.site.Dir, SettingsFile))
	case settingsLike.MatchString(base):
		advise("the site's settings are in "+l.settingsFile, "move its keys there, and delete it")
	case name == "_index.md" && !exists(filepath.Join(l.site.Dir, homePage)):
		advise("a name that starts with _ marks a draft", "name it "+homePage+" to show it on the home page")
	case isHidden(base):
	case isFolder(onDisk):
		advise("it is a link to a folder, and links are not followed", "copy the folder here instead")
	case DefinitionLike.MatchString(base):
		advise("it is not in a study's folder", "move it, with its rows, to "+l.site.StudyDir("<slug>"))
	case MarkdownLike.MatchString(base):
		advise("a page's name ends in .md", "name it "+MarkdownLike.ReplaceAllString(base, ".md"))
	case strings.EqualFold(path.Ext(base), ".html"):
		advise("pages are written in Markdown", "move it to "+staticFolder+"/ to publish it as it is")
	}
}

// adviseOfFilesBesideContent finds settings and studies that were put at the top of the repository.
func (l *loader) adviseOfFilesBesideContent() {
	if filepath.Base(l.site.Dir) != "content" {
		return // the folder above any other need not be the site's
	}
	above := filepath.Dir(filepath.Clean(l.site.Dir))
	names := []string{address.ContentStudies + "/*/" + address.DefinitionFile}
	if l.settingsFile == "" {
		names = append(names, SettingsFile, shortSettingsFile)
	}
	for _, name := range names {
		found, _ := fs.Glob(os.DirFS(above), name) // the patterns are sound
		for _, stray := range found {
			pos := diag.Pos{File: filepath.Join(above, stray), Line: 1}
			hint := "move it to " + filepath.Join(l.site.Dir, stray)
			l.diags.Advise(pos, diag.CodeStrayFile, "this file is not read: it is outside the content folder", hint)
		}
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !os.IsNotExist(err)
}
