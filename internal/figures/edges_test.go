package figures_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/testenv/studytest"
)

func TestTablesWithColumnsOfTheirOwn(t *testing.T) {
	for keys, want := range map[string]string{
		"by: task, where: {model: a}, total: true, columns: [{key: b, where: {model: b}, measure: {count: rows}}]":                          "task=t1 b=2; task=t2 b=0; task=Total b=2",
		"by: task, where: {task: t1, model: a}, columns: [{key: all, where: null, measure: {count: rows}}]":                                 "task=t1 all=4",
		"by: task, where: {task: t1, model: a}, versus: {model: b}, as: ratio, columns: [{key: own, versus: null, measure: {sum: tokens}}]": "task=t1 own=30",
		"where: {task: t3}, columns: [{field: tokens, unit: text}]":                                                                         "tokens=200",
	} {
		if got := listed(studytest.Must(t, data+"tables: [{id: t, title: T, "+keys+"}]", rows).Document.Study.Tables[0]); got != want {
			t.Errorf("%s:\n got %s\nwant %s", keys, got, want)
		}
	}
	costs := studytest.Must(t, data+"tables: [{id: t, title: T, by: model, unit: usd, columns: [{measure: {sum: tokens}}, {measure: {count: ok}}, {measure: {rate: hits, of: checks}}]}]", rows)
	if c := costs.Document.Study.Tables[0].Columns; c[1].Unit != "usd" || c[2].Unit != "count" || c[3].Unit != "rate" {
		t.Errorf("%+v", c)
	}
}

func TestSumsStackAsCounts(t *testing.T) {
	rep := studytest.Must(t, data+"charts: [{id: c, title: C, kind: stacked-bar, by: model, series: task, measure: {sum: tokens, unit: count}}]", rows)
	if point := rep.Document.Study.Charts[0].Series[0].Points[0]; point.Value != 30 || point.N != nil {
		t.Errorf("%+v", point)
	}
}

func TestPassAtKInAGroup(t *testing.T) {
	studytest.Must(t, `data: {models: {files: rows.csv, design: {task: task}, group: {by: [model], fields: {p: {passAll: ok, k: 2, missing: skip}}}}}
stats: [{id: s, label: S, measure: {mean: p}, expect: "0.2500"}]`, rows)
}

func TestWhatWouldMisleadIsRefusedOrWarnedOf(t *testing.T) {
	const gaps = "side,task,ok,hits,of\na,1,1,5,5\na,2,0,4,5\nb,,1,,\nb,,0,0,5\n"
	stat := func(keys string) string { return data + "stats: [{id: s, label: S, " + keys + "}]" }
	for definition, want := range map[string]string{
		stat("measure: {rate: hits, of: of, missing: fail}"): `rows.csv:4: error: "of" is missing here`,
		stat("measure: {rate: ok}, decimals: 0"):             "error: with `decimals: 0`, 64% would be stored as 1",
		stat("measure: {rate: ok, any: task}"):               `rows.csv:4: warning: "task" is missing here`,
		data + "charts: [{id: c, title: C, kind: bar, measure: {mean: ok}, points: [{label: A}, {label: B, where: {side: b, task: 1}}]}]":            `warning: the point "B"`,
		data + "comparisons: [{id: c, title: C, measure: {rate: hits, of: of}, over: attempts, where: {side: a}, versus: {side: b}, claim: higher}]": "cannot carry a claim",
		"data: {runs: {files: rows.csv, publish: none}}\ntables: [{id: t, title: T, by: [side, ok], columns: [{field: hits}]}]":                      "[withheld-rows]",
		"data: {runs: {files: rows.csv, design: {task: task, within: [side], repeats: {A: 5}}}}":                                                     `did you mean "a"`,
	} {
		if _, diags := studytest.Run(t, definition, gaps); !strings.Contains(studytest.Text(diags), want) {
			t.Errorf("%s: no %q in:\n%s", definition, want, studytest.Text(diags))
		}
	}
}

func TestVerdictsAtTheEdges(t *testing.T) {
	sides := func(a, b string, times int) string {
		return "side,x,of\n" + strings.Repeat("a,"+a+",5\nb,"+b+",5\n", times)
	}
	for _, c := range []struct{ measure, rows, want string }{
		{"{mean: x}", sides("1", "9", 30), "cannot be tested. It is -8.000."},
		{"{median: x}", sides("1", "9", 3), "cannot be tested"},
		{"{rate: x, of: of}", sides("5", "1", 3), "They are not, so it may be too narrow"},
		// 8/10 against 3/10: Fisher's p is 0.070, and Newcombe's interval starts above 0.
		{"{rate: x}", sides("1", "1", 3) + sides("1", "0", 5)[10:] + sides("0", "0", 2)[10:], "leaves out zero: take the question as open"},
	} {
		rep := studytest.Must(t, "data: {runs: {files: rows.csv}}\ncomparisons: [{id: c, title: C, measure: "+c.measure+", where: {side: a}, versus: {side: b}}]", c.rows)
		if verdict := rep.Evidence.Comparisons[0].Verdict; !strings.Contains(verdict, c.want) {
			t.Errorf("%s: %s", c.measure, verdict)
		}
	}
	rep := studytest.Must(t, paired(""), pairedRows+"old,1,,1\nnew,1,,2\nold,,1,1\nnew,,1,2\n")
	if c := rep.Evidence.Comparisons[0]; c.Tasks != 3 || c.Lower+c.Higher+c.Tied != 3 {
		t.Errorf("rows without a task or a repeat were paired: %+v", *c.Pairs)
	}
}

func TestPublishedTextAndUnitsAreChecked(t *testing.T) {
	const ours = data + "published: p.json\ntables: [{id: t, title: T, by: model, where: {model: a}, columns: [{key: k, measure: {rate: ok}}, {key: s, measure: {sum: tokens, unit: seconds}}]}]"
	for _, c := range []struct {
		cell, unit string
		agrees     bool
	}{{"75%", "seconds", true}, {"30% to 95%", "seconds", true}, {"75% (3/4)", "seconds", true}, {"90%", "seconds", false}, {"90% (3/4)", "seconds", false}, {"90% to 99%", "seconds", false}, {"3/4", "ms", false}} {
		theirs := fmt.Sprintf(`{"schema": "agent-public-bench@1", "generatedAt": "2026-01-01T00:00:00Z", "url": "https://example.org/", "sources": [],
"study": {"slug": "s", "title": "T", "date": "2026-01-01", "sourceIds": [], "stats": [], "charts": [], "tables": [{"id": "t", "title": "T",
"columns": [{"key": "m", "label": "M", "unit": "text"}, {"key": "k", "label": "K", "unit": "text"}, {"key": "s", "label": "S", "unit": %q}], "rows": [{"m": "a", "k": %q, "s": 70}]}]}}`, c.unit, c.cell)
		rep, diags := studytest.Run(t, ours, rows, "p.json", theirs)
		if c.agrees && (rep == nil || rep.Evidence.Checks[0].Detail != "2 of 2 numbers matched.") || !c.agrees && !strings.Contains(studytest.Text(diags), "[mismatch]") {
			t.Errorf("%+v: %s", c, studytest.Text(diags))
		}
	}
}

func TestErrataTakeLiveNumbers(t *testing.T) {
	rep := studytest.Must(t, data+"stats: [{id: s, label: S, measure: {count: rows}}]\nerrata: [{date: 2026-01-02, note: 'It was 12%, of {{s}}.'}]\nplanned: ['{{s}} more']", rows)
	if history := rep.Evidence.Corrections; history.Errata[0].Note != "It was 12%, of 7." || history.Planned[0] != "7 more" || strings.Contains(fmt.Sprint(rep.Evidence.Findings), "typed-number") {
		t.Errorf("%+v", history)
	}
}

// As on a leaderboard coloured by vendor, each category is in one series alone.
func TestCategoriesKeepTheirOrderAcrossSeries(t *testing.T) {
	const board = "model,vendor,x\nm1,a,1\nm2,b,4\nm3,a,3\nm4,b,2\n"
	for sort, want := range map[string]string{"": "m1 m2 m3 m4", ", sort: -value": "m2 m3 m4 m1"} {
		rep := studytest.Must(t, "data: {runs: {files: rows.csv}}\ncharts: [{id: c, title: C, kind: bar, by: model, series: vendor, measure: {sum: x}"+sort+"}]", board)
		var picture strings.Builder
		if err := charts.WriteSVG(&picture, rep.Document.Study.Charts[0], charts.Options{Order: rep.Categories["c"]}); err != nil {
			t.Fatal(err)
		}
		drawn := strings.Join(regexp.MustCompile(`>m\d<`).FindAllString(picture.String(), -1), " ")
		if got := strings.NewReplacer(">", "", "<", "").Replace(drawn); got != want {
			t.Errorf("%q: got %s", sort, got)
		}
	}
}

func TestPointsOfManyRowsAreComputedAtOnce(t *testing.T) {
	rep := studytest.Must(t, "data: {runs: {files: rows.csv, publish: none}}\ncharts: [{id: c, title: C, kind: bar, by: m, measure: {sum: x}}]", "m,x\n"+strings.Repeat("a,1\nb,2\nc,3\n", 20_000))
	if got := drawn(rep.Document.Study.Charts[0]); got != "Sum x: a=20000/20000 b=40000/20000 c=60000/20000" {
		t.Error(got)
	}
}
