package measure

import (
	"math"
	"testing"
)

func TestLikelyScale(t *testing.T) {
	for want, values := range map[string][]float64{
		"[0, 1]":    {0.2, math.NaN(), 1},
		"[1, 5]":    {2, 4, 5},
		"[0, 10]":   {1.5, 4},
		"[0, 100]":  {3, 97},
		"[0, null]": {0, 1200},
	} {
		if got := LikelyScale(values).String(); got != want {
			t.Errorf("%v gives %s, want %s", values, got, want)
		}
	}
	if got := LikelyScale([]float64{-0.1, 1}); !got.IsZero() {
		t.Errorf("a negative value gives %s", got)
	}
}
