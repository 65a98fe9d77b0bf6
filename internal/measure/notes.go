package measure

import (
	"fmt"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// sampleNotes say what an estimate left out of its sample, or counted in a way that a reader would not expect.
func (e estimator) sampleNotes(s sample, result evidence.Estimate) []string {
	var notes []string
	if leftOut := e.tasksLeftOut(s.selected, result); leftOut != "" {
		notes = append(notes, "Left out: "+leftOut+".")
	}
	if s.missing > 0 {
		notes = append(notes, e.missingNote(s.selected, s.missing))
	}

	m := *e.measure
	if !e.wantsInterval(result) {
		m.Cluster = recipe.Word{} // clusters bear on nothing but the interval
	}
	return append(notes, e.ungroupedNotes(s.rows, m.GroupingFields()...)...)
}

// missingNote says how the rows without a value were counted, and for a rate what the other rule would give.
func (e estimator) missingNote(rows []int32, missing int) string {
	lacking := fmt.Sprintf("%s of %s", units.Integer(missing), units.Plural(len(rows), "row"))
	if e.kind.Traits.CountsRows && e.measure.Missing != recipe.MissingSkip {
		return "No value in " + lacking + ", counted in n alone."
	}
	if !e.kind.Traits.CountsOutcomes {
		return "No value in " + lacking + ", left out."
	}

	absent := "No outcome"
	if limited := e.measure.UpTo.Fields(); len(limited) > 0 {
		absent += ", or a success with no " + lists.Join(limited, " or no ", quoted) + ","
	}
	if e.measure.Missing == recipe.MissingFail {
		otherwise := e.rateUnder(recipe.MissingSkip, rows, "Left out")
		return absent + " in " + lacking + ", counted as failures." + otherwise
	}

	if !e.measure.Weight.IsZero() {
		absent += " or no weight"
	}
	otherwise := e.rateUnder(recipe.MissingFail, rows, "Counted as failures")
	return absent + " in " + lacking + ", left out." + otherwise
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
	if leftOut := e.tasksLeftOut(rows, estimate); leftOut != "" {
		sentence += ", without " + leftOut
	}
	return sentence + "."
}

// ungroupedNotes says where rows that lack a grouping field were counted as one group.
func (e estimator) ungroupedNotes(rows []int32, fields ...recipe.Word) []string {
	var notes []string
	for _, field := range fields {
		if lacking := len(e.rowsWithout(rows, field)); lacking > 0 {
			note := fmt.Sprintf("No %s in %s, counted together as one.", field.Text, units.Plural(lacking, "row"))
			notes = append(notes, note)
		}
	}
	return notes
}

// rowsWithout lists the rows that lack a field.
func (e estimator) rowsWithout(rows []int32, field recipe.Word) []int32 {
	column := e.frame.Column(field.Text)
	if column.IsComplete() {
		return nil
	}
	codes, levels := column.Levels()
	var lacking []int32
	for _, row := range rows {
		if levels[codes[row]].Kind == scalar.Missing {
			lacking = append(lacking, row)
		}
	}
	return lacking
}

func basisNote(count int, field string) string { return "Based on " + countUnits(count, field) + "." }

// taskName matches the names of fields that plainly hold a task: task, task_id, taskName.
var taskName = lazy.Compile(`(?i)^task[_-]?(id|name)?$`)

// countUnits is "500 tasks", or for a field whose name may be no noun, "12 values of “repo_url”".
func countUnits(count int, field string) string {
	if taskName.MatchString(field) {
		return units.Plural(count, "task")
	}
	return fmt.Sprintf("%s of “%s”", units.Plural(count, "value"), field)
}

// unitNoun is what a sentence calls the rows that share a value of a field, or for the field "" a row.
func unitNoun(field string) string {
	switch {
	case field == "":
		return "row"
	case taskName.MatchString(field):
		return "task"
	}
	return "value of “" + field + "”"
}
