package charts

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/recount/recount/schema"
)

func TestAnAxisKeepsWithinTheRange(t *testing.T) {
	for _, c := range []struct {
		kind   string
		limits [2]float64
		lo, hi float64
		want   string
	}{
		{schema.DotRange, [2]float64{0, 1}, 0, 1, "0 0.2 0.4 0.6 0.8 1.0"},
		{schema.DotRange, [2]float64{1, 5}, 1.4, 4.9, "1 2 3 4 5"},
		{schema.DotRange, [2]float64{1, 10}, 2, 9.5, "1 2 3 4 5 6 7 8 9 10"},
		{schema.DotRange, [2]float64{0, 7}, 1, 7, "0 1 2 3 4 5 6 7"},
		{schema.DotRange, [2]float64{1, 5}, 1, 1, "1.0 1.2 1.4 1.6 1.8 2.0"},
		{schema.DotRange, [2]float64{0, math.Inf(1)}, 0, 7, "0 2 4 6 8"},
		{schema.Bar, [2]float64{1, 5}, 2, 5, "0 1 2 3 4 5"},
	} {
		var labels []string
		chart := twoValues(c.kind, "score", c.lo, c.hi)
		for _, tick := range parseExploration(t, chart, Options{Range: &c.limits}).Ticks {
			labels = append(labels, tick.Label)
		}
		wantList(t, fmt.Sprint(c), labels, strings.Fields(c.want)...)
	}
}
