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

// listedRows makes the cells of a table without `by`, which shows rows as they are. It settles the columns' units too.
func (b *builder) listedRows(def *study.Table, selected selection, columns []column) ([][]cell, bool) {
	if def.Data.Publish == recipe.PublishNone {
		message := fmt.Sprintf("table %s lists rows of %q, which are withheld", def.ID, def.Data.Name)
		b.diags.Error(def.Pos, diag.CodeWithheldRows, message, "add `by` to the table, or change `publish`")
		return nil, false
	}
	dataRows := selected.rows()
	fits := b.checkSize(def, len(dataRows)*len(columns))
	if !fits {
		return nil, false
	}

	rows := make([][]cell, len(dataRows))
	fields := map[string]string{}
	for j := range columns {
		c := &columns[j]
		c.unit = b.listedUnit(def.Data, c, dataRows)
		fields[c.key] = c.def.Field.Text
		for i, row := range dataRows {
			listed, ok := b.listedCell(def, c, row)
			if !ok {
				return nil, false
			}
			rows[i] = append(rows[i], listed)
		}
	}

	b.result.Listings = append(b.result.Listings, evidence.Listing{
		Table:      def.ID,
		Data:       def.Data.Name,
		Where:      selected.where,
		Fields:     fields,
		Decimals:   copiedDecimals(columns),
		Provenance: b.study.Provenance(def.Source, def.Data).Copied(),
	})
	return rows, true
}

func (b *builder) listedCell(def *study.Table, c *column, row int32) (cell, bool) {
	field := c.def.Field.Text
	value := c.selection.frame.Column(field).Value(int(row))
	if value.Kind == scalar.Missing {
		return cell{}, true
	}
	if c.unit == units.Text {
		label := b.labels.known[fieldValue{field, value}]
		return cell{value: cmp.Or(label.name, value.String())}, true
	}
	return b.copiedNumber(def, c, row)
}

// listedUnit keeps an identifier that happens to be a number from being shown as "1,234".
func (b *builder) listedUnit(data *study.DataSet, c *column, rows []int32) string {
	if c.def.Unit != "" {
		return c.def.Unit
	}
	field := c.def.Field.Text
	identifiers := recipe.Texts(slices.Concat(data.Key, data.Design.Fields(), recipe.Given(data.Time)))
	if b.labels.ByField[field] != nil || slices.Contains(identifiers, field) {
		return units.Text
	}

	unit := units.Count
	for _, value := range c.selection.frame.Distinct(rows, field) {
		if value.Kind == scalar.Text || value.Kind == scalar.Bool {
			return units.Text
		}
		if value.Num != math.Trunc(value.Num) {
			unit = units.Score
		}
	}
	return unit
}
