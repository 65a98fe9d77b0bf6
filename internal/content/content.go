// Package content reads a content folder: the site's settings, its pages, its static files and which studies it has.
package content

import (
	"strings"

	"github.com/recount/recount/internal/edition"
	"github.com/recount/recount/internal/prose"
)

// Site is everything in a content folder but the insides of its studies.
type Site struct {
	Dir string
	Settings
	Home    *prose.Article // index.md, shown above the list of studies
	Pages   []Page
	Static  []StaticFile
	Studies []string // slugs, in name order

	// Allowances hold for every study too. Those of UnusedAllowances match nothing outside the studies.
	Allowances, UnusedAllowances []Allowance

	rules  edition.Rules                   // of site.yaml
	braced map[*prose.Article]prose.Source // the pages that may have live numbers
}

// Settings is site.yaml. Title has a default; the rest may be empty.
type Settings struct {
	Title       string
	Description string
	BaseURL     string // absolute, ending in a slash
	Author      string // the byline: all of Authors in one text
	Authors     []Author
	License     string
	Stylesheet  string   // the Path of a StaticFile
	Logo        string   // the Path of a StaticFile
	Featured    []string // the slugs of the studies that lead the home page
}

// Page is a Markdown file, published at <Slug>/index.html.
type Page struct {
	Slug    string // may have slashes
	Article *prose.Article
}

// IsInNavigation is true of a page at the top level, which every page of the site links.
func (p Page) IsInNavigation() bool { return !strings.Contains(p.Slug, "/") }

// StaticFile is a file of the folder static/, published as it is.
type StaticFile struct {
	Path   string // from the site's root, with slashes
	Source string // on disk
}
