package figures_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

// Made-up rows, few enough to work every figure out on paper.
const (
	data = "data: {runs: {files: rows.csv, design: {task: task}}}\n"
	rows = `model,task,ok,tokens,hits,checks,grade
a,t1,true,10,1,2,good
a,t1,false,20,2,2,bad
a,t2,true,40,3,4,good
a,t2,true,,0,0,
b,t1,false,100,0,1,bad
b,t1,false,300,1,1,bad
b,t3,,200,1,2,bad
`
)

// dataWithoutDesign is for tests that bring rows of their own.
const dataWithoutDesign = "data: {runs: {files: rows.csv}}\n"

// Each of these writes one line of a definition.

func oneStat(keys string) string       { return "stats: [{id: s, label: S, " + keys + "}]\n" }
func oneChart(keys string) string      { return "charts: [{id: c, title: C, " + keys + "}]\n" }
func oneTable(keys string) string      { return "tables: [{id: t, title: T, " + keys + "}]\n" }
func oneComparison(keys string) string { return "comparisons: [{id: c, title: C, " + keys + "}]\n" }

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestEachMeasure(t *testing.T) {
	const (
		aAgainstB = ", where: {model: a}, versus: {model: b}"
		bAgainstA = ", where: {model: b}, versus: {model: a}"
	)
	cases := []struct{ keys, want string }{
		{"measure: {count: rows}", "7 n=7"},
		{"measure: {count: ok}", "3 n=7"},
		{"measure: {distinct: grade}", "2 n=7"},
		{"measure: {rate: ok}, where: {model: a}", "75% (3/4) n=4"},
		{"measure: {rate: ok, missing: fail}", "43% (3/7) n=7"},
		{"measure: {rate: ok, missing: skip}", "50% (3/6) n=6"},
		{"measure: {rate: hits, of: checks}", "67% (8/12) n=12"},
		{"measure: {rate: ok, any: task, missing: fail}", "67% (2/3) n=3"},
		{"measure: {share: tokens, top: 1, by: task}", "64.2% (430/670) n=670"},
		{"measure: {passAt: ok, k: 2}, where: {model: a}", "100% n=2"},
		{"measure: {passAll: ok, k: 2}, where: {model: a}", "50% n=2"},
		{"measure: {mean: tokens}, where: {model: b}", "200.000 n=3"},
		{"measure: {median: tokens, unit: tokens}", "70 n=6"},
		{"measure: {quantile: tokens, q: 0.9, unit: ms}", "250 ms n=6"},
		{"measure: {sum: tokens, unit: usd}", "$670.00 n=6"},
		{"measure: {min: tokens, unit: seconds}", "10.0 s n=6"},
		{"measure: {max: tokens, unit: count}, where: {task: [t2, t3]}", "200 n=2"},
		{"measure: {sum: tokens, per: ok, unit: tokens}", "235 n=2"},
		{"measure: {sum: tokens, per: ok}, where: {model: b}", "no value n=0"},
		{"measure: {rate: ok, missing: skip}, where: {task: t3}", "no value n=0"},
		{"measure: {count: rows}, where: {grade: [null]}", "1 n=1"},
		{"measure: {median: tokens}, as: ratio" + bAgainstA, "10.0× n=3"},
		{"measure: {median: tokens}, as: change" + aAgainstB, "-90.0% n=3"},
		{"measure: {median: tokens, unit: tokens}, as: difference" + bAgainstA, "+180 n=3"},
		{"measure: {rate: ok, missing: fail}, as: difference" + aAgainstB, "+75 points n=4"},
		{"measure: {rate: ok, missing: fail}, as: ratio" + aAgainstB, "no value n=4"},
	}
	for _, c := range cases {
		stat := studytest.Must(t, data+oneStat(c.keys), rows).Document.Study.Stats[0]
		if got := fmt.Sprintf("%s n=%v", stat.Display, *stat.N); got != c.want {
			t.Errorf("%s: got %s, want %s", c.keys, got, c.want)
		}
	}
}

func TestQuotedFiguresKeepTheirDigits(t *testing.T) {
	cases := []struct{ keys, want string }{
		{"quoted: 0.700", "0.700"},
		{"quoted: 0.38", "0.38"},
		{"quoted: 0.13, unit: rate", "13%"},
		{"quoted: 52.80%", "52.80%"},
		{"quoted: +2.6%", "+2.6%"},
		{"quoted: -12%", "-12%"},
		{"quoted: 53.3% (8/15)", "53.3% (8/15)"},
		{"quoted: 6/15", "40% (6/15)"},
		{"quoted: 131k, unit: tokens", "131k"},
	}
	for _, c := range cases {
		rep := studytest.Must(t, oneStat(c.keys), "")
		stat := rep.Document.Study.Stats[0]
		if stat.Display != c.want || stat.CI != nil || rep.Evidence.Figures[0].Provenance != evidence.Reported {
			t.Errorf("%s: got %+v", c.keys, stat)
		}
	}
}

func TestAMissingOutcomeShowsTheOtherReading(t *testing.T) {
	rep := studytest.Must(t, data+oneStat("measure: {rate: ok, missing: skip}"), rows)
	f := studytest.Figure(t, rep, "s-s")
	if f.Missing != 1 || !strings.Contains(strings.Join(f.Notes, " "), "43% (3/7)") {
		t.Errorf("%+v", f.Estimate)
	}
}

func TestGroupGivesMeansOfTaskMeans(t *testing.T) {
	const grouped = "data: {tasks: {files: rows.csv, group: {by: [task], fields: {used: {mean: tokens}}}}}\n"
	rep := studytest.Must(t, grouped+oneStat(`measure: {mean: used}, expect: {value: "115.83", n: 3}`), rows)
	steps := rep.Evidence.Data[0].Steps
	if steps[len(steps)-1].Rows != 3 || len(rep.Evidence.Claims) != 2 {
		t.Errorf("%+v", rep.Evidence)
	}
}

func TestPassAtKInAGroup(t *testing.T) {
	const grouped = `data:
  models:
    files: rows.csv
    design: {task: task}
    group: {by: [model], fields: {p: {passAll: ok, k: 2, missing: skip}}}
`
	studytest.Must(t, grouped+oneStat(`measure: {mean: p}, expect: "0.2500"`), rows)
}

func TestErrataTakeLiveNumbers(t *testing.T) {
	const corrections = "errata: [{date: 2026-01-02, note: 'It was 12%, of {{s}}.'}]\nplanned: ['{{s}} more']"
	rep := studytest.Must(t, data+oneStat("measure: {count: rows}")+corrections, rows)

	history := rep.Evidence.Corrections
	if history.Errata[0].Note != "It was 12%, of 7." || history.Planned[0] != "7 more" {
		t.Errorf("%+v", history)
	}
	if findings := fmt.Sprint(rep.Evidence.Findings); strings.Contains(findings, "typed-number") {
		t.Errorf("an erratum's old number was taken for a result: %s", findings)
	}
}
