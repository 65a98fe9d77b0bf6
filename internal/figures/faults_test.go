package figures_test

import (
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv/studytest"
)

func TestFaultsInRowsAndRecipes(t *testing.T) {
	const (
		countsByModel = "kind: bar, by: model, measure: {count: rows}"
		twoSeries     = "by: model, series: [{name: A, measure: {count: rows}}, {name: B, measure: "
	)
	fails := func(definition string, want ...string) {
		t.Helper()
		_, diags := studytest.Run(t, data+definition, rows)
		studytest.Fails(t, diags, want...)
	}

	fails(oneStat("measure: {rate: ok}"), "rows.csv:8: error", "missing: fail")
	fails(oneStat("measure: {rate: tokens, missing: skip}"), "rows.csv:2: error", `"tokens" is 10 here`)
	fails(oneStat("measure: {mean: grade}"), "rows.csv:2: error", "needs a number")
	fails(oneStat("measure: {rate: checks, of: hits}"), "rows.csv:2: error", "not between 0")
	fails(oneStat("measure: {mean: tokens, unit: rate}"), "shown as a rate")
	fails(oneStat("measure: {passAt: ok, k: 2, missing: fail}"), "rows.csv:8: error", "fewer")
	fails(oneStat("measure: {count: rows}, where: {grade: godo}"), "study.yaml:4:", `did you mean "good"`)
	fails(oneStat("measure: {mean: tokns}"), "study.yaml:4:", `"tokens"`)
	fails(oneStat("measure: {count: rows}, expect: 8"), "is 7 by the rows, but 8 was expected")
	fails(oneStat("measure: {rate: hits, of: checks}, expect: 4/6"), "(8/12) by the rows, but 4/6")

	fails("labels: {model: {a: X, b: X}}\n"+oneChart(countsByModel), "would both be shown")
	fails(oneChart(countsByModel+", highlight: {model: z}"), "matches no point")
	fails(oneChart(countsByModel+", expect: {z: 1}"), "has no such group")
	fails(oneChart("kind: grouped-bar, "+twoSeries+"{sum: tokens, unit: usd}}]"), "mixes the units")
	fails(oneChart("kind: stacked-bar, "+twoSeries+"{count: ok}}]"), "study.yaml:4:", "study.charts[0]")

	fails(oneTable("by: model, columns: [{field: task}]"), "several values")
	fails(oneComparison("measure: {mean: tokens}, versus: {model: a}"), "share rows")
}

func TestWhatWouldMisleadIsRefusedOrWarnedOf(t *testing.T) {
	const (
		rowsWithGaps = "side,task,ok,hits,of\na,1,1,5,5\na,2,0,4,5\nb,,1,,\nb,,0,0,5\n"
		withheld     = "data: {runs: {files: rows.csv, publish: none}}\n"
	)
	cases := []struct{ definition, want string }{
		{
			definition: data + oneStat("measure: {rate: hits, of: of, missing: fail}"),
			want:       `rows.csv:4: error: "of" is missing here`,
		},
		{
			definition: data + oneStat("measure: {rate: ok}, decimals: 0"),
			want:       "error: with `decimals: 0`, 64% would be stored as 1",
		},
		{
			definition: data + oneStat("measure: {rate: ok, any: task}"),
			want:       `rows.csv:4: warning: "task" is missing here`,
		},
		{
			definition: data + oneChart(`kind: bar, measure: {mean: ok},
				points: [{label: A}, {label: B, where: {side: b, task: 1}}]`),
			want: `warning: the point "B"`,
		},
		{
			definition: data + oneComparison(`measure: {rate: hits, of: of}, over: attempts,
				where: {side: a}, versus: {side: b}, claim: higher`),
			want: "cannot support a claim",
		},
		{
			definition: withheld + oneTable("by: [side, ok], columns: [{field: hits}]"),
			want:       "[withheld-rows]",
		},
		{
			definition: "data: {runs: {files: rows.csv, design: {task: task, within: [side], repeats: {A: 5}}}}",
			want:       `did you mean "a"`,
		},
	}
	for _, c := range cases {
		_, diags := studytest.Run(t, c.definition, rowsWithGaps)
		if text := studytest.Text(diags); !strings.Contains(text, c.want) {
			t.Errorf("%s: no %q in:\n%s", c.definition, c.want, text)
		}
	}
}
