package units

import "testing"

func TestAFigureOfMoreThanTwelveDigitsIsComparedAtTwelve(t *testing.T) {
	for _, c := range []struct {
		printed string
		exact   float64
		holds   bool
	}{
		{"76.91979180386511%", 0.7691979180373, true},
		{"0.7691979180386511", 0.7691979180373, true},
		{"0.7691979180586511", 0.7691979180373, false},
		{"0.769197918039", 0.7691979180373, false}, // twelve digits are all compared
		{"7691979180.386511", 7691979180.373, true},
		{"7691979180.586511", 7691979180.373, false},
		{"7.691979180386511e-9", 7.691979180373e-9, true},
		{"7.691979180586511e-9", 7.691979180373e-9, false},
		{"-0.30000000000000004", -0.3, true},
		{"0.30000000000000004", -0.3, false},
		{"0.00000000000000", 0, true},
	} {
		printed, err := Parse(c.printed)
		if err != nil {
			t.Fatal(err)
		}
		if got := printed.Holds(c.exact, Score); got != c.holds {
			t.Errorf("%s holds %v: %t", c.printed, c.exact, got)
		}
	}
}

func TestLongPartsAndStoredValuesAreComparedAtTwelveDigits(t *testing.T) {
	fraction, err := Parse("7.691979180386511/10")
	if err != nil || !fraction.HoldsFraction(7.691979180373, 10) || fraction.HoldsFraction(7.69197918, 10) {
		t.Errorf("the fraction is not compared at twelve digits: %v", err)
	}
	if !RateIsCount(0.3333333333345, 1, 3) || RateIsCount(0.3333333333533, 1, 3) {
		t.Error("the stored rate is not compared at twelve digits")
	}
}
