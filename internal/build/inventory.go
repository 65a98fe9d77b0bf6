package build

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/pages"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/publish"
	"github.com/recount/recount/internal/report"
)

// inventory lists the files that one study, or the rest of the site, would publish. It is taken from the lists that a
// build writes, and renders nothing, so that a check and a preview can afford it.
type inventory struct {
	slug          string                 // "" for the rest of the site
	files         map[string]*listedFile // by path from the site's root
	pages         []*listedFile          // those of files that are pages of ours
	attachments   []content.Attachment   // those that are published
	refused       map[string]content.Attachment
	clashes       diag.List
	largestFigure string // as in its report

	paths publish.Paths // only while the inventory is being taken
}

type listedFile struct {
	path    string
	source  diag.Pos // what it is made from; zero for a file that every site has
	bytes   int64    // 0 where it is known only by writing the file
	written int64    // its bytes, once it has been written
	page    *listedPage
}

// size is 0 until it is known.
func (f *listedFile) size() int64 { return cmp.Or(f.written, f.bytes) }

// listedPage is a page of ours. HTML that an author brings is not looked into.
type listedPage struct {
	article *prose.Article // its Markdown, or nil
	links   pages.Links    // those of its Markdown, until the whole page has been rendered

	scanOnce sync.Once
	anchors  pages.Anchors
	scanErr  error
}

func newInventory(slug string) *inventory {
	return &inventory{slug: slug, files: map[string]*listedFile{}, refused: map[string]content.Attachment{}}
}

func studyInventory(site *content.Site, rep *report.Report) *inventory {
	inv := newInventory(rep.Slug)
	inv.largestFigure = rep.LargestFigure
	for _, file := range pages.New(site, nil).StudyFiles(rep) {
		listed := &listedFile{path: file.Path, source: rep.Pos}
		if file.Path == address.Study(rep.Slug)+address.IndexPage {
			listed.page = newListedPage(rep.Prose.Notes)
		} else if isHTML(file.Path) {
			listed.page = newListedPage(nil)
		}
		inv.add(listed)
	}
	for _, file := range rep.Files {
		inv.add(&listedFile{path: file.Path, source: file.Source, bytes: file.Bytes})
	}
	inv.finish(rep.Attachments)
	return inv
}

// inventoryOfRest is of all that belongs to no study, with the attachments of pages.
func (s *Site) inventoryOfRest(attachments []content.Attachment) *inventory {
	inv := newInventory("")
	authored := authoredFiles(s.content)
	isAuthored := map[string]bool{}
	for _, file := range authored {
		isAuthored[file.path] = true
	}
	for _, file := range s.renderer.SiteFiles() {
		if isAuthored[file.Path] {
			continue
		}
		listed := &listedFile{path: file.Path}
		if isHTML(file.Path) {
			listed.page = newListedPage(nil)
		}
		inv.add(listed)
	}
	for _, file := range authored {
		inv.add(file)
	}

	// Two studies can clash only by the names of their folders.
	for _, slug := range s.slugs {
		inv.reserve(address.Study(slug)+address.IndexPage, diag.Pos{File: s.content.StudyDir(slug)})
	}
	inv.finish(attachments)
	return inv
}

// authoredFiles lists the files outside the studies that are each made from one file of the content.
func authoredFiles(site *content.Site) []*listedFile {
	var files []*listedFile
	addPage := func(path string, article *prose.Article) {
		source := diag.Pos{File: article.File, Line: 1}
		files = append(files, &listedFile{path: path, source: source, page: newListedPage(article)})
	}
	if site.Home != nil {
		addPage(address.IndexPage, site.Home)
	}
	for _, page := range site.Pages {
		addPage(page.Slug+"/"+address.IndexPage, page.Article)
	}
	for _, static := range site.Static {
		file := &listedFile{path: static.Path, source: diag.Pos{File: static.Source, Line: 1}}
		if info, err := os.Stat(static.Source); err == nil {
			file.bytes = info.Size()
		}
		files = append(files, file)
	}
	return files
}

func isHTML(path string) bool { return strings.HasSuffix(path, ".html") }

func newListedPage(article *prose.Article) *listedPage {
	page := &listedPage{article: article}
	if article != nil {
		page.links = authorsLinks(article)
	}
	return page
}

// forgetWriting drops the sizes and links that only writing showed. Anchors stay, since they are found on demand.
func (inv *inventory) forgetWriting() {
	for _, file := range inv.files {
		file.written = 0
	}
	for _, file := range inv.pages {
		file.page.links = newListedPage(file.page.article).links
	}
}

// add lists a file. One whose path is refused is listed too, so that the links to it raise nothing more.
func (inv *inventory) add(file *listedFile) {
	inv.reserve(file.path, file.source)
	if inv.files[file.path] == nil {
		inv.files[file.path] = file
	}
	if file.page != nil {
		inv.pages = append(inv.pages, file)
	}
}

func (inv *inventory) reserve(path string, source diag.Pos) {
	if refusal := inv.paths.Add(path); refusal != nil {
		inv.clashes.Error(source, refusal.Code, refusal.Message, refusal.Hint, inv.sourceOf(refusal.Other)...)
	}
}

// sourceOf points at what a path, or the first file in it, is made from.
func (inv *inventory) sourceOf(taken string) []diag.Related {
	for _, path := range slices.Sorted(maps.Keys(inv.files)) {
		source := inv.files[path].source
		if strings.HasPrefix(path+"/", taken+"/") && source.File != "" {
			return []diag.Related{{Pos: source, Message: "this makes " + path}}
		}
	}
	return nil
}

// finish adds the attachments, which take only the paths that are left.
func (inv *inventory) finish(attachments []content.Attachment) {
	for _, attachment := range attachments {
		isInStudies := inv.slug == "" && strings.HasPrefix(attachment.Path, address.StudiesFolder+"/")
		if isInStudies {
			attachment.Refusal = "the site makes its own " + address.StudiesFolder
		}

		sharesPath := func(other content.Attachment) bool { return other.Path == attachment.Path }
		earlier := slices.IndexFunc(inv.attachments, sharesPath)
		switch {
		case attachment.Refusal != "":
			inv.refused[attachment.Path] = attachment
		case earlier >= 0 && inv.attachments[earlier].Source == attachment.Source: // two pages link it
		case earlier < 0 && inv.files[attachment.Path] != nil:
			inv.reportShadowed(attachment)
		default:
			inv.add(&listedFile{path: attachment.Path, source: attachment.LinkedAt, bytes: attachment.Bytes})
			inv.attachments = append(inv.attachments, attachment)
		}
	}
	inv.paths = publish.Paths{}
}

func (inv *inventory) reportShadowed(attachment content.Attachment) {
	report := inv.clashes.Error
	if attachment.MayBeShadowed {
		report = inv.clashes.Advise // the first release took the link to mean the other file
	}
	message := fmt.Sprintf("this leads to the site's own %s, and not to %s", attachment.Path, attachment.Source)
	hint := "rename your file; or if the site's is the one meant, link to it as /" + attachment.Path
	report(attachment.LinkedAt, diag.CodePathCollision, message, hint, inv.sourceOf(attachment.Path)...)
}
