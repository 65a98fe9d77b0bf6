package figures

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// listing shows rows as they are. It settles the units of columns too.
func (b *builder) listing(def *study.Table, s selection, columns []column) ([][]tableCell, bool) {
	if def.Data.Publish == recipe.PublishNone {
		b.diags.Error(def.Pos, diag.CodeWithheldRows, fmt.Sprintf("table %s lists rows of %q, which are not to be published", def.ID, def.Data.Name), "add `by` to the table, or change `publish`")
		return nil, false
	}
	selected := s.frame.Select(s.where)
	if !b.fits(def, len(selected), len(columns)) {
		return nil, false
	}
	listing := evidence.Listing{Table: def.ID, Data: def.Data.Name, Where: s.where, Fields: map[string]string{}, Provenance: b.study.Provenance(def.Source, def.Data)}
	rows := make([][]tableCell, len(selected))
	for j := range columns {
		c := &columns[j]
		field := c.spec.Field.Text
		listing.Fields[c.key], c.unit = field, b.listedUnit(def.Data, c, selected)
		for i, row := range selected {
			var cell tableCell
			switch value := s.frame.Column(field).Value(int(row)); {
			case value.Kind == scalar.Missing:
			case c.unit == units.Text:
				cell.value = cmp.Or(b.Labels.known[fieldValue{field, value}].name, value.String())
			default:
				number, ok := value.AsNumber()
				if !ok {
					b.diags.Error(s.frame.Pos(row), diag.CodeWrongType, fmt.Sprintf("%q is %.60q here, and table %s shows it in %s", field, value, def.ID, c.unit), "remove the column's `unit`")
					return nil, false
				}
				cell.value = number
			}
			rows[i] = append(rows[i], cell)
		}
	}
	b.Listings = append(b.Listings, listing)
	return rows, true
}

// listedUnit keeps an identifier that happens to be a number from being shown as "1,234".
func (b *builder) listedUnit(data *study.DataSet, c *column, rows []int32) string {
	field := c.spec.Field.Text
	if c.spec.Unit != "" {
		return c.spec.Unit
	}
	if b.Labels.ByField[field] != nil || slices.Contains(recipe.Texts(slices.Concat(data.Key, data.Design.Fields(), recipe.Given(data.Time))), field) {
		return units.Text
	}
	unit := units.Count
	for _, value := range c.frame.Distinct(rows, field) {
		if value.Kind == scalar.Text || value.Kind == scalar.Bool {
			return units.Text
		}
		if value.Num != math.Trunc(value.Num) {
			unit = units.Score
		}
	}
	return unit
}
