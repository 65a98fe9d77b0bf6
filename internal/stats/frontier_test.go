package stats

import (
	"slices"
	"testing"
)

func TestFrontier(t *testing.T) {
	tenth, fifth := 0.1, 0.2 // variables, so that their sum has binary noise
	for name, test := range map[string]struct {
		points [][2]float64
		want   []bool
	}{
		"one point":           {[][2]float64{{1, 1}}, []bool{true}},
		"a trade-off":         {[][2]float64{{1, 3}, {3, 1}, {2, 2}, {1, 1}}, []bool{true, true, true, false}},
		"a tie on one value":  {[][2]float64{{1, 2}, {1, 3}}, []bool{false, true}},
		"a tie on both":       {[][2]float64{{2, 2}, {2, 2}, {1, 1}}, []bool{true, true, false}},
		"a tie but for noise": {[][2]float64{{tenth + fifth, 1}, {0.3, 1}}, []bool{true, true}},
		"noise is no lead":    {[][2]float64{{tenth + fifth, 1}, {0.3, 2}}, []bool{false, true}},
	} {
		if got := Frontier(test.points); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
