package audit_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
)

// stating saves the rows under `results`, beside some totals. 25 of the 40 pass.
func stating(totals object) func(*bench) {
	return func(b *bench) {
		file := maps.Clone(totals)
		file["results"] = b.rows
		b.files = map[string]string{"runs.json": toJSON(file)}
		b.data += ", rows: results"
	}
}

// entriesStating saves an entry for each model, where a passes 75% and b 50%.
func entriesStating(ofA, ofB any, path string) func(*bench) {
	return func(b *bench) {
		b.files = map[string]string{"runs.json": toJSON(object{"total": 40, "models": object{
			"a": object{"accuracy": ofA, "results": b.of("a")},
			"b": object{"accuracy": ofB, "results": b.of("b")},
		}})}
		b.data += ", rows: " + path
	}
}

func TestOwnTotalsThatTheRowsContradict(t *testing.T) {
	runBenchCases(t, "own-total", []benchCase{
		{"a count", stating(object{"num_questions": 45}), evidence.Found, phrases("45 questions", "40 rows")},
		{"passes", stating(object{"stats": object{"passed": 27}}), evidence.Found, phrases("27 passes", "25 passes")},
		{"failures", stating(object{"failed": 17}), evidence.Found, phrases("17 failures", "15 failures")},
		{"a fraction", stating(object{"accuracy": 0.68}), evidence.Found, phrases("68%", "62.5% (25/40)")},
		{"text", stating(object{"passRate": "61.5%"}), evidence.Found, phrases("61.5%")},
		{"a mean", stating(object{"metrics": object{"avg_score": 0.95}}), evidence.Found, phrases("score of 0.95")},
		{"pass@1", stating(object{"pass@1": 0.7}), evidence.Found, phrases("70%", "62.5% (25/40)")},
		{"a run's summary", stating(object{"run_summary": object{"tasks_passed": 27}}), evidence.Found, nil},
		{"a score that is a share of the rows", func(b *bench) {
			dropField(b.rows, "score")
			b.figures = "stats: [{id: s, label: Passed, measure: {rate: passed}}]"
			stating(object{"score": 0.725})(b)
		}, evidence.Found, phrases("72.5%", "62.5% (25/40)")},
		{"a cost", func(b *bench) {
			setAll(b.rows, "cost", 0.5)
			stating(object{"total_cost_usd": 25})(b)
		}, evidence.Found, phrases("total cost of 25", "total cost of 20")},
		{"an entry", entriesStating(75, 60, "models.*.results"), evidence.Found, phrases("For “b”", "50.0% (10/20)")},
		{"a score that is the others' rate of passes", func(b *bench) {
			dropField(b.rows, "score")
			b.figures = "stats: [{id: s, label: Passed, measure: {rate: passed}}]"
			b.data = "rows: '*.results'"
			b.files = map[string]string{"runs.json": toJSON([]object{
				{"score": 0.75, "results": b.of("a")},
				{"score": 0.5, "results": b.of("b")},
				{"score": 0.9, "results": b.rows},
			})}
		}, evidence.Found, phrases("90%", "62.5% (25/40)")},
		{"a summary by condition", stating(object{"summary": object{
			"a": object{"pass_rate": 0.75},
			"b": object{"pass_rate": 0.65},
		}}), evidence.Found, phrases("For “b”", "65%")},
		{"each of many files", func(b *bench) {
			b.files = map[string]string{
				"a.json": toJSON(object{"total": 22, "results": b.of("a")}),
				"b.json": toJSON(object{"total": 23, "results": b.of("b")}),
			}
			b.data += ", rows: results"
		}, evidence.Found, phrases("raw/a.json states 22 rows", "raw/b.json states 23 rows")},
		{"after the rows of a long file", func(b *bench) {
			setAll(b.rows, "log", strings.Repeat("x", 50_000))
			stating(object{"total_tests": 41})(b)
		}, evidence.Found, phrases("41 tests")},
	})
}

func TestOwnTotalsThatAreHonest(t *testing.T) {
	runBenchCases(t, "own-total", []benchCase{
		{"none", func(*bench) {}, evidence.NotChecked, nil},
		{"all right", stating(object{
			"total": 40, "num_tasks": 20, "passed": 25, "failed": 15, "accuracy": 0.63, "pass_pct": 62.5,
		}), evidence.Passed, phrases("6 totals")},
		{"pass@1", stating(object{"metrics": object{"pass_at_1": 0.625}}), evidence.Passed, nil},
		{"entries", entriesStating("15/20", 0.5, "models.*.results"), evidence.Passed, phrases("3 totals")},
		{"one entry of two was read", func(b *bench) {
			entriesStating(75, 50, "models.a.results")(b)
			b.figures = "stats: [{id: s, label: Passed, measure: {rate: passed}}]"
			b.files["runs.json"] = strings.Replace(b.files["runs.json"], `"total":40`, `"total":39`, 1)
		}, evidence.Passed, phrases("1 total", "not clear")},
		{"without the errors", func(b *bench) {
			marked("error", nil, "PRIVATE")(b)
			stating(object{"accuracy": 71.4, "failed": 10})(b) // 25 of 35
		}, evidence.Passed, phrases("2 totals")},
		{"with rows that the study drops", func(b *bench) {
			b.rows = append(b.rows, b.rows[0])
			stating(object{"total": 41, "passed": 26})(b)
			b.data += ", dedupe: {by: [model, task]}, exclude: [{when: task == 3, reason: Broken}]"
		}, evidence.Passed, phrases("2 totals")},
		{"of an outcome that the study does not use", func(b *bench) {
			setAll(b.rows, "exact_match", false)
			setAll(b.rows[:4], "exact_match", true)
			stating(object{"accuracy": 0.1})(b)
		}, evidence.Passed, nil},
		{"numbers that may mean something else", stating(object{
			"num_trials": 3, "total_time": 17, "accuracy_easy": 0.9, "pass_at_5": 0.99, "config": object{"total": 7},
		}), evidence.NotChecked, phrases("not clear")},
	})
}
