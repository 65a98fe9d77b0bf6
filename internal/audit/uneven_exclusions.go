package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

var unevenExclusions = check{
	code:        diag.CodeUnevenExclusions,
	title:       "Errors, exclusions and missing values",
	examineRows: findUnevenLosses,
}

// ErrorFields are where rows commonly mark an attempt that ended in an error. The first that they have counts.
var ErrorFields = []string{"errored", "error"}

// loss counts the rows of one condition in one experiment that one cause took away.
type loss struct {
	values      []scalar.Value // of conditionFields
	byrow.Tally                // of lost rows
}

func (l loss) experimentKey() string { return keyOf(l.values[:len(l.values)-1]) }

func (l loss) equal(other loss) bool {
	return l.Tally == other.Tally && slices.Equal(l.values, other.values)
}

// cause is one way to lose rows, with what it took from each condition of each experiment.
type cause struct {
	name   string // as the start of a sentence: "Errors"
	field  string // that marks it, where the name does not say
	losses []loss
	// countsAsFailure is set where no figure leaves its rows out.
	countsAsFailure bool
}

// findUnevenLosses has a finding for each cause that takes more rows from one condition than from another.
func findUnevenLosses(a *auditor, data *dataSet) {
	if !a.hasSeveralConditions(data) {
		return
	}
	findUnevenExclusions(a, data)

	// Causes that hit the same rows are one cause.
	causes := causesInCountedRows(data)
	for i, c := range causes {
		isSame := func(earlier cause) bool { return slices.EqualFunc(earlier.losses, c.losses, loss.equal) }
		if !slices.ContainsFunc(causes[:i], isSame) {
			reportIfUneven(a, data, c)
		}
	}
	if data.set.Excluded == nil && len(causes) == 0 {
		a.notChecked("No row is excluded or lacks a measured value, and no field is named for errors.", "")
	}
}

// findUnevenExclusions looks at each exclusion, and if none is uneven alone, at all of them together.
func findUnevenExclusions(a *auditor, data *dataSet) {
	if data.set.Excluded == nil {
		return
	}
	fields := conditionFields(data.def.Design)
	excluded := measure.NewFrame("", data.set.Excluded)
	kept := countLosses(data.set.Attempts, fields, func(int32) bool { return false })

	anyUneven := false
	for step, exclusion := range data.def.Exclude {
		dropped := countLosses(excluded, fields, func(row int32) bool { return data.set.ExcludedBy[row] == step })
		name := fmt.Sprintf("Exclusions (%s)", exclusion.Reason)
		uneven := reportIfUneven(a, data, cause{name: name, losses: mergeLosses(kept, dropped)})
		anyUneven = anyUneven || uneven
	}
	if !anyUneven && len(data.def.Exclude) > 1 {
		dropped := countLosses(excluded, fields, func(int32) bool { return true })
		reportIfUneven(a, data, cause{name: "Exclusions", losses: mergeLosses(kept, dropped)})
	}
}

// causesInCountedRows lists the errors, and then the missing values of each measured field.
func causesInCountedRows(data *dataSet) []cause {
	fields := conditionFields(data.def.Design)
	var causes []cause
	for _, field := range ErrorFields {
		if column := data.set.Attempts.Column(field); column != nil {
			errored := func(row int32) bool { return isError(column.Value(int(row))) }
			losses := countLosses(data.set.Attempts, fields, errored)
			causes = append(causes, cause{name: "Errors", field: field, losses: losses})
			break
		}
	}
	for _, field := range fieldsWithMissingValues(data) {
		column := data.set.Frame.Column(field)
		missing := func(row int32) bool { return column.Value(int(row)).Kind == scalar.Missing }
		name := "Missing values of " + quoted(field)
		losses := countLosses(data.set.Frame, fields, missing)
		causes = append(causes, cause{name: name, losses: losses, countsAsFailure: failsWhereMissing(data, field)})
	}
	return causes
}

// isError takes a flag or a message.
func isError(v scalar.Value) bool {
	if truth, ok := v.AsTruth(); ok {
		return truth
	}
	message := strings.ToLower(strings.TrimSpace(v.Text))
	return v.Kind == scalar.Text && message != "" && message != "none" && message != "null"
}

func fieldsWithMissingValues(data *dataSet) []string {
	var fields []string
	for _, f := range data.figures {
		if f.Missing == 0 {
			continue
		}
		for _, field := range f.Recipe.Measure.ValueFields() {
			fields = lists.AppendOnce(fields, field.Text)
		}
	}
	return fields
}

// failsWhereMissing reports whether every figure that lacks values of a field counts those rows as failures.
func failsWhereMissing(data *dataSet, field string) bool {
	for _, f := range data.figures {
		m := f.Recipe.Measure
		if f.Missing > 0 && m.Missing != recipe.MissingFail && slices.Contains(recipe.Texts(m.ValueFields()), field) {
			return false
		}
	}
	return true
}

func countLosses(frame *measure.Frame, fields []string, isLost func(row int32) bool) []loss {
	var losses []loss
	for _, group := range frame.Split(frame.All(), fields...) {
		lost := byrow.Tally{Hits: lists.Count(group.Rows, isLost), Rows: len(group.Rows)}
		losses = append(losses, loss{values: group.Values, Tally: lost})
	}
	return losses
}

// mergeLosses adds up what was counted in the rows that were kept and in those that were dropped.
func mergeLosses(kept, dropped []loss) []loss {
	var merged []loss
	for _, parts := range lists.GroupBy(slices.Concat(kept, dropped), func(l loss) string { return keyOf(l.values) }) {
		merged = append(merged, loss{values: parts[0].values, Tally: totalOf(parts)})
	}
	return merged
}
