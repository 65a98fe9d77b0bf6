// Package survey finds out what some files of results hold, and how a study must read them.
//
// Files looks through the files and folders that an author names. The output of a harness is read by its format.
// Other files are sorted into kinds, and each path to rows in a kind is a reading, weighed by the points in weigh.go.
//
// Survey.Open then gives the likeliest attempts, or those that the author names, as a DataSet: a profile.Table of the
// rows, joined with any grades and with the parts of the files' paths as fields. Survey.Doubt says whether other rows
// are as likely, and Survey.Unread what was left over.
package survey

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
)

// Notes is the account that a survey or a plan gives of itself.
type Notes struct {
	Guesses, Decisions []string
	Problems           diag.List
}

// Guess says what was taken for what.
func (n *Notes) Guess(format string, args ...any) {
	n.Guesses = append(n.Guesses, fmt.Sprintf(format, args...))
}

// Advise leaves a decision to the author.
func (n *Notes) Advise(format string, args ...any) {
	n.Decisions = append(n.Decisions, fmt.Sprintf(format, args...))
}

// Fail says why there can be no draft.
func (n *Notes) Fail(path, code, message, hint string) {
	n.Problems.Error(diag.Pos{File: path}, code, message, hint)
}

// Survey is what the files hold.
type Survey struct {
	Notes
	ctx      context.Context
	progress func(fraction float64) // may be nil

	found      []*source
	unreadable []string
	candidates []*DataSet // for the attempts, the best first; each is read when it is first planned
	plain      []*DataSet // the best of each kind of file
}

// Files finds the results under some paths, and what in them could be the attempts. saidRows is what the author gave
// for --rows, if anything, and progress may be nil. A survey whose Problems have errors cannot be opened.
func Files(ctx context.Context, paths, saidRows []string, progress func(fraction float64)) *Survey {
	s := &Survey{ctx: ctx, progress: progress}
	s.findFiles(paths)
	if s.Problems.HasErrors() {
		return s
	}
	logs := s.surveyHarness()
	if !s.Problems.HasErrors() && (logs == nil || !logs.isScored()) {
		s.surveyPlain(logs == nil, saidRows)
	}
	if logs != nil && !s.hasTableInPlaceOf(logs) {
		s.candidates = []*DataSet{logs}
	}
	if len(s.candidates) == 0 && !s.Problems.HasErrors() {
		hint := "a row is a JSON object or a line of CSV, one for each attempt; --rows gives the path to them"
		s.Problems = nil // warnings would only hide the reason
		s.Fail(s.found[0].path, diag.CodeNoRows, "no file holds any rows", hint)
	}
	return s
}

// hasTableInPlaceOf holds that logs give way to a table that has its own outcomes, unless that table grades them.
func (s *Survey) hasTableInPlaceOf(logs *DataSet) bool {
	return len(s.plain) > 0 && s.plain[0].Table.HasOutcome() && !slices.ContainsFunc(s.plain, logs.isGradedBy)
}

// Open gives the rows that the author named, or else the likeliest, and what it took to read them. Each call gives a
// copy, to which fields can be added.
func (s *Survey) Open(saidRows []string) (*DataSet, Notes) {
	isSaid := func(d *DataSet) bool { return d.isCalled(saidRows) }
	chosen := cmp.Or(lists.Find(s.candidates, isSaid), s.candidates[0])
	if chosen.Table == nil {
		s.readPlain(chosen)
	}

	var notes Notes
	d := chosen.copyIn(address.RawFolder)
	d.findGrades(lists.Except(s.plain, chosen), &notes)
	d.mentionReading(&notes)
	d.capturePaths()
	d.Table.ReadNumbers()
	d.mergeRenamed()
	return d, notes
}

// Doubt says why the likeliest rows may not be the attempts, and lists them before any that are about as likely. The
// reason is "" where there is no doubt. Those rows must have been opened.
func (s *Survey) Doubt() (why string, choices []*DataSet) {
	const smallOneIn = 4 // a file that is so much smaller holds totals
	chosen := s.candidates[0]
	choices = append([]*DataSet{chosen}, lists.Where(s.candidates[1:], chosen.isRivalledBy)...)
	isLarge := func(file *source) bool { return smallOneIn*file.size >= chosen.fileOf[0].size }
	isLeftOutTwin := func(file *source) bool {
		first := chosen.files[0]
		isTwin := file.path != first.path && file.baseName() == first.baseName() && file.isNamedLike(first)
		return isTwin && isLarge(file)
	}
	switch {
	case len(choices) > 1:
		return "The files hold more than one list of results.", choices
	case !chosen.IsHarness() && slices.ContainsFunc(chosen.emptyFiles(), isLarge):
		return "Some of the files have no such rows.", choices
	case !chosen.IsHarness() && slices.ContainsFunc(lists.Except(s.found, chosen.files...), isLeftOutTwin):
		return "A file of the same name in another folder has other fields, and is left out.", choices
	}
	return "", nil
}

func (d *DataSet) isRivalledBy(other *DataSet) bool {
	ours, theirs := d.reading, other.reading
	fewestPoints := max(min(profile.Unnamed, ours.outcome.Points), profile.Faint)
	if theirs.outcome.Points < fewestPoints || theirs.table.HoldsSums() {
		return false
	}
	isSameFiles := other.files[0] == d.files[0]
	if isSameFiles && (theirs.holdsOthersThan(ours) || ours.holdsOthersThan(theirs)) {
		return true
	}
	lacksOutcome := ours.outcome.Points < profile.Faint && !d.isGraded
	isNear := lacksOutcome || theirs.points > ours.points-profile.ClearLead
	isLargeEnough := isSameFiles || 2*theirs.rows >= ours.rows
	return isNear && isLargeEnough && !theirs.repeats(ours)
}

// Unread lists the files, and the other lists in them, that a data set makes no use of.
func (s *Survey) Unread(d *DataSet) []string {
	unread := slices.Clone(s.unreadable)
	files := s.found
	for _, set := range lists.Given(d, d.Grades) {
		isRead := lists.Set(set.fileOf)
		files = lists.Without(files, func(file *source) bool { return isRead[file] })
	}
	if len(files) > 0 {
		unread = append(unread, "Files: "+listFiles(files))
	}

	others := lists.Where(s.candidates, func(other *DataSet) bool { return s.isOtherList(other, d) })
	if len(others) > 0 {
		paths := lists.Map(others, func(other *DataSet) string { return other.reading.path.String() })
		unread = append(unread, "Lists: "+profile.NameFew(paths))
	}
	return unread
}

// isOtherList reports whether a candidate is a list of results in the files of the chosen rows, and apart from those.
func (s *Survey) isOtherList(other, chosen *DataSet) bool {
	r := other.reading
	if other.IsHarness() || other.files[0] != chosen.files[0] || r.outcome.Points < profile.Unnamed {
		return false
	}
	isPart := slices.ContainsFunc(s.candidates, func(whole *DataSet) bool { return r.isPartOf(whole.reading) })
	isOnTheWay := strings.HasPrefix(chosen.reading.path.String(), r.path.String())
	return r.rows != chosen.reading.rows && !isPart && !isOnTheWay
}

// addRow enters a row of the file at that index, and now and then reports how far the survey is.
func (s *Survey) addRow(d *DataSet, file int, row map[string]any) {
	const rowsPerReport = 64
	d.Table.Add(row)
	d.fileOf = append(d.fileOf, d.files[file])
	if s.progress != nil && d.Table.Len()%rowsPerReport == 1 {
		ofFiles := float64(file) / float64(len(d.files))
		ofRows := float64(d.Table.Len()) / MostRows
		s.progress(min(1, max(ofFiles, ofRows)))
	}
}

func isCutShort(problems diag.List) bool {
	return slices.ContainsFunc(problems, func(d diag.Diagnostic) bool { return d.Code == diag.CodeCutShort })
}
