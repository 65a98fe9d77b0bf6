package report

import (
	"cmp"
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/schema"
)

// validate holds our own document to the rules for anyone's, and points at the definition of a figure that breaks one.
func (r *run) validate(def *study.Study) {
	definedAt := map[evidence.Place]diag.Pos{}
	for _, stat := range def.Stats {
		definedAt[evidence.StatPlace(stat.ID)] = stat.Pos
	}
	for _, chart := range def.Charts {
		definedAt[chart.Place()] = chart.Pos
	}
	for _, table := range def.AllTables() {
		definedAt[evidence.TablePlace(table.ID)] = table.Pos
	}
	for _, c := range def.Comparisons {
		definedAt[evidence.TablePlace(c.ID)] = c.Pos
	}

	locate := func(place evidence.Place) diag.Pos { return cmp.Or(definedAt[place], r.pos) }
	r.diags.Add(schema.ValidateAt(r.pos.File, r.report.Document, schema.Options{HasEvidence: true}, locate))

	for _, swap := range r.report.Evidence.SwapsInCharts() {
		message := fmt.Sprintf("a point of %s has the label of another: %s", swap.Figure.Place.Subject(), swap.Why)
		hint := `a reader's recount would fail; correct the filter, or if it is right, use a label such as "A wins"`
		r.diags.Advise(locate(swap.Figure.Place.Whole()), diag.CodeSwappedLabels, message, hint)
	}
}
