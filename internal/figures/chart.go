package figures

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/schema"
)

// addChart adds the chart that stands at a position among the study's, from 1.
func (b *builder) addChart(def *study.Chart, position int) {
	if def.Plot != nil {
		b.addPlot(def, position)
		return
	}
	points, ok := b.planPoints(def)
	if !ok {
		return
	}
	ok = b.computePoints(def, points)
	if !ok {
		return
	}

	b.checkExpectedPoints(points)
	b.highlight(def, points)
	b.sortPoints(def, points)
	if def.Numbers != nil && !b.placeOnNumbers(def, position, points) {
		return
	}
	b.recordCategories(def, points)

	points = slices.DeleteFunc(points, func(p point) bool { return p.figure.Value == nil })
	if len(points) == 0 {
		b.refuseEmptyChart(def)
		return
	}
	b.placeChart(def, points)
}

func (b *builder) refuseEmptyChart(def *study.Chart) {
	message := fmt.Sprintf("chart %s has no value to draw", def.ID)
	b.diags.Error(def.Pos, diag.CodeNoValue, message, checkWhereHint+", and that they have the measured field")
}

// computePoints gives each point its figure, and stops at the first that is faulty.
func (b *builder) computePoints(def *study.Chart, points []point) bool {
	oneSeries := len(def.Series) == 1 && def.SeriesBy.IsZero()
	for i, evaluated := range b.evaluatePoints(def, points) {
		p := &points[i]
		f, ok := b.newFigure(p.selection.def, evaluated)
		if !ok {
			return false
		}
		p.figure = f

		f.Place = evidence.PointPlace(def.ID, p.series, p.label)
		f.Coordinates = []string{p.series, p.label}
		if oneSeries {
			f.Coordinates = []string{p.label}
		}
		if f.Value == nil && len(p.keys) == 0 {
			message := fmt.Sprintf("the point %q of chart %s has no value, and is left out", p.label, def.ID)
			b.diags.Warn(f.Pos, diag.CodeNoValue, message, checkWhereHint)
			told := "“" + p.label + "” has no value, and is left out."
			b.diags.TellReader(diag.Doubt{Kind: evidence.InChart, ID: def.ID, Message: told})
		}
	}
	return true
}

// manyRows is where a point takes long enough to be worth a thread.
const manyRows = 50_000

func (b *builder) evaluatePoints(def *study.Chart, points []point) []evaluation {
	evaluations := make([]evaluation, len(points))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range points {
		p := &points[i]
		frame := p.selection.frame
		r := b.pointRecipe(def, p)
		if frame == nil || frame.Len() < manyRows {
			evaluations[i] = b.evaluate(p.selection.def, r)
			continue
		}
		workers.Go(func() error {
			evaluations[i] = b.evaluate(p.selection.def, r)
			return nil
		})
	}
	_ = workers.Wait() // faults are in the evaluations
	return evaluations
}

func (b *builder) pointRecipe(def *study.Chart, p *point) recipe.Figure {
	r := p.selection.within(p.keys...).recipe()
	if p.selection.frame != nil && charts.TraitsOf(def.Kind).Stacked {
		return b.stackedRecipe(def, p, r)
	}
	return r
}

// checkExpectedPoints checks the points of each definition together, in the order of their first.
func (b *builder) checkExpectedPoints(points []point) {
	var defs []*study.Figure
	figures := map[*study.Figure][]keyedFigure{}
	for _, p := range points {
		def := p.selection.def
		if figures[def] == nil {
			defs = append(defs, def)
		}
		figures[def] = append(figures[def], keyedFigure{keys: p.keys, figure: p.figure})
	}
	for _, def := range defs {
		b.checkExpected(def, figures[def])
	}
}

// highlight marks the points whose rows all meet the chart's `highlight`.
func (b *builder) highlight(def *study.Chart, points []point) {
	if len(def.Highlight) == 0 {
		return
	}
	found := false
	for i := range points {
		if points[i].meets(def.Highlight) {
			points[i].highlight = true
			found = true
		}
	}
	if !found {
		hint := "name values of the chart's `by` or `series` field; a listed point takes `highlight: true`"
		b.refuseHighlight(def, hint)
	}
}

func (b *builder) refuseHighlight(def *study.Chart, hint string) {
	message := fmt.Sprintf("`highlight` matches no point of chart %s", def.ID)
	b.diags.Error(def.Highlight[0].Field.Pos, diag.CodeUnknownValue, message, hint)
}

// meets reports whether the point's filter keeps the field of each condition to values that the condition allows.
func (p point) meets(conditions []study.Condition) bool {
	if p.selection.frame == nil {
		return false
	}
	for _, condition := range conditions {
		values := p.figure.Recipe.Where[condition.Field.Text]
		if len(values) == 0 {
			return false
		}
		for _, value := range values {
			if !allows(p.selection.frame, condition, value) {
				return false
			}
		}
	}
	return true
}

func allows(frame *measure.Frame, condition study.Condition, value scalar.Value) bool {
	for _, literal := range condition.Values {
		allowed, ok := matchLiteral(frame, condition.Field.Text, literal)
		if ok && allowed == value {
			return true
		}
	}
	return false
}

// recordCategories needs the points that have no value too, since then the first series has every category.
func (b *builder) recordCategories(def *study.Chart, points []point) {
	for _, p := range points {
		if p.category != nil && p.series == points[0].series {
			b.result.Categories[def.ID] = append(b.result.Categories[def.ID], p.label)
		}
	}
}

// placeChart writes a chart into the document. Every one of its points has a value.
func (b *builder) placeChart(def *study.Chart, points []point) {
	chart := schema.Chart{
		ID:       def.ID,
		Title:    def.Title.Text,
		Subtitle: def.Subtitle.Text,
		Note:     def.Note.Text,
		Kind:     def.Kind,
		Unit:     points[0].figure.Unit,
		Polarity: points[0].figure.Polarity,
	}
	for _, p := range points {
		chart.Whisker = cmp.Or(chart.Whisker, p.figure.Whisker())
		fits := b.checkFitsAxis(&chart, p.figure)
		if !fits {
			return
		}
		b.placePoint(&chart, p)
	}

	if err := charts.Check(chart); err != nil {
		b.diags.Error(def.Pos, diag.CodeLimit, err.Error(), tooManyPointsHint)
		return
	}
	b.result.Charts = append(b.result.Charts, chart)
}

// checkFitsAxis refuses a figure whose unit, or the level of whose interval, is not the chart's.
func (b *builder) checkFitsAxis(chart *schema.Chart, f *Figure) bool {
	if f.Unit != chart.Unit {
		message := fmt.Sprintf("chart %s mixes the units %s and %s on one axis", chart.ID, chart.Unit, f.Unit)
		b.diags.Error(f.Pos, diag.CodeMixedUnits, message, "set one `unit` on the chart, or split it")
		return false
	}
	if f.CI != nil && f.Whisker() != chart.Whisker {
		message := fmt.Sprintf("chart %s mixes intervals of two levels", chart.ID)
		b.diags.Error(f.Pos, diag.CodeMixedUnits, message, "give its measures the same `level`")
		return false
	}
	return true
}

// placePoint adds a point to the chart's last series, or starts the next series with it.
func (b *builder) placePoint(chart *schema.Chart, p point) {
	f := p.figure
	if f.Polarity != chart.Polarity {
		chart.Polarity = ""
	}
	chart.SourceIDs = lists.AppendOnce(chart.SourceIDs, f.Source)
	if len(chart.Series) == 0 || chart.Series[len(chart.Series)-1].Name != p.series {
		chart.Series = append(chart.Series, schema.Series{Name: p.series})
	}

	drawn, _ := f.Point()
	drawn.Highlight = p.highlight
	series := &chart.Series[len(chart.Series)-1]
	series.Points = append(series.Points, drawn)
	b.place(f, evidence.PointID(chart.ID, len(chart.Series), len(series.Points)), f.Place)
}
