package measure

import (
	"fmt"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// missingNote says how the rows without a value were counted, and for a rate what the other rule would give.
func (e estimator) missingNote(rows []int32, missing int) string {
	lacking := fmt.Sprintf("%s of %s", units.Integer(missing), units.Plural(len(rows), "row"))
	if e.kind.Traits.CountsRows && e.measure.Missing != recipe.MissingSkip {
		return "No value in " + lacking + ", counted in n alone."
	}
	if !e.kind.Traits.CountsOutcomes {
		return "No value in " + lacking + ", left out."
	}

	if e.measure.Missing == recipe.MissingFail {
		otherwise := e.rateUnder(recipe.MissingSkip, rows, "Left out")
		return "No outcome in " + lacking + ", counted as failures." + otherwise
	}
	otherwise := e.rateUnder(recipe.MissingFail, rows, "Counted as failures")
	if !e.measure.Weight.IsZero() {
		return "No outcome or no weight in " + lacking + ", left out." + otherwise
	}
	return "No outcome in " + lacking + ", left out." + otherwise
}

// rateUnder is a sentence on what the rate would be under another rule for missing outcomes, or "" if it has none.
func (e estimator) rateUnder(rule string, rows []int32, opening string) string {
	m := *e.measure
	m.Missing = rule
	other := e.atMost(valueOnly)
	other.measure = &m

	// The author did not choose this rule, so a fault under it is none of theirs.
	estimate, _ := other.estimate(rows)
	if estimate.Value == nil {
		return ""
	}
	figure := evidence.Figure{Estimate: estimate, Unit: units.Rate}
	sentence := " " + opening + ", the rate would be " + figure.Printed()
	if !e.kind.Traits.AveragesTasks {
		return sentence + "."
	}
	if leftOut := e.tasksLeftOut(rows, estimate); leftOut != "" {
		sentence += ", without " + leftOut
	}
	return sentence + "."
}

// ungroupedNotes says where rows that lack a grouping field were counted as one group.
func (e estimator) ungroupedNotes(s sample, result evidence.Estimate) []string {
	m := *e.measure
	if !e.wantsInterval(result) {
		m.Cluster = recipe.Word{} // clusters bear on nothing but the interval
	}

	var notes []string
	for _, field := range m.GroupingFields() {
		codes, levels := e.frame.Column(field.Text).Levels()
		lacking := 0
		for _, row := range s.rows {
			if levels[codes[row]].Kind == scalar.Missing {
				lacking++
			}
		}
		if lacking > 0 {
			note := fmt.Sprintf("No %s in %s, counted together as one.", field.Text, units.Plural(lacking, "row"))
			notes = append(notes, note)
		}
	}
	return notes
}
