package figures

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/plots"
	"github.com/recount/recount/internal/study"
)

// placeOnNumbers puts the points of each series of a line in the order of their numbers, and records its axis.
func (b *builder) placeOnNumbers(def *study.Chart, position int, points []point) bool {
	field := cmp.Or(def.Numbers.UpTo, def.By).Text
	axis := evidence.Axis{
		Label: study.Heading(field),
		Field: field,
		Scale: cmp.Or(def.Numbers.Scale.Text, evidence.LinearScale),
		At:    map[string]float64{},
		UpTo:  !def.Numbers.UpTo.IsZero(),
	}
	if axis.UpTo {
		axis.Label += ", at most"
	}
	for _, p := range points {
		at, isNumber := plots.LinePosition(axis, &p.figure.Figure)
		if !isNumber {
			b.refuseCategory(def, p)
			return false
		}
		axis.At[p.label] = at
	}

	series := lists.Distinct(lists.Map(points, func(p point) string { return p.series }))
	slices.SortStableFunc(points, func(x, y point) int {
		bySeries := cmp.Compare(slices.Index(series, x.series), slices.Index(series, y.series))
		return cmp.Or(bySeries, cmp.Compare(axis.At[x.label], axis.At[y.label]))
	})
	b.result.Plots = append(b.result.Plots, evidence.Plot{ID: def.ID, Kind: def.Kind, Position: position, X: axis})
	return true
}

// refuseCategory reports a point that has no place on an axis of numbers.
func (b *builder) refuseCategory(def *study.Chart, p point) {
	if p.listed {
		message := fmt.Sprintf("the label %q is not a number, but chart %s has a `scale`", p.label, def.ID)
		b.diags.Error(p.figure.Pos, diag.CodeWrongType, message, "label each point with its number, or remove `scale`")
		return
	}

	message := fmt.Sprintf("%q has the value %.60q, and a `scale` needs numbers", def.By.Text, p.category[0].value)
	hint := "remove `scale` for even spacing, leave this value out with `where`, or define a field of numbers"
	var inRows []diag.Related
	if rows := p.selection.within(p.category...).rows(); len(rows) > 0 {
		inRows = append(inRows, diag.Related{Pos: p.selection.frame.Pos(rows[0]), Message: "read here"})
	}
	b.diags.Error(def.Numbers.Scale.Pos, diag.CodeWrongType, message, hint, inRows...)
}
