// Package pages turns a site's content and its checked studies into the files that a reader sees: pages, charts,
// assets, feeds and social cards. It prepares the views that the package templates prints.
package pages

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/a-h/templ"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates"
)

// File is rendered only when Write is called, which may happen many times and at once.
type File struct {
	Path  string // from the site's root, with slashes
	Write func(io.Writer) error
}

// Renderer makes the files of one site.
type Renderer struct {
	site    *content.Site
	entries []*Entry // newest first
	bySlug  map[string]*Entry
}

// New renders nothing yet, so it is cheap to call on every change.
func New(site *content.Site, entries []*Entry) *Renderer {
	r := &Renderer{
		site:    site,
		entries: slices.Clone(entries),
		bySlug:  make(map[string]*Entry, len(entries)),
	}
	slices.SortFunc(r.entries, func(a, b *Entry) int {
		return cmp.Or(cmp.Compare(b.index.Date, a.index.Date), cmp.Compare(a.index.Slug, b.index.Slug))
	})
	for _, entry := range entries {
		r.bySlug[entry.index.Slug] = entry
	}
	return r
}

// SiteFiles are the files that belong to no one study.
func (r *Renderer) SiteFiles() []File {
	files := []File{
		htmlFile(homePath, templates.Home, r.home),
		htmlFile(address.StudiesPage, templates.Studies, r.studies),
		htmlFile(address.NotFoundPage, templates.NotFound, r.notFound),
		{address.StudiesIndex, r.writeIndex},
		{address.Sitemap, r.writeSitemap},
		{address.Feed, r.writeFeed},
		{siteCardPath, r.siteCard().write},
		bytesFile(address.NoJekyll, nil),
		bytesFile(address.SchemaFolder+"/agent-public-bench-1.json", schema.JSONSchema()),
		bytesFile(address.SchemaFolder+"/recount-evidence-1.json", evidence.JSONSchema()),
		bytesFile(address.SchemaFolder+"/recount-study-1.json", study.JSONSchema()),
	}
	files = append(files, assets().files...)
	for _, page := range r.site.Pages {
		files = append(files, r.articleFile(page))
	}
	for _, static := range r.site.Static {
		files = append(files, copiedFile(static.Path, static.Source))
	}

	// A static file of the same path takes the place of one of these.
	defaults := []File{
		{"robots.txt", r.writeRobots},
		{"_headers", writeHeaders},
		bytesFile(iconPath, assets().icon),
	}
	for _, file := range defaults {
		if !r.hasStatic(file.Path) {
			files = append(files, file)
		}
	}
	return files
}

func (r *Renderer) hasStatic(path string) bool {
	return slices.ContainsFunc(r.site.Static, func(static content.StaticFile) bool { return static.Path == path })
}

// StudyFiles are a study's pages and what they load or offer, but for the report's own Files. Of the site's
// entries, they need only those of the related studies.
func (r *Renderer) StudyFiles(rep *report.Report) []File {
	// The figures are indexed once, and only if some file is written.
	pages := sync.OnceValue(func() *studyPages { return newStudyPages(r, rep) })
	dir := address.Study(rep.Slug)

	files := []File{
		{dir + address.IndexPage, func(w io.Writer) error { return pages().writePage(w) }},
		{dir + cardFile, func(w io.Writer) error { return pages().writeCard(w) }},
		{dir + bibFile, func(w io.Writer) error { return pages().writeBibTeX(w) }},
	}
	files = append(files, accountFiles(rep.Evidence, dir, pages)...)
	files = append(files, exportFiles(rep, dir, pages)...)
	all := drawings(rep)
	for _, d := range all {
		files = append(files,
			File{dir + d.path() + ".svg", func(w io.Writer) error { return pages().writeSVG(w, d) }},
			File{dir + d.path() + ".csv", func(w io.Writer) error { return pages().writeCSV(w, d) }},
		)
	}
	if len(all) > 0 {
		files = append(files, File{dir + exploreFile, func(w io.Writer) error { return pages().writeExplore(w) }})
	}
	return files
}

func htmlFile[View any](path string, template func(View) templ.Component, prepare func() View) File {
	return File{path, func(w io.Writer) error { return template(prepare()).Render(context.Background(), w) }}
}

func bytesFile(path string, data []byte) File {
	return File{path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

func copiedFile(path, source string) File {
	return File{path, func(w io.Writer) error {
		file, err := os.Open(source)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(w, file)
		return err
	}}
}
