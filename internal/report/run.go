package report

import (
	"cmp"
	"context"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/edition"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/privacy"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/study"
)

// Options are the same for every study of a site.
type Options struct {
	BaseURL     string    // absolute and ending in a slash, or empty
	GeneratedAt time.Time // the zero time for each study's own date
	// Downloads asks for hashes, and for the content of Files. A check needs only their paths, and hashing costs as
	// much as reading.
	Downloads bool
	// VerifyLimit is the bytes that a verifier will read of the study, or 0 for the default of `site verify`.
	// It is for tests, so that a small study can be too large.
	VerifyLimit int64
	Samples     bool                    // asks for Report.Samples
	Progress    func(done, total int64) // in bytes; may be nil
	// Allowances are those of site.yaml.
	Allowances []content.Allowance
	// ForReview asks for Reviews and the public form of each diagnostic. It also keeps the report of a study whose only
	// errors are of its claims, gates and releases, which must then not be published.
	ForReview bool
}

// run is one study on its way to a Report.
type run struct {
	report *Report
	opts   Options
	folder folder
	pos    diag.Pos // of the definition or document
	rules  edition.Rules
	live   prose.Live
	notes  string // the text of notes.md
	diags  diag.List

	refusals diag.List        // the errors that a review holds back
	progress privacy.Progress // what is known to be private

	parse func(file, text string) (*study.Study, diag.List)

	guard      content.Guard
	allowances []content.Allowance // of study.yaml

	taskRecords map[string][][]string // the lines of each comparison's file of tasks, by its ID

	burdens   []burden                    // what a verifier reads, but for the two documents
	definedAt map[evidence.Place]diag.Pos // of each figure

	// What the study is made from, by name in its folder.
	dataFiles     []string
	publishedFile string

	releases []*release // oldest first
	errata   []*erratum
}

// Run checks the study in dir. The report is nil if any diagnostic is an error, except as ForReview says.
func Run(ctx context.Context, dir string, opts Options) (*Report, diag.List) {
	r := newRun(dir, opts)
	r.checkStudy(ctx)
	r.traceChangesToEdition(ctx)
	r.holdRefusals()
	if !r.diags.HasErrors() {
		r.writeTaskFiles()
		r.addAttachments()
		r.addDocuments()
	}
	if !r.diags.HasErrors() {
		r.reportAllowances()
	}

	isWhole := !r.diags.HasErrors()
	r.releaseRefusals()

	content.MaskSecrets(r.diags)
	if r.rules.EnforcesAdvisories {
		r.diags.Enforce()
	}
	for i := range r.diags {
		r.diags[i].Study = r.report.Slug
	}
	r.screenDiagnostics()
	if !isWhole {
		return nil, r.diags
	}
	r.finishTies()
	r.report.Pos = r.pos
	return r.report, r.diags
}

func newRun(dir string, opts Options) *run {
	r := &run{report: newReport(filepath.Base(dir)), opts: opts, parse: study.Parse}
	r.folder = folder{dir: dir, diags: &r.diags}
	r.guard.Settings = content.SettingsFile
	r.guard.Allow(opts.Allowances)
	return r
}

// checkStudy works out the study, and holds it against its releases.
func (r *run) checkStudy(ctx context.Context) {
	r.readStudy(ctx)
	r.diags.Add(r.live.Diags)
	if !r.diags.HasErrors() {
		r.checkReleases()
	}
}

// readStudy fills the report from whichever the folder has: a definition to compute, or a finished document.
func (r *run) readStudy(ctx context.Context) {
	definition := r.folder.definitionFile()
	hasDefinition := r.folder.has(definition)
	hasDocument := r.folder.has(address.FinishedStudyFile)
	switch {
	case hasDefinition && hasDocument:
		message := "the folder has both study.yaml and study.json"
		hint := "to check the rows against the document, rename it and name it under `published`"
		r.diags.Error(r.folder.start(address.FinishedStudyFile), diag.CodeTwoDefinitions, message, hint)
	case hasDocument:
		r.pos = r.folder.start(address.FinishedStudyFile)
		r.folder.adviseOfStrays(address.FinishedStudyFile)
		r.adoptDocument()
	case hasDefinition:
		r.pos = r.folder.start(definition)
		r.folder.adviseOfStrays(definition)
		if def := r.readDefinition(definition); def != nil {
			r.rules = def.Rules
			r.recompute(ctx, def)
		}
	default:
		message := "the folder has no study.yaml or study.json"
		r.diags.Error(r.folder.start(definition), diag.CodeMissingFile, message, r.folder.findDefinition())
	}
}

// readDefinition parses study.yaml before it scans it, since the file says how it is to be scanned.
func (r *run) readDefinition(name string) *study.Study {
	text, ok := r.folder.readText(name)
	if !ok {
		return nil
	}
	def, diags := r.parse(r.pos.File, text)
	r.progress = privacy.Progress{Dir: r.folder.dir, Definition: text, Study: def, IsSound: !diags.HasErrors()}
	r.live.Lines = strings.Split(text, "\n")
	r.guard.Settings = name
	if def != nil {
		r.allowances = def.Allowances
		r.guard.Allow(def.Allowances)
		r.guard.StopsOnAnySecret = def.Rules.StopsOnAnySecret
	}
	if !r.refuseLeaks(r.pos.File, []byte(text)) {
		return nil // without the faults, which may quote the secret
	}
	r.diags.Add(diags)
	return def
}

// renderNotes renders notes.md, where there is one.
func (r *run) renderNotes() {
	if !r.folder.has(address.NotesFile) {
		return
	}
	if text, ok := r.readPublicText(address.NotesFile); ok {
		text = content.WithoutFrontMatter(r.folder.path(address.NotesFile), text, &r.diags)
		r.notes = text
		source := prose.Source{File: r.folder.path(address.NotesFile), Text: text, Root: "../../"}
		r.report.Prose.Notes = r.live.Notes(source)
		r.report.Evidence.InNotes = r.report.Prose.Notes.Figures
	}
}

// url is where a file of the site is served: under the base URL, or from the root where there is none.
func (r *run) url(path string) string {
	return cmp.Or(r.opts.BaseURL, "/") + (&url.URL{Path: path}).EscapedPath()
}
