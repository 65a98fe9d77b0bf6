package measure

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

const (
	mostRowsNamed = 5
	notAShareHint = "correct the row; for a ratio that is not a share, use {sum: ..., per: ...}"
)

// rowFault is a fault at the first of rows, which names a few of the others. Its first related place is always the
// field of the measure that met it.
func (e estimator) rowFault(rows []int32, field recipe.Word, code, message, hint string) *diag.Diagnostic {
	related := []diag.Related{{Pos: field.Pos, Message: "measured here"}}
	read := lists.Without(rows, e.frame.isFilled)
	for i := 1; i < min(len(read), mostRowsNamed); i++ {
		related = append(related, diag.Related{Pos: e.frame.Pos(read[i]), Message: "also here"})
	}
	if more := len(read) - mostRowsNamed; more > 0 {
		related[len(related)-1].Message = "also here, and in " + units.Plural(more, "more row")
	}
	if filled := len(rows) - len(read); filled > 0 {
		added := "`fill` added " + units.Plural(filled, "such row")
		related = append(related, diag.Related{Pos: e.frame.filledAt, Message: added})
	}

	return &diag.Diagnostic{
		Severity: diag.Error,
		Code:     code,
		Message:  message,
		Pos:      e.frame.Pos(rows[0]),
		Hint:     hint,
		Related:  related,
	}
}

func (e estimator) tooLarge(field recipe.Word, row int32) *diag.Diagnostic {
	message := fmt.Sprintf("the values of %q are too large to add up", field.Text)
	return e.rowFault([]int32{row}, field, diag.CodeOutOfRange, message, "scale them down under `fields`")
}

// checkTypes refuses the rows in which a field that the measure reads holds words. It looks at no row of a column that
// has none, unless a limit could hide a number that is no outcome.
func (e estimator) checkTypes(rows []int32) *diag.Diagnostic {
	numeric := e.fields
	if e.readsTruth() {
		numeric = numeric[1:] // the first is the outcome
		if e.holdsWords(e.measure.Field) || len(e.measure.UpTo) > 0 {
			if fault := e.checkTruths(rows); fault != nil {
				return fault
			}
		}
	}

	for _, field := range numeric {
		if !e.holdsWords(field) {
			continue
		}
		if fault := e.checkNumbers(field, rows); fault != nil {
			return fault
		}
	}
	return nil
}

// holdsWords reports whether any row of the frame has something in a field that is no number.
func (e estimator) holdsWords(field recipe.Word) bool {
	return e.frame.Column(field.Text).FirstBad() >= 0
}

// checkNumbers refuses the rows in which a field is neither missing nor a number.
func (e estimator) checkNumbers(field recipe.Word, rows []int32) *diag.Diagnostic {
	wrong, found := e.wrongRows(field, rows, func(value float64) bool { return !math.IsNaN(value) })
	if len(wrong) == 0 {
		return nil
	}

	message := fmt.Sprintf("%q is %s here, and `%s` needs a number", field.Text, showValue(found), e.keyOf(field))
	hint := "correct the row, or define a field that turns it into a number or nil"
	if strings.HasPrefix(found.Text, "$") {
		hint = fmt.Sprintf(`take off the sign under fields, with usd: 'float(trimPrefix(%s, "$"))'`, field.Text)
	}
	return e.rowFault(wrong, field, diag.CodeWrongType, message, hint)
}

// keyOf is the key of the measure under which the author named a field.
func (e estimator) keyOf(field recipe.Word) string {
	isLimited := func(limit recipe.Limit) bool { return limit.Field == field }
	switch {
	case field == e.measure.Weight:
		return "weight"
	case slices.ContainsFunc(e.measure.UpTo, isLimited):
		return "upTo"
	}
	return e.kind.Name
}

// checkTruths refuses the rows in which the measure's field is neither missing, true nor false.
func (e estimator) checkTruths(rows []int32) *diag.Diagnostic {
	field := e.measure.Field
	wrong, found := e.wrongRows(field, rows, isTruth)
	if len(wrong) == 0 {
		return nil
	}

	message := fmt.Sprintf("%q is %s here, and `%s` needs true or false", field.Text, showValue(found), e.kind.Name)
	hint := fmt.Sprintf("say what counts under `fields`, such as `ok: %s == %s`", field.Text, showValue(found))
	if found.Kind == scalar.Number {
		const format = "use {mean: %[1]s} for a score, or say what counts under `fields`, such as `ok: %[1]s >= 1`"
		hint = fmt.Sprintf(format, field.Text)
	}
	return e.rowFault(wrong, field, diag.CodeWrongType, message, hint)
}

// wrongRows lists the rows whose field has a value that is not allowed, and gives the first such value.
// allowed is given NaN for a value that is no number.
func (e estimator) wrongRows(field recipe.Word, rows []int32, allowed func(float64) bool) ([]int32, scalar.Value) {
	column := e.frame.Column(field.Text)
	numbers, _ := column.Numbers()
	var wrong []int32
	for _, row := range rows {
		if !allowed(numbers[row]) && column.Value(int(row)).Kind != scalar.Missing {
			wrong = append(wrong, row)
		}
	}
	if len(wrong) == 0 {
		return nil, scalar.Value{}
	}
	return wrong, column.Value(int(wrong[0]))
}

func showValue(value scalar.Value) string {
	if value.Kind == scalar.Text {
		return fmt.Sprintf("%.60q", value.Text)
	}
	return value.String()
}

// checkMissing refuses the lacking rows of a sample where the measure has no rule that can count them.
func (e estimator) checkMissing(s sample, lacking []int32) *diag.Diagnostic {
	rule := e.measure.Missing
	if rule == "" && len(lacking) > 0 && e.kind.Traits.CountsOutcomes {
		return e.noRuleForMissing(lacking, len(s.selected))
	}

	// Under this rule, a row is left out only for want of a weight.
	if rule == recipe.MissingFail && len(s.rows) < len(s.selected) {
		return e.noWeightToFail(lacking)
	}
	return nil
}

func (e estimator) noRuleForMissing(lacking []int32, selected int) *diag.Diagnostic {
	isAbsent := func(field recipe.Word) bool { return len(e.withoutNumber(lacking[:1], field)) > 0 }
	field := e.fields[slices.IndexFunc(e.fields, isAbsent)]
	if field == e.measure.Weight {
		return e.noWeightToFail(lacking)
	}

	const format = "%q is missing in %s of the %s behind a rate, and the study does not say how they count"
	message := fmt.Sprintf(format, field.Text, units.Integer(len(lacking)), units.Plural(selected, "row"))
	hint := "add `missing: fail` to the measure to count them as failures, or `missing: skip` to leave them out"
	return e.rowFault(lacking, field, diag.CodeMissingOutcome, message, hint)
}

// noWeightToFail refuses the rows that cannot count as failures, since they lack `of` or `weight`.
func (e estimator) noWeightToFail(lacking []int32) *diag.Diagnostic {
	message := "%q is missing here, so there is no number of trials to count as failures"
	hint := "define a field such as `%s ?? 5` with the number planned, or leave such rows out with `missing: skip`"
	if !e.measure.Weight.IsZero() {
		message = "%q is missing here, so the row has no weight"
		hint = "define a field such as `%s ?? 1`, or leave such rows out with `missing: skip`"
	}
	field := e.weightField()
	unweighted := e.withoutNumber(lacking, field)
	if e.frame.isFilled(unweighted[0]) { // no expression is run on such a row
		hint = "an added row gets `%s` only if it has one value for each task, or for each condition; " +
			"make it so, or leave such rows out with `missing: skip`"
	}
	return e.rowFault(unweighted, field, diag.CodeMissingOutcome,
		fmt.Sprintf(message, field.Text), fmt.Sprintf(hint, field.Text))
}

func (e estimator) withoutNumber(rows []int32, field recipe.Word) []int32 {
	numbers, _ := e.frame.Column(field.Text).Numbers()
	return lists.Where(rows, func(row int32) bool { return math.IsNaN(numbers[row]) })
}
