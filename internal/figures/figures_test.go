package figures_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
	"github.com/recount/recount/schema"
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

func TestEachMeasure(t *testing.T) {
	for keys, want := range map[string]string{
		"measure: {count: rows}":                                                                         "7 n=7",
		"measure: {count: ok}":                                                                           "3 n=7",
		"measure: {distinct: grade}":                                                                     "2 n=7",
		"measure: {rate: ok}, where: {model: a}":                                                         "75% (3/4) n=4",
		"measure: {rate: ok, missing: fail}":                                                             "43% (3/7) n=7",
		"measure: {rate: ok, missing: skip}":                                                             "50% (3/6) n=6",
		"measure: {rate: hits, of: checks}":                                                              "67% (8/12) n=12",
		"measure: {rate: ok, any: task, missing: fail}":                                                  "67% (2/3) n=3",
		"measure: {share: tokens, top: 1, by: task}":                                                     "64.2% (430/670) n=670",
		"measure: {passAt: ok, k: 2}, where: {model: a}":                                                 "100% n=2",
		"measure: {passAll: ok, k: 2}, where: {model: a}":                                                "50% n=2",
		"measure: {mean: tokens}, where: {model: b}":                                                     "200.000 n=3",
		"measure: {median: tokens, unit: tokens}":                                                        "70 n=6",
		"measure: {quantile: tokens, q: 0.9, unit: ms}":                                                  "250 ms n=6",
		"measure: {sum: tokens, unit: usd}":                                                              "$670.00 n=6",
		"measure: {min: tokens, unit: seconds}":                                                          "10.0 s n=6",
		"measure: {max: tokens, unit: count}, where: {task: [t2, t3]}":                                   "200 n=2",
		"measure: {sum: tokens, per: ok, unit: tokens}":                                                  "235 n=2",
		"measure: {sum: tokens, per: ok}, where: {model: b}":                                             "no value n=0",
		"measure: {rate: ok, missing: skip}, where: {task: t3}":                                          "no value n=0",
		"measure: {count: rows}, where: {grade: [null]}":                                                 "1 n=1",
		"measure: {median: tokens}, where: {model: b}, versus: {model: a}, as: ratio":                    "10.0× n=3",
		"measure: {median: tokens}, where: {model: a}, versus: {model: b}, as: change":                   "-90.0% n=3",
		"measure: {median: tokens, unit: tokens}, where: {model: b}, versus: {model: a}, as: difference": "+180 n=3",
		"measure: {rate: ok, missing: fail}, where: {model: a}, versus: {model: b}, as: difference":      "+75 points n=4",
		"measure: {rate: ok, missing: fail}, where: {model: a}, versus: {model: b}, as: ratio":           "no value n=4",
	} {
		stat := studytest.Must(t, data+"stats: [{id: s, label: S, "+keys+"}]", rows).Document.Study.Stats[0]
		if got := fmt.Sprintf("%s n=%v", stat.Display, *stat.N); got != want {
			t.Errorf("%s: got %s, want %s", keys, got, want)
		}
	}
}

func TestQuotedFiguresKeepTheirDigits(t *testing.T) {
	for keys, want := range map[string]string{"quoted: 0.700": "0.700", "quoted: 0.38": "0.38", "quoted: 0.13, unit: rate": "13%", "quoted: 52.80%": "52.80%", "quoted: +2.6%": "+2.6%", "quoted: -12%": "-12%", "quoted: 53.3% (8/15)": "53.3% (8/15)", "quoted: 6/15": "40% (6/15)", "quoted: 131k, unit: tokens": "131k"} {
		rep := studytest.Must(t, "stats: [{id: s, label: S, "+keys+"}]", "")
		if stat := rep.Document.Study.Stats[0]; stat.Display != want || stat.CI != nil || rep.Evidence.Figures[0].Provenance != evidence.Reported {
			t.Errorf("%s: got %+v", keys, stat)
		}
	}
}

func TestAMissingOutcomeShowsTheOtherReading(t *testing.T) {
	rep := studytest.Must(t, data+"stats: [{id: s, label: S, measure: {rate: ok, missing: skip}}]", rows)
	if f := studytest.Figure(t, rep, "s-s"); f.Missing != 1 || !strings.Contains(strings.Join(f.Notes, " "), "43% (3/7)") {
		t.Errorf("%+v", f.Estimate)
	}
}

func TestFaultsInRowsAndRecipes(t *testing.T) {
	stat := func(keys string) string { return "stats: [{id: s, label: S, " + keys + "}]" }
	for definition, want := range map[string][]string{
		stat("measure: {rate: ok}"):                            {"rows.csv:8: error", "missing: fail"},
		stat("measure: {rate: tokens, missing: skip}"):         {"rows.csv:2: error", `"tokens" is 10 here`},
		stat("measure: {mean: grade}"):                         {"rows.csv:2: error", "needs a number"},
		stat("measure: {rate: checks, of: hits}"):              {"rows.csv:2: error", "not between 0"},
		stat("measure: {mean: tokens, unit: rate}"):            {"shown as a rate"},
		stat("measure: {passAt: ok, k: 2, missing: fail}"):     {"rows.csv:8: error", "fewer"},
		stat("measure: {count: rows}, where: {grade: godo}"):   {"study.yaml:4:", `did you mean "good"`},
		stat("measure: {mean: tokns}"):                         {"study.yaml:4:", `"tokens"`},
		stat("measure: {count: rows}, expect: 8"):              {"is 7 by the rows, but 8 was expected"},
		stat("measure: {rate: hits, of: checks}, expect: 4/6"): {"(8/12) by the rows, but 4/6"},
		"labels: {model: {a: X, b: X}}\ncharts: [{id: c, title: C, kind: bar, by: model, measure: {count: rows}}]":                                             {"would both be shown"},
		"charts: [{id: c, title: C, kind: bar, by: model, measure: {count: rows}, highlight: {model: z}}]":                                                     {"matches no point"},
		"charts: [{id: c, title: C, kind: bar, by: model, measure: {count: rows}, expect: {z: 1}}]":                                                            {"and there is none"},
		"charts: [{id: c, title: C, kind: grouped-bar, by: model, series: [{name: A, measure: {count: rows}}, {name: B, measure: {sum: tokens, unit: usd}}]}]": {"mixes the units"},
		"charts: [{id: c, title: C, kind: stacked-bar, by: model, series: [{name: A, measure: {count: rows}}, {name: B, measure: {count: ok}}]}]":              {"study.yaml:4:", "study.charts[0]"},
		"tables: [{id: t, title: T, by: model, columns: [{field: task}]}]":                                                                                     {"several values"},
		"comparisons: [{id: c, title: C, measure: {mean: tokens}, versus: {model: a}}]":                                                                        {"share rows"},
	} {
		_, diags := studytest.Run(t, data+definition, rows)
		studytest.Fails(t, diags, want...)
	}
}

func drawn(chart schema.Chart) string {
	var out []string
	for _, series := range chart.Series {
		line := series.Name + ":"
		for _, p := range series.Points {
			if line += fmt.Sprintf(" %s=%v/%v", p.Label, p.Value, *p.N); p.Highlight {
				line += "!"
			}
		}
		out = append(out, line)
	}
	return strings.Join(out, "; ")
}

func TestCharts(t *testing.T) {
	for keys, want := range map[string]string{
		"kind: grouped-bar, by: task, series: model, measure: {count: rows}, highlight: {model: a, task: t2}":                             "Bee: t1=2/2 t2=0/0 t3=1/1; a: t1=2/2 t2=2/2! t3=0/0",
		"kind: grouped-bar, by: task, series: model, measure: {sum: tokens}":                                                              "Bee: t1=400/2 t3=200/1; a: t1=30/2 t2=40/1",
		"kind: stacked-bar, by: model, series: grade, measure: {count: rows}":                                                             "good: Bee=0/3 a=2/4; bad: Bee=3/3 a=1/4; (missing): Bee=0/3 a=1/4",
		"kind: stacked-bar, by: model, measure: {count: rows}, series: [{name: G, where: {grade: good}}, {name: B, where: {grade: bad}}]": "G: Bee=0/3 a=2/4; B: Bee=3/3 a=1/4",
		"kind: bar, by: task, measure: {sum: tokens}, sort: -value":                                                                       "Sum tokens: t1=430/4 t3=200/1 t2=40/1",
		"kind: line, by: checks, measure: {count: rows}, sort: label":                                                                     "Count: 0=1/1 1=2/2 2=3/3 4=1/1",
		"kind: bar, series: model, points: [{label: Hits, measure: {sum: hits}, expect: {a: 6, b: 2}}]":                                   "Bee: Hits=2/3; a: Hits=6/4",
	} {
		rep := studytest.Must(t, data+"labels: {model: {b: Bee}}\ncharts: [{id: c, title: C, "+keys+"}]", rows)
		if got := drawn(rep.Document.Study.Charts[0]); got != want {
			t.Errorf("%s:\n got %s\nwant %s", keys, got, want)
		}
	}
}

func listed(table schema.Table) string {
	var lines []string
	for _, row := range table.Rows {
		var cells []string
		for _, column := range table.Columns {
			cells = append(cells, fmt.Sprintf("%s=%v", column.Key, row[column.Key]))
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	return strings.Join(lines, "; ")
}

func TestTables(t *testing.T) {
	for keys, want := range map[string]string{
		"by: model, columns: [used], sort: -used, total: true":                                           "model=b used=600; model=a used=70; model=Total used=670",
		"by: [model, task], where: {task: [t2, t3]}, columns: [used]":                                    "model=a task=t2 used=40; model=b task=t3 used=200",
		"by: model, columns: [{key: n, across: task, measure: {count: rows}, expect: {b: {t3: 1}}}]":     "model=a n-t1=2 n-t2=2 n-t3=0; model=b n-t1=2 n-t2=0 n-t3=1",
		"by: model, columns: [{key: k, measure: {rate: hits, of: checks}, show: fraction}], total: true": "model=a k=6/8; model=b k=2/4; model=Total k=8/12",
		"by: task, where: {model: a}, columns: [{key: ci, measure: {rate: ok}, show: ci}]":               "task=t1 ci=9.5% to 91%; task=t2 ci=34% to 100%",
		"where: {task: t2}, columns: [grade, tokens], sort: -tokens":                                     "grade=good tokens=40; grade=<nil> tokens=<nil>",
	} {
		rep := studytest.Must(t, data+"measures: {used: {sum: tokens}}\ntables: [{id: t, title: T, "+keys+"}]", rows)
		if got := listed(rep.Document.Study.Tables[0]); got != want {
			t.Errorf("%s:\n got %s\nwant %s", keys, got, want)
		}
	}
}

func TestGroupGivesMeansOfTaskMeans(t *testing.T) {
	rep := studytest.Must(t, `data: {tasks: {files: rows.csv, group: {by: [task], fields: {used: {mean: tokens}}}}}
stats: [{id: s, label: S, measure: {mean: used}, expect: {value: "115.83", n: 3}}]`, rows)
	if steps := rep.Evidence.Data[0].Steps; steps[len(steps)-1].Rows != 3 || len(rep.Evidence.Claims) != 2 {
		t.Errorf("%+v", rep.Evidence)
	}
}

func TestExpectationsInTheLongFormAndInRows(t *testing.T) {
	// Wilson's interval for 6 of 15, from statsmodels, is 0.19824 to 0.64253.
	six := "ok,printed\n" + strings.Repeat("1,40.0\n", 6) + strings.Repeat("0,40.0\n", 9)
	stat := func(expect string) string {
		return "data: {runs: {files: rows.csv}}\nstats: [{id: s, label: S, measure: {rate: ok}, expect: " + expect + "}]"
	}
	if claims := studytest.Must(t, stat("{value: [40%, 6/15], n: 15, ci: [0.198, 64.3%], halfWidth: 0.222, se: 0.126}"), six).Evidence.Claims; len(claims) != 7 {
		t.Errorf("%+v", claims)
	}
	studytest.Must(t, stat("{field: printed, scale: 100}"), six)
	_, diags := studytest.Run(t, stat("{ci: [0.2, 0.65]}"), six)
	studytest.Fails(t, diags, "the upper bound of stat s is 0.643")
	_, diags = studytest.Run(t, stat("{field: printed, scale: 100}"), six+"1,52.8\n")
	studytest.Fails(t, diags, "rows.csv:17: error", "but 52.8% was expected", "but 40.0% was expected")
	_, diags = studytest.Run(t, stat("{field: printed}"), "ok,printed\n1,0.700\n1,0.700\n0,0.700\n")
	studytest.Fails(t, diags, "but 0.700 was expected")
	rep := studytest.Must(t, stat("{value: 52.8%, disputed: From another run.}"), six)
	if claim := rep.Evidence.Claims[0]; claim.Status != evidence.Disputed || claim.Printed != "52.8%" || claim.Recomputed != "40.0% (6/15)" || !studytest.Figure(t, rep, claim.Figure).Disputed {
		t.Errorf("%+v", claim)
	}
}

func TestPublishedDocument(t *testing.T) {
	published := func(value, cell string) string {
		return `{"schema": "agent-public-bench@1", "generatedAt": "2026-01-01T00:00:00Z", "url": "https://example.org/", "sources": [{"id": "r", "title": "R", "kind": "run"}],
"study": {"slug": "s", "title": "T", "date": "2026-01-01", "sourceIds": ["r"], "charts": [],
"stats": [{"id": "s", "label": "S", "unit": "count", "display": "7", "value": ` + value + `, "n": 7}, {"id": "other", "label": "O", "unit": "count", "display": "1", "value": 1}],
"tables": [{"id": "t", "title": "T", "columns": [{"key": "name", "label": "M", "unit": "text"}, {"key": "k", "label": "K", "unit": "text"}], "rows": [{"name": "b", "k": "` + cell + `"}, {"name": "a", "k": "6/8"}]}]}}`
	}
	const figures = data + "stats: [{id: s, label: S, measure: {count: rows}}]\ntables: [{id: t, title: T, by: model, columns: [{key: k, measure: {rate: hits, of: checks}, show: fraction}]}]\n"
	rep, diags := studytest.Run(t, figures+"published: p.json", rows, "p.json", published("7", "2/4"))
	if rep == nil || rep.Evidence.Checks[0].Detail != "4 of 5 numbers matched, 1 unchecked." || !strings.Contains(studytest.Text(diags), "[unchecked]") {
		t.Fatalf("%s", studytest.Text(diags))
	}
	_, diags = studytest.Run(t, figures+"published: p.json", rows, "p.json", published("7.1", "1/2"))
	studytest.Fails(t, diags, "value 7 by the rows, but 7.1 as published", "2/4 by the rows, but 1/2 as published")
	rep = studytest.Must(t, figures+"published: {file: p.json, disputed: Theirs is older.}", rows, "p.json", published("7", "1/2"))
	if rep.Evidence.Checks[0].Status != evidence.Found {
		t.Errorf("%+v", rep.Evidence.Checks[0])
	}
	_, diags = studytest.Run(t, figures+"published: ../p.json", rows, "../p.json", published("7", "2/4"))
	studytest.Fails(t, diags, "inside the study's folder")
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
