package draft

import (
	"cmp"
	"context"
	"slices"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/units"
)

const (
	mostRows         = 200_000 // surveyed; the check that follows reads them all
	rowsOfLaterFiles = 500     // surveyed past mostRows, since a file may be the only one of its model
)

// dataSet is files of one kind, with their rows and what it took to read them.
type dataSet struct {
	files    []*source
	folder   string // of their copies, in the study
	table    *table
	fileOf   []*source // by row
	sampled  bool      // the table lacks some rows
	cutShort bool      // some file ends in half a line

	// Of a harness's output.
	harness     *formats.Format
	score       string // the one that was taken, where there are several
	disputes    []evidence.Claim
	rowsMissing bool // that is the cause of some dispute

	// Of plain rows.
	rowsPath  rowsPath
	topFields map[string]bool // of a sample of the first file
	totals    []string        // expressions for the rows that sum up the others

	grades *dataSet
	joinOn []string
}

func (d *dataSet) isHarness() bool { return d.harness != nil }

// hints is what a draft should know of the harness, if there is one.
func (d *dataSet) hints() formats.DraftHints {
	if d.harness == nil {
		return formats.DraftHints{}
	}
	return d.harness.Draft
}

// surveyor reads files into data sets.
type surveyor struct {
	ctx      context.Context
	draft    *Draft
	progress func(fraction float64) // may be nil
}

// survey picks the attempts from among the files, and any grades that go with them.
func survey(ctx context.Context, req Request, draft *Draft) (*dataSet, diag.List) {
	found, problems := findFiles(ctx, req.Paths, draft)
	if problems.HasErrors() {
		return nil, problems
	}
	s := &surveyor{ctx: ctx, draft: draft, progress: req.Progress}
	main, problems := s.surveyHarness(found)
	if problems.HasErrors() {
		return nil, problems
	}

	var plain []*dataSet
	if main == nil || main.table.get(formats.PassedField) == nil {
		plain, problems = s.surveyPlain(found, main)
	}
	if problems.HasErrors() {
		return nil, problems
	}
	if main == nil && len(plain) == 0 {
		hint := "a row is a JSON object or a line of CSV, one for each attempt"
		return nil, failure(found[0].path, diag.CodeNoRows, "no file holds any rows", hint)
	}
	if main == nil {
		main = chooseMain(plain)
	}

	main.folder = address.RawFolder
	s.findGrades(main, plain)
	s.mentionUnused(main, found)
	s.mentionReading(main)
	return main, nil
}

// chooseMain prefers attempts that another file grades, then attempts with an outcome, then more rows.
func chooseMain(sets []*dataSet) *dataSet {
	const unjudged, judged, graded = 0, 1, 2
	rank := func(d *dataSet) int {
		if d.table.hasOutcome() {
			return judged
		}
		if slices.ContainsFunc(sets, func(grades *dataSet) bool { return d.bestLink(grades) != nil }) {
			return graded
		}
		return unjudged
	}
	return slices.MaxFunc(sets, func(a, b *dataSet) int {
		return cmp.Or(rank(a)-rank(b), a.table.len()-b.table.len())
	})
}

// addRow enters a row of the file at that index, and now and then reports how far the survey is.
func (s *surveyor) addRow(d *dataSet, file int, row map[string]any) {
	const rowsPerReport = 64
	d.table.add(row)
	d.fileOf = append(d.fileOf, d.files[file])
	if s.progress != nil && d.table.len()%rowsPerReport == 1 {
		ofFiles := float64(file) / float64(len(d.files))
		ofRows := float64(d.table.len()) / mostRows
		s.progress(min(1, max(ofFiles, ofRows)))
	}
}

func (d *dataSet) describe() string {
	what := "rows"
	if d.isHarness() {
		what = d.harness.Name + " output"
	} else if len(d.rowsPath) > 0 {
		what = "rows under " + d.rowsSetting()
	}
	count := units.Plural(d.table.len(), "attempt")
	if d.sampled {
		count = "guesses rest on " + count + " from their beginnings"
	}
	return "Data: " + what + " in " + units.Plural(len(d.files), "file") + ", " + count
}

func (s *surveyor) mentionUnused(d *dataSet, found []*source) {
	unused := found
	for _, set := range given(d, d.grades) {
		unused = without(unused, set.files)
	}
	if len(unused) > 0 {
		s.draft.advise("Not copied or counted: %s. To draft from one of these, name it alone.", listFiles(unused))
	}
}

// mentionReading tells the author what it took to read the files.
func (s *surveyor) mentionReading(d *dataSet) {
	if d.sampled {
		s.draft.advise("Every row is counted, but not all were looked at. " +
			"If a file is sorted by model or condition, check that the draft compares by it.")
	}
	if len(d.totals) > 0 {
		s.draft.advise("A row looks like a total of the others, and `exclude` leaves it out.")
	}
	if d.cutShort {
		s.draft.advise("A file is cut short. " +
			"`cutShort: skip` drops its torn last line, and the page says so; a whole copy would be better.")
	}
	if d.score != "" {
		s.draft.advise("There are several scores, and the draft took `score: %s`. "+
			"Remove that line and `site check` lists them all.", d.score)
	}
	if len(d.disputes) > 0 {
		example := d.disputes[0]
		s.draft.advise("The harness's own figures differ from its rows in %s (%s: %s printed, %s recounted). "+
			"`disputed` publishes both values: find the cause, and say it there.",
			units.Plural(len(d.disputes), "place"), example.Name, example.Printed, example.Recomputed)
	}
}

func isCutShort(problems diag.List) bool {
	return slices.ContainsFunc(problems, func(d diag.Diagnostic) bool { return d.Code == diag.CodeCutShort })
}
