package figures

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// checkEntrantsNamed refuses rows that belong to no entrant. Ranked together, they would pass for one more.
func (b *builder) checkEntrantsNamed(def *study.Leaderboard, selected selection) bool {
	field := def.Entrant()
	column := selected.frame.Column(field.Text)
	for _, row := range selected.rows() {
		if column.Value(int(row)).Kind == scalar.Missing {
			const wording = "this row has no %q, so it belongs to no entrant of leaderboard %s"
			message := fmt.Sprintf(wording, field.Text, def.ID)
			hint := "give it its value, or `exclude` such rows with a reason"
			b.diags.Error(selected.frame.Pos(row), diag.CodeMissingValue, message, hint, namedAt(field))
			return false
		}
	}
	return true
}

func namedAt(field recipe.Word) diag.Related {
	return diag.Related{Pos: field.Pos, Message: "named here"}
}

// fieldSource is the rows that have an entrant's value of some field. There may be none.
type fieldSource struct {
	selection
	rows []int32
}

// sourceOf is an entrant's attempts where they have a field, and otherwise its row of the reported set.
func (l *board) sourceOf(e *entrant, field string) fieldSource {
	if len(e.rows) > 0 && l.attempts.has(field) {
		return fieldSource{l.attempts, e.rows}
	}
	if l.entries.has(field) {
		return fieldSource{l.entries, e.entry}
	}
	return fieldSource{}
}

// has reports whether the rows have a field that the study names.
func (s selection) has(field string) bool { return s.frame != nil && s.frame.Column(field) != nil }

// value is that of the first row, or missing.
func (s fieldSource) value(field string) scalar.Value {
	if len(s.rows) == 0 {
		return scalar.Value{}
	}
	return s.frame.Column(field).Value(int(s.rows[0]))
}

// copyEntrantFields fills in the columns that show a field, and each entrant's values for the filters.
func (b *builder) copyEntrantFields(l *board) bool {
	for _, field := range l.def.EntrantFields() {
		if !b.checkEntrantField(l, field) {
			return false
		}
	}

	l.record.Fields = map[string]string{}
	l.record.Decimals = copiedDecimals(l.columns)
	for i := 1; i < len(l.columns); i++ {
		c := &l.columns[i]
		if c.showsField() && !b.copyColumn(l, c) {
			return false
		}
	}
	for _, e := range l.entrants {
		e.Filters = map[string]scalar.Value{}
		for _, field := range l.record.Filters {
			e.Filters[field] = l.sourceOf(e, field).value(field)
		}
	}
	return true
}

// checkEntrantField refuses a field that no set has, that is withheld, or that has two values for one entrant.
func (b *builder) checkEntrantField(l *board, field recipe.Word) bool {
	if !l.attempts.has(field.Text) && !l.entries.has(field.Text) {
		const wording = "no row of %q or %q has the field %q"
		message := fmt.Sprintf(wording, l.def.Data.Name, l.entries.def.Data.Name, field.Text)
		b.diags.Error(field.Pos, diag.CodeUnknownField, message, "check its spelling, or compute it under `fields`")
		return false
	}

	for _, e := range l.entrants {
		source := l.sourceOf(e, field.Text)
		if len(source.rows) == 0 {
			continue
		}
		if data := source.def.Data; data.Publish == recipe.PublishNone {
			message := fmt.Sprintf("this would publish values of %q, but the rows of %q are withheld",
				field.Text, data.Name)
			hint := "put the entrants' fields in a data set that is published, and name that under `reported`"
			b.diags.Error(field.Pos, diag.CodeWithheldRows, message, hint)
			return false
		}
		const hint = "an entrant has one value of such a field; correct the row, or make it part of the entrant's name"
		if !b.checkOneValue(source, field, fmt.Sprintf("the entrant %q", e.Name), hint) {
			return false
		}
	}
	return true
}

// checkOneValue refuses the first row whose value in a field is not that of the others. whose names what they are of.
func (b *builder) checkOneValue(source fieldSource, field recipe.Word, whose, hint string) bool {
	column := source.frame.Column(field.Text)
	i := column.FirstUnlike(source.rows)
	if i < 0 {
		return true
	}

	first, other := source.value(field.Text), column.Value(int(source.rows[i]))
	message := fmt.Sprintf("%s has two values of %q: %.60q here, and %.60q", whose, field.Text, other, first)
	earlier := diag.Related{Pos: source.frame.Pos(source.rows[0]), Message: "the other is here"}
	b.diags.Error(source.frame.Pos(source.rows[i]), diag.CodeBadValue, message, hint, earlier, namedAt(field))
	return false
}

func (b *builder) copyColumn(l *board, c *column) bool {
	field := c.def.Field.Text
	l.record.Fields[c.key] = field
	if c.def.Link {
		l.record.Links = append(l.record.Links, c.key)
	}

	for _, e := range l.entrants {
		copied, ok := b.entrantCell(l, *c, l.sourceOf(e, field))
		if !ok {
			return false
		}
		e.cells[c.key] = copied
	}
	return true
}

func (b *builder) entrantCell(l *board, c column, source fieldSource) (cell, bool) {
	field := c.def.Field
	value := source.value(field.Text)
	switch {
	case value.Kind == scalar.Missing:
		return cell{}, true
	case c.def.Link:
		return b.linkCell(source, field)
	case c.unit == units.Text:
		return cell{value: b.labels.Name(field.Text, value)}, true
	}
	c.selection = source.selection
	return b.copiedNumber(&l.def.Table, &c, source.rows[0])
}

func (b *builder) linkCell(source fieldSource, field recipe.Word) (cell, bool) {
	link := source.value(field.Text).String()
	if strings.TrimSpace(link) == "" {
		return cell{}, true
	}
	if !address.IsWeb(link) {
		message := fmt.Sprintf("%q is %.80q here, which is not a web address", field.Text, link)
		hint := "a link starts with https:// or http://; leave it empty for an entrant that has none"
		b.diags.Error(source.frame.Pos(source.rows[0]), diag.CodeBadValue, message, hint, namedAt(field))
		return cell{}, false
	}
	return cell{value: link}, true
}

// checkBreakdown refuses a field that would let a reader choose part of a task.
func (b *builder) checkBreakdown(l *board) bool {
	task := l.record.Recipe.Task
	if task.IsZero() || len(l.def.Breakdown) == 0 {
		return true
	}

	const advice = "`breakdown` takes fields of a task, and those of an entrant go under `filters`; " +
		"if these are two tasks with one id, "
	frame, rows := l.attempts.frame, l.attempts.rows()
	tasks := measure.CountGroups(rows, frame.Column(task.Text))
	for _, field := range l.def.Breakdown {
		if measure.CountGroups(rows, frame.Column(task.Text), frame.Column(field.Text)) == tasks {
			continue
		}
		hint := advice + ownIDsAdvice(field, task)
		for _, group := range frame.Split(rows, task.Text) {
			whose := fmt.Sprintf("the task %.60q", group.Values[0])
			if !b.checkOneValue(fieldSource{l.attempts, group.Rows}, field, whose, hint) {
				return false
			}
		}
	}
	return true
}
