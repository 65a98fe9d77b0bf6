package stats

import (
	"math"
	"testing"
)

func TestLeaveOneOutKeepsSmallUnitsBesideAHugeOne(t *testing.T) {
	// Without the first unit the mean is 1/3, and without either other it stays 1. So se² is 2/3 × (2/3)².
	j := LeaveOneOut(OmitFromQuotient([]float64{1e18, 0.1, 0}, []float64{1e18, 0.1, 0.2}))
	near(t, "se²", j.SE*j.SE, 8.0/27)
}

func TestUnitsThatCancelLeaveZero(t *testing.T) {
	if left := OmitFromSum([]float64{0.1, 0.2, -0.3, 0.0001}).Without[3]; left != 0 {
		t.Errorf("0.1 + 0.2 - 0.3 is %v", left)
	}
	if left := OmitFromSum([]float64{1e6, 1e-12}).Without[0]; left != 1e-12 {
		t.Errorf("a unit of 1e-12 alone is %v", left)
	}
}

func TestLeaveOneOutWithoutAStandardError(t *testing.T) {
	for name, parts := range map[string][][]float64{
		"one unit":                  {{1}, {2}},
		"no value without one unit": {{1, 0}, {2, 0}},
	} {
		omitted := OmitFromQuotient(parts[0], parts[1])
		j := LeaveOneOut(omitted)
		if j.HasSE || j.Student(0.95).HasCI || j.LogStudent(0.95).HasCI || j.Wilson(2, 0.95).HasCI {
			t.Errorf("%s: %+v", name, j)
		}
		nothing := Omitted{Without: make([]float64, len(omitted.Without))}
		if test := LeaveOneOutTest(omitted, nothing, 0.95); test.P != 1 || test.HasCI {
			t.Errorf("%s: %+v", name, test)
		}
	}
}

func TestMovesAreTestedOnTheUnitsThatEitherHas(t *testing.T) {
	// Of 70 units the two have three, and their difference of 1/3 moves by -1/3, 1/6 and 1/6. So se is 1/3 and t is 1.
	// With two degrees of freedom, p is 1 - t/√(t² + 2).
	const units = 70
	a := NewMoves(Omitted{Value: 1.0 / 3, Without: []float64{0, 0.5, 0.5}}, []int32{69, 0, 64}, units)
	b := NewMoves(Omitted{Value: 0, Without: []float64{0, 0}}, []int32{0, 69}, units)
	near(t, "p", MovesP(a, b), 1-1/math.Sqrt(3))

	// Nothing moves, and one side wins both of two units: the sign test's 2 × (1/2)².
	always := NewMoves(Omitted{Value: 1, Without: []float64{1, 1}}, []int32{0, 69}, units)
	near(t, "p of the sign test", MovesP(always, b), 0.5)
	near(t, "p of a tie", MovesP(b, b), 1)
}

func TestSquaredDistanceTakesAnyNumberOfValues(t *testing.T) {
	a, b := []float64{4, 1, 7, 0, 2}, []float64{1, 5, 6, 2, 12}
	for length, want := range []float64{0, 9, 25, 26, 30, 130} {
		if got := squaredDistance(a[:length], b[:length]); got != want {
			t.Errorf("%v for %d values, want %v", got, length, want)
		}
	}
}
