package units

import "testing"

func TestOnlyOnePointHasTwoSpellings(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"1 points", "1 point"}:                            true,
		{"+1 points", "+1 point"}:                          true,
		{"-1 points to +1 points", "-1 point to +1 point"}: true,
		{"11 points", "11 points"}:                         true,
		{"11 points", "11 point"}:                          false,
		{"0.1 points", "0.1 point"}:                        false,
		{"1,001 points", "1,001 point"}:                    false,
		{"-1 points", "+1 point"}:                          false,
	} {
		if SameText(pair[0], pair[1]) != want || SameText(pair[1], pair[0]) != want {
			t.Errorf("%q: want %t", pair, want)
		}
	}
}
