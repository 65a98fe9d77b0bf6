package study

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/yamldoc"
)

var (
	tableKeys  = slices.Concat([]string{"id", "title", "by", "columns", "sort", "total"}, inheritedKeys)
	columnKeys = slices.Concat([]string{"key", "label", "field", "across", "show", "expect"}, inheritedKeys)
)

// keyEndings tell the key of a column that shows a part of a measure from that of the measure's own column.
var keyEndings = map[string]string{evidence.PartCI: "-interval", evidence.PartSE: "-standard-error"}

func (p *parser) table(n *yamldoc.Node) (Table, bool) {
	const what = "a table"
	if !p.read.Object(n, what, tableKeys...) {
		return Table{}, false
	}

	s := p.enter(scope{}, n)
	table := Table{
		ID:    p.figureID(n, what, tableIDs),
		Title: p.word(p.read.Required(n, "title", what)),
		By:    p.names(n.Get("by")),
		Sort:  p.names(n.Get("sort")),
		Total: p.read.Bool(n.Get("total")),
	}
	var hasData bool
	table.Figure, hasData = p.onData(s, table.By...)

	list := p.read.Required(n, "columns", what)
	if isEmptyList(list) {
		p.read.Mismatch(list, "at least one column", "list `{label, measure}` or `{label, field}`")
	}
	listed := each(p, list, func(item *yamldoc.Node) (Column, bool) { return p.column(&table, s, item) })
	if !table.listsRows() && !p.study.Rules.GivesCopiesUnits {
		p.ignoreFieldUnits(listed)
	}
	table.Columns = append(unlistedColumns(table.By, listed), listed...)

	if table.Total && table.listsRows() {
		message := "a table without `by` lists rows, and has no total"
		p.diags.Error(n.Get("total").Pos, diag.CodeBadFigure, message, "add `by`, or remove `total`")
	}
	return table, hasData && len(listed) == len(p.read.Items(list))
}

// listsRows reports whether the table shows rows as they are, and so measures nothing.
func (t *Table) listsRows() bool { return len(t.By) == 0 }

// unlistedColumns makes a column for each field of `by` that no listed column shows.
func unlistedColumns(by []recipe.Word, listed []Column) []Column {
	var columns []Column
	for _, field := range by {
		isListed := slices.ContainsFunc(listed, func(c Column) bool { return c.Field.Text == field.Text })
		if !isListed {
			column := Column{Figure: Figure{Pos: field.Pos}, Key: field.Text, Label: Heading(field.Text), Field: field}
			columns = append(columns, column)
		}
	}
	return columns
}

func (p *parser) column(table *Table, outer scope, n *yamldoc.Node) (Column, bool) {
	if n.Is(yamldoc.Scalar) {
		return p.namedColumn(table, outer, n)
	}
	if !p.read.Object(n, "a column", columnKeys...) {
		return Column{}, false
	}

	var s scope // a column that shows a field inherits nothing
	if n.Get("field") == nil {
		s = p.enter(outer, n)
	}
	column := Column{
		Key:    p.read.Text(n.Get("key")),
		Label:  p.read.Text(n.Get("label")),
		Field:  p.name(n.Get("field")),
		Across: p.name(n.Get("across")),
		Show:   p.read.Choice(n.Get("show"), "part to show", evidence.PartFraction, evidence.PartCI, evidence.PartSE),
	}
	if column.Field.IsZero() {
		return p.measureColumn(table, s, n, column)
	}

	p.checkFieldColumnKeys(n)
	column.Figure = p.fieldFormat(table, n, column.Field.Text)
	return fieldColumn(table, column), true
}

// namedColumn reads a column that is just a name: of a field where the table can show that, or else of a measure.
func (p *parser) namedColumn(table *Table, s scope, n *yamldoc.Node) (Column, bool) {
	if table.listsRows() || hasField(table.By, n.Text) {
		return fieldColumn(table, Column{Figure: Figure{Pos: n.Pos}, Field: p.name(n)}), true
	}
	s.setMeasure(p.measure(n))
	s.figure.Pos = n.Pos
	return p.measureColumn(table, s, n, Column{})
}

// measureColumn completes a column that shows the measure of its scope.
func (p *parser) measureColumn(table *Table, s scope, n *yamldoc.Node, column Column) (Column, bool) {
	if table.listsRows() {
		message := "a table without `by` lists rows, so each column needs a `field`"
		p.diags.Error(n.Pos, diag.CodeMissingKey, message, "add `by` to the table, to measure each group of rows")
		return column, false
	}

	groups := append(slices.Clone(table.By), column.Across)
	var ok bool
	column.Figure, ok = p.figure(s, n.Get("expect"), "a column", groups...)
	if !ok || !column.Across.IsZero() { // the values of `across` name its columns
		return column, ok
	}

	column.Key = cmp.Or(column.Key, s.measure.key())
	if n.Get("key") == nil {
		column.Key += keyEndings[column.Show]
	}
	column.Label = cmp.Or(column.Label, Heading(column.Key))
	return column, true
}

// Heading makes a label of a key: "cost_usd" gives "Cost usd".
func Heading(key string) string {
	words := strings.NewReplacer("_", " ", "-", " ").Replace(key)
	if strings.TrimSpace(words) == "" {
		return key
	}
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}
