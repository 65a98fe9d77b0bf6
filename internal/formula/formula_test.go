package formula

import (
	"cmp"
	"math"
	"strings"
	"testing"
)

var named = map[string]float64{"a": 6, "b": 3, "zero": 0, "none": math.NaN(), "in": 2, "正解_1": 4}

func TestValues(t *testing.T) {
	none := math.NaN()
	for text, want := range map[string]float64{
		"a + b * 2":                12,
		"(a + b) * 2":              18,
		"a - b - 1":                2,
		"a / b / 2":                1,
		"-a * -b":                  18,
		"a - -b":                   9,
		"a*.5+1e1\n+2.":            15,
		"in * 正解_1":                8,
		"a / zero":                 none,
		"zero / zero":              none,
		"1 / (a / zero)":           none,
		"0 * none":                 none,
		"a * 1e308 / 1e308":        none,
		"a / (0.3 - 0.1 - 0.2)":    none,
		"a * (0.41 - 0.40) / 0.01": 6,
	} {
		f, fault := Parse(text)
		if fault != nil {
			t.Fatalf("%s: %s", text, fault.Message)
		}
		var values []float64
		for _, name := range f.Names {
			values = append(values, named[name])
		}
		if got := f.Value(values); cmp.Compare(got, want) != 0 { // which takes NaN to equal NaN
			t.Errorf("%s is %v, want %v", text, got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "ends where it needs a measure",
		"a +":                           "ends where it needs a measure",
		"(a":                            "ends where it needs +, -, *, / or )",
		"a)":                            `has ")"`,
		"a // b":                        `has "/" where it needs a measure`,
		"a ** 2":                        `has "*"`,
		"a ^ 2":                         `has "^"`,
		"2a":                            `has "a"`,
		"a * 0x10":                      `has "x10"`,
		"max(a, b)":                     `has "("`,
		"a.b":                           `has "."`,
		"a > 1 ? a : b":                 `has ">"`,
		"a * 1e999":                     "a smaller number",
		"1 + 2":                         "names no measure",
		strings.Repeat("(", 1000) + "a": "more than 1000 characters",
	} {
		if _, fault := Parse(text); fault == nil || !strings.Contains(fault.Message, want) || fault.Hint == "" {
			t.Errorf("%.20q gave %+v, want %s", text, fault, want)
		}
	}
}

func TestTheLongestFormulaMayNestAsDeepAsItLikes(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("(", 499) + "é" + strings.Repeat(")", 499) + " ",
		strings.Repeat("-", 998) + "é ",
	} {
		if f, fault := Parse(text); fault != nil || f.Value([]float64{3}) != 3 {
			t.Errorf("%.20q gave %+v", text, fault)
		}
	}
}
