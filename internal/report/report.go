// Package report runs every step for one study: its folder goes in, and its document, evidence and downloads come out.
package report

import (
	"io"

	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/privacy"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/schema"
)

// Report is one checked study, ready to publish. A site holds many reports at once, so none refers to its rows.
type Report struct {
	Slug     string
	Pos      diag.Pos // of its definition, or its finished document
	Document *schema.Document
	// Evidence has a Figure for every number in Document, in a study that is only reported too.
	Evidence *evidence.Evidence
	Prose    Prose
	// Categories orders each chart's categories, by its ID.
	Categories map[string][]string
	// Differences draws each comparison, and Breakdowns lists its figures, by its ID.
	Differences map[string]Differences
	Breakdowns  map[string]Breakdown
	// Growth is what a release would remember of a study with `grows`, and nil for any other.
	Growth *schema.Growth
	// Files are the study's downloads: data.json, evidence.json, rows, raw files, releases and notices.
	Files []File
	// Attachments are the files that its notes link.
	Attachments []content.Attachment
	// Public says, a line each, which rows and files go with the study.
	Public []string
	// Samples shows the text that would be public. It is made only where it was asked for.
	Samples []Sample
	// Reviews has the gates and flipped tasks of each comparison, by its ID. It is made only for a review.
	Reviews map[string]Review
	// Privacy screens what later steps of a review say of the study.
	Privacy privacy.Progress
	// LargestFigure names the figure with the most numbers, as a hint. It is empty for a small study.
	LargestFigure string
	// Ties is what the rest of the site needs of the study.
	Ties Ties
	// Fingerprint is the same for two runs in one process that gave the same document, evidence and notes.
	Fingerprint uint64

	downloadBytes int64 // of those Files that are in memory
}

// Footprint is about how many bytes of memory the report takes.
func (rep *Report) Footprint() int64 {
	const bytesPerFigure = 3000
	return rep.downloadBytes + bytesPerFigure*int64(len(rep.Evidence.Figures))
}

// FreeDownloads lets go of the content of Files, and keeps their paths and sizes.
func (rep *Report) FreeDownloads() {
	for i := range rep.Files {
		rep.Files[i].Write = nil
	}
	rep.downloadBytes = 0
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

// Breakdown is a comparison's figures in rows and columns, without its test.
type Breakdown struct {
	Labels  []string       // of the columns, starting with that of the rows' names
	Summary []BreakdownRow // over all tasks or attempts
	ByTask  []BreakdownRow // empty where rows are withheld or tasks are too many to list
}

// BreakdownRow is the two sides over some attempts.
type BreakdownRow struct {
	Name    string
	Figures []string // the figure in each further column, or "" for an empty cell
}

// File is one download. Write may be called more than once, and gives the same bytes or an error.
type File struct {
	Path   string                // from the site's root, with slashes
	Source diag.Pos              // what it is made from
	Bytes  int64                 // may be 0 where downloads were not asked for
	Write  func(io.Writer) error // nil where they were not
}

// newReport starts with empty lists, so that evidence.json has [] and not null where a study has nothing to list.
func newReport(slug string) *Report {
	return &Report{
		Slug: slug,
		Evidence: &evidence.Evidence{
			Schema:      evidence.Version,
			Study:       slug,
			Data:        []evidence.DataSet{},
			Figures:     []evidence.Figure{},
			Comparisons: []evidence.Comparison{},
			Claims:      []evidence.Claim{},
			Findings:    []evidence.Finding{},
			Checks:      []evidence.Check{},
		},
		Prose: Prose{
			StatNotes:      map[string]prose.Text{},
			ChartSubtitles: map[string]prose.Text{},
			ChartNotes:     map[string]prose.Text{},
			Verdicts:       map[string]prose.Text{},
		},
		Differences: map[string]Differences{},
		Breakdowns:  map[string]Breakdown{},
	}
}
