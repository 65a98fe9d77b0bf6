package stats

import (
	"math"
	"testing"
)

func TestExcessP(t *testing.T) {
	tea := Draw{Items: 8, Marked: 4, Chosen: 4, ChosenMarked: 4}
	cases := []struct {
		name  string
		draws []Draw
		want  float64
	}{
		{"Fisher's tea", []Draw{tea}, 1.0 / 70},
		{"one cup wrong", []Draw{{Items: 8, Marked: 4, Chosen: 4, ChosenMarked: 3}}, 17.0 / 70},
		{"two tastings", []Draw{tea, tea}, 1.0 / 4900},
		{"no choice", []Draw{{Items: 8, Marked: 4, Chosen: 8, ChosenMarked: 4}}, 1},
		// The variance is 1,000 × 1,000 × 0.25 / 1,999, so z is 21.5 / 11.183.
		{"large", []Draw{{Items: 2000, Marked: 1000, Chosen: 1000, ChosenMarked: 522}}, 0.02727},
	}
	for _, c := range cases {
		if got := ExcessP(c.draws); math.Abs(got/c.want-1) > 1e-3 {
			t.Errorf("%s: got %g, want %g", c.name, got, c.want)
		}
	}
}

func TestBinomialTail(t *testing.T) {
	// 45 + 10 + 1 of the 1,024 ways to toss ten coins have eight heads or more.
	if got := BinomialTail(8, 10, 0.5); math.Abs(got-56.0/1024) > 1e-12 {
		t.Errorf("got %g", got)
	}
}
