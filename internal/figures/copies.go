package figures

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// recordCopies tells the evidence of the fields that a table with `by` shows besides those that name its rows.
func (b *builder) recordCopies(def *study.Table, selected selection, columns []column) {
	copied := evidence.Copy{
		Table:      def.ID,
		Data:       def.Data.Name,
		Where:      selected.where,
		By:         map[string]string{},
		Fields:     map[string]string{},
		Decimals:   copiedDecimals(columns),
		Total:      def.Total,
		Provenance: b.study.Provenance(def.Source, def.Data).Copied(),
	}
	for _, c := range columns {
		if !c.showsField() {
			continue
		}
		field := c.def.Field.Text
		if slices.Contains(recipe.Texts(def.By), field) {
			copied.By[c.key] = field
		} else {
			copied.Fields[c.key] = field
		}
	}
	if len(copied.Fields) > 0 {
		b.result.Copies = append(b.result.Copies, copied)
	}
}

// copiedDecimals lists the author's decimals for the columns that show a field.
func copiedDecimals(columns []column) evidence.ColumnDecimals {
	decimals := evidence.ColumnDecimals{}
	for _, c := range columns {
		if c.showsField() && c.def.Decimals != nil {
			decimals[c.key] = *c.def.Decimals
		}
	}
	return decimals
}

// copiedNumber is the cell of a numeric column for a row that has a value in the column's field.
func (b *builder) copiedNumber(def *study.Table, c *column, row int32) (cell, bool) {
	frame := c.selection.frame
	field := c.def.Field.Text
	value := frame.Column(field).Value(int(row))
	refuse := func(code, hint string) (cell, bool) {
		message := fmt.Sprintf("%q is %.60q here, and table %s shows it in %s", field, value, def.ID, c.unit)
		b.diags.Error(frame.Pos(row), code, message, hint, diag.Related{Pos: c.def.Pos, Message: "shown here"})
		return cell{}, false
	}

	number, isNumber := value.AsNumber()
	if !isNumber {
		return refuse(diag.CodeWrongType, "remove the column's `unit` and `decimals`")
	}
	if c.unit == units.Rate && (number < 0 || number > 1) {
		return refuse(diag.CodeOutOfRange, rateRangeHint)
	}
	return cell{value: evidence.CopiedNumber(number, units.Format{Unit: c.unit, Decimals: c.def.Decimals})}, true
}
