package schema

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
)

// singleFaults are edits to the sample. Each gives one diagnostic, whose position, severity, code and path end in want.
var singleFaults = []struct{ old, new, want string }{
	{`"value": 0.4,`, `"value": 1.4,`, "12:52 error rate-range study.stats[0].value"},
	{`"value": 0.6,`, `"value": 0.2,`, "18:62 error outside-interval study.charts[0].series[0].points[0].value"},
	{`[0.1982, 0.6425]`, `[0.6425, 0.1982]`, "error outside-interval study.stats[0].ci[0]"},
	{`[0.1982, 0.6425]`, `[0.1982, 1.2]`, "error rate-range study.stats[0].ci[1]"},
	{`[0.1982, 0.6425]`, `[0.1982]`, "error wrong-type study.stats[0].ci"},
	{`[0.1982, 0.6425]`, `[0.16, 0.68]`, "warning not-wilson study.stats[0].ci[0]"},
	{`"ci95"`, `"ci90"`, "warning not-wilson study.charts[0].series[0].points[0].lo"},
	{`"value": 0.6,`, `"value": 0.62,`, "warning not-a-count study.charts[0].series[0].points[0].value"},
	{`"lo": 0.3575, `, ``, "error missing-key study.charts[0].series[0].points[0]"},
	{`40% (6/15)`, `44%`, "error display-mismatch study.stats[0].display"},
	{`40% (6/15)`, `40% (7/15)`, "error display-mismatch study.stats[0].display"},
	{`40% (6/15)`, `40% (4/10)`, "error display-mismatch study.stats[0].display"},
	{`40% (6/15)`, `7/15`, "error display-mismatch study.stats[0].display"},
	{`40% (6/15)`, `no value`, "error display-mismatch study.stats[0].display"},
	{`40% (6/15)`, `two in five`, "warning display-unchecked study.stats[0].display"},
	{`$17.49`, `$17.50`, "error display-mismatch study.stats[1].display"},
	{`$17.49`, `17.49 s`, "error display-mismatch study.stats[1].display"},
	{`"no value"`, `"0"`, "error display-mismatch study.stats[2].display"},
	{`"id": "cost"`, `"id": "passed"`, "error duplicate-id study.stats[1].id"},
	{`"id": "outcomes"`, `"id": "rates"`, "error duplicate-id study.charts[1].id"},
	{`"id": "outcomes"`, `"id": "../x"`, "error invalid-id study.charts[1].id"},
	{`"label": "B"`, `"label": "A"`, "error duplicate-label study.charts[0].series[0].points[1].label"},
	{`"Wrong"`, `"Right"`, "error duplicate-label study.charts[1].series[1].name"},
	{`["passed"]`, `["absent"]`, "error unknown-stat study.hero.statIds[0]"},
	{`["runs"]`, `["run"]`, "error unknown-source study.sourceIds[0]"},
	{`["runs"], "series"`, `["x"], "series"`, "error unknown-source study.charts[0].sourceIds[0]"},
	{`"value": 1, "n": 3`, `"value": 2, "n": 3`, "error overfull-stack study.charts[1].series[0].points[0]"},
	{`"date": "2026-12-01"`, `"date": "2026-02-30"`, "8:13 error invalid-date study.date"},
	{`2026-11-30`, `2026-11-31`, "error invalid-date sources[0].date"},
	{`2026-12-01T`, `2026-02-30T`, "error invalid-date generatedAt"},
	{`2026-12-02`, `2026-01-02`, "warning invalid-date study.updated"},
	{`"2026-12-02"`, `""`, "error invalid-value study.updated"},
	{`"dot-range"`, `"pie"`, "error invalid-value study.charts[0].kind"},
	{`"usd"`, `"eur"`, "error invalid-value study.stats[1].unit"},
	{`"n": 0`, `"n": -1`, "error invalid-value study.stats[2].n"},
	{`17.4912`, `1e999`, "error invalid-value study.stats[1].value"},
	{`https://example.org/`, `javascript:alert(1)//`, "error invalid-url sources[0].url"},
	{`"errors": 0.2`, `"errors": "0.2"`, "error row-misfit study.tables[0].rows[0].errors"},
	{`"errors": 0.2`, `"errors": 20`, "error rate-range study.tables[0].rows[0].errors"},
	{`"errors": 0.2`, `"errors": true`, "error wrong-type study.tables[0].rows[0].errors"},
	{`"errors": 0.2`, `"err ors": 0.2`, `error row-misfit study.tables[0].rows[0]["err ors"]`},
	{`, "errors": 0.2`, ``, "error row-misfit study.tables[0].rows[0]"},
	{`"9/15"`, `9`, "error row-misfit study.tables[0].rows[0].passed"},
	{`"value": 0.6,`, `"value": "0.6",`, "error wrong-type study.charts[0].series[0].points[0].value"},
	{`"value": 0.6,`, `"value": null,`, "error wrong-type study.charts[0].series[0].points[0].value"},
	{`"value": 0.4, `, ``, "12:7 error missing-key study.stats[0]"},
	{`"related"`, `"relatd"`, "36:5 warning unknown-key study.relatd"},
	{`bench@1`, `bench@2`, "error wrong-schema schema"},
}

func TestEachFaultIsReportedOnceWithItsPath(t *testing.T) {
	for _, c := range singleFaults {
		_, found := Parse("doc.json", sample(t, c.old, c.new), Options{})
		if len(found) != 1 {
			t.Errorf("%s: want one diagnostic, got %+v", c.new, found)
			continue
		}

		d := found[0]
		at, _, _ := strings.Cut(d.Message, ": ")
		got := fmt.Sprintf("%s %s %s %s", d.Pos, d.Severity, d.Code, at)
		if !strings.HasSuffix(got, c.want) || d.Line == 0 || d.Hint == "" {
			t.Errorf("%s: got %s (%s; %s), want %s", c.new, got, d.Message, d.Hint, c.want)
		}
	}
}

func TestAllFaultsComeInOneRun(t *testing.T) {
	data := sample(t,
		`"value": 0.4,`, `"value": "x",`,
		`"dot-range"`, `"pie"`,
		`2026-11-30`, `soon`,
	)
	doc, found := Parse("doc.json", data, Options{})
	if doc != nil || found.Count(diag.Error) != 3 {
		t.Errorf("got %v and %+v", doc, found)
	}
}

func TestEvidenceTurnsOffGuessesAboutMethod(t *testing.T) {
	data := sample(t,
		`[0.1982, 0.6425]`, `[0.16, 0.68]`,
		`"value": 0.6,`, `"value": 0.62,`,
	)
	if _, found := Parse("f", data, Options{HasEvidence: true}); len(found) > 0 {
		t.Errorf("%+v", found)
	}
}

func TestValidateAtPointsAtTheDefinitionOfEachFault(t *testing.T) {
	doc := parseClean(t, sample(t))
	study := &doc.Study
	study.Title = ""
	study.Stats[1].Display = "$99"
	study.Charts[1].Series[0].Points[0].Value = 7
	study.Tables[0].Rows[0]["errors"] = 20.0
	study.Hero.StatIDs = []string{"absent"}

	lines := map[Place]int{
		{}:                              1,
		{Kind: InStat, ID: "cost"}:      10,
		{Kind: InChart, ID: "outcomes"}: 20,
		{Kind: InTable, ID: "all"}:      30,
	}
	locate := func(place Place) Pos { return Pos{File: "study.yaml", Line: lines[place]} }

	var got []string
	for _, d := range ValidateAt("study.yaml", doc, Options{}, locate) {
		got = append(got, fmt.Sprintf("%s %s", d.Pos, d.Code))
	}
	want := []string{
		"study.yaml:1 invalid-value",
		"study.yaml:10 display-mismatch",
		"study.yaml:20 overfull-stack",
		"study.yaml:30 rate-range",
		"study.yaml:1 unknown-stat",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkValidateAndMarshal(b *testing.B) {
	doc := parseClean(b, conformanceDocument(b))
	for b.Loop() {
		Validate("f", doc, Options{HasEvidence: true})
		marshal(b, doc)
	}
}
