package audit

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/formats/catalog"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

// findFreeSuccesses finds attempts that succeeded with every measured kind of token, or of time, at zero.
func findFreeSuccesses(a *auditor, data *dataSet, amounts []*amount) {
	var tokens, times byrow.Columns
	format := catalog.Named(data.def.Format.Text)
	roundsTimes := format != nil && format.RoundsTimes
	for _, m := range amounts {
		if guess.MayBeZero(m.Field) {
			continue
		}
		if m.Unit == units.Tokens {
			tokens = append(tokens, m.Values)
		} else if m.IsTime() && !roundsTimes {
			times = append(times, m.Values)
		}
	}
	successes := successFields(data)
	if len(successes) == 0 || len(tokens)+len(times) == 0 {
		return
	}

	usedNothing := slices.Concat(tokens.RowsAllZero(), times.RowsAllZero())
	slices.Sort(usedNothing)
	free := lists.Where(slices.Compact(usedNothing), func(row int32) bool {
		return slices.ContainsFunc(successes, func(field string) bool { return data.numbers(field)[row] == 1 })
	})
	examined := countKnown(tokens, times, data.set.Frame.Len())
	if len(free) > 0 {
		reportFreeSuccesses(a, data, free)
	}
	if examined > 0 {
		a.examined("None of %s is a success whose measured tokens, or times, are all 0.", rowCount(examined))
	}
}

// countKnown counts the rows that have all their tokens, or all their times.
func countKnown(tokens, times byrow.Columns, rows int) (count int) {
	if tokens.AreComplete() || times.AreComplete() {
		return rows
	}
	for row := range rows {
		if tokens.AllKnown(row) || times.AllKnown(row) {
			count++
		}
	}
	return count
}

func reportFreeSuccesses(a *auditor, data *dataSet, rows []int32) {
	message := fmt.Sprintf("%s%s succeeded with no tokens or no time.",
		units.Plural(len(rows), "attempt"), data.inSet())
	advice := "Check for cached results, a grader that passes an untouched task, " +
		"or usage that was written as 0 when it was unknown."
	found := a.reportDataSet(data, message, advice)
	for _, row := range lists.First(rows, mostDetails) {
		found.addRow(data.set.Frame, row, "a success that used nothing")
	}
}
