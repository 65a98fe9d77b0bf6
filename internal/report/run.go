package report

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/yamldoc"
	"github.com/recount/recount/schema"
)

// The files of a study's folder.
const (
	DefinitionFile = "study.yaml"
	DocumentFile   = "study.json"
	notesFile      = "notes.md"
)

// Options are the same for every study of a site.
type Options struct {
	BaseURL     string    // absolute and ending in a slash, or empty
	GeneratedAt time.Time // the zero time for each study's own date
	// Downloads asks for hashes and Files. A check needs neither, and hashing costs as much as reading.
	Downloads bool
	Progress  func(done, total int64) // in bytes; may be nil
}

// run is one study on its way to a Report.
type run struct {
	*Report
	Options
	dir   string
	pos   diag.Pos // of the definition or document
	live  prose.Live
	diags diag.List
}

// Run checks the study in dir. The report is nil if any diagnostic is an error.
func Run(ctx context.Context, dir string, opts Options) (*Report, diag.List) {
	r := &run{Options: opts, dir: dir, Report: &Report{Slug: filepath.Base(dir), Differences: map[string]Differences{}}}
	r.Evidence = &evidence.Evidence{
		Schema: evidence.Version, Study: r.Slug, Data: []evidence.DataSet{}, Figures: []evidence.Figure{},
		Comparisons: []evidence.Comparison{}, Claims: []evidence.Claim{}, Findings: []evidence.Finding{}, Checks: []evidence.Check{},
	}
	r.Prose = Prose{StatNotes: map[string]prose.Text{}, ChartSubtitles: map[string]prose.Text{}, ChartNotes: map[string]prose.Text{}, Verdicts: map[string]prose.Text{}}
	switch hasDefinition, hasDocument := r.has(DefinitionFile), r.has(DocumentFile); {
	case hasDefinition && hasDocument:
		r.diags.Error(r.start(DocumentFile), diag.CodeTwoDefinitions, "the folder has both study.yaml and study.json", "to check the rows against the document, rename it and name it under `published`")
	case hasDocument:
		r.pos = r.start(DocumentFile)
		r.reported()
	case hasDefinition:
		r.pos = r.start(DefinitionFile)
		if text, ok := r.readText(DefinitionFile); ok {
			definition, diags := study.Parse(r.pos.File, text)
			if r.diags.Add(diags); definition != nil {
				r.recompute(ctx, definition)
			}
		}
	default:
		r.diags.Error(r.start(DefinitionFile), diag.CodeMissingFile, "the folder has no study.yaml or study.json", "name the file exactly so; a folder whose name starts with _ is skipped")
	}
	if r.diags.Add(r.live.Diags); !r.diags.HasErrors() {
		r.corrections()
	}
	if !r.diags.HasErrors() {
		r.documents()
	}
	for i := range r.diags {
		r.diags[i].Study = r.Slug
	}
	if r.diags.HasErrors() {
		return nil, r.diags
	}
	return r.Report, r.diags
}

func (r *run) path(name string) string { return filepath.Join(r.dir, filepath.FromSlash(name)) }

func (r *run) start(name string) diag.Pos { return diag.Pos{File: r.path(name), Line: 1} }

func (r *run) has(name string) bool {
	_, err := os.Lstat(r.path(name))
	return err == nil
}

// readText reads a hand-written file of the study, all of which may be published.
func (r *run) readText(name string) (string, bool) {
	file, ok := r.open(name, r.start(name))
	if !ok {
		return "", false
	}
	file.Close()
	text, ok := yamldoc.ReadText(r.path(name), &r.diags)
	return text, ok && !r.leaks(r.path(name), []byte(text))
}

// notes renders notes.md, where there is one.
func (r *run) notes() {
	if !r.has(notesFile) {
		return
	}
	if text, ok := r.readText(notesFile); ok {
		r.Prose.Notes = r.live.Notes(prose.Source{File: r.path(notesFile), Text: text, Root: "../../"})
	}
}

// address is where a file of the site is served: under the base URL, or from the root where there is none.
func (r *run) address(path string) string { return cmp.Or(r.BaseURL, "/") + escapePath(path) }

// home is the study's folder on the site.
func (r *run) home() string { return "benchmarks/" + r.Slug + "/" }

func (r *run) generatedAt(date string) string {
	if r.GeneratedAt.IsZero() {
		return date + "T00:00:00.000Z"
	}
	return r.GeneratedAt.UTC().Format("2006-01-02T15:04:05.000Z")
}

// readDocument parses a document in the study's folder. asked is where it was named.
func (r *run) readDocument(name string, asked diag.Pos, opts schema.Options) (*schema.Document, []byte, diag.List) {
	data, ok := r.readFile(name, asked)
	if !ok {
		return nil, nil, nil
	}
	doc, diags := schema.Parse(r.path(name), data, opts)
	return doc, data, diags
}
