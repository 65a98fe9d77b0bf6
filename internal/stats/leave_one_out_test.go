package stats

import "testing"

func ratioOfSums(sums []float64) float64 { return sums[0] / sums[1] }

func TestLeaveOneOutKeepsSmallUnitsBesideAHugeOne(t *testing.T) {
	// Without the first unit the mean is 1/3, and without either other it stays 1. So se² is 2/3 × (2/3)².
	j := LeaveOneOut([][]float64{{1e18, 0.1, 0}, {1e18, 0.1, 0.2}}, ratioOfSums)
	near(t, "se²", j.SE*j.SE, 8.0/27)
}

func TestLeaveOneOutWithoutAStandardError(t *testing.T) {
	for name, parts := range map[string][][]float64{
		"one unit":                  {{1}, {2}},
		"no value without one unit": {{1, 0}, {2, 0}},
	} {
		j := LeaveOneOut(parts, ratioOfSums)
		if j.HasSE || j.Student(0.95).HasCI || j.Wilson(2, 0.95).HasCI {
			t.Errorf("%s: %+v", name, j)
		}
		nothing := func([]float64) float64 { return 0 }
		if test := LeaveOneOutTest(parts, ratioOfSums, nothing, 0.95); test.P != 1 || test.HasCI {
			t.Errorf("%s: %+v", name, test)
		}
	}
}
