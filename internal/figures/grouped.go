package figures

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// TotalRowName heads the last row of a table with `total`. A group may have the same name, so it is the
// evidence that says which tables end in a total.
const TotalRowName = "Total"

// line is one row of a table with `by`. It stands for the rows of data that share its keys.
type line struct {
	keys []category // one for each field of `by`
	rows []int32    // none for the total
}

func (l line) isTotal() bool { return l.keys[0].total }

// groupedRows makes the cells of a table with `by`.
func (b *builder) groupedRows(def *study.Table, selected selection, columns []column) ([][]cell, bool) {
	lines, ok := b.listLines(def, selected)
	if !ok {
		return nil, false
	}
	fits := b.checkSize(def, len(lines)*len(columns))
	if !fits {
		return nil, false
	}

	rows := make([][]cell, len(lines))
	figures := map[*study.Column][]keyedFigure{}
	for i, current := range lines {
		rows[i] = make([]cell, len(columns))
		for j := range columns {
			c := &columns[j]
			if c.showsField() {
				rows[i][j], ok = b.fieldCell(def, c, current)
			} else {
				rows[i][j], ok = b.measureCell(def, c, current, lines)
			}
			if !ok {
				return nil, false
			}
			if f := rows[i][j].figure; f != nil {
				keys := slices.Concat(current.keys, c.across)
				figures[c.def] = append(figures[c.def], keyedFigure{keys: keys, figure: f})
			}
		}
	}

	for i := range def.Columns {
		column := &def.Columns[i]
		b.checkExpected(&column.Figure, figures[column])
	}
	b.recordCopies(def, selected, columns)
	return rows, true
}

// listLines lists the groups of a table in the order of their keys, and then any total.
func (b *builder) listLines(def *study.Table, selected selection) ([]line, bool) {
	orders := make([]fieldOrder, len(def.By))
	for i, field := range def.By {
		_, namesDiffer := b.categories(field, selected)
		if !namesDiffer {
			return nil, false
		}
		orders[i] = b.labels.orderOf(selected.frame, field.Text)
	}

	var lines []line
	for _, group := range selected.frame.Split(selected.rows(), recipe.Texts(def.By)...) {
		keys := make([]category, len(group.Values))
		for i, value := range group.Values {
			keys[i] = orders[i].category(value)
		}
		lines = append(lines, line{keys: keys, rows: group.Rows})
	}
	slices.SortStableFunc(lines, func(x, y line) int { return slices.CompareFunc(x.keys, y.keys, byRank) })

	if def.Total {
		lines = append(lines, totalLine(def.By))
	}
	return lines, true
}

func totalLine(by []recipe.Word) line {
	keys := make([]category, len(by))
	for i, field := range by {
		keys[i] = category{field: field.Text, name: "All", total: true}
	}
	keys[0].name = TotalRowName
	return line{keys: keys}
}

// fieldCell shows one of a line's keys, or the one value that its rows have in another field.
func (b *builder) fieldCell(def *study.Table, c *column, current line) (cell, bool) {
	field := c.def.Field
	for _, key := range current.keys {
		if key.field == field.Text {
			return cell{value: key.name}, true
		}
	}
	if def.Data.Publish == recipe.PublishNone {
		message := fmt.Sprintf("this column would publish values of %q, but the rows of %q are withheld",
			field.Text, def.Data.Name)
		hint := "to publish its values all the same, add it to the table's `by`"
		b.diags.Error(field.Pos, diag.CodeWithheldRows, message, hint)
		return cell{}, false
	}

	values := c.selection.frame.Distinct(current.rows, field.Text)
	if len(values) > 1 {
		message := fmt.Sprintf("%q has several values in the row %q of table %s",
			field.Text, joinNames(current.keys), def.ID)
		b.diags.Error(field.Pos, diag.CodeBadFigure, message, "add it to the table's `by`, or show a measure of it")
		return cell{}, false
	}
	if len(values) == 0 || values[0].Kind == scalar.Missing {
		return cell{}, true
	}
	if c.unit != units.Text {
		return b.copiedNumber(def, c, current.rows[0])
	}
	return cell{value: b.labels.Name(field.Text, values[0])}, true
}

// measureCell computes a column's figure for one of the table's lines.
func (b *builder) measureCell(def *study.Table, c *column, current line, lines []line) (cell, bool) {
	selected := c.selection.within(slices.Concat(current.keys, c.across)...)
	if current.isTotal() {
		matchesLines := selected.narrowToLines(def.By, lines[:len(lines)-1])
		if !matchesLines {
			b.refuseTotal(def, c)
			return cell{}, false
		}
	}

	f, ok := b.compute(selected.def, selected.recipe())
	if !ok {
		return cell{}, false
	}
	f.Show = c.def.Show
	f.Place = evidence.TablePlace(def.ID) // its row is known only after sorting
	f.Coordinates = []string{joinNames(current.keys), c.label}
	if current.isTotal() {
		f.Totalled = recipe.Texts(def.By)
	}

	return cell{figure: f}, b.checkShownPart(c.def, f)
}

// checkShownPart refuses to show a part that a measure cannot have.
func (b *builder) checkShownPart(def *study.Column, f *Figure) bool {
	var message, hint string
	switch {
	case f.Value == nil:
		return true
	case f.Show == evidence.PartFraction && f.K == nil:
		message = "this measure is not one number over another, so it has no fraction"
		hint = "`show: fraction` is for rate, share, a count of a field, and sum with `per`"
	case f.Show == evidence.PartSE && f.SE == nil && f.CI != nil:
		message = "this measure's interval does not come from a standard error"
		hint = "write `show: ci`"
	default:
		return true
	}
	b.diags.Error(def.Pos, diag.CodeBadFigure, message, hint)
	return false
}

// narrowToLines keeps a total from counting rows that no line of the table shows, as a column with its own `where` or
// `data` could. It limits one field of by after another, and reports whether that left just the rows of the lines.
func (s *selection) narrowToLines(by []recipe.Word, lines []line) bool {
	shown := 0
	for _, l := range lines {
		shown += len(s.within(l.keys...).rows())
	}

	for i, field := range by {
		if len(s.rows()) == shown {
			return true
		}
		values := []scalar.Value{}
		seen := map[scalar.Value]bool{}
		for _, l := range lines {
			for _, value := range s.within(l.keys[i]).where[field.Text] {
				if !seen[value] {
					seen[value] = true
					values = append(values, value)
				}
			}
		}
		s.where[field.Text] = values
	}
	return len(s.rows()) == shown
}

func (b *builder) refuseTotal(def *study.Table, c *column) {
	const text = "this column counts rows that table %s does not show, so its total would not add up"
	hint := "widen the table's `where`, or remove `total`"
	b.diags.Error(c.def.Pos, diag.CodeBadFigure, fmt.Sprintf(text, def.ID), hint)
}
