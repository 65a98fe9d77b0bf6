package figures_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv/studytest"
)

// Each model is judged by each. The means of x are 2 for a, and 6 for b.
const (
	judgedRows = "model,judge,split,x\na,a,test,1\na,b,test,3\nb,a,test,5\nb,b,test,7\n"
	judged     = "data: {runs: {files: rows.csv}}\nlabels: {model: {a: Alpha}}\nmeasures: {x: {mean: x}}\n"
)

// reasons gives the reason of each disputed claim, by what was printed.
func reasons(rep *report.Report) map[string]string {
	byPrinted := map[string]string{}
	for _, claim := range rep.Evidence.Claims {
		if claim.Status == evidence.Disputed {
			byPrinted[claim.Printed] = claim.Reason
		}
	}
	return byPrinted
}

func withCode(diags diag.List, code string) diag.List {
	return lists.Without(diags, func(d diag.Diagnostic) bool { return d.Code != code })
}

// twoMismatches are definitions in which 91 and 92 are wrongly expected of two figures, with the names of those.
var twoMismatches = map[string]struct{ definition, first, second string }{
	"a chart": {
		"charts: [{id: c, title: C, kind: bar, by: model, measure: x, expect: {a: 91, b: 92}, disputed: DISPUTED}]",
		"a: One.", "b: Two.",
	},
	"a label": {
		"charts: [{id: c, title: C, kind: bar, by: model, measure: x, expect: {a: 91, b: 92}, disputed: DISPUTED}]",
		"Alpha: One.", "b: Two.",
	},
	"a series field": {
		"charts: [{id: c, title: C, kind: bar, by: model, series: judge, measure: x, " +
			"expect: {a: {b: 91}, b: {a: 92}}, disputed: DISPUTED}]",
		"a: One.", "b: {a: Two.}",
	},
	"listed series": {
		"charts: [{id: c, title: C, kind: bar, by: model, disputed: DISPUTED, series: [" +
			"{name: Mean, measure: x, expect: {a: 91}}, {name: Most, measure: {max: x}, expect: {a: 92}}]}]",
		"Mean: {a: One.}", "a: {Most: Two.}",
	},
	"listed points": {
		"charts: [{id: c, title: C, kind: bar, measure: x, disputed: DISPUTED, points: [" +
			"{label: All, expect: 91}, {label: Some, where: {model: a}, expect: 92}]}]",
		"All: One.", "Some: Two.",
	},
	"two fields of by": {
		"tables: [{id: t, title: T, by: [model, judge], columns: [" +
			"{measure: x, expect: {a: {b: 91}, b: {a: 92}}, disputed: DISPUTED}]}]",
		"a: {b: One.}", "b: {a: Two.}",
	},
	"across": {
		"tables: [{id: t, title: T, by: model, columns: [" +
			"{measure: x, across: judge, expect: {a: {a: 91}, b: {a: 92}}, disputed: DISPUTED}]}]",
		"a: {a: One.}", "b: {a: Two.}",
	},
	"a total": {
		"tables: [{id: t, title: T, by: model, total: true, columns: [" +
			"{measure: x, expect: {total: 91, b: 92}, disputed: DISPUTED}]}]",
		"total: One.", "b: Two.",
	},
	"two columns": {
		"tables: [{id: t, title: T, by: model, disputed: DISPUTED, columns: [" +
			"{measure: x, expect: {a: 91}}, {key: most, measure: {max: x}, expect: {a: 92}}]}]",
		"x: {a: One.}", "a: {most: Two.}",
	},
	"a column called as a model is": {
		"tables: [{id: t, title: T, by: model, columns: [" +
			"{key: a, measure: x, expect: {a: 91, b: 92}, disputed: DISPUTED}]}]",
		"a: One.", "b: Two.",
	},
}

func TestADisputeCoversWhatItNames(t *testing.T) {
	for name, c := range twoMismatches {
		for _, edition := range []string{"edition: 1\n", "edition: 2\n"} {
			definition := func(disputed string) string {
				return edition + judged + strings.Replace(c.definition, "DISPUTED", disputed, 1)
			}

			rep, diags := studytest.Run(t, definition("{"+c.first+", "+c.second+"}"), judgedRows)
			text := studytest.Text(diags)
			if rep == nil || strings.Contains(text, "-dispute]") {
				t.Fatalf("%s:\n%s", name, text)
			}
			if got := reasons(rep); !maps.Equal(got, map[string]string{"91": "One.", "92": "Two."}) {
				t.Errorf("%s: %v", name, got)
			}

			_, diags = studytest.Run(t, definition("{"+c.first+"}"), judgedRows)
			if left := withCode(diags, diag.CodeMismatch); len(left) != 1 || !strings.Contains(left[0].Message, "92") {
				t.Errorf("%s, with one reason:\n%s", name, studytest.Text(diags))
			}
		}
	}
}

func TestOneReasonForSeveralFiguresDependsOnTheEdition(t *testing.T) {
	for name, c := range twoMismatches {
		definition := judged + strings.Replace(c.definition, "DISPUTED", "Both.", 1)
		rep, diags := studytest.Run(t, definition, judgedRows)
		blanket := withCode(diags, diag.CodeBlanketDispute)
		if rep == nil || len(blanket) != 1 || !blanket[0].Advisory || len(reasons(rep)) != 2 {
			t.Fatalf("%s:\n%s", name, studytest.Text(diags))
		}

		_, diags = studytest.Run(t, "edition: 2\n"+definition, judgedRows)
		studytest.Fails(t, diags, "[blanket-dispute]")

		// The hint is a way out.
		_, suggested, _ := strings.Cut(strings.TrimSuffix(blanket[0].Hint, "`"), "`disputed: ")
		studytest.Must(t, "edition: 2\n"+judged+strings.Replace(c.definition, "DISPUTED", suggested, 1), judgedRows)
	}
}

func TestThePartsOfOneFigureShareAReasonOrHaveTheirOwn(t *testing.T) {
	stat := func(rest string) string {
		return "edition: 2\n" + judged + "stats: [{id: s, label: S, measure: x, " + rest + "}]"
	}
	studytest.Must(t, stat("expect: {value: 91, n: 92}, disputed: Older."), judgedRows)

	for _, rest := range []string{
		"expect: {value: 91, n: 92}, disputed: {value: One., n: Two.}",
		"expect: {value: 91, n: 92, disputed: {value: One., n: Two.}}",
		"expect: [91, 92], disputed: {91: One., 92: Two.}",
	} {
		got := reasons(studytest.Must(t, stat(rest), judgedRows))
		if !maps.Equal(got, map[string]string{"91": "One.", "92": "Two."}) {
			t.Errorf("%s: %v", rest, got)
		}
	}

	_, diags := studytest.Run(t, stat("expect: {value: 91, n: 92}, disputed: {n: Two.}"), judgedRows)
	studytest.Fails(t, diags, "but 91 was expected")
}

func TestAReasonForNothingIsReported(t *testing.T) {
	const chart = "charts: [{id: c, title: C, kind: bar, by: model, measure: x, expect: {a: 91, b: 6}, disputed: "
	for disputed, unused := range map[string]int{
		"{a: One.}":                     0,
		"One.":                          0,
		"{a: One., b: Holds.}":          1,
		"{a: One., b: Holds., z: None}": 2,
	} {
		_, diags := studytest.Run(t, judged+chart+disputed+"}]", judgedRows)
		if diags.HasErrors() || len(withCode(diags, diag.CodeUnusedDispute)) != unused {
			t.Errorf("%s:\n%s", disputed, studytest.Text(diags))
		}
	}

	for _, malformed := range []string{"{a: }", "{a: ' '}", "[One.]"} {
		_, diags := studytest.Run(t, judged+chart+malformed+"}]", judgedRows)
		studytest.Fails(t, diags, "[wrong-type]")
	}
}

func TestPublishedNamesAFigureByItsID(t *testing.T) {
	const theirs = `{"schema": "agent-public-bench@1", "generatedAt": "2026-01-01T00:00:00Z", "url": "/", "sources": [],
		"study": {"slug": "s", "title": "T", "date": "2026-01-01", "sourceIds": [], "charts": [],
		"stats": [{"id": "s", "label": "S", "unit": "score", "display": "91", "value": 91}],
		"tables": [{"id": "t", "title": "T", "rows": [{"model": "Alpha", "x": 92}, {"model": "b", "x": 93}],
			"columns": [{"key": "model", "label": "", "unit": "text"}, {"key": "x", "label": "", "unit": "score"}]}]}}`
	run := func(disputed string) (*report.Report, diag.List) {
		const ours = "stats: [{id: s, label: S, measure: x}]\ntables: [{id: t, title: T, by: model, columns: [x]}]\n"
		published := "published: {file: p.json, disputed: " + disputed + "}"
		return studytest.Run(t, "edition: 2\n"+judged+ours+published, judgedRows, "p.json", theirs)
	}

	rep, diags := run("{s: One., t: {a: Two., b: {x: Three.}}}")
	if rep == nil || !maps.Equal(reasons(rep), map[string]string{"91": "One.", "92": "Two.", "93": "Three."}) {
		t.Fatal(studytest.Text(diags))
	}
	_, diags = run("{s: One., t: {a: Two.}}")
	studytest.Fails(t, diags, "93 as published", "`disputed: {t: {b: <reason>}}` under `published`")
	_, diags = run("{s: One., t: Both.}")
	studytest.Fails(t, diags, "[blanket-dispute]")
}

func TestTheMarkPassesToFiguresOfTheSameMeasureAndRows(t *testing.T) {
	rep := studytest.Must(t, judged+`stats:
  - {id: disputed, label: D, measure: x, where: {model: a}, expect: 91, disputed: Older.}
  - {id: narrower, label: N, measure: {mean: x, level: 0.9}, where: {model: a, split: test}}
  - {id: median, label: M, measure: {median: x}, where: {model: a}}
  - {id: interval, label: I, measure: x, where: {model: b}, expect: {ci: [0, 1], disputed: Older.}}
  - {id: level, label: L, measure: {mean: x, level: 0.9}, where: {model: b}}
charts: [{id: c, title: C, kind: bar, by: model, measure: x}]`, judgedRows)

	for id, want := range map[string][]string{
		"s-narrower": {"s-disputed"},
		"c-c-1-1":    {"s-disputed"},
		"c-c-1-2":    {"s-interval"},
		"s-median":   nil, // of the same rows and value
		"s-level":    nil,
	} {
		f := studytest.Figure(t, rep, id)
		if !slices.Equal(f.DisputedWith, want) || f.Disputed != (want != nil) {
			t.Errorf("%s is disputed: %t, with %q", id, f.Disputed, f.DisputedWith)
		}
	}

	ofValue, ofInterval := studytest.Figure(t, rep, "s-disputed"), studytest.Figure(t, rep, "s-interval")
	if ofValue.Flag(evidence.PartCI) != "" || ofInterval.Flag(evidence.PartCI) != evidence.FlagDisputed {
		t.Error("an interval must be marked where it is disputed, and only there")
	}
}

func TestAFigureInTheRowsIsComparedBeyondTenDecimals(t *testing.T) {
	const stat = "data: {runs: {files: rows.csv}}\n" +
		"stats: [{id: s, label: S, measure: {mean: x}, expect: {field: printed}}]\n"
	const eleventhDigit = "x,printed\n0.7691979180373,0.7691979180173\n"

	rep, diags := studytest.Run(t, stat, eleventhDigit)
	if warnings := withCode(diags, diag.CodeMismatch); rep == nil || len(warnings) != 1 || !warnings[0].Advisory {
		t.Errorf("edition 1:\n%s", studytest.Text(diags))
	}
	_, diags = studytest.Run(t, "edition: 2\n"+stat, eleventhDigit)
	studytest.Fails(t, diags, "[mismatch]")

	studytest.Must(t, "edition: 2\n"+stat, "x,printed\n0,5.551115123125783e-17\n")
}
