package content

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/yamldoc"
)

// staticFolder holds the files that are published as they are.
const staticFolder = "static"

type loader struct {
	site         *Site
	settingsFile string // the name of the one that is read, or ""
	guard        Guard
	diags        diag.List
}

// Load reads the content folder dir. The site is nil only where there is no such folder.
func Load(dir string) (*Site, diag.List) {
	site := &Site{Dir: dir, braced: map[*prose.Article]prose.Source{}}
	l := &loader{site: site, guard: Guard{Settings: SettingsFile}}
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() {
		l.diags.Error(diag.Pos{File: dir}, diag.CodeMissingFile, "there is no content folder here",
			"name it with --content, or start one with `site init`")
		return nil, l.diags
	}

	settings := l.parseSettings()
	l.listStudies()
	_ = fs.WalkDir(os.DirFS(dir), ".", l.visit) // visit reports its own faults, and carries on
	l.readSettings(settings)
	l.adviseOfFilesBesideContent()

	l.site.UnusedAllowances = l.guard.Unused(l.site.Allowances)
	if l.site.rules.EnforcesAdvisories {
		l.diags.Enforce()
	}
	MaskSecrets(l.diags)
	return l.site, l.diags
}

// visit takes one file or folder of the content: a page, a static file, or something to pass over.
func (l *loader) visit(name string, entry fs.DirEntry, err error) error {
	onDisk := filepath.Join(l.site.Dir, filepath.FromSlash(name))
	if err != nil {
		l.unreadable(onDisk, err)
		return nil
	}
	if entry.IsDir() && isPassedOver(name) {
		return fs.SkipDir
	}

	published, isStatic := strings.CutPrefix(name, staticFolder+"/")
	isWanted := isStatic || path.Ext(name) == ".md"
	switch {
	case entry.IsDir() || (isStatic && isPassedOver(name)):
	case isPassedOver(name) || !isWanted:
		l.adviseIfStray(name, onDisk)
	case !entry.Type().IsRegular():
		l.diags.Error(diag.Pos{File: onDisk}, diag.CodeSymbolicLink,
			"this is a link or a special file, and could publish something from outside the content",
			"copy the file here instead")
	case isStatic:
		l.addStatic(published, onDisk)
	default:
		l.addPage(name, onDisk)
	}
	return nil
}

// isPassedOver reports whether a path in the content holds no pages or static files.
func isPassedOver(name string) bool {
	base := path.Base(name)
	if strings.HasPrefix(name, staticFolder+"/") {
		// Hosts read files such as _redirects and .well-known.
		return strings.HasPrefix(base, ".") && base != ".well-known"
	}
	return name == address.ContentStudies || (name != "." && isHidden(base))
}

// isHidden is true of drafts (_name) and of what editors and file managers leave behind.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

func (l *loader) addStatic(published, onDisk string) {
	file, err := os.Open(onDisk)
	if err != nil {
		l.unreadable(onDisk, err)
		return
	}
	defer file.Close()

	l.diags.Add(l.guard.Leaks(onDisk, file, "remove it"))
	if l.checkPathIsFree(published, onDisk) {
		l.site.Static = append(l.site.Static, StaticFile{Path: published, Source: onDisk})
	}
}

// checkPathIsFree refuses a file that would take the place of one that the build writes.
func (l *loader) checkPathIsFree(published, onDisk string) bool {
	top, _, _ := strings.Cut(strings.ToLower(published), "/")
	if slices.Contains(address.Generated, top) {
		message := fmt.Sprintf("the name %s is taken by a file or folder that the build writes", top)
		l.diags.Error(diag.Pos{File: onDisk}, diag.CodePathCollision, message, "give this another name")
		return false
	}
	return true
}

// readText reads a hand-written file, all of which may be published.
func (l *loader) readText(path string) (string, bool) {
	text, ok := yamldoc.ReadText(path, &l.diags)
	return text, ok && l.refuseLeaks(path, text)
}

// refuseLeaks reports whether the work may go on with a file's text.
func (l *loader) refuseLeaks(path, text string) (ok bool) {
	leaks := l.guard.Leaks(path, strings.NewReader(text), "remove it")
	l.diags.Add(leaks)
	return !leaks.HasErrors()
}

func (l *loader) unreadable(path string, err error) {
	hint := "check that it exists and that you may read it"
	l.diags.Error(diag.Pos{File: path}, diag.CodeUnreadableFile, err.Error(), hint)
}
