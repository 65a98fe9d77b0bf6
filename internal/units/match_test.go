package units

import "testing"

func TestCheck(t *testing.T) {
	exact := Actual{Value: 0.4, Unit: Rate, K: new(6.0), N: new(15.0)}
	stored := Actual{Value: 0.4, Unit: Rate, N: new(15.0), Precision: UnitDecimals}
	for _, c := range []struct {
		text   string
		actual Actual
		want   Verdict
	}{
		{"40% (6/15)", exact, Match},
		{"6 of 15", exact, Match},
		{"$0.40", exact, WrongUnit},
		{"41% (6/15)", exact, WrongValue},
		{"40% (2/5)", exact, WrongValue},
		{"6/15", Actual{Value: 0.4, Unit: Rate}, WrongValue},

		{"40% (6/15)", stored, Match},
		{"7/15", stored, WrongValue},
		{"40% (4/10)", stored, WrongN},
		{"6/15", Actual{Value: 6, Unit: Count, Precision: UnitDecimals}, Match},

		// 0.1235 may have been 0.12346, which an exact 0.1235 is not.
		{"12.346%", Actual{Value: 0.1235, Unit: Rate, Precision: UnitDecimals}, Match},
		{"12.346%", Actual{Value: 0.1235, Unit: Rate}, WrongValue},

		// A rate has four decimals, so 0.4 is 0.4000 unless its author chose fewer.
		{"43%", Actual{Value: 0.4, Unit: Rate, Precision: UnitDecimals}, WrongValue},
		{"43%", Actual{Value: 0.4, Unit: Rate, Precision: AnyDecimals}, Match},
		{"43% (6/15)", Actual{Value: 0.4, Unit: Rate, Precision: AnyDecimals}, ContradictsItself},
	} {
		printed, err := Parse(c.text)
		if err != nil {
			t.Fatal(err)
		}
		if got := printed.Check(c.actual); got != c.want {
			t.Errorf("%q for %+v: got verdict %d, want %d", c.text, c.actual, got, c.want)
		}
	}
}

func TestStoredMatches(t *testing.T) {
	for _, c := range []struct {
		unit          string
		stored, exact float64
		want          bool
	}{
		{Rate, 0.4, 0.40004, true},
		{Rate, 0.4, 0.403, false},
		{Rate, 0.333333, 1.0 / 3, true},
		{Seconds, 21.9, 21.94, true},
		{Seconds, 22, 21.94, false},
		{USD, 0.0004, 0.00042, true},
		{USD, 0.00044, 0.00042, false},
	} {
		format := Format{Unit: c.unit}
		if got := format.StoredMatches(c.stored, c.exact); got != c.want {
			t.Errorf("%v for %v %s: got %v", c.stored, c.exact, c.unit, got)
		}
	}
}
