package draft

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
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
	pattern  filePattern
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
	reading *reading
	stack   *stack
	totals  []string // expressions for the rows that sum up the others
	stated  []statement

	grades   *dataSet
	joinOn   []string
	ungraded int  // rows
	isGraded bool // some other file gives the outcomes
}

func (d *dataSet) isHarness() bool { return d.harness != nil }

// isOfHarness reports whether a field is one that the harness gives, and not from a path or a file of grades.
func (d *dataSet) isOfHarness(c *column) bool {
	isGraded := c != nil && d.grades != nil && d.grades.table.get(c.path...) != nil
	return d.isHarness() && c != nil && c.origin == own && !isGraded
}

// hints is what a draft should know of the harness, if there is one.
func (d *dataSet) hints() formats.DraftHints {
	if d.harness == nil {
		return formats.DraftHints{}
	}
	return d.harness.Draft
}

// clone is a copy to which a plan can add fields.
func (d *dataSet) clone() *dataSet {
	copied := *d
	copied.table = newTable()
	copied.table.rows = d.table.rows
	for _, c := range d.table.columns {
		copied.table.addCopy(c, c.cells)
	}
	return &copied
}

// survey is what the files hold.
type survey struct {
	notes
	ctx      context.Context
	progress func(fraction float64) // may be nil

	found      []*source
	unreadable []string
	candidates []*dataSet // for the attempts, the best first; each is read when it is first planned
	plain      []*dataSet // the best of each kind of file
}

// surveyFiles finds the files, and what in them could be the attempts.
func surveyFiles(ctx context.Context, req Request) *survey {
	s := &survey{ctx: ctx, progress: req.Progress}
	s.findFiles(req.Paths)
	if s.problems.HasErrors() {
		return s
	}
	harness, problems := s.surveyHarness(s.found)
	if len(problems) == 1 && problems[0].Code == diag.CodeNoRows { // totals alone, which are counted as any rows are
		s.advise("%s: %s.", problems[0].File, problems[0].Message)
		for _, file := range s.found {
			file.harness = nil
		}
		problems = nil
	}
	s.problems.Add(problems)
	isGraded := harness != nil && cmp.Or(harness.table.get(formats.PassedField), harness.table.get(formats.ScoreField)) != nil
	if !isGraded && !problems.HasErrors() {
		s.surveyPlain(harness == nil, req.Said[Rows])
	}

	// Logs give way to a table that has its own outcomes, unless that table grades them.
	if harness != nil && (len(s.plain) == 0 || !s.plain[0].table.hasOutcome() || slices.ContainsFunc(s.plain, harness.isGradedBy)) {
		s.candidates = []*dataSet{harness}
	}
	if len(s.candidates) == 0 && !s.problems.HasErrors() {
		hint := "a row is a JSON object or a line of CSV, one for each attempt; --rows gives the path to them"
		s.problems = failure(s.found[0].path, diag.CodeNoRows, "no file holds any rows", hint)
	}
	return s
}

// plan decides the study by what the author has said so far.
func (s *survey) plan(said Said) *plan {
	isSaid := func(d *dataSet) bool { return d.isCalled(said[Rows]) }
	chosen := cmp.Or(lists.Find(s.candidates, isSaid), s.candidates[0])
	if chosen.table == nil {
		s.readPlain(chosen)
	}

	var ofData notes
	d := chosen.clone()
	d.folder = address.RawFolder
	d.findGrades(lists.Except(s.plain, chosen), &ofData)
	d.mentionReading(&ofData)
	d.capturePaths()
	d.table.readNumbers()
	d.mergeRenamed()
	if said[Rows] == nil {
		s.doubtRows(&ofData)
	}

	p := guessPlan(d, said)
	p.guesses = append(ofData.guesses, p.guesses...)
	p.decisions = append(ofData.decisions, p.decisions...)
	p.doubts = append(ofData.doubts, lists.Without(p.doubts, func(d doubt) bool { return d.part == Rows && ofData.doubts != nil })...)
	p.problems.Add(s.problems)
	return p
}

// doubtRows notes other rows that are about as likely to be the attempts, and files that the chosen path misses.
func (s *survey) doubtRows(n *notes) {
	chosen := s.candidates[0]
	rivals := lists.Where(s.candidates[1:], chosen.isRivalledBy)
	answers := lists.Map(append([]*dataSet{chosen}, rivals...), (*dataSet).asAnswer)
	isLarge := func(file *source) bool { return 4*file.size >= chosen.fileOf[0].size } // a small one holds totals
	if len(rivals) > 0 {
		n.doubt(Rows, "The files hold more than one list of results.", answers)
	} else if !chosen.isHarness() && slices.ContainsFunc(chosen.emptyFiles(), isLarge) {
		n.doubt(Rows, "Some of the files have no such rows.", answers)
	}
}

func (d *dataSet) isRivalledBy(other *dataSet) bool {
	ours, theirs := d.reading, other.reading
	isSameFiles := other.files[0] == d.files[0]
	if theirs.outcome.points < max(min(unnamed, ours.outcome.points), faint) || theirs.table.holdsSums() {
		return false
	}
	if isSameFiles && (theirs.holdsOthersThan(ours) || ours.holdsOthersThan(theirs)) {
		return true
	}
	isNear := theirs.points > ours.points-clearLead || (ours.outcome.points < faint && !d.isGraded)
	return isNear && !theirs.repeats(ours) && (isSameFiles || 2*theirs.rows >= ours.rows)
}

func (d *dataSet) emptyFiles() []*source {
	hasRows := map[*source]bool{}
	for _, file := range d.fileOf {
		hasRows[file] = true
	}
	return lists.Without(d.files, func(file *source) bool { return hasRows[file] })
}

// asAnswer names the rows as --rows takes them: by their path, or else by their first file.
func (d *dataSet) asAnswer() answer {
	if d.isHarness() {
		return answer{words: []string{d.harness.Name}}
	}
	name := cmp.Or(d.files[0].rows, d.reading.path.String(), d.files[0].baseName())
	fields := diag.Enumerate(names(d.reading.table.columns), mostNamed)
	return answer{words: []string{name}, values: units.Plural(d.reading.rows, "row") + " with " + fields}
}

// addRow enters a row of the file at that index, and now and then reports how far the survey is.
func (s *survey) addRow(d *dataSet, file int, row map[string]any) {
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
	} else if len(d.reading.path) > 0 {
		what = "rows under " + d.reading.path.String()
	}
	count := units.Plural(d.table.len(), "row")
	if d.sampled {
		count = "guesses rest on " + count + " from their beginnings"
	}
	return "Data: " + what + " in " + units.Plural(len(d.files), "file") + ", " + count
}

// unread lists the files, the other lists in them and the fields that a plan makes no use of.
func (s *survey) unread(p *plan) []string {
	const mostFields = 12
	unread := s.unreadable
	files := s.found
	for _, set := range lists.Given(p.data, p.data.grades) {
		files = lists.Except(files, lists.Except(set.files, set.emptyFiles()...)...)
	}
	if len(files) > 0 {
		unread = append(unread, "Files: "+listFiles(files))
	}

	others := lists.Where(s.candidates, func(d *dataSet) bool {
		if d.isHarness() || d.files[0] != p.data.files[0] || d.reading.outcome.points < unnamed || d.reading.rows == p.data.reading.rows {
			return false
		}
		if slices.ContainsFunc(s.candidates, func(whole *dataSet) bool { return d.reading.isPartOf(whole.reading) }) {
			return false
		}
		return !strings.HasPrefix(p.data.reading.path.String(), d.reading.path.String())
	})
	if len(others) > 0 {
		paths := lists.Map(others, func(d *dataSet) string { return d.reading.path.String() })
		unread = append(unread, "Lists: "+diag.Enumerate(paths, mostNamed))
	}

	used := p.usedFields()
	fields := p.columns(func(c *column) bool { return c.origin == own && c.formula == "" && !slices.Contains(used, c) })
	if len(fields) > 0 && !p.data.isHarness() {
		unread = append(unread, fmt.Sprint("Fields: ", diag.Enumerate(names(fields), mostFields)))
	}
	return unread
}

// mentionReading tells the author what it took to read the files.
func (d *dataSet) mentionReading(n *notes) {
	if d.sampled {
		n.advise("Every row is counted, but not all were looked at. " +
			"If a file is sorted by model or condition, check that the draft compares by it.")
	}
	if len(d.totals) > 0 {
		n.advise("A row looks like a total of the others, and `exclude` leaves it out.")
	}
	if d.cutShort {
		n.advise("A file is cut short. " +
			"`cutShort: skip` drops its torn last line, and the page says so; a whole copy would be better.")
	}
	if d.score != "" {
		n.advise("There are several scores, and the draft took `score: %s`. "+
			"Remove that line and `site check` lists them all.", d.score)
	}
	if len(d.disputes) > 0 {
		example := d.disputes[0]
		n.advise("The harness's own figures differ from its rows in %s (%s: %s printed, %s recounted). "+
			"`disputed` publishes both values: find the cause, and say it there.",
			units.Plural(len(d.disputes), "place"), example.Name, example.Printed, example.Recomputed)
	}
}

func isCutShort(problems diag.List) bool {
	return slices.ContainsFunc(problems, func(d diag.Diagnostic) bool { return d.Code == diag.CodeCutShort })
}
