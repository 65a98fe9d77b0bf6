package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/internal/yamldoc"
)

var (
	tableKeys  = slices.Concat([]string{"id", "title", "by", "columns", "sort", "total"}, inheritedKeys)
	columnKeys = slices.Concat([]string{"key", "label", "field", "across", "show", "expect"}, inheritedKeys)
)

func (p *parser) table(n *yamldoc.Node) (Table, bool) {
	const what = "a table"
	if !p.Object(n, what, tableKeys...) {
		return Table{}, false
	}
	s := p.enter(scope{}, n)
	table := Table{
		ID: p.id(p.Required(n, "id", what), "table or comparison"), Title: p.word(p.Required(n, "title", what)),
		By: p.names(n.Get("by")), Sort: p.names(n.Get("sort")), Total: p.Bool(n.Get("total")),
	}
	var ok bool
	table.Figure, ok = p.onData(s, table.By...)
	list := p.Required(n, "columns", what)
	columns := each(p, list, func(item *yamldoc.Node) (Column, bool) { return p.column(&table, s, item) })
	for _, field := range table.By {
		if !slices.ContainsFunc(columns, func(c Column) bool { return c.Field.Text == field.Text }) {
			table.Columns = append(table.Columns, Column{Figure: Figure{Pos: field.Pos}, Key: field.Text, Label: Heading(field.Text), Field: field})
		}
	}
	table.Columns = append(table.Columns, columns...)
	if list != nil && len(p.Items(list)) == 0 {
		p.Mismatch(list, "at least one column", "list `{label, measure}` or `{label, field}`")
	}
	if table.Total && len(table.By) == 0 {
		p.Diags.Error(n.Get("total").Pos, diag.CodeBadFigure, "a table without `by` lists rows, and has no total", "add `by`, or remove `total`")
	}
	return table, ok && len(columns) == len(p.Items(list))
}

func (p *parser) column(table *Table, outer scope, n *yamldoc.Node) (column Column, ok bool) {
	var s scope
	switch {
	case n.Is(yamldoc.Scalar) && (len(table.By) == 0 || slices.Contains(recipe.Texts(table.By), n.Text)):
		return p.fieldColumn(table, Column{Figure: Figure{Pos: n.Pos}, Field: p.name(n)})
	case n.Is(yamldoc.Scalar):
		s = outer.measuring(p.measure(n))
		s.Pos = n.Pos
	case p.Object(n, "a column", columnKeys...):
		if n.Get("field") == nil {
			s = p.enter(outer, n)
		}
		column = Column{
			Key: p.Text(n.Get("key")), Label: p.Text(n.Get("label")), Field: p.name(n.Get("field")), Across: p.name(n.Get("across")),
			Show: p.Choice(n.Get("show"), "part to show", evidence.PartFraction, evidence.PartCI),
		}
	default:
		return column, false
	}
	if !column.Field.IsZero() {
		for _, entry := range n.Entries {
			if !slices.Contains([]string{"key", "label", "field", "unit"}, entry.Key.Text) && slices.Contains(columnKeys, entry.Key.Text) {
				p.Diags.Error(entry.Key.Pos, diag.CodeBadFigure, fmt.Sprintf("a column that shows a field takes no `%s`", entry.Key.Text), "a column has either `field` or `measure`")
			}
		}
		column.Figure = Figure{Pos: n.Pos, Unit: p.Choice(n.Get("unit"), "unit", append([]string{units.Text}, units.Numeric...)...)}
		return p.fieldColumn(table, column)
	}
	if len(table.By) == 0 {
		p.Diags.Error(n.Pos, diag.CodeMissingKey, "a table without `by` lists rows, so each column needs a `field`", "add `by` to the table, to measure each group of rows")
		return column, false
	}
	if column.Figure, ok = p.figure(s, n.Get("expect"), "a column", append(slices.Clone(table.By), column.Across)...); ok && column.Across.IsZero() {
		column.Key = cmp.Or(column.Key, s.measure.key())
		if column.Show == evidence.PartCI && n.Get("key") == nil {
			column.Key += "-interval"
		}
		column.Label = cmp.Or(column.Label, Heading(column.Key))
	}
	return column, ok
}

func (p *parser) fieldColumn(table *Table, column Column) (Column, bool) {
	column.Key = cmp.Or(column.Key, column.Field.Text)
	column.Label = cmp.Or(column.Label, Heading(column.Key))
	if table.Data != nil {
		table.Data.use(column.Field)
	}
	return column, true
}

// Heading makes a label of a key: "cost_usd" gives "Cost usd".
func Heading(key string) string {
	words := strings.NewReplacer("_", " ", "-", " ").Replace(key)
	first, size := utf8.DecodeRuneInString(words)
	if strings.TrimSpace(words) == "" {
		return key
	}
	return string(unicode.ToUpper(first)) + words[size:]
}
