package audit

import (
	"fmt"

	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

// surplus is the groups of rows that are larger than they should be.
type surplus struct {
	groups  [][]int32
	allowed []int // by group
}

func (s *surplus) add(rows []int32, allowed int) {
	if len(rows) > allowed {
		s.groups = append(s.groups, rows)
		s.allowed = append(s.allowed, allowed)
	}
}

// ends lists the rows that are too many, if the last of each group count and if the first do.
func (s *surplus) ends() (earliest, latest []int32) {
	for i, rows := range s.groups {
		earliest = append(earliest, rows[:len(rows)-s.allowed[i]]...)
		latest = append(latest, rows[s.allowed[i]:]...)
	}
	return earliest, latest
}

// reportSurplus is given what the surplus rows have: "the same task and repeat as an earlier one".
func reportSurplus(a *auditor, l *layout, repeated surplus, have string) {
	repeated.groups = l.sortedAsRun(repeated.groups)
	earliest, latest := repeated.ends()
	message := fmt.Sprintf("%s of %s%s %s %s, and all are counted.",
		units.Integer(len(latest)), rowCount(l.frame.Len()), l.data.inSet(), hasOrHave(len(latest)), have)
	changed, readings := readEitherEnd(a, l.data, earliest, latest)
	advice := "If an attempt was logged or run again, say which row counts with `dedupe`. " +
		"If these are separate attempts, name the field that tells them apart in `design`."
	found := a.reportDataSet(l.data, message+readings, advice)
	found.figures = changed

	for i, rows := range lists.First(repeated.groups, mostDetails) {
		first, again := rows[0], rows[repeated.allowed[i]]
		found.addRow(l.frame, again, "the same attempt as "+rowName(l.frame, first))
		if l.task != "" {
			found.addDetail("%s: %s and %s",
				l.namesAt(again, l.cellFields()...), rowName(l.frame, first), rowName(l.frame, again))
		}
	}
}

// readEitherEnd gives a sentence on how one figure reads without the surplus rows, or nothing if none changes.
func readEitherEnd(a *auditor, data *dataSet, earliest, latest []int32) (changed []*figures.Figure, sentence string) {
	f, byFirst := data.firstChanged(data.without(latest))
	if f == nil {
		return nil, ""
	}
	reading := byFirst + " with each counted once"
	if byLast, ok := data.reread(f, data.without(earliest)); ok && byLast != byFirst {
		reading = fmt.Sprintf("%s by the first rows and %s by the last", byFirst, byLast)
	}
	return []*figures.Figure{f}, fmt.Sprintf(" %s is %s, but would be %s.", a.figureName(f), f.Printed(), reading)
}
