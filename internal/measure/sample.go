package measure

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

const mostRowsNamed = 5

// evaluation replays one recipe, and keeps the first fault that it meets.
type evaluation struct {
	*Frame
	recipe.Measure
	faults diag.List
	bare   bool   // values alone, without intervals or notes
	lumped string // a note on the rows that lack a grouping field
}

// sample is what a measure reads from some rows, after its rule for missing values.
type sample struct {
	rows    []int32
	values  []float64
	weights []float64 // of `of` or `per`; nil where each row weighs 1
	missing int
}

func (e *evaluation) wantsTruth() bool {
	return e.Kind == recipe.Count || (e.CountsOutcomes() && e.Of.IsZero())
}

func (e *evaluation) weightField() recipe.Word {
	if e.Of.IsZero() {
		return e.Per
	}
	return e.Of
}

func (e *evaluation) sample(rows []int32) sample {
	truth := e.wantsTruth()
	values, bad := e.Column(e.Field.Text).Numbers()
	if bad >= 0 {
		e.checkTypes(e.Field, rows, truth)
	}
	s := sample{rows: rows, values: make([]float64, 0, len(rows))}
	var weights []float64
	if field := e.weightField(); !field.IsZero() {
		if weights, bad = e.Column(field.Text).Numbers(); bad >= 0 {
			e.checkTypes(field, rows, false)
		}
		s.weights = make([]float64, 0, len(rows))
	}
	var lacking, kept []int32
	for i, row := range rows {
		value, noWeight := values[row], weights != nil && math.IsNaN(weights[row])
		if math.IsNaN(value) || noWeight {
			lacking = append(lacking, row)
			if noWeight || e.Missing != recipe.MissingFail {
				if kept == nil {
					kept = append(make([]int32, 0, len(rows)), rows[:i]...)
				}
				continue
			}
			value = 0
		}
		if truth && value != 0 && value != 1 {
			e.checkTypes(e.Field, rows, true)
			return s
		}
		if kept != nil {
			kept = append(kept, row)
		}
		if s.values = append(s.values, value); weights != nil {
			s.weights = append(s.weights, weights[row])
		}
	}
	if s.missing = len(lacking); kept != nil {
		s.rows = kept
	}
	if s.missing > 0 && e.CountsOutcomes() && e.Missing == "" {
		e.refuseMissing(lacking, len(rows))
	}
	if e.Missing == recipe.MissingFail && len(s.rows) < len(rows) {
		e.refuse(slices.DeleteFunc(lacking, func(row int32) bool { return !math.IsNaN(weights[row]) }), e.Of, diag.CodeMissingOutcome,
			fmt.Sprintf("%q is missing here, so there is no number of trials to count as failures", e.Of.Text),
			fmt.Sprintf("define a field such as `%s ?? 5` with the number planned, or leave such rows out with `missing: skip`", e.Of.Text))
	}
	e.checkRange(s)
	return s
}

// checkTypes reports the selected rows in which a field is no number, or no truth value.
func (e *evaluation) checkTypes(field recipe.Word, rows []int32, truth bool) {
	column := e.Column(field.Text)
	values, bad := column.Numbers()
	var wrong []int32
	for _, row := range rows {
		if value := values[row]; math.IsNaN(value) {
			if bad >= 0 && column.Value(int(row)).Kind != scalar.Missing {
				wrong = append(wrong, row)
			}
		} else if truth && value != 0 && value != 1 {
			wrong = append(wrong, row)
		}
	}
	if len(wrong) == 0 {
		return
	}
	found := column.Value(int(wrong[0]))
	wanted, hint := "a number", "correct the row, or define a field that turns it into a number or nil"
	if strings.HasPrefix(found.Text, "$") {
		hint = fmt.Sprintf(`take off the sign under fields, with usd: 'float(trimPrefix(%s, "$"))'`, field.Text)
	}
	if truth {
		wanted, hint = "true or false", fmt.Sprintf("say what counts under `fields`, such as `ok: %s == %s`", field.Text, quote(found))
		if found.Kind == scalar.Number {
			hint = fmt.Sprintf("use {mean: %s} for a score, or say what counts under `fields`, such as `ok: %s >= 1`", field.Text, field.Text)
		}
	}
	e.refuse(wrong, field, diag.CodeWrongType, fmt.Sprintf("%q is %s here, and `%s` needs %s", field.Text, quote(found), e.Kind, wanted), hint)
}

func quote(value scalar.Value) string {
	if value.Kind == scalar.Text {
		return fmt.Sprintf("%.60q", value.Text)
	}
	return value.String()
}

func (e *evaluation) refuseMissing(lacking []int32, selected int) {
	field := e.Field
	if e.Column(field.Text).Value(int(lacking[0])).Kind != scalar.Missing {
		field = e.weightField()
	}
	e.refuse(lacking, field, diag.CodeMissingOutcome,
		fmt.Sprintf("%q is missing in %s of the %s behind a rate, and the study does not say how they count", field.Text, units.Number(float64(len(lacking))), units.Plural(selected, "row")),
		"add `missing: fail` to the measure to count them as failures, or `missing: skip` to leave them out")
}

// checkRange refuses parts that would make a share meaningless even where their sum looks sound.
func (e *evaluation) checkRange(s sample) {
	if e.Of.IsZero() && e.Kind != recipe.Share {
		return
	}
	var wrong []int32
	for i, value := range s.values {
		if value < 0 || (s.weights != nil && value > s.weights[i]) {
			wrong = append(wrong, s.rows[i])
		}
	}
	if len(wrong) == 0 {
		return
	}
	message := fmt.Sprintf("%q is negative here, so it has no share", e.Field.Text)
	if s.weights != nil {
		message = fmt.Sprintf("%q is not between 0 and %q here", e.Field.Text, e.Of.Text)
	}
	e.refuse(wrong, e.Field, diag.CodeOutOfRange, message, "correct the row; for a ratio that is no share, use {sum: ..., per: ...}")
}

// refuse reports a fault at the first of rows. Its first related place is always the measure.
func (e *evaluation) refuse(rows []int32, field recipe.Word, code, message, hint string) {
	if len(e.faults) > 0 {
		return
	}
	related := []diag.Related{{Pos: field.Pos, Message: "measured here"}}
	for _, row := range rows[1:min(len(rows), mostRowsNamed)] {
		related = append(related, diag.Related{Pos: e.Pos(row), Message: "also here"})
	}
	if more := len(rows) - mostRowsNamed; more > 0 {
		related[len(related)-1].Message = "also here, and in " + units.Plural(more, "more row")
	}
	e.faults.Error(e.Pos(rows[0]), code, message, hint, related...)
}

// totals adds up a sample within each value of a field: the sums, and the weights or numbers of rows.
func (e *evaluation) totals(s sample, field recipe.Word) (sums, sizes []float64, groups []Group) {
	values, _ := e.Column(e.Field.Text).Numbers()
	var weights, part []float64
	if s.weights != nil {
		weights, _ = e.Column(e.weightField().Text).Numbers()
	}
	groups = e.Split(s.rows, field.Text)
	for _, group := range groups {
		if group.Values[0].Kind == scalar.Missing {
			e.lumped = fmt.Sprintf("No %s in %s, counted together as one.", field.Text, units.Plural(len(group.Rows), "row"))
		}
		size := float64(len(group.Rows))
		if weights != nil {
			if size, part = sumOf(weights, group.Rows, part); size == 0 {
				continue
			}
		}
		var sum float64
		sum, part = sumOf(values, group.Rows, part)
		sums, sizes = append(sums, sum), append(sizes, size)
	}
	return sums, sizes, groups
}
