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
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// cell is a number with the values of the grouping fields that it stands for.
type cell struct {
	keys   []category
	figure *Figure
}

func (b *builder) chart(def *study.Chart) {
	slots, ok := b.slots(def)
	if !ok {
		return
	}
	for i, result := range b.evaluateSlots(def, slots) {
		s := &slots[i]
		if s.figure, ok = b.describe(s.def, result); !ok {
			return
		}
		s.figure.Coordinates = []string{s.series, s.label}
		if len(def.Series) == 1 && def.SeriesBy.IsZero() {
			s.figure.Coordinates = []string{s.label}
		}
		if s.figure.Value == nil && len(s.keys) == 0 {
			b.diags.Warn(s.def.Pos, diag.CodeNoValue, fmt.Sprintf("the point %q of chart %s has no value, and is left out", s.label, def.ID), "check that `where` selects the rows you mean")
		}
		s.figure.Place = evidence.Place{Kind: evidence.InChart, ID: def.ID, Series: s.series, Label: s.label}
	}
	b.expectPoints(slots)
	b.highlight(def, slots)
	b.sortPoints(def, slots)
	for _, s := range slots {
		if s.bar != nil && s.series == slots[0].series { // empty cells are still here, so one series has every category
			b.Categories[def.ID] = append(b.Categories[def.ID], s.label)
		}
	}
	if slots = slices.DeleteFunc(slots, func(s slot) bool { return s.figure.Value == nil }); len(slots) == 0 {
		b.diags.Error(def.Pos, diag.CodeNoValue, fmt.Sprintf("chart %s has no value to draw", def.ID), "check that `where` selects the rows you mean, and that they have the measured field")
		return
	}
	b.assemble(def, slots)
}

// manyRows is where a point takes long enough to be worth a thread.
const manyRows = 50_000

func (b *builder) evaluateSlots(def *study.Chart, slots []slot) []outcome {
	outcomes := make([]outcome, len(slots))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range slots {
		s := &slots[i]
		r := b.pointRecipe(def, s)
		if s.frame == nil || s.frame.Len() < manyRows {
			outcomes[i] = b.evaluate(s.def, r)
			continue
		}
		workers.Go(func() error {
			outcomes[i] = b.evaluate(s.def, r)
			return nil
		})
	}
	_ = workers.Wait() // faults are in the outcomes
	return outcomes
}

func (b *builder) expectPoints(slots []slot) {
	cells := map[*study.Figure][]cell{}
	for _, s := range slots {
		cells[s.def] = append(cells[s.def], cell{s.keys, s.figure})
	}
	for _, s := range slots {
		if own, pending := cells[s.def]; pending {
			b.expect(s.def.Expect, s.def.Data, own, 0)
			delete(cells, s.def)
		}
	}
}

// highlight marks the points whose rows all meet the chart's `highlight`.
func (b *builder) highlight(def *study.Chart, slots []slot) {
	if len(def.Highlight) == 0 {
		return
	}
	found := false
	for i := range slots {
		s := &slots[i]
		if s.frame != nil && !slices.ContainsFunc(def.Highlight, func(c study.Condition) bool { return !s.meets(c) }) {
			s.highlight, found = true, true
		}
	}
	if !found {
		b.diags.Error(def.Highlight[0].Field.Pos, diag.CodeUnknownValue, fmt.Sprintf("`highlight` matches no point of chart %s", def.ID),
			"name values of the chart's `by` or `series` field; a listed point takes `highlight: true`")
	}
}

func (s *slot) meets(condition study.Condition) bool {
	field := condition.Field.Text
	own := s.figure.Recipe.Where[field]
	for _, value := range own {
		if !slices.ContainsFunc(condition.Values, func(literal study.Literal) bool {
			level, ok := match(s.frame, field, literal)
			return ok && level == value
		}) {
			return false
		}
	}
	return len(own) > 0
}

func (b *builder) assemble(def *study.Chart, slots []slot) {
	first := slots[0].figure
	chart := schema.Chart{ID: def.ID, Title: def.Title.Text, Subtitle: def.Subtitle.Text, Note: def.Note.Text, Kind: def.Kind, Unit: first.Unit, Polarity: first.Polarity}
	for _, s := range slots {
		f := s.figure
		if f.Unit != chart.Unit {
			b.diags.Error(f.Pos, diag.CodeMixedUnits, fmt.Sprintf("chart %s mixes the units %s and %s on one axis", def.ID, chart.Unit, f.Unit), "set one `unit` on the chart, or split it")
			return
		}
		if f.CI != nil {
			whisker := "ci" + units.Number(100*f.Recipe.Measure.Level)
			if chart.Whisker = cmp.Or(chart.Whisker, whisker); chart.Whisker != whisker {
				b.diags.Error(f.Pos, diag.CodeMixedUnits, fmt.Sprintf("chart %s mixes intervals of two levels", def.ID), "give its measures the same `level`")
				return
			}
		}
		if f.Polarity != chart.Polarity {
			chart.Polarity = ""
		}
		if !slices.Contains(chart.SourceIDs, f.Source) {
			chart.SourceIDs = append(chart.SourceIDs, f.Source)
		}
		if len(chart.Series) == 0 || chart.Series[len(chart.Series)-1].Name != s.series {
			chart.Series = append(chart.Series, schema.Series{Name: s.series})
		}
		series := &chart.Series[len(chart.Series)-1]
		point, _ := f.Point()
		point.Highlight = s.highlight
		series.Points = append(series.Points, point)
		b.add(f, evidence.PointID(def.ID, len(chart.Series), len(series.Points)), f.Place)
	}
	if err := charts.Check(chart); err != nil {
		b.diags.Error(def.Pos, diag.CodeLimit, err.Error(), "group by a field with fewer values, narrow `where`, or use a table")
		return
	}
	b.Charts = append(b.Charts, chart)
}
