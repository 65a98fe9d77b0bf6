package stats

import (
	"math"
	"testing"
)

func TestIntraclassCorrelation(t *testing.T) {
	cases := []struct {
		clusters [][]float64
		want     float64
	}{
		{[][]float64{{1, 1}, {0, 0}}, 1},
		{[][]float64{{1, 3}, {5, 7}}, 7.0 / 9},        // mean squares of 16 and 2: (16 - 2) / (16 + 2)
		{[][]float64{{1, 2, 3}, {5, 7}, {10}}, 0.912}, // mean squares of 80/3 and 4/3, and a size of 11/6
		{[][]float64{{1, 1}, {1, 1}}, 0},
		{[][]float64{{0.1, 0.1, 0.1}, {0.1, 0.1}}, 0}, // though 0.1 + 0.1 + 0.1 is not 0.3
		{[][]float64{{1}, {2}}, 0},
	}
	for _, c := range cases {
		var agreement Intraclass
		agreement.Add(c.clusters)
		if got := agreement.Correlation(); math.Abs(got-c.want) > 1e-12 || math.IsNaN(got) {
			t.Errorf("%v: got %v, want %v", c.clusters, got, c.want)
		}
	}
}
