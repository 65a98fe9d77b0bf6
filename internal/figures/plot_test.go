package figures_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv/studytest"
	"github.com/recount/recount/schema"
)

// Made-up rows. In cost and rate, ash is (4, 1), birch (2, 0.5), cedar (3, 0.5) and elm (0, 0); fir has no cost.
const (
	plotRows = `model,org,released,params,size,ok,cost,steps
ash,north,2026-03-14,70,small,1,4,10
ash,north,2026-03-14,70,large,1,4,40
birch,north,2025-11,7.5,small,1,2,30
birch,north,2025-11,7.5,large,0,2,5
cedar,south,2025-06-01T09:00:00Z,400,small,0,3,5
cedar,south,2025-06-01T09:00:00Z,400,large,1,3,20
elm,south,,1,small,0,0,5
fir,west,2026-05-01,,small,1,,50
`
	plotHead = dataWithoutDesign + "measures: {solved: {rate: ok}, cost: {mean: cost, unit: usd}}\n"
	scatter  = "kind: scatter, by: model, "
	heatMap  = "kind: heatmap, by: model, across: size, measure: solved"
)

func plotOf(t *testing.T, keys string) *report.Report {
	t.Helper()
	return studytest.Must(t, plotHead+oneChart(keys), plotRows)
}

// cellsOf prints one column of a study's first table.
func cellsOf(rep *report.Report, key string) string {
	rows := rep.Document.Study.Tables[0].Rows
	return lists.Join(rows, " ", func(row schema.Row) string { return fmt.Sprint(row[key]) })
}

func TestAScatterIsATableWithItsFrontier(t *testing.T) {
	rep := plotOf(t, scatter+"x: {measure: cost, scale: log}, y: solved, frontier: true, series: org")

	keys := lists.Map(rep.Document.Study.Tables[0].Columns, func(c schema.Column) string { return c.Key })
	if !slices.Equal(keys, []string{"model", "x", "y", "frontier", "series"}) || len(rep.Document.Study.Charts) > 0 {
		t.Errorf("the columns are %q, beside %d charts", keys, len(rep.Document.Study.Charts))
	}
	for key, want := range map[string]string{
		"model":    "ash birch cedar elm fir",
		"x":        "4 2 3 0 <nil>",
		"y":        "1 0.5 0.5 0 1",
		"frontier": "yes yes no yes no",
		"series":   "north north south south west",
	} {
		if got := cellsOf(rep, key); got != want {
			t.Errorf("%s: got %s, want %s", key, got, want)
		}
	}
	if f := studytest.Figure(t, rep, "t-c-2-3"); f.Name != "C: birch, Solved" || f.Method != evidence.Wilson {
		t.Errorf("birch's score is %q, by %q", f.Name, f.Method)
	}
}

func TestEachFormOfAxis(t *testing.T) {
	for _, test := range []struct{ x, label, scale, cells, frontier string }{
		{"cost", "Cost", "linear", "4 2 3 0 <nil>", "yes yes no yes no"},
		{"{measure: cost, polarity: higher}", "Cost", "linear", "4 2 3 0 <nil>", "yes no no no no"},
		{"{max: steps, scale: log, label: Most}", "Most", "log", "40 30 20 5 50", "yes no yes yes no"},
		{"{measure: {min: steps}, where: {ok: 1}}", "Min steps", "linear", "10 30 20 <nil> 50", "yes no no no no"},
		{"{field: params, scale: log}", "Params", "log", "70 7.5 400 1 <nil>", "yes yes no yes no"},
		{"{field: released}", "Released", "date",
			"2026-03-14 2025-11 2025-06-01T09:00:00Z <nil> 2026-05-01", "yes no yes no no"},
	} {
		rep := plotOf(t, scatter+"y: solved, x: "+test.x)
		axis := rep.Evidence.Plots[0].X
		got := []string{axis.Label, axis.Scale, cellsOf(rep, "x"), cellsOf(rep, "frontier")}
		if want := []string{test.label, test.scale, test.cells, test.frontier}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", test.x, got, want)
		}
	}
}

func TestTheFrontierIsOnExactValues(t *testing.T) {
	const rows = "model,ok,cost\na,1,1.00001\nb,1,1.00002\n"
	rep := studytest.Must(t, plotHead+oneChart(scatter+"x: cost, y: solved"), rows)
	if got := cellsOf(rep, "x") + " " + cellsOf(rep, "frontier"); got != "1 1 yes no" {
		t.Errorf("got %s", got)
	}
}

func TestAHeatMapHasAColumnForEachValue(t *testing.T) {
	rep := plotOf(t, heatMap+", expect: {birch: {small: 1/1, large: 0%}}")
	if got := cellsOf(rep, "small") + ", " + cellsOf(rep, "large"); got != "1 1 0 0 1, 1 0 1 <nil> <nil>" {
		t.Errorf("got %s", got)
	}
	if len(rep.Evidence.Claims) != 2 {
		t.Errorf("got the claims %v", rep.Evidence.Claims)
	}
}

func TestAHeatMapOrdersColumnsThatDifferOnlyInNumbers(t *testing.T) {
	for _, test := range []struct{ first, second, labels, want string }{
		{"10x10", "5x5", "", "5x5 10x10"},
		{"level-10", "level-9", "", "level-9 level-10"},
		{"0.5", "-2", "", "-2 0.5"},
		{"8k", "1M", "", "8k 1M"},
		{"10x10", "5x5", "labels: {size: {10x10: 10x10}}\n", "10x10 5x5"},
	} {
		rows := strings.NewReplacer("small", test.first, "large", test.second).Replace(plotRows)
		columns := studytest.Must(t, plotHead+test.labels+oneChart(heatMap), rows).Document.Study.Tables[0].Columns
		if got := columns[1].Label + " " + columns[2].Label; got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestAHeatMapMayHaveAColumnNamedAsItsRows(t *testing.T) {
	rep := studytest.Must(t, plotHead+oneChart(heatMap), strings.ReplaceAll(plotRows, "large", "model"))
	if got := cellsOf(rep, "size-model"); got != "1 0 1 <nil> <nil>" {
		t.Errorf("got %s", got)
	}
}

func TestAPlotIsSortedNarrowedAndHighlighted(t *testing.T) {
	const costs = scatter + "x: cost, y: solved"
	for keys, want := range map[string]string{
		heatMap + ", sort: -value":                              "ash fir birch cedar elm [] []",
		heatMap + ", sort: large":                               "birch ash cedar elm fir [] []",
		heatMap + ", sort: -label, highlight: {org: north}":     "fir elm cedar birch ash [4 5] []",
		heatMap + ", highlight: {size: large}":                  "ash birch cedar elm fir [] [large]",
		costs + ", sort: x, highlight: {model: [ash, elm]}":     "elm birch cedar ash fir [1 4] []",
		costs + ", where: {org: south}, highlight: {params: 1}": "cedar elm [2] []",
	} {
		rep := plotOf(t, keys)
		plot := rep.Evidence.Plots[0]
		if got := fmt.Sprintf("%s %v %v", cellsOf(rep, "model"), plot.Highlight, plot.HighlightColumns); got != want {
			t.Errorf("%s: got %s, want %s", keys, got, want)
		}
	}
}

func TestALineStandsOnTheNumbersOfItsCategories(t *testing.T) {
	line := oneChart("kind: line, by: steps, measure: solved, scale: log")
	rep := studytest.Must(t, plotHead+"labels: {steps: {50: Fifty}}\n"+line, plotRows)

	points := rep.Document.Study.Charts[0].Series[0].Points
	labels := lists.Join(points, " ", func(p schema.Point) string { return p.Label })
	axis := rep.Evidence.Plots[0].X
	if labels != "5 10 20 30 40 Fifty" || axis.At["Fifty"] != 50 || axis.Scale != "log" {
		t.Errorf("got %s on %v", labels, axis)
	}
}

const budgets = "kind: line, measure: solved, upTo: {steps: [40, 10, 25]}"

func TestALineHasAPointForEachThreshold(t *testing.T) {
	rep := plotOf(t, budgets+", series: org, highlight: {org: south}, expect: {25: {north: 1/4, south: 1/3}}")

	var got []string
	for _, series := range rep.Document.Study.Charts[0].Series {
		for _, point := range series.Points {
			got = append(got, fmt.Sprint(series.Name, " ", point.Label, " ", point.Value, " ", point.Highlight))
		}
	}
	want := []string{
		"north 10 0.25 false", "north 25 0.25 false", "north 40 0.75 false",
		"south 10 0 true", "south 25 0.3333 true", "south 40 0.3333 true",
		"west 10 0 false", "west 25 0 false", "west 40 0 false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if axis := rep.Evidence.Plots[0].X; !axis.UpTo || axis.At["25"] != 25 || len(rep.Evidence.Claims) != 2 {
		t.Errorf("got the axis %v and the claims %v", axis, rep.Evidence.Claims)
	}
}

func TestAFaultyPlotIsRefused(t *testing.T) {
	const byScore = scatter + "y: solved, "
	for keys, want := range map[string]string{
		byScore + "x: {field: steps}":                           `"steps" has several values for "ash"`,
		byScore + "x: {field: org}":                             "all numbers or all dates",
		byScore + "x: {field: released, scale: log}":            "no log scale",
		byScore + "x: {field: released, unit: usd}":             "no unit or decimals",
		byScore + "x: {field: nothing}":                         "nothing",
		byScore + "x: {field: params, measure: cost}":           `unknown key "measure"`,
		byScore + "x: {measure: cost, scale: sqrt}":             `unknown scale "sqrt"`,
		byScore + "x: {scale: log}":                             "an axis needs a `measure`",
		byScore + "x: [cost]":                                   "expected an axis",
		byScore + "x: released":                                 "{field: released}",
		byScore + "x: {measure: cost, expect: {ash: 5}}":        "chart c (ash, Cost) is $4",
		byScore + "x: cost, series: size":                       `"size" has several values for "ash"`,
		byScore + "x: cost, series: [{name: A}]":                "`series: org`",
		byScore + "x: cost, scale: log":                         "put it on an axis",
		byScore + "x: cost, where: {model: fir}":                "no value to draw",
		byScore + "x: cost, highlight: {size: large}":           "matches no point",
		byScore + "x: cost, sort: price":                        `cannot sort by "price"`,
		byScore + "frontier: true":                              "a scatter needs `x`",
		"kind: scatter, x: cost, y: solved":                     "a scatter needs `by`",
		"kind: scatter, by: x, x: cost, y: solved":              `its own column "x"`,
		"kind: heatmap, by: model, measure: solved":             "a heatmap needs `across`",
		"kind: heatmap, by: org, across: org, measure: cost":    "both `by` and `across`",
		heatMap + ", series: org":                               "takes no `series`",
		"kind: bar, by: model, measure: cost, scale: log":       "it goes with `kind: line`",
		"kind: line, by: size, measure: cost, scale: log":       `"small", and a ` + "`scale` needs numbers",
		budgets + ", by: model":                                 "takes no `by` or `points`",
		budgets + ", sort: value":                               "cannot be sorted",
		budgets + ", expect: {11: 5%}":                          "not a threshold of this line",
		"kind: line, measure: cost, upTo: {steps: [1, 2]}":      "`upTo` does not go with `mean`",
		"kind: line, measure: solved, upTo: {steps: [1, many]}": "expected a number",
		"kind: line, measure: solved, upTo: {steps: [1, 1.0]}":  "is used twice",
		"kind: line, measure: solved, upTo: {steps: []}":        "at least one threshold",
		"kind: line, measure: solved, upTo: [1, 2]":             "one field with its thresholds",
	} {
		_, diags := studytest.Run(t, plotHead+oneChart(keys), plotRows)
		studytest.Fails(t, diags, want, "study.yaml:5:", "hint: ")
	}
}

func TestDatesAndNumbersShareNoAxis(t *testing.T) {
	rows := strings.ReplaceAll(plotRows, "2025-11", "2025")
	_, diags := studytest.Run(t, plotHead+oneChart(scatter+"x: {field: released}, y: solved"), rows)
	studytest.Fails(t, diags, `"2025" for "birch"`, "rows.csv:4")
}

func TestAPlotAndATableShareNoID(t *testing.T) {
	const table = "tables: [{id: c, title: T, by: model, columns: [cost]}]"
	_, diags := studytest.Run(t, plotHead+oneChart(heatMap)+table, plotRows)
	studytest.Fails(t, diags, `the id "c" is used twice`)

	studytest.Must(t, plotHead+oneChart("kind: line, by: steps, measure: solved, scale: log")+table, plotRows)
}

func TestAnAxisShowsNoFieldOfWithheldRows(t *testing.T) {
	head := strings.Replace(plotHead, "rows.csv", "rows.csv, publish: none", 1)
	_, diags := studytest.Run(t, head+oneChart(scatter+"x: {field: released}, y: solved"), plotRows)
	studytest.Fails(t, diags, "are withheld")
}
