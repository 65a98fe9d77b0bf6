package audit_test

import (
	"fmt"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

// These are comparisons that leave one out. All rows are made up.

const (
	weightedRate = "{rate: passed, weight: weight}"
	macroRate    = "{rate: passed, macro: domain}"
	costPerPass  = "{sum: cost, per: passed, unit: usd, interval: leave-one-out}"
)

func (b *bench) compare(measure string) {
	const comparison = "comparisons: [{id: gap, title: Gap, measure: %s, where: {model: a}, versus: {model: b}}]\n"
	b.figures = fmt.Sprintf(comparison, measure)
}

// passing lets a model pass the tasks from first up to end, and no others.
func (b *bench) passing(model string, first, end int) {
	for task, row := range b.of(model) {
		row["passed"] = first <= task && task < end
	}
}

// weighing gives the first tasks a weight and a domain of their own. The rest weigh 1.
func (b *bench) weighing(tasks int, weight float64) {
	for _, row := range b.rows {
		row["weight"], row["domain"] = 1, "broad"
		if row["task"].(int) < tasks {
			row["weight"], row["domain"] = weight, "narrow"
		}
	}
}

// oneHeavyTask has a ahead by 10/29 to 3/29, all from task 0.
func oneHeavyTask(b *bench) {
	b.compare(weightedRate)
	b.weighing(1, 10)
	b.passing("a", 0, 1)
	b.passing("b", 1, 4)
}

func TestSingleTaskOnWholeFigures(t *testing.T) {
	runBenchCases(t, diag.CodeSingleTask, []benchCase{
		{"one heavy task", oneHeavyTask, evidence.Found, phrases("a is higher than b", "Without 0, the lead flips")},
		{"a lead of one task", func(b *bench) {
			b.compare(macroRate)
			b.weighing(4, 1)
			b.passing("a", 0, 11)
		}, evidence.Found, phrases("Without 10, the lead vanishes")},
		{"a lead on five tasks", func(b *bench) {
			b.compare(weightedRate)
			b.weighing(1, 10)
		}, evidence.Passed, phrases("the same side is ahead whichever task is left out")},
		{"a group of one task", func(b *bench) {
			b.compare(macroRate)
			b.weighing(1, 1)
		}, evidence.NotChecked, phrases("In “Gap”, the difference cannot be taken without each task")},
		{"edition 2, and no clear difference", func(b *bench) {
			oneHeavyTask(b)
			b.figures += "edition: 2"
		}, evidence.NotChecked, phrases("names no winner")},
		{"edition 2, and a clear difference", func(b *bench) {
			b.compare(macroRate)
			b.weighing(4, 1)
			b.passing("b", 0, 1)
			b.figures += "edition: 2"
		}, evidence.Passed, phrases("In the one comparison of two overall values")},
	})
}

func TestPooledAgainstPairedOnWholeFigures(t *testing.T) {
	runBenchCases(t, diag.CodePooledVsPaired, []benchCase{
		{"a small group outweighs most tasks", func(b *bench) {
			b.compare(macroRate) // a has (2/2 + 0/18) / 2, and b (0/2 + 12/18) / 2
			b.weighing(2, 1)
			b.passing("a", 0, 2)
			b.passing("b", 2, 14)
		}, evidence.Found, phrases("a is higher than b overall (+16.7 points), yet lower in 12 of 20 tasks")},
		{"a narrow majority", oneHeavyTask, evidence.Passed, phrases("no clear majority")},
		{"a cost per pass that some tasks lack", func(b *bench) {
			b.compare(costPerPass)
		}, evidence.NotChecked, phrases("not every task has a value of its own")},
		{"one dear task", func(b *bench) {
			b.compare(costPerPass) // a spends 100 + 19 on 20 passes, and b 40
			setAll(b.rows, "passed", true)
			setAll(b.of("a"), "cost", 1)
			setAll(b.of("b"), "cost", 2)
			b.of("a")[0]["cost"] = 100
		}, evidence.Found, phrases("a is higher than b overall (+197.5%), yet lower in 19 of 20 tasks")},
	})
}

func TestAFindingOnWholeFiguresIsAdvisoryInEditionOne(t *testing.T) {
	b := soundBench()
	oneHeavyTask(b)
	definition := "data: {runs: {files: runs.json, " + b.data + "}}\n" + b.figures
	_, diags := studytest.Run(t, definition, "", "runs.json", toJSON(b.rows))
	for _, d := range diags {
		if d.Code == diag.CodeSingleTask && d.Advisory {
			return
		}
	}
	t.Errorf("no advisory single-task in:\n%s", studytest.Text(diags))
}
