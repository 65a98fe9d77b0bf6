package evidence

import (
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

// SharePlaces gives the figures of one column one precision. It changes what they show, and not what they store.
func SharePlaces(column []*Figure) {
	column = lists.Where(column, func(f *Figure) bool { return f.Value != nil })
	if len(column) == 0 {
		return
	}

	var values, bounds []float64
	for _, f := range column {
		if f.Show != PartSE {
			values = append(values, *f.Value)
		} else if f.SE != nil {
			values = append(values, *f.SE)
		}
		if f.CI != nil {
			bounds = append(bounds, f.CI[:]...)
		}
	}

	places := columnFormat(column).ForColumn(values, bounds).Places
	for _, f := range column {
		f.Places = places
		if f.Recipe != nil {
			f.Display = f.Printed()
		}
	}
}

// columnFormat is that of the computed figure with the largest n. A reported one has only its source's decimals.
func columnFormat(column []*Figure) units.Format {
	model := column[0]
	for _, f := range column {
		if f.Recipe != nil && (model.Recipe == nil || f.Format().N > model.Format().N) {
			model = f
		}
	}
	if model.Show == PartSE {
		return model.Format().OfDifference()
	}
	return model.Format()
}
