package study

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/internal/yamldoc"
)

// A column that shows a field takes only these of columnKeys, and may be text.
var (
	fieldColumnKeys  = []string{"key", "label", "field", "unit", "decimals"}
	fieldColumnUnits = slices.Concat([]string{units.Text}, units.Numeric)
)

// fieldColumn completes a column that shows a field.
func fieldColumn(table *Table, column Column) Column {
	column.Key = cmp.Or(column.Key, column.Field.Text)
	column.Label = cmp.Or(column.Label, Heading(column.Key))
	if table.Data != nil {
		table.Data.use(column.Field)
	}
	return column
}

// checkFieldColumnKeys refuses the keys that only a column with a measure takes.
func (p *parser) checkFieldColumnKeys(n *yamldoc.Node) {
	for _, entry := range n.Entries {
		key := entry.Key.Text
		if slices.Contains(columnKeys, key) && !slices.Contains(fieldColumnKeys, key) {
			message := fmt.Sprintf("a column that shows a field takes no `%s`", key)
			p.diags.Error(entry.Key.Pos, diag.CodeBadFigure, message, "a column has either `field` or `measure`")
		}
	}
}

// fieldFormat reads the unit and decimals in which a column shows a field. Decimals alone make it a score.
func (p *parser) fieldFormat(table *Table, n *yamldoc.Node, field string) Figure {
	f := Figure{
		Pos:      n.Pos,
		Unit:     p.read.Choice(n.Get("unit"), "unit", fieldColumnUnits...),
		Decimals: p.decimals(n.Get("decimals")),
	}
	if f.Decimals != nil {
		f.Unit = cmp.Or(f.Unit, units.Score)
	}
	p.checkDecimals(f)

	switch {
	case f.Unit == units.Text && f.Decimals != nil:
		message := "a column of text has no decimals"
		p.diags.Error(n.Get("decimals").Pos, diag.CodeBadDecimals, message, "remove `decimals` or `unit: text`")
	case f.isNumeric() && hasField(table.By, field):
		message := fmt.Sprintf("%q names the rows of this table, so its column is text", field)
		hint := "remove `unit` and `decimals`; `labels` can say how each value is shown"
		p.diags.Advise(n.Pos, diag.CodeBadFigure, message, hint)
		return Figure{Pos: n.Pos}
	}
	return f
}

func (f *Figure) isNumeric() bool { return f.Unit != "" && f.Unit != units.Text }

// ignoreFieldUnits makes text of the fields that a table with `by` shows in a unit alone, as a frozen release of
// edition 1 has them. None has a column with `decimals`, so those stay numbers.
func (p *parser) ignoreFieldUnits(columns []Column) {
	for i := range columns {
		column := &columns[i]
		if column.Field.IsZero() || !column.isNumeric() || column.Decimals != nil {
			continue
		}
		message := fmt.Sprintf("in edition 1, a table with `by` shows %q as text, despite `unit`", column.Field.Text)
		hint := "to show it as a number, add `decimals` to the column, or `edition: 2` to the study"
		p.diags.Advise(column.Pos, diag.CodeBadFigure, message, hint)
		column.Unit = ""
	}
}
