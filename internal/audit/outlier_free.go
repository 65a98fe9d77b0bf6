package audit

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

var (
	failureName   = regexp.MustCompile(`(?i)err|fail|time_?d?out|crash|cancel|refus|skip`)
	mayBeZeroName = regexp.MustCompile(`(?i)cache|reason|think`)
)

// findFreeSuccesses finds attempts that succeeded with every measured kind of token, or of time, at zero.
func findFreeSuccesses(a *auditor, data *dataSet, quantities []quantity) {
	var tokens, times, successes columns
	for _, q := range quantities {
		if mayBeZeroName.MatchString(q.field) {
			continue
		}
		if q.unit == units.Tokens {
			tokens = append(tokens, data.numbers(q.field))
		} else if q.isTime() {
			times = append(times, data.numbers(q.field))
		}
	}
	for _, field := range successFields(data) {
		successes = append(successes, data.numbers(field))
	}
	if len(successes) == 0 || len(tokens)+len(times) == 0 {
		return
	}

	var free []int32
	for row := range data.set.Frame.Len() {
		usedNothing := tokens.allZero(row) || times.allZero(row)
		if usedNothing && successes.anyTrue(row) {
			free = append(free, int32(row))
		}
	}
	if len(free) > 0 {
		reportFreeSuccesses(a, data, free)
	}
	a.examined("None of %s is a success with 0 for all its measured tokens, or times.", rowCount(data.set.Frame.Len()))
}

// successFields lists the outcomes that figures count, but for those that mark a failure.
func successFields(data *dataSet) []string {
	var fields []string
	for _, f := range data.figures {
		m := f.Recipe.Measure
		field := m.Field.Text
		if !measure.TraitsOf(m).OutcomePerRow || slices.Contains(fields, field) {
			continue
		}
		marksFailure := f.Polarity == schema.LowerIsBetter || failureName.MatchString(field)
		if !marksFailure {
			fields = append(fields, field)
		}
	}
	return fields
}

func reportFreeSuccesses(a *auditor, data *dataSet, rows []int32) {
	message := fmt.Sprintf("%s%s succeeded with no tokens or no time.",
		units.Plural(len(rows), "attempt"), data.inSet())
	advice := "Check for cached results, a grader that passes an untouched task, " +
		"or usage that was written as 0 when it was unknown."
	found := a.reportDataSet(data, message, advice)
	for _, row := range rows[:min(len(rows), mostDetails)] {
		found.addRow(data.set.Frame, row, "a success that used nothing")
	}
}

// columns holds the numbers of some fields, each by row.
type columns [][]float64

// allZero is false where there are no columns.
func (c columns) allZero(row int) bool {
	for _, values := range c {
		if values[row] != 0 {
			return false
		}
	}
	return len(c) > 0
}

func (c columns) anyTrue(row int) bool {
	return slices.ContainsFunc(c, func(values []float64) bool { return values[row] == 1 })
}
