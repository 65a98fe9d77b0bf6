// Package report runs every step for one study: its folder goes in, and its document, evidence and downloads come out.
package report

import (
	"io"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/schema"
)

// Report is one checked study, ready to publish.
type Report struct {
	Slug     string
	Document *schema.Document
	// Evidence has a Figure for every number in Document, in a study that is only reported too.
	Evidence *evidence.Evidence
	Prose    Prose
	// Categories orders each chart's categories, by its ID.
	Categories map[string][]string
	// Differences draws each comparison, by its ID.
	Differences map[string]Differences
	// Files are the study's downloads: data.json, evidence.json, rows, raw files, releases and notices.
	Files []File
	// Public says, a line each, which rows and raw files go with the study.
	Public []string
}

// Prose is the document's text with its live numbers marked.
type Prose struct {
	Description, Question, Answer prose.Text
	Method, Caveats               []prose.Text
	StatNotes                     map[string]prose.Text // by the stat's ID
	ChartSubtitles, ChartNotes    map[string]prose.Text // by the chart's ID
	Verdicts                      map[string]prose.Text // by the comparison's ID
	Notes                         *prose.Article        // notes.md, where there is one
}

// Differences is a comparison as a dot-range around zero: the tested difference first, then each task's.
type Differences struct {
	Chart   schema.Chart // of one series
	Figures []string     // the figure behind each of its points
}

// File is one download. Write may be called more than once, and gives the same bytes or an error.
type File struct {
	Path  string // from the site's root, with slashes
	Bytes int64
	Write func(io.Writer) error
}
