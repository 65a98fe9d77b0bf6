package schema

import (
	"slices"
	"testing"
)

// The two rows of the sample's table.
const (
	smallRow = `{"model": "Small", "prompt": "A", "passed": "9/15", "errors": 0.2}`
	largeRow = `{"model": "Large", "prompt": "A", "passed": "12/15", "errors": null}`
)

// compareWithEdited compares the sample with an edited copy, which need not be valid.
func compareWithEdited(t *testing.T, edits ...string) []Difference {
	t.Helper()
	edited, _ := Parse("f", sample(t, edits...), Options{})
	return Compare(parseClean(t, sample(t)), edited)
}

func describe(d Difference) string {
	line := d.Kind + " " + d.Name
	if d.Old != nil {
		line += " " + d.Old.Text
	}
	if d.New != nil {
		line += " " + d.New.Text
	}
	return line
}

func TestCompare(t *testing.T) {
	for name, c := range map[string]struct{ edits, want []string }{
		"prose":   {[]string{`"Rates"`, `"Shares"`}, nil},
		"order":   {[]string{smallRow, "§", largeRow, smallRow, "§", largeRow}, nil},
		"value":   {[]string{`17.4912`, `18`, `$17.49`, `$18.00`}, []string{"changed stat cost 17.4912 18"}},
		"display": {[]string{`$17.49`, `$17.5`}, []string{"changed stat cost: display $17.49 $17.5"}},
		"unit":    {[]string{`"unit": "count"`, `"unit": "usd"`}, []string{"changed chart outcomes: unit count usd"}},
		"bound":   {[]string{`0.8018`, `0.9`}, []string{"changed chart rates, A: upper bound 0.8018 0.9"}},
		"label":   {[]string{`"B"`, `"C"`}, []string{"removed chart rates, B 0.5", "added chart rates, C 0.5"}},
		"cells": {
			edits: []string{
				`9/15`, `3/5`,
				`"errors": 0.2`, `"errors": null`,
				`"Large", "prompt": "A"`, `"Large", "prompt": "Z"`,
			},
			want: []string{
				"changed table all, Small, Passed 9/15 3/5",
				"removed table all, Small, Errors 0.2",
				"changed table all, Large, Prompt A Z",
			},
		},
		"a row that shares its first cell": {
			edits: []string{smallRow, `{"model": "Small", "prompt": "B", "passed": null, "errors": null},` + smallRow},
			want:  []string{"added table all, Small / B, Model Small", "added table all, Small / B, Prompt B"},
		},
	} {
		var got []string
		for _, d := range compareWithEdited(t, c.edits...) {
			got = append(got, describe(d))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestADifferenceHasItsPlaceAndDetail(t *testing.T) {
	for _, c := range []struct {
		old, new string
		place    Place
		detail   string
	}{
		{`17.4912`, `17.4913`, Place{Kind: InStat, ID: "cost"}, ""},
		{`$17.49`, `$17.5`, Place{Kind: InStat, ID: "cost"}, ": display"},
		{`"unit": "count"`, `"unit": "usd"`, Place{Kind: InChart, ID: "outcomes"}, ": unit"},
		{`0.8018`, `0.9`, Place{Kind: InChart, ID: "rates", Series: "Small", Label: "A"}, ", A: upper bound"},
		{`12/15`, `13/15`, Place{Kind: InTable, ID: "all", Row: 2, Column: "passed"}, ", Large, Passed"},
	} {
		found := compareWithEdited(t, c.old, c.new)
		if len(found) != 1 || found[0].Old.Place() != c.place || found[0].Detail != c.detail {
			t.Errorf("%s: got %+v, want %+v and %q", c.new, found, c.place, c.detail)
		}
	}
}
