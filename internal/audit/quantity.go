package audit

import (
	"slices"

	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/units"
)

// quantity is a numeric field that a figure measures.
type quantity struct {
	field, unit string
}

// isResource reports whether the quantity is something that an attempt uses up, as against a score.
func (q quantity) isResource() bool {
	return q.unit == units.Tokens || q.unit == units.USD || q.isTime()
}

func (q quantity) isTime() bool { return q.unit == units.Seconds || q.unit == units.Millis }

func (q quantity) show(value float64) string {
	if q.isResource() {
		return units.Format{Unit: q.unit}.Show(value)
	}
	return units.Format{Unit: units.Count}.Show(value)
}

// measuredQuantities lists each field once. Where figures show it in several units, that of a resource wins.
func measuredQuantities(data *dataSet) []quantity {
	var quantities []quantity
	for _, f := range data.figures {
		m := f.Recipe.Measure
		if !measure.TraitsOf(m).Quantity {
			continue
		}
		measured := quantity{field: m.Field.Text, unit: f.Unit}
		at := slices.IndexFunc(quantities, func(q quantity) bool { return q.field == measured.field })
		if at < 0 {
			quantities = append(quantities, measured)
		} else if measured.isResource() {
			quantities[at] = measured
		}
	}
	return quantities
}
