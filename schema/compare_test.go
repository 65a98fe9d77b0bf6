package schema

import (
	"slices"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

func TestPublishedDocumentHas680Numbers(t *testing.T) {
	keys := map[Key]bool{}
	for _, number := range Numbers(parseClean(t, read(t, testenv.Shared(t, "studies", "agent-memory", "published.json")))) {
		keys[number.Key] = true
	}
	if len(keys) != 680 {
		t.Errorf("%d different keys", len(keys))
	}
}

func TestNumbers(t *testing.T) {
	numbers := Numbers(parseClean(t, sample(t)))
	want := Number{
		Key: Key{Kind: InTable, ID: "all", Row: "Large", Column: "passed", Part: PartFraction}, Name: "table all, Large, Passed",
		Path: "study.tables[0].rows[1].passed", Pos: Pos{File: "doc.json", Line: 33, Col: 53}, Row: 2, Unit: "text", Value: 12, Of: 15, Text: "12/15",
	}
	if got := numbers[len(numbers)-1]; len(numbers) != 18 || got != want {
		t.Errorf("%d numbers, the last %+v", len(numbers), got)
	}
}

func TestCompare(t *testing.T) {
	const small, large = `{"model": "Small", "prompt": "A", "passed": "9/15", "errors": 0.2}`, `{"model": "Large", "prompt": "A", "passed": "12/15", "errors": null}`
	for name, c := range map[string]struct{ edits, want []string }{
		"prose":   {[]string{`"Rates"`, `"Shares"`}, nil},
		"order":   {[]string{small, "§", large, small, "§", large}, nil},
		"value":   {[]string{`17.4912`, `18`, `$17.49`, `$18.00`}, []string{"changed stat cost 17.4912 18"}},
		"display": {[]string{`$17.49`, `$17.5`}, []string{"changed stat cost: display $17.49 $17.5"}},
		"unit":    {[]string{`"unit": "count"`, `"unit": "usd"`}, []string{"changed chart outcomes: unit count usd"}},
		"bound":   {[]string{`0.8018`, `0.9`}, []string{"changed chart rates, A: upper bound 0.8018 0.9"}},
		"label":   {[]string{`"B"`, `"C"`}, []string{"removed chart rates, B 0.5", "added chart rates, C 0.5"}},
		"cells": {
			[]string{`9/15`, `3/5`, `"errors": 0.2`, `"errors": null`, `"Large", "prompt": "A"`, `"Large", "prompt": "Z"`},
			[]string{"changed table all, Small, Passed 9/15 3/5", "removed table all, Small, Errors 0.2", "changed table all, Large, Prompt A Z"},
		},
		"a row that shares its first cell": {
			[]string{small, `{"model": "Small", "prompt": "B", "passed": null, "errors": null},` + small},
			[]string{"added table all, Small / B, Model Small", "added table all, Small / B, Prompt B"},
		},
	} {
		edited, _ := Parse("f", sample(t, c.edits...), Options{})
		var got []string
		for _, d := range Compare(parseClean(t, sample(t)), edited) {
			line := d.Kind + " " + d.Name
			for _, number := range []*Number{d.Old, d.New} {
				if number != nil {
					line += " " + number.Text
				}
			}
			got = append(got, line)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
