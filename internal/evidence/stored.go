package evidence

import "github.com/recount/recount/schema"

// storedValue is the value as a document holds it. A reported figure is never rounded further.
func (f *Figure) storedValue() *float64 {
	if f.Value == nil || f.Recipe == nil {
		return f.Value
	}
	return new(f.Format().Stored(*f.Value))
}

// storedCI is the interval as a document holds it.
func (f *Figure) storedCI() *[2]float64 {
	if f.CI == nil || f.Recipe == nil || f.Value == nil {
		return f.CI
	}

	format := f.Format()
	lo, hi := format.Stored(f.CI[0]), format.Stored(f.CI[1])

	// A small number keeps more decimals than its neighbour, so rounding could carry the value past a bound.
	value := format.Stored(*f.Value)
	if f.CI[0] <= *f.Value {
		lo = min(lo, value)
	}
	if f.CI[1] >= *f.Value {
		hi = max(hi, value)
	}
	return &[2]float64{lo, hi}
}

// Stat is the figure as a stat of a document, without its id, label and note.
func (f *Figure) Stat() schema.Stat {
	return schema.Stat{Value: f.storedValue(), Unit: f.Unit, Display: f.Display, N: f.N, CI: f.storedCI()}
}

// Point is the figure as a point of a chart; ok is false where it has no value and is left out.
func (f *Figure) Point() (point schema.Point, ok bool) {
	if f.Value == nil {
		return schema.Point{}, false
	}
	point = schema.Point{Label: f.Place.Label, Value: *f.storedValue(), N: f.N}
	if ci := f.storedCI(); ci != nil {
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
		return *f.storedValue()
	}
	alone := *f // what is stored must not hang on the rest of the column
	alone.Places = nil
	if text, ok := alone.Part(f.Show); ok {
		return text
	}
	return nil
}
