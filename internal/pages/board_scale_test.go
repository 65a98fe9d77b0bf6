package pages

import (
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates/view"
)

func TestAScaleOfScoresHasRoundEnds(t *testing.T) {
	cases := []struct {
		unit   string
		values []float64
		want   string
	}{
		{units.Rate, []float64{0.81, 0.93}, "80% 85% 90% 95%"},
		{units.Rate, []float64{0.1, 0.6}, "10% 20% 30% 40% 50% 60%"},
		{units.Rate, []float64{0.991, 0.999}, "99.0% 100.0%"},
		{units.Rate, []float64{1, 1}, "0% 20% 40% 60% 80% 100%"},
		{units.Rate, []float64{0, 0}, "0% 20% 40% 60% 80% 100%"},
		{units.Score, []float64{-3, 4}, "-4 -2 0 2 4"},
		{units.Score, []float64{-0.3}, "-0.3 -0.2 -0.1 0.0"},
		{units.USD, []float64{0.2, 1.4}, "$0.00 $0.50 $1.00 $1.50"},
		{units.Tokens, []float64{90_000, 1_400_000}, "0 1,500,000"},
		{units.Rate, nil, ""},
	}
	for _, c := range cases {
		scores := []*evidence.Figure{nil, {}}
		for _, value := range c.values {
			scores = append(scores, &evidence.Figure{Unit: c.unit, Estimate: evidence.Estimate{Value: &value}})
		}
		got := lists.Join(scaleOf(scores).axis().Ticks, " ", func(tick view.Tick) string { return tick.Text })
		if got != c.want {
			t.Errorf("%v: got %q, want %q", c.values, got, c.want)
		}
	}
}
