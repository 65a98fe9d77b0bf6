package measure

import (
	"fmt"
	"math"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/stats"
)

// macroOf makes an estimate the plain mean of itself over the groups of Macro. Its n is the sum of theirs.
func macroOf(reduce reduceFunc) reduceFunc {
	return func(e estimator, s sample) (evidence.Estimate, *diag.Diagnostic) {
		var values, sizes []float64
		var firstFault *diag.Diagnostic
		basis := 0
		groups := e.frame.Split(s.selected, e.measure.Macro.Text)
		for _, group := range groups {
			part, _ := e.read(group.Rows)
			result, fault := reduce(e.atMost(valueOnly), part)
			if firstFault == nil {
				firstFault = fault
			}
			if result.N != nil {
				sizes = append(sizes, *result.N)
			}
			if result.Value != nil {
				values = append(values, *result.Value)
				basis += result.Basis
			}
		}

		result := summary(values, stats.Mean)
		result.N = new(stats.Sum(sizes))
		result.Basis = basis
		if empty := len(groups) - len(values); empty > 0 && len(values) > 0 {
			result.Notes = append(result.Notes, emptyGroupsNote(e.measure.Macro, empty, len(groups)))
		}
		return result, firstFault
	}
}

func emptyGroupsNote(macro recipe.Word, empty, all int) string {
	const format = "Left out of the average, with nothing to measure: %d of the %s."
	return fmt.Sprintf(format, empty, countUnits(all, macro.Text))
}

// omitFromMacro moves each group's value by what it loses with a unit. It never drops a group: without its only unit,
// the figure would be an average of something else, and so has no value.
func (e estimator) omitFromMacro(rows []int32, unit string) omissions {
	var groups []omissions
	var values []float64
	for _, group := range e.frame.Split(rows, e.measure.Macro.Text) {
		o := e.kind.omit(e, group.Rows, unit)
		groups = append(groups, o)
		if !math.IsNaN(o.Value) {
			values = append(values, o.Value)
		}
	}

	ids, firsts := e.matchUnits(groups, unit)
	lost := make([]float64, len(firsts))
	for i, group := range groups {
		if math.IsNaN(group.Value) {
			continue
		}
		for g, id := range ids[i] {
			lost[id] += group.Value - group.Without[g]
		}
	}
	noGroupsLost := make([]float64, len(firsts))
	return omissions{Omitted: stats.OmitFromMean(values, lost, noGroupsLost), firsts: firsts}
}

// MacroGroups lists the values that a valid measure with Macro averages over in some rows: those that give it a value.
func (f *Frame) MacroGroups(m recipe.Measure, rows []int32) []scalar.Value {
	field := m.Macro.Text
	m.Macro = recipe.Word{}
	var values []scalar.Value
	for _, group := range f.Split(rows, field) {
		if _, hasValue := f.ValueOn(m, group.Rows); hasValue {
			values = append(values, group.Values[0])
		}
	}
	return values
}
