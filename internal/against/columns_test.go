package against_test

import (
	"testing"

	"github.com/recount/recount/internal/against"
	"github.com/recount/recount/internal/testenv/studytest"
)

// trueColumns have a heading, its three true cells, and a wrong cell for gpt-4o. The intervals are Wilson's.
var trueColumns = [][5]string{
	{"Pass rate", "50%", "75%", "88%", "76%"},
	{"Success%", "50", "75.0", "87.5", "0.75"},
	{"Pass rate (%) ↑", "50.0", "75.0", "87.5", "75.1"},
	{"Accuracy", "0.50", "0.75", "0.875", "75"},
	{"Accuracy", "0.5", "0.75", "0.875", "1"},
	{"Accuracy", "50", "75", "88", "74"},
	{"Score", "50 %", "**75%** 🏆", "87,5%", "57%"},
	{"Resolved", "4/8", "6 / 8", "7 of 8", "3/4"},
	{"Solved", "4", "6", "7", "75"},
	{"Success", "50% (4/8)", "6/8 (75%)", "87.5% (7/8)", "75% (5/8)"},
	{"Success", "50% (n=8)", "75% (n = 8)", "87.5%†", "75% (n=9)"},
	{"Success", "50% [22, 78]", "75% (41–93%)", "87.5% (95% CI: 53% to 98%)", "75% [40, 93]"},
	{"pass@1", "50%", "75%", "87.5%", "100%"},
	{"pass@2", "75%", "100%", "4/4", "75%"},
	{"Pass^2", "0.250", "0.500", "0.750", "0.750"},
	{"Avg Cost", "$0.05", "$0.100", "0.15 USD", "$0.80"},
	{"Avg Cost", "$0.05 USD", ">$0.09", "$0.15", ">$0.11"},
	{"Success", "50 percent", "75% passed", "88%", "76 percent"},
	{"#", "3", "2", "1", "3"},
	{"Cost ($)", "0.05", "0.10", "0.15", "0.11"},
	{"$/task", "0.05", "0.10", "0.15", "0.80"},
	{"Cost per run", "5¢", "10¢", "~$0.15", "11¢"},
	{"Total Cost", "$0.40", "$0.80", "$1.20", "$0.10"},
	{"Max cost", "$0.12", "$0.24", "<$0.40", "<$0.20"},
	{"Time (s)", "4.5", "9.0", "13.5", "9000"},
	{"p50 latency", "4,500 ms", "9s", "13.5 sec", "9ms"},
	{"Avg Duration", "5.0s", "10.0 s", "15000ms", "9.0s"},
	{"Mean latency (ms)", "5,000", "10000", "15 000", "10"},
	{"Total time", "40s", "1m 20s", "2.0 min", "1m 21s"},
	{"Total time (min)", "0.7", "1.3", "2", "80"},
	{"Avg. turns", "5", "5.0", "5 turns", "4.5"},
	{"Turns / task", "5", "5", "5", "40"},
	{"Median # of turns", "4.5", "4.5", "4.5", "5.0"},
	{"Avg Input Tokens", "47k", "94,000", "0.141M", "95K"},
	{"Mean prompt tokens (k)", "47", "94.0", "141", "94000"},
	{"Failed", "4", "2", "1", "6"},
	{"Failure rate", "50", "25", "12.5", "75"},
	{"Avg turns ± std", "5 ± 3.5", "5.0 ± 3.46", "5 ± 3.24", "5 ± 1.2"},
	{"Crashed", "1/8", "12.5%", "13%", "25%"},
	{"Tasks", "4", "4", "4", "8"},
	{"Tasks", "8", "8", "8", "4"},
	{"Runs", "2", "2", "2", "3"},
	{"n", "8", "8", "8", "9"},
	{"Rank", "🥉", "2nd", "#1", "1"},
}

func TestColumnsByHeadingAndUnit(t *testing.T) {
	var scenarios []scenario
	for _, c := range trueColumns {
		scenarios = append(scenarios,
			scenario{name: c[0], text: byModel(c[0], c[1], c[2], c[3]), counts: agree(3)},
			scenario{
				name:   c[0] + " changed",
				text:   byModel(c[0], c[1], c[4], c[3]),
				counts: against.Counts{Agree: 2, Differ: 1},
				says:   texts("README.md:4: error: gpt-4o, " + c[0] + ": the file has " + c[4] + ", but"),
			})
	}
	madeUp(t, madeUpStudy).run(t, scenarios)
}

func TestAColumnIsNotChosenByWhatAgrees(t *testing.T) {
	differ := against.Counts{Differ: 3}
	unmatched := against.Counts{Unmatched: 3}
	madeUp(t, madeUpStudy).run(t, []scenario{
		{
			name: "totals under a mean", text: byModel("Avg Cost", "$0.40", "$0.80", "$1.20"), counts: differ,
			says: texts("has $0.05", "has $0.10", `pass --column "Avg Cost=sum(cost_usd)"`),
		},
		{
			name: "attempts as tasks, beside runs", text: byModel("Tasks|Runs", "8|8", "8|8", "8|8"),
			counts: against.Counts{Agree: 3, Differ: 3}, says: texts("has 4", "has 4", "has 4"),
		},
		{
			name: "unknown heading", text: byModel("Win rate", "50%", "75%", "88%"), counts: unmatched,
			says: texts(`README.md:1: error: the column "Win rate" was not matched`),
		},
		{
			name: "no statistic", text: byModel("Turns", "5", "5", "5"), counts: unmatched,
			says: texts(`--column "Turns=mean(num_turns)"`),
		},
		{
			name: "means, where the study has medians", text: byModel("Time (s)", "5", "10", "15"), counts: unmatched,
			says: texts(`--column "Time (s)=mean(latency_ms)"`),
		},
		{
			name: "counts under a rate", text: byModel("Success", "4", "6", "7"), counts: unmatched,
			says: texts(`--column "Success=count(passed)"`),
		},
		{
			name: "percentages under a count", text: byModel("Solved", "50", "75", "88"), counts: unmatched,
			says: texts(`--column "Solved=rate(passed)"`),
		},
		{
			name: "as hinted", text: byModel("Solved", "50", "75", "88"), rules: texts("column Solved=rate(passed)"),
			counts: agree(3),
		},
		{
			name: "figures after words", text: byModel("Success", "over 40%", "Yes (75%)", "PASS 7/8"),
			counts: unmatched, says: texts("it has a number that is not understood (3 cells)"),
		},
		{
			name: "other unit", text: byModel("Mean cost", "5s", "10s", "15s"), counts: unmatched,
			says: texts("its unit is not that of board.cost (usd)"),
		},
		{
			name: "more words", text: byModel("Cost per success", "$0.05", "$0.10", "$0.15"), counts: unmatched,
			says: texts("was not matched"),
		},
		{
			name: "two statistics", text: byModel("Max mean cost", "$0.12", "$0.24", "$0.36"), counts: unmatched,
			says: texts("was not matched"),
		},
		{
			name: "a difference", text: byModel("Δ cost", "$0.05", "$0.10", "$0.15"), counts: unmatched,
			says: texts("was not matched"),
		},
		{
			name: "averages, as the heading above says", counts: agree(3),
			text: "## Results (averages of 8 runs)\n" + byModel("Turns", "5", "5", "5"),
		},
	})
}

func TestTwoMeasuresOfOneNameAreNotChosenBetween(t *testing.T) {
	study := madeUp(t, madeUpData+`tables:
  - {id: easy, title: Simple, by: model, where: {level: easy}, columns: &c [{label: Passed, measure: {rate: passed}}]}
  - {id: hard, title: Tricky, by: model, where: {level: hard}, columns: *c}
`)
	hard := byModel("Passed", "25%", "50%", "75%")
	study.run(t, []scenario{
		{name: "alone", text: hard, counts: against.Counts{Unmatched: 3}, says: texts("could be any of easy.")},
		{name: "under the title", text: "## Tricky\n" + hard, counts: agree(3)},
		{name: "under the group", text: "## Hard tasks\n" + hard, counts: agree(3)},
		{name: "with its noun", text: "## Hard puzzles\n" + hard, counts: agree(3)},
		{
			name: "both in one table", counts: agree(2), says: texts("the table lacks 4 rows"),
			text: table("Model|Level|Passed", "gpt-4|easy|75%", "gpt-4|hard|25%"),
		},
		{name: "by a rule", text: "## B\n" + hard, rules: texts("section B=hard"), counts: agree(3)},
		{
			name: "the filter holds for more", text: "## Tricky\n" + byModel("Avg turns", "7.5", "7.5", "7.5"),
			counts: agree(3),
		},
	})
}

func TestAHeadingChoosesBetweenDataSets(t *testing.T) {
	study := madeUp(t, `sources: [{id: runs, kind: run, title: Made-up runs}]
data:
  shell: {files: rows.csv, exclude: [{when: 'level == "hard"', reason: Other}]}
  browser: {files: rows.csv, exclude: [{when: 'level == "easy"', reason: Other}]}
tables:
  - {id: a, title: First, data: shell, by: model, columns: &c [{label: Passed, measure: {rate: passed}}]}
  - {id: b, title: Second, data: browser, by: model, columns: *c}
`)
	hard := table("Model|Passed", "gpt-4|25%", "gpt-4o|50%", "claude-3.5|75%")
	study.run(t, []scenario{
		{name: "its own", text: "## Browser benchmark\n" + hard, counts: agree(3)},
		{
			name: "the other", text: "## Shell\n" + hard, counts: against.Counts{Differ: 3},
			says: texts("has 75%", "has 100%", "has 100%"),
		},
		{name: "neither", text: hard, counts: against.Counts{Unmatched: 3}, says: texts("could be any of")},
	})
}

func TestPartsOfACell(t *testing.T) {
	// The weights have a standard deviation of √12, so a mean cost has a standard error of 1.2247 n cents.
	spread := []string{"$0.05 ± 0.012", "$0.10 ± 0.024", "$0.15 +/- 0.037"}
	cost := byModel("Mean cost", spread[0], spread[1], spread[2])
	madeUp(t, madeUpStudy).run(t, []scenario{
		{
			name: "unexplained ±", text: cost, counts: against.Counts{Unmatched: 3},
			says: texts("nothing says what follows the ± (3 cells)"),
		},
		{name: "± by the heading", text: byModel("Mean cost ± SE", spread[0], spread[1], spread[2]), counts: agree(3)},
		{
			name: "a raised ±", text: byModel("Mean cost ± SE", "$0.05<sup>1</sup>", "$0.10<sup>±0.09</sup>", "$0.15"),
			counts: against.Counts{Agree: 2, Differ: 1}, says: texts("but the study has ± 0.02"),
		},
		{name: "± by a rule", text: cost, rules: texts("column Mean cost=:se"), counts: agree(3)},
		{name: "values alone", text: cost, rules: texts("column Mean cost=cost:value"), counts: agree(3)},
		{
			name: "a wrong value before an unexplained ±", text: byModel("Mean cost", "$0.05", "$0.12 ± 0.02", "$0.15"),
			counts: against.Counts{Agree: 2, Differ: 1}, says: texts("but the study has $0.10"),
		},
		{
			name: "an interval in its own column", counts: against.Counts{Agree: 5, Differ: 1},
			text: table("Model|Success|95% CI", "gpt-4|50%|[22, 78]", "gpt-4o|75%|41%–93%", "Sonnet|88%|[55, 98]"),
			says: texts("the file has [55, 98], but the study has 53 to 98"),
		},
		{
			name: "an interval at another level", text: byModel("Success (90% CI)", "50% [25, 75]", "75%", "88%"),
			counts: against.Counts{Agree: 2, Unmatched: 1}, says: texts("the study has no such interval"),
		},
		{
			name: "blanks", text: byModel("Success", "—", "N/A", "88%"), counts: against.Counts{Agree: 1, Blank: 2},
			says: texts("README.md:3: warning: gpt-4, Success: the file has no number, but the study has 50%", "75%"),
		},
		{
			name: "words", text: byModel("Success", "50%", "perfect", "88%"),
			counts: against.Counts{Agree: 2, Unmatched: 1}, says: texts("README.md:4: error:"),
		},
		{
			name: "words that may be units", text: byModel("Avg Cost", "0.05 EUR", "0.10 €", "0.15 million"),
			counts: against.Counts{Unmatched: 3}, says: texts(`"EUR" after`, `"€" after`, `"million" after`),
		},
		{
			name: "no cell starts as a number", counts: against.Counts{Agree: 3, Unmatched: 3},
			text: byModel("Success|Avg turns", "50%|about 9", "75%|about 9", "88%|in 3, out 6"),
			says: texts(`the column "Avg turns", a cell was not checked`),
		},
		{
			name: "a decimal comma in each part", counts: agree(3),
			text: byModel("Mean cost ± SE", "0,05 ± 0,012", "0,100 ± 0,024", "$0,15 ± 0,04"),
		},
		{
			name: "more numbers", text: byModel("Success", "50% (+3)", "about 75%", "88%"),
			counts: against.Counts{Agree: 1, Unmatched: 2}, says: texts(`"50% (+3)"`, `"about 75%"`),
		},
	})
}

func TestRulesForColumns(t *testing.T) {
	cost := byModel("Price", "$0.05", "$0.10", "$0.15")
	var scenarios []scenario
	for _, target := range []string{
		"cost", "board.cost", "Mean cost", "cost_usd", "mean(cost)", "sum(cost)/count(rows)",
	} {
		scenarios = append(scenarios, scenario{
			name: target, text: cost, rules: texts("column price=" + target), counts: agree(3),
		})
	}
	madeUp(t, madeUpStudy).run(t, append(scenarios, []scenario{
		{
			name: "a measure", text: byModel("Wins, n=8", "50%", "75%", "88%"),
			rules: texts("column Wins, n=8=success"), counts: agree(3),
		},
		{
			name: "an unused measure", text: byModel("X", "12", "12", "12"), rules: texts("column X=unused"),
			counts: agree(3),
		},
		{
			name: "a field, with the heading's statistic", text: byModel("Total steps", "40", "40", "40"),
			rules: texts("column Total steps=num_turns"), counts: agree(3),
		},
		{
			name: "a measure and a group", text: byModel("X", "25%", "50%", "75%"),
			rules: texts("column X=success, hard"), counts: agree(3),
		},
		{
			name: "skipped", rules: texts("column Size=-"), counts: against.Counts{Agree: 3, LeftOut: 3},
			text: table("Model|Size|Success", "gpt-4|7B|50%", "gpt-4o|8B|75%", "Sonnet|9B|88%"),
		},
		{
			name: "all skipped", text: cost, rules: texts("column Price=-"), counts: against.Counts{LeftOut: 3},
			says: texts("no number in the file was checked"),
		},
		{
			name: "a measure for a section", rules: texts("section Effort=mean(num_turns)"), counts: agree(2),
			text: "## Effort\n" + table("Level|gpt-4", "easy|2.5", "hard|7.5"),
		},
		{
			name: "a group for a column", text: byModel("Tricky", "25%", "50%", "75%"),
			rules: texts("column Tricky=hard"), counts: agree(3),
		},
		{
			name: "all rows for a row", text: table("Model|Success", "Everyone|17/24"),
			rules: texts("row Everyone=all"), counts: agree(1),
		},
		{
			name: "unknown measure", text: cost, rules: texts("column Price=mode(cost)"),
			counts: against.Counts{Unmatched: 3}, says: texts(`"mode" is not a measure`),
		},
		{
			name: "a ratio within arithmetic", text: cost, rules: texts("column Price=2 * mean(cost / num_turns)"),
			counts: against.Counts{Unmatched: 3}, says: texts("cannot be a part of arithmetic"),
		},
		{
			name: "unknown target", text: cost, rules: texts("column Price=cots"), counts: against.Counts{Unmatched: 3},
			says: texts(`did you mean "cost"?`),
		},
		{
			name: "unknown heading", text: byModel("Success", "50%", "75%", "88%"), rules: texts("column Succ=score"),
			counts: agree(3), says: texts(`no table has "Succ"`),
		},
	}...))
}

func TestMalformedRules(t *testing.T) {
	for _, columns := range [][]string{{"Cost"}, {"Cost="}, {"Cost=a", "Cost=b"}} {
		if _, err := against.ParseRules(columns, nil, nil); err == nil {
			t.Errorf("%q was taken", columns)
		}
	}
}

func TestRowsAreReadForAStudyNamedYML(t *testing.T) {
	files := map[string]string{"study.yml": studytest.Head + madeUpStudy, "rows.csv": madeUpRows()}
	newSubject(t, files).run(t, []scenario{
		{name: "worked out", text: byModel("Avg turns", "5", "5", "5"), counts: agree(3)},
	})
}
