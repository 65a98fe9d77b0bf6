package evidence

import (
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// Printed is the Display of a computed figure: its value, and for a rate the fraction behind it.
func (f *Figure) Printed() string {
	value, ok := f.Part(PartValue)
	if fraction, hasFraction := f.Part(PartFraction); ok && hasFraction && f.Unit == units.Rate && *f.Value == *f.K / *f.N {
		return value + " (" + fraction + ")"
	}
	return value
}

// StoredValue is the value as a document holds it. A reported figure is never rounded further.
func (f *Figure) StoredValue() *float64 {
	if f.Value == nil || f.Recipe == nil {
		return f.Value
	}
	return new(f.Format().Stored(*f.Value))
}

// StoredCI is the interval as a document holds it.
func (f *Figure) StoredCI() *[2]float64 {
	if f.CI == nil || f.Recipe == nil || f.Value == nil {
		return f.CI
	}
	// A small number keeps more decimals than its neighbour, so rounding could carry the value past a bound.
	format, value := f.Format(), *f.StoredValue()
	ci := [2]float64{format.Stored(f.CI[0]), format.Stored(f.CI[1])}
	if f.CI[0] <= *f.Value {
		ci[0] = min(ci[0], value)
	}
	if f.CI[1] >= *f.Value {
		ci[1] = max(ci[1], value)
	}
	return &ci
}

// Stat is the figure as a stat of a document, less its id, label and note.
func (f *Figure) Stat() schema.Stat {
	return schema.Stat{Value: f.StoredValue(), Unit: f.Unit, Display: f.Display, N: f.N, CI: f.StoredCI()}
}

// Point is the figure as a point of a chart; ok is false where it has no value and is left out.
func (f *Figure) Point() (point schema.Point, ok bool) {
	if f.Value == nil {
		return point, false
	}
	point = schema.Point{Label: f.Place.Label, Value: *f.StoredValue(), N: f.N}
	if ci := f.StoredCI(); ci != nil {
		point.Lo, point.Hi = &ci[0], &ci[1]
	}
	return point, true
}

// Cell is the figure as a cell of a table: a number, the text of the part that it shows, or nil.
func (f *Figure) Cell() any {
	if f.Value == nil {
		return nil
	}
	if f.Show == "" {
		return *f.StoredValue()
	}
	if text, ok := f.Part(f.Show); ok {
		return text
	}
	return nil
}
