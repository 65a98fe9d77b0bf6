package audit_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
)

const shownMeasures = `measures:
  passed: {rate: passed}
  cost: {mean: cost, unit: usd}
`

// waysToShow each set the models side by side on both measures, under the title "Shown".
var waysToShow = map[string]string{
	"chart": `charts:
  - {id: one, title: Shown, kind: dot-range, by: model, measure: passed}
  - {id: two, title: Shown, kind: dot-range, by: model, measure: cost}`,
	"leaderboard": `leaderboards: [{id: one, title: Shown, by: model, rank: passed, columns: [cost]}]`,
	"scatter":     `charts: [{id: one, title: Shown, kind: scatter, by: model, x: cost, y: passed, frontier: true}]`,
	"heat map": `charts:
  - {id: one, title: Shown, kind: heatmap, by: model, across: suite, measure: passed}
  - {id: two, title: Shown, kind: heatmap, by: model, across: suite, measure: cost}`,
}

func (b *bench) drop(model string, firstTask int) {
	b.rows = slices.DeleteFunc(b.rows, func(row object) bool {
		return row["model"] == model && row["task"].(int) >= firstTask
	})
}

// faultsInFigures are those that a check finds by way of the figures.
var faultsInFigures = map[string]func(b *bench){
	diag.CodeUnevenTasks: func(b *bench) { b.drop("b", 8) },
	diag.CodeSmallN:      func(b *bench) { b.drop("b", 2) },
	diag.CodeZeroCost:    func(b *bench) { setAll(b.of("b")[:6], "cost", 0) },
	diag.CodeOutlier:     func(b *bench) { b.rows[3]["cost"] = 500 },
	diag.CodeRunningTotal: func(b *bench) {
		setEach(b.rows, "cost", func(i int) float64 { return float64(i+1) / 2 })
	},
	diag.CodeIgnoredErrors: func(b *bench) { setAll(b.of("b")[12:], "judge_failed", true) },
	diag.CodeWeighting: func(b *bench) {
		b.weighing(4, 1)
		b.passing("a", 4, 16)
		b.passing("b", 0, 8)
	},
	diag.CodeMixedPool: func(b *bench) {
		b.data = "design: {task: task, condition: model, within: [campaign]}"
		setEach(b.rows, "campaign", func(i int) float64 { return float64(i / 20) })
	},
	diag.CodeCorrelatedRepeats: func(b *bench) {
		b.data = "design: {task: task, condition: model, repeat: rep}"
		setAll(b.rows, "rep", 0)
		for _, row := range slices.Clone(b.rows) {
			again := maps.Clone(row)
			again["rep"], again["cost"] = 1, b.between(0.005, 0.02)
			b.rows = append(b.rows, again)
		}
	},
}

func TestChecksExamineBoardsAndPlotsAsTheyDoCharts(t *testing.T) {
	for way, figures := range waysToShow {
		for code, spoil := range faultsInFigures {
			t.Run(way+"/"+code, func(t *testing.T) {
				b := soundBench()
				b.figures = shownMeasures + figures
				setAll(b.rows, "suite", "main")
				if found := findingsWithCode(b.run(t), code); len(found) > 0 {
					t.Errorf("sound rows have a finding: %s", found[0].Message)
				}

				b.files = nil
				spoil(b)
				found := findingsWithCode(b.run(t), code)
				if len(found) == 0 || len(found[0].Figures)+len(found[0].Rows) == 0 {
					t.Errorf("no finding marks a figure or a row: %+v", found)
				}
			})
		}
	}
}

func TestWhateverIsRankedIsAContender(t *testing.T) {
	for _, way := range []string{"leaderboard", "scatter"} {
		rankTeams := func(design string) func(*bench) {
			return func(b *bench) {
				b.drop("b", 8)
				for _, row := range b.rows {
					row["team"], row["phase"] = row["model"], "first"
				}
				b.data = design
				b.figures = shownMeasures + strings.Replace(waysToShow[way], "by: model", "by: team", 1)
			}
		}
		says := phrases("side by side in “Shown”: of 20 tasks, b ran 8")
		runBenchCases(t, diag.CodeUnevenTasks, []benchCase{
			{way + " of experiments", rankTeams("design: {task: task, within: [team]}"), evidence.Found, says},
			{way + " outside the design", rankTeams("design: {task: task, condition: phase}"), evidence.Found, says},
		})
	}
}

func TestWeightingSaysThatItLeftABoardsOrderAside(t *testing.T) {
	runBenchCases(t, diag.CodeWeighting, []benchCase{{"ranked by cost", func(b *bench) {
		b.weighing(4, 1)
		b.figures = shownMeasures + "leaderboards: [{id: one, title: Shown, by: model, rank: cost, columns: [passed]}]"
	}, evidence.Passed, phrases("The order of “Shown” was not examined")}})
}
