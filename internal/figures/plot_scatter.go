package figures

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/plots"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// The indexes of a scatter's axes among its columns.
const (
	xIndex = 1
	yIndex = 2
)

// fillScatter gives each entrant its two values and its series, and puts the entrants in order. The frontier waits
// until the table is placed.
func (b *builder) fillScatter(t *plotTable) bool {
	def := t.def.Plot
	var hasX, hasY bool
	t.plot.X, hasX = b.fillAxis(t, def.X, xIndex)
	t.plot.Y, hasY = b.fillAxis(t, def.Y, yIndex)
	t.plot.Frontier = def.Frontier

	t.columns = append(t.columns, column{key: evidence.FrontierColumn, label: "On the frontier", unit: units.Text})
	for i := range t.rows {
		t.rows[i].cells = append(t.rows[i].cells, cell{})
	}
	hasSeries := t.def.SeriesBy.IsZero() || b.fillSeries(t)
	if !hasX || !hasY || !hasSeries {
		return false
	}

	b.sortPlot(t, map[string]func(plotRow) sortValue{
		evidence.XColumn: byColumn(xIndex),
		evidence.YColumn: byColumn(yIndex),
		sortByValue:      byColumn(yIndex),
	})
	return true
}

func (b *builder) fillAxis(t *plotTable, def study.Axis, index int) (evidence.Axis, bool) {
	axis := evidence.Axis{
		Label:    def.Label,
		Field:    def.Field.Text,
		Scale:    cmp.Or(def.Scale.Text, evidence.LinearScale),
		Polarity: def.Polarity,
	}
	if def.Field.IsZero() {
		return axis, b.measureColumns(t, t.columns[index:index+1])
	}

	values, ok := b.fieldAxisValues(t, def.Field)
	if !ok {
		return axis, false
	}
	for i, value := range values {
		t.rows[i].cells = append(t.rows[i].cells, cell{value: value})
	}
	t.plot.Provenance = b.study.Provenance(t.selected.def.Source, t.selected.def.Data).Copied()

	if slices.ContainsFunc(values, isDateCell) {
		axis.Scale = evidence.DateScale
		return axis, b.checkDateAxis(def)
	}
	axis.Decimals = def.Decimals
	t.columns[index].unit = cmp.Or(def.Unit, unitOfNumbers(values))
	return axis, true
}

func isDateCell(cell any) bool {
	_, isText := cell.(string)
	return isText
}

// unitOfNumbers is the unit of a field that the author gave none: a count, unless it has fractions.
func unitOfNumbers(cells []any) string {
	for _, cell := range cells {
		if number, ok := cell.(float64); ok && number != math.Trunc(number) {
			return units.Score
		}
	}
	return units.Count
}

// checkDateAxis refuses what only an axis of numbers can have.
func (b *builder) checkDateAxis(def study.Axis) bool {
	switch {
	case def.Scale.Text == evidence.LogScale:
		message := fmt.Sprintf("%q holds dates, which have no log scale", def.Field.Text)
		b.diags.Error(def.Scale.Pos, diag.CodeBadFigure, message, "remove `scale`")
	case def.Unit != "" || def.Decimals != nil:
		message := fmt.Sprintf("%q holds dates, which have no unit or decimals", def.Field.Text)
		b.diags.Error(def.Pos, diag.CodeBadFigure, message, "remove `unit` and `decimals` from this axis")
	default:
		return true
	}
	return false
}

// fieldAxisValues gives each entrant's cell for a field. They are all numbers or all dates, but for those that are nil.
func (b *builder) fieldAxisValues(t *plotTable, field recipe.Word) ([]any, bool) {
	if data := t.selected.def.Data; data.Publish == recipe.PublishNone {
		message := fmt.Sprintf("this axis would publish values of %q, but the rows of %q are withheld",
			field.Text, data.Name)
		hint := fmt.Sprintf("change `publish`, or draw a measure of it, such as {max: %s}", field.Text)
		b.diags.Error(field.Pos, diag.CodeWithheldRows, message, hint)
		return nil, false
	}

	cells := make([]any, len(t.rows))
	var first any
	for i, row := range t.rows {
		value, ok := b.entrantValue(t, row, field, fmt.Sprintf("draw a measure of it, such as {mean: %s}", field.Text))
		if !ok {
			return nil, false
		}
		cells[i], ok = plots.FieldCell(value)
		first = cmp.Or(first, cells[i])
		if !ok || (cells[i] != nil && isDateCell(cells[i]) != isDateCell(first)) {
			b.refuseAxisValue(t, row, field, value)
			return nil, false
		}
	}
	if first == nil {
		b.refuseEmptyChart(t.def)
	}
	return cells, first != nil
}

func (b *builder) refuseAxisValue(t *plotTable, row plotRow, field recipe.Word, value scalar.Value) {
	message := fmt.Sprintf("%q is %.60q for %q, and an axis needs all numbers or all dates",
		field.Text, value, row.entrant().name)
	hint := "write dates as 2026-03-14 or 2026-03, or define a field under `fields` that is a number, or nil for none"
	inRows := diag.Related{Pos: t.selected.frame.Pos(row.line.rows[0]), Message: "read here"}
	b.diags.Error(field.Pos, diag.CodeWrongType, message, hint, inRows)
}

// fillSeries adds the column that says which series each entrant is in.
func (b *builder) fillSeries(t *plotTable) bool {
	field := t.def.SeriesBy
	_, namesDiffer := b.categories(field, t.selected)
	if !namesDiffer {
		return false
	}
	const hint = "for a point of each, define a field that joins both, and use it as `by`"
	for i, row := range t.rows {
		value, ok := b.entrantValue(t, row, field, hint)
		if !ok {
			return false
		}
		t.rows[i].cells = append(row.cells, cell{value: b.labels.Name(field.Text, value)})
	}
	series := column{key: evidence.SeriesColumn, label: study.Heading(field.Text), unit: units.Text}
	t.columns = append(t.columns, series)
	t.plot.Series = field.Text
	return true
}

// entrantValue is the one value that an entrant's rows have in a field. hint is for where they have several.
func (b *builder) entrantValue(t *plotTable, row plotRow, field recipe.Word, hint string) (scalar.Value, bool) {
	frame := t.selected.frame
	groups := frame.Split(row.line.rows, field.Text)
	if len(groups) == 1 {
		return groups[0].Values[0], true
	}

	message := fmt.Sprintf("%q has several values for %q, which is one point of chart %s",
		field.Text, row.entrant().name, t.def.ID)
	var examples []diag.Related
	for _, group := range lists.First(groups, 2) {
		example := fmt.Sprintf("it is %.60q here", group.Values[0])
		examples = append(examples, diag.Related{Pos: frame.Pos(group.Rows[0]), Message: example})
	}
	b.diags.Error(field.Pos, diag.CodeBadFigure, message, "give each entrant one value, or "+hint, examples...)
	return scalar.Value{}, false
}
