package audit

import (
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/audit/mishap"
	"github.com/recount/recount/internal/audit/totals"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

// rowsAsRead tells package totals what the study knows of a data set's rows.
func rowsAsRead(s *study.Study, data *dataSet) totals.Rows {
	frame := frameAsRead(data)
	rows := totals.Rows{
		All:        frame.All(),
		Enclosures: data.set.Enclosures,
		AreShared:  sharesItsFiles(s, data.def),
		Numbers:    numericFields(data, frame),
		Wholes:     wholeFields(data),
		HasTasks:   frame.Column(data.def.Design.Task.Text) != nil,
	}
	rows.Outcomes, rows.Passes = outcomesAmong(data, rows.Numbers)
	rows.Groupers, rows.Condition = groupersOf(data, frame)

	var passes byrow.Columns
	if rows.Passes != nil {
		passes = byrow.Columns{rows.Passes.Values}
	}
	rows.Mishaps = mishap.Mark(frame.Table, data.fieldsLike(mishap.MayMark), passes).ByRow
	return rows
}

// frameAsRead has the rows before dedupe and exclusions.
func frameAsRead(data *dataSet) *measure.Frame {
	if asRead := data.set.Enclosures.AsRead; asRead != nil {
		return data.set.Attempts.WithRows(asRead)
	}
	return data.set.Attempts
}

// sharesItsFiles reports whether another data set takes other rows from the same files, which a total may cover too.
func sharesItsFiles(s *study.Study, def *study.DataSet) bool {
	return slices.ContainsFunc(s.Data, func(other *study.DataSet) bool {
		return other.Rows.Text != def.Rows.Text && slices.Equal(recipe.Texts(other.Files), recipe.Texts(def.Files))
	})
}

func numericFields(data *dataSet, frame *measure.Frame) (numbers []*guess.Amount) {
	for _, field := range data.fields {
		values, bad := frame.Column(field.Path).Numbers()
		if bad < 0 && byrow.HasAtLeast(values, 1) {
			m := newAmount(data, field.Path).Amount
			m.Values = values
			numbers = append(numbers, &m)
		}
	}
	return numbers
}

func wholeFields(data *dataSet) (fields []string) {
	for _, leaf := range leavesOf(data.figures) {
		if of := leaf.Of; !of.IsZero() {
			fields = lists.AppendOnce(fields, of.Text)
		}
	}
	return fields
}

// outcomesAmong also picks the one that a file would mean by a pass. That is the study's own outcome if its name, or
// that of what it is computed from, speaks of passing.
func outcomesAmong(data *dataSet, numbers []*guess.Amount) (outcomes []*guess.Amount, passes *guess.Amount) {
	counted := successFields(data)
	isCounted := func(m *guess.Amount) bool { return slices.Contains(counted, m.Field) }
	isGraded := func(value float64) bool { return value > 1 || value < 0 || (value > 0 && value < 1) }
	outcomes = lists.Where(numbers, func(m *guess.Amount) bool {
		return (isCounted(m) || totals.IsOutcome(m.Name)) && !slices.ContainsFunc(m.Values, isGraded)
	})

	candidates := lists.Where(outcomes, func(m *guess.Amount) bool {
		paths := append(pathsBehind(data.def.Fields, m.Field), m.Field)
		return totals.IsOutcome(fieldname.Split(paths...))
	})
	if len(candidates) == 0 {
		return outcomes, nil
	}
	return outcomes, candidates[max(0, slices.IndexFunc(candidates, isCounted))]
}

// groupersOf groups by task and condition together, and by each field that the study sorts rows by.
func groupersOf(data *dataSet, frame *measure.Frame) (groupers [][]*attempts.Column, condition *attempts.Column) {
	design := data.def.Design
	if cell := columnsIn(frame, cellFields(design)...); len(cell) > 0 {
		groupers = append(groupers, cell)
	}
	others := groupingFields(data)
	for _, column := range columnsIn(frame, slices.Concat(recipe.Texts(design.Fields()), others)...) {
		groupers = append(groupers, []*attempts.Column{column})
	}
	if conditions := columnsIn(frame, append([]string{design.Condition.Text}, others...)...); len(conditions) > 0 {
		condition = conditions[0]
	}
	return groupers, condition
}
