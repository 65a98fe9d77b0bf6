package figures

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// mostCells is far more than anyone reads on a page, and keeps a table by a continuous field from filling the disk.
const mostCells = 100_000

const totalName = "Total"

// column is a column of the finished table; one with `across` gives several.
type column struct {
	selection
	spec             *study.Column
	key, label, unit string
	across           []category
}

// tableCell holds a figure, or else a plain value.
type tableCell struct {
	figure *Figure
	value  any
}

func (b *builder) table(def *study.Table) {
	s, ok := b.selection(&def.Figure)
	if !ok {
		return
	}
	columns, ok := b.columns(def, s)
	if !ok {
		return
	}
	if len(s.frame.Select(s.where)) == 0 {
		b.diags.Error(def.Pos, diag.CodeNoValue, fmt.Sprintf("table %s has no rows", def.ID), "check that `where` selects the rows you mean")
		return
	}
	var rows [][]tableCell
	if len(def.By) == 0 {
		rows, ok = b.listing(def, s, columns)
	} else {
		rows, ok = b.groupedRows(def, s, columns)
	}
	if !ok {
		return
	}
	sorted := rows
	if def.Total {
		sorted = rows[:len(rows)-1]
	}
	b.sortRows(def, columns, sorted)
	b.addTable(def.ID, def.Title.Text, columns, rows)
}

func (b *builder) addTable(id, title string, columns []column, rows [][]tableCell) {
	table := schema.Table{ID: id, Title: title, Rows: make([]schema.Row, len(rows))}
	for _, c := range columns {
		table.Columns = append(table.Columns, schema.Column{Key: c.key, Label: c.label, Unit: c.unit})
		b.plainColumns[[2]string{id, c.key}] = c.spec != nil && !c.spec.Field.IsZero()
	}
	for i, cells := range rows {
		table.Rows[i] = make(schema.Row, len(columns))
		headings := map[string]string{}
		for j, c := range cells {
			if text, isHeading := c.value.(string); isHeading {
				headings[columns[j].key] = text
			} else if c.figure != nil {
				c.value, c.figure.Headings = c.figure.Cell(), headings
				b.add(c.figure, evidence.CellID(id, i+1, j+1), evidence.Place{Kind: evidence.InTable, ID: id, Row: i + 1, Column: columns[j].key})
			}
			table.Rows[i][columns[j].key] = c.value
		}
	}
	b.Tables = append(b.Tables, table)
}

func (b *builder) columns(def *study.Table, table selection) (columns []column, sound bool) {
	sound = true
	for i := range def.Columns {
		spec := &def.Columns[i]
		c := column{selection: table, spec: spec, key: spec.Key, label: spec.Label, unit: units.Text}
		var ok bool
		if spec.Field.IsZero() {
			if c.selection, ok = b.selection(&spec.Figure); !ok {
				sound = false
				continue
			}
			if spec.Show == "" {
				c.unit = spec.Unit
			}
		}
		if spec.Across.IsZero() {
			columns = append(columns, c)
			continue
		}
		values, ok := b.categories(spec.Across, c.selection)
		sound = sound && ok
		for _, value := range values {
			c.across, c.key, c.label = []category{value}, joinGiven("-", spec.Key, cmp.Or(value.value.String(), value.name)), joinGiven(": ", spec.Label, value.name)
			columns = append(columns, c)
		}
	}
	seen := map[string]bool{}
	for _, c := range columns {
		if seen[c.key] {
			b.diags.Error(c.spec.Pos, diag.CodeDuplicateID, fmt.Sprintf("two columns of table %s have the key %q", def.ID, c.key), "give this column a `key` of its own")
			return nil, false
		}
		seen[c.key] = true
	}
	return columns, sound
}

func joinGiven(separator, prefix, text string) string {
	if prefix == "" {
		return text
	}
	return prefix + separator + text
}

func (b *builder) fits(def *study.Table, rows, columns int) bool {
	if rows*columns > mostCells {
		b.diags.Error(def.Pos, diag.CodeLimit, fmt.Sprintf("table %s would have %s, and a table holds %s", def.ID, units.Plural(rows*columns, "cell"), units.Number(mostCells)),
			"narrow `where`, or group by a field with fewer values; readers can download every row")
	}
	return rows*columns <= mostCells
}

// tableRow is one group of rows.
type tableRow struct {
	keys []category
	rows []int32
}

func (b *builder) groupedRows(def *study.Table, s selection, columns []column) ([][]tableCell, bool) {
	groups, ok := b.tableRows(def, s)
	if !ok || !b.fits(def, len(groups), len(columns)) {
		return nil, false
	}
	rows := make([][]tableCell, len(groups))
	expected := map[*study.Column][]cell{}
	for i, group := range groups {
		rows[i] = make([]tableCell, len(columns))
		for j, c := range columns {
			if !c.spec.Field.IsZero() {
				rows[i][j].value, ok = b.fieldCell(def, c, group)
			} else if rows[i][j].figure, ok = b.measureCell(def, c, group, groups); ok {
				expected[c.spec] = append(expected[c.spec], cell{slices.Concat(group.keys, c.across), rows[i][j].figure})
			}
			if !ok {
				return nil, false
			}
		}
	}
	for i := range def.Columns {
		spec := &def.Columns[i]
		b.expect(spec.Expect, spec.Data, expected[spec], 0)
	}
	return rows, true
}

func (b *builder) tableRows(def *study.Table, s selection) ([]tableRow, bool) {
	ranks := make([]func(scalar.Value) category, len(def.By))
	for i, field := range def.By {
		if _, ok := b.categories(field, s); !ok {
			return nil, false
		}
		ranks[i] = b.Labels.ranks(s.frame, field.Text)
	}
	var rows []tableRow
	for _, group := range s.frame.Split(s.frame.Select(s.where), recipe.Texts(def.By)...) {
		row := tableRow{rows: group.Rows}
		for i, value := range group.Values {
			row.keys = append(row.keys, ranks[i](value))
		}
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(x, y tableRow) int { return slices.CompareFunc(x.keys, y.keys, byRank) })
	if def.Total {
		total := tableRow{}
		for _, field := range def.By {
			total.keys = append(total.keys, category{field: field.Text, name: "All", total: true})
		}
		total.keys[0].name = totalName
		rows = append(rows, total)
	}
	return rows, true
}

func (b *builder) fieldCell(def *study.Table, c column, row tableRow) (any, bool) {
	field := c.spec.Field
	if at := slices.IndexFunc(row.keys, func(key category) bool { return key.field == field.Text }); at >= 0 {
		return row.keys[at].name, true
	}
	if def.Data.Publish == recipe.PublishNone {
		b.diags.Error(field.Pos, diag.CodeWithheldRows, fmt.Sprintf("this column shows %q as the rows of %q have it, and they are not to be published", field.Text, def.Data.Name),
			"to publish its values all the same, add it to the table's `by`")
		return nil, false
	}
	values := c.frame.Distinct(row.rows, field.Text)
	if len(values) > 1 {
		b.diags.Error(field.Pos, diag.CodeBadFigure, fmt.Sprintf("%q has several values in the row %q of table %s", field.Text, names(row.keys), def.ID), "add it to the table's `by`, or show a measure of it")
		return nil, false
	}
	if len(values) == 0 || values[0].Kind == scalar.Missing {
		return nil, true
	}
	return b.Labels.Name(field.Text, values[0]), true
}

func (b *builder) measureCell(def *study.Table, c column, row tableRow, all []tableRow) (*Figure, bool) {
	s := c.within(slices.Concat(row.keys, c.across)...)
	if row.keys[0].total && !b.limitToShown(def, c, &s, all[:len(all)-1]) {
		return nil, false
	}
	figure, ok := b.figure(c.def, s.recipe())
	figure.Show, figure.Coordinates = c.spec.Show, []string{names(row.keys), c.label}
	if figure.Place = (evidence.Place{Kind: evidence.InTable, ID: def.ID}); row.keys[0].total {
		figure.Totalled = recipe.Texts(def.By)
	}
	if ok && figure.Show == evidence.PartFraction && figure.Value != nil && figure.K == nil {
		b.diags.Error(c.spec.Pos, diag.CodeBadFigure, "this measure is not one number over another, so it has no fraction", "`show: fraction` is for rate, share, a count of a field, and sum with `per`")
		return nil, false
	}
	return figure, ok
}

// limitToShown keeps a total from counting rows that no line of the table shows, as a column with its own `where` or `data` could.
func (b *builder) limitToShown(def *study.Table, c column, total *selection, lines []tableRow) bool {
	shown := 0
	for _, line := range lines {
		shown += len(c.frame.Select(total.within(line.keys...).where))
	}
	for i := 0; i < len(def.By) && len(c.frame.Select(total.where)) != shown; i++ {
		values, seen := []scalar.Value{}, map[scalar.Value]bool{}
		for _, line := range lines {
			for _, value := range total.within(line.keys[i]).where[def.By[i].Text] {
				if !seen[value] {
					seen[value], values = true, append(values, value)
				}
			}
		}
		total.where[def.By[i].Text] = values
	}
	if len(c.frame.Select(total.where)) == shown {
		return true
	}
	b.diags.Error(c.spec.Pos, diag.CodeBadFigure, fmt.Sprintf("this column has rows that no line of table %s shows, so its total would not be that of the lines", def.ID), "widen the table's `where`, or remove `total`")
	return false
}

func names(keys []category) string {
	parts := make([]string, len(keys))
	for i, key := range keys {
		parts[i] = key.name
	}
	return strings.Join(parts, ", ")
}
