package content

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/yamldoc"
)

// The folders of a content folder that hold no pages.
const (
	StudiesFolder = "studies"
	staticFolder  = "static"
)

var (
	slugPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$`)
	// generated lists what the top of a site holds already.
	generated = []string{"assets", "benchmarks", "schema", "index.html", "404.html", "feed.xml", "sitemap.xml", ".nojekyll", ".recount-files"}
)

type loader struct {
	*Site
	diags diag.List
}

// Load reads the content folder dir. The site is nil only where there is no such folder.
func Load(dir string) (*Site, diag.List) {
	l := &loader{Site: &Site{Dir: dir}}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		l.diags.Error(diag.Pos{File: dir}, diag.CodeMissingFile, "there is no content folder here", "name it with --content, or start one with `site init`")
		return nil, l.diags
	}
	l.studies()
	l.walk()
	l.settings()
	return l.Site, l.diags
}

// StudyDir is the folder of one study.
func (s *Site) StudyDir(slug string) string { return filepath.Join(s.Dir, StudiesFolder, slug) }

// isHidden is true of drafts (_name) and of what editors and file managers leave behind.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

// CheckSlug says why a name cannot be a study's, or gives "".
func CheckSlug(slug string) (problem string) {
	switch {
	case slices.Contains([]string{"raw", "index.html", "index.json"}, strings.ToLower(slug)):
		return fmt.Sprintf("the slug %q is reserved", slug)
	case !slugPattern.MatchString(slug):
		return fmt.Sprintf("%q cannot be a slug, which becomes part of an address", slug)
	}
	return ""
}

func (l *loader) studies() {
	folder := filepath.Join(l.Dir, StudiesFolder)
	entries, err := os.ReadDir(folder)
	if err != nil && !os.IsNotExist(err) {
		l.unreadable(folder, err)
	}
	for _, entry := range entries {
		slug := entry.Name()
		pos := diag.Pos{File: l.StudyDir(slug)}
		info, err := os.Stat(pos.File)
		switch {
		case isHidden(slug):
		case err != nil:
			l.unreadable(pos.File, err)
		case !info.IsDir() && slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(slug)):
			l.diags.Warn(pos, diag.CodeStrayFile, "this file is in no study's folder, so it is not read", "move it to studies/<slug>/study"+filepath.Ext(slug))
		case !info.IsDir():
		case CheckSlug(slug) != "":
			l.diags.Error(pos, diag.CodeBadSlug, CheckSlug(slug), "rename the folder, using letters, digits and -")
		default:
			l.Studies = append(l.Studies, slug)
		}
	}
}

func (l *loader) unreadable(path string, err error) {
	l.diags.Error(diag.Pos{File: path}, diag.CodeUnreadableFile, err.Error(), "check that it exists and that you may read it")
}

func (l *loader) walk() {
	// The callback reports its own faults, and carries on.
	_ = fs.WalkDir(os.DirFS(l.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		onDisk := filepath.Join(l.Dir, filepath.FromSlash(name))
		published, isStatic := strings.CutPrefix(name, staticFolder+"/")
		switch {
		case err != nil:
			l.unreadable(onDisk, err)
		case name == ".":
		case name == StudiesFolder, isHidden(entry.Name()) && (!isStatic || (entry.Name()[0] == '.' && entry.Name() != ".well-known")):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir(), !isStatic && path.Ext(name) != ".md":
		case !entry.Type().IsRegular():
			l.diags.Error(diag.Pos{File: onDisk}, diag.CodeSymbolicLink, "this is a link or a special file, and could publish something from outside the content", "copy the file here instead")
		case isStatic:
			l.static(published, onDisk)
		default:
			l.page(name, onDisk)
		}
		return nil
	})
}

func (l *loader) isFree(published, onDisk string) bool {
	top, _, _ := strings.Cut(strings.ToLower(published), "/")
	if slices.Contains(generated, top) {
		l.diags.Error(diag.Pos{File: onDisk}, diag.CodePathCollision, fmt.Sprintf("the site makes its own %s", top), "give this another name")
		return false
	}
	return true
}

func (l *loader) static(published, onDisk string) {
	file, err := os.Open(onDisk)
	if err != nil {
		l.unreadable(onDisk, err)
		return
	}
	defer file.Close()
	if l.diags.Add(Leaks(onDisk, file, "remove it")); l.isFree(published, onDisk) {
		l.Static = append(l.Static, StaticFile{Path: published, Source: onDisk})
	}
}

// readText reads a hand-written file, all of which may be published.
func (l *loader) readText(path string) (string, bool) {
	text, ok := yamldoc.ReadText(path, &l.diags)
	leaks := Leaks(path, strings.NewReader(text), "remove it")
	l.diags.Add(leaks)
	return text, ok && len(leaks) == 0
}

func (l *loader) page(name, onDisk string) {
	text, ok := l.readText(onDisk)
	if !ok {
		return
	}
	slug := strings.TrimSuffix(strings.TrimSuffix(name, ".md"), "/index")
	source := prose.Source{File: onDisk, Dir: path.Dir(name)}
	if name != "index.md" {
		source.Root = strings.Repeat("../", 1+strings.Count(slug, "/"))
	}
	var front frontMatter
	front, source.Text = l.frontMatter(onDisk, text)
	article := prose.Page(source, &l.diags)
	front.apply(article, path.Base(slug))
	if name == "index.md" {
		l.Home = article
	} else if l.isFree(slug, onDisk) {
		l.Pages = append(l.Pages, Page{Slug: slug, Article: article})
	}
}
