package figures_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/testenv/studytest"
	"github.com/recount/recount/schema"
)

// chartText writes each point as label=value/n, with ! after one that is highlighted.
func chartText(chart schema.Chart) string {
	var lines []string
	for _, series := range chart.Series {
		line := series.Name + ":"
		for _, p := range series.Points {
			line += fmt.Sprintf(" %s=%v/%v", p.Label, p.Value, *p.N)
			if p.Highlight {
				line += "!"
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestCharts(t *testing.T) {
	cases := []struct{ keys, want string }{
		{
			keys: "kind: grouped-bar, by: task, series: model, measure: {count: rows}, highlight: {model: a, task: t2}",
			want: "Bee: t1=2/2 t2=0/0 t3=1/1; a: t1=2/2 t2=2/2! t3=0/0",
		},
		{
			keys: "kind: grouped-bar, by: task, series: model, measure: {sum: tokens}",
			want: "Bee: t1=400/2 t3=200/1; a: t1=30/2 t2=40/1",
		},
		{
			keys: "kind: stacked-bar, by: model, series: grade, measure: {count: rows}",
			want: "good: Bee=0/3 a=2/4; bad: Bee=3/3 a=1/4; (missing): Bee=0/3 a=1/4",
		},
		{
			keys: `kind: stacked-bar, by: model, measure: {count: rows},
				series: [{name: G, where: {grade: good}}, {name: B, where: {grade: bad}}]`,
			want: "G: Bee=0/3 a=2/4; B: Bee=3/3 a=1/4",
		},
		{
			keys: "kind: bar, by: task, measure: {sum: tokens}, sort: -value",
			want: "Sum tokens: t1=430/4 t3=200/1 t2=40/1",
		},
		{
			keys: "kind: line, by: checks, measure: {count: rows}, sort: label",
			want: "Count: 0=1/1 1=2/2 2=3/3 4=1/1",
		},
		{
			keys: "kind: bar, series: model, points: [{label: Hits, measure: {sum: hits}, expect: {a: 6, b: 2}}]",
			want: "Bee: Hits=2/3; a: Hits=6/4",
		},
	}
	for _, c := range cases {
		rep := studytest.Must(t, data+"labels: {model: {b: Bee}}\n"+oneChart(c.keys), rows)
		if got := chartText(rep.Document.Study.Charts[0]); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.keys, got, c.want)
		}
	}
}

func TestSumsStackAsCounts(t *testing.T) {
	chart := oneChart("kind: stacked-bar, by: model, series: task, measure: {sum: tokens, unit: count}")
	rep := studytest.Must(t, data+chart, rows)
	point := rep.Document.Study.Charts[0].Series[0].Points[0]
	if point.Value != 30 || point.N != nil {
		t.Errorf("%+v", point)
	}
}

// As on a leaderboard coloured by vendor, each category is in one series alone.
func TestCategoriesKeepTheirOrderAcrossSeries(t *testing.T) {
	const board = "model,vendor,x\nm1,a,1\nm2,b,4\nm3,a,3\nm4,b,2\n"
	modelLabel := regexp.MustCompile(`>(m\d)<`)
	cases := []struct{ sort, want string }{
		{"", "m1 m2 m3 m4"},
		{", sort: -value", "m2 m3 m4 m1"},
	}
	for _, c := range cases {
		chart := oneChart("kind: bar, by: model, series: vendor, measure: {sum: x}" + c.sort)
		rep := studytest.Must(t, dataWithoutDesign+chart, board)
		var picture strings.Builder
		options := charts.Options{Order: rep.Categories["c"]}
		if err := charts.WriteSVG(&picture, rep.Document.Study.Charts[0], options); err != nil {
			t.Fatal(err)
		}

		var labels []string
		for _, match := range modelLabel.FindAllStringSubmatch(picture.String(), -1) {
			labels = append(labels, match[1])
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%q: got %s", c.sort, got)
		}
	}
}

func TestPointsOfManyRowsAreComputedAtOnce(t *testing.T) {
	definition := "data: {runs: {files: rows.csv, publish: none}}\n" + oneChart("kind: bar, by: m, measure: {sum: x}")
	rep := studytest.Must(t, definition, "m,x\n"+strings.Repeat("a,1\nb,2\nc,3\n", 20_000))
	if got := chartText(rep.Document.Study.Charts[0]); got != "Sum x: a=20000/20000 b=40000/20000 c=60000/20000" {
		t.Error(got)
	}
}
