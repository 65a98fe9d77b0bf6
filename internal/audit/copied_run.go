package audit

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/units"
)

var copiedRun = check{
	code:          diag.CodeCopiedRun,
	title:         "Copied runs",
	advisory:      true,
	wantsWithTask: isSpent,
	examineRows:   findCopiedRuns,
}

// mostPairedByTurn bounds the search among rows that have no task. It is slow, and can only find, never pass.
const mostPairedByTurn = 100_000

// findCopiedRuns splits the rows into runs in each way that it can, such as by file or by condition, and looks for two
// runs that agree. A copy that one way finds is left out of the others.
func findCopiedRuns(a *auditor, data *dataSet) {
	l := data.layoutOf(data.set.Attempts)
	if l.task == "" && l.frame.Len() > mostPairedByTurn {
		a.lacksTask()
		return
	}
	prints := newFingerprints(l)
	if len(prints.fields) == 0 {
		a.notChecked("The rows have no outcome or quantity to compare.", "")
		return
	}

	rows := l.frame.All()
	var unsure []runPair
	var finest *runSplit
	for _, way := range l.waysToSplit() {
		finest = newRunSplit(prints, way, rows)
		copies, alike := finest.compare()
		unsure = append(unsure, alike...)
		if len(copies) == 0 {
			continue
		}
		copied := finest.copiedRows(copies)
		rows = withoutSorted(rows, copied)
		if way.isByTurn() && areStrays(copies) && len(a.findingsIn(data, diag.CodeRepeatedAttempt)) > 0 {
			a.leavesToFinding()
		} else {
			reportCopies(a, finest, copies, copied)
		}
	}

	switch {
	case len(rows) < l.frame.Len():
		return
	case l.task == "":
		a.lacksTask()
	case finest == nil || !finest.overlaps:
		a.notChecked("No two files, repeats or conditions ran the same tasks.", "")
	case len(unsure) > 0:
		a.notChecked(fmt.Sprintf("Some runs agree on every value of %s, but easy tasks or a deterministic model "+
			"could do that, and so it is too little to tell a copy by.", quotedList(prints.fields)), "")
	default:
		a.examined("Of %s, no two on the same tasks agree on every value of %s.",
			units.Plural(len(finest.runs), "run"), quotedList(prints.fields))
	}
}

// areStrays reports whether each copy is a small part of its original: rows that were logged twice, and no run.
func areStrays(copies []runPair) bool {
	return !slices.ContainsFunc(copies, func(pair runPair) bool { return 2*len(pair.copy) > len(pair.original) })
}

// withoutSorted is a new list of the rows that are not among those dropped, which are in order.
func withoutSorted(rows, dropped []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(rows), func(row int32) bool {
		_, isDropped := slices.BinarySearch(dropped, row)
		return isDropped
	})
}

func reportCopies(a *auditor, s *runSplit, copies []runPair, copied []int32) {
	l := s.prints.layout
	message := fmt.Sprintf("%s: %s, which is beyond chance. The values are those of %s.",
		s.way.suspicion(l.data), s.describe(copies[0]), quotedList(s.prints.fields))
	if len(copies) > 1 {
		message += fmt.Sprintf(" In all, %s and %s of %s repeat others.", units.Plural(len(copies), "run"),
			units.Integer(len(copied)), units.Plural(l.frame.Len(), "row"))
	}

	var changed []*figures.Figure
	if l.data.def.Group == nil {
		if f, reading := l.data.firstChanged(l.data.without(copied)); f != nil {
			message += fmt.Sprintf(" %s is %s, but would be %s without the copy.",
				a.figureName(f), f.Printed(), reading)
			changed = append(changed, f)
		}
	}
	advice := "Find out whether a file or an entry is there twice, or a cache replayed a run. " +
		"Leave a copy out with `files`, `rows` or `exclude`."
	found := a.reportDataSet(l.data, message, advice)
	found.figures = changed

	for _, pair := range copies[:min(len(copies), mostDetails)] {
		if len(copies) > 1 {
			found.addDetail("%s", s.describe(pair))
		}
		original, again := s.firstMatch(pair)
		found.addRow(l.frame, again, "the same values as "+rowName(l.frame, original))
	}
}

// describe says how far two runs agree: "a and b agree on every value of all 20 tasks".
func (s *runSplit) describe(pair runPair) string {
	l := s.prints.layout
	shared, matched := 0, []int32(nil)
	s.eachShared(pair, func(original, again int32) bool {
		shared++
		if s.prints.agree(original, again) {
			matched = append(matched, again)
		}
		return true
	})

	extent := units.Integer(len(matched)) + " of the " + units.Plural(shared, "attempt") + " that both have"
	if len(matched) == shared {
		extent = "all " + units.Plural(shared, "attempt") + " that both have"
		if l.task != "" && len(l.frame.Distinct(matched, l.task)) == shared {
			extent = "all " + units.Plural(shared, "task") + " that both ran"
		}
	}
	return fmt.Sprintf("%s and %s agree on every value of %s",
		s.way.nameOf(pair.original[0]), s.way.nameOf(pair.copy[0]), extent)
}
