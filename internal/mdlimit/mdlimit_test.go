package mdlimit

import (
	"strings"
	"testing"
)

func TestExcess(t *testing.T) {
	const head = "|a|b|c|\n|-|-|-|\n"
	for text, want := range map[string]int{
		strings.Repeat("> ", 100) + "a":              0,
		"a\n" + strings.Repeat(">", 101):             2,
		strings.Repeat("- ", 101) + "a":              1,
		strings.Repeat("[^a]: ", 101) + "a":          1,
		strings.Repeat("1. > ", 51) + "a":            1,
		strings.Repeat("  ", 99) + "- a":             0,
		strings.Repeat("  ", 100) + "- a":            1,
		strings.Repeat(" ", 1000) + "code":           0,
		strings.Repeat("-", 1000):                    0,
		head + strings.Repeat("x\n", 9):              0,
		head + strings.Repeat("x\n", 10):             12,
		head + "\n" + strings.Repeat("prose\n", 100): 0,

		"a|b|c\n-|-|-\n" + strings.Repeat("x\n", 10): 12,

		strings.Repeat("\n", 500_000):                                     0,
		strings.Repeat("\n", 500_001):                                     500_001,
		strings.Repeat("- ", 99) + strings.Repeat("\n", 5001):             5001,
		strings.Repeat("- ", 99) + "\n\nout" + strings.Repeat("\n", 5001): 0,
		head + "|`a" + strings.Repeat(`\|`, 10_000) + "`|":                0,
		head + "|`a" + strings.Repeat(`\|`, 10_001) + "`|":                3,
	} {
		if line, excess := Excess([]byte(text), 30); line != want || (excess == "") != (want == 0) {
			t.Errorf("%.40q: got line %d (%s), want %d", text, line, excess, want)
		}
	}
}
