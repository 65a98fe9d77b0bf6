package endtoend

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"
)

// fault is one way to spoil real rows. inject reports whether these rows can have it.
type fault struct {
	code, name string
	inject     func(s *trial) bool
	// alsoFoundAs has the other codes that would name the same fault.
	alsoFoundAs []string
}

var faults = []fault{
	{"repeated-attempt", "attempts run again", repeatAttempts, []string{"selective-retry"}},
	{"repeated-attempt", "one run under two repeats", repeatRunIDs, nil},
	{"copied-run", "a condition under two names", copyCondition, nil},
	{"copied-run", "a repeat that copies another", copyRepeat, nil},
	{"copied-run", "a file saved twice", copyFile, []string{"repeated-attempt", "duplicate-rows"}},
	{"selective-retry", "failures tried again", retryFailures, []string{"repeated-attempt"}},
	{"selective-retry", "failures replaced by dedupe", replaceFailures, nil},
	{"mixed-scale", "percentages beside fractions", mixPercentages, nil},
	{"mixed-scale", "seconds beside milliseconds", mixDurations, nil},
	{"mixed-scale", "a sentinel in a score", addSentinels, nil},
	{"zero-cost", "costs of 0", dropCosts, nil},
	{"running-total", "a running total", accumulate, nil},
	{"ignored-errors", "errors counted as failures", addErrors, nil},
	{"uneven-tasks", "a condition that skipped tasks", skipTasks, nil},
	{"weighting", "categories that flip the order", addCategories, nil},
	{"own-total", "a wrong total for the file", misstateFile, nil},
	{"own-total", "a wrong rate for one entry", misstateEntry, nil},
	{"unmatched-value", "a misspelt outcome", misspellOutcome, nil},
	{"unmatched-value", "a column renamed in one file", renameColumn, nil},
}

// keyErrors has the faults that give two rows one task, condition and repeat, and what the error must say of each.
var keyErrors = map[string]string{
	"attempts run again":           "if the attempt was run again, say which counts",
	"a file saved twice":           "runs-final.jsonl:",
	"a column renamed in one file": "if their file has another name for it",
}

// oneCondition gives the rows of a condition, at random.
func (s *trial) oneCondition() []attempt {
	return where(s.rows, s.condition, pick(s.random, s.values(s.condition)...))
}

// setOutcome keeps the type that the rows give their outcomes.
func (s *trial) setOutcome(row attempt, passed bool) {
	_, isTruth := row[s.outcome].(bool)
	switch {
	case isTruth:
		row[s.outcome] = passed
	case passed:
		row[s.outcome] = 1.0
	default:
		row[s.outcome] = 0.0
	}
}

// relogged is a row with an id of its own, written a year later.
func (s *trial) relogged(row attempt) attempt {
	again := maps.Clone(row)
	if s.id != "" {
		again[s.id] = fmt.Sprintf("%016x", s.random.Uint64())
	}
	switch written := row[s.time].(type) {
	case float64:
		again[s.time] = written + (365 * 24 * time.Hour).Seconds()
	case string:
		again[s.time] = "2027" + written[len("2026"):]
	}
	return again
}

// runAgain is a new attempt at a row's task, which spent other amounts and passes half the time.
func (s *trial) runAgain(row attempt) attempt {
	again := s.relogged(row)
	s.setOutcome(again, s.random.IntN(2) == 0)
	for _, field := range []string{s.tokens, s.duration} {
		again[field] = math.Round(row.number(field) * s.between(0.7, 1.4))
	}
	return again
}

func repeatAttempts(s *trial) bool {
	for _, row := range some(s.random, s.rows, s.between(0, 0.1)) {
		s.rows = append(s.rows, s.runAgain(row))
	}
	return true
}

func repeatRunIDs(s *trial) bool {
	if s.id == "" {
		return false
	}
	withID := slices.DeleteFunc(slices.Clone(s.rows), func(row attempt) bool { return row[s.id] == nil })
	for _, row := range some(s.random, withID, s.between(0, 0.05)) {
		again := maps.Clone(row)
		again[s.repeat] = row.number(s.repeat) + 3
		s.rows = append(s.rows, again)
	}
	return true
}

func copyCondition(s *trial) bool {
	for _, row := range s.oneCondition() {
		copied := s.relogged(row)
		copied[s.condition] = "newcomer"
		s.rows = append(s.rows, copied)
	}
	return true
}

func copyRepeat(s *trial) bool {
	if s.repeat == "" {
		return false
	}
	rows := pick(s.random, s.rows, s.oneCondition())
	for _, row := range where(rows, s.repeat, "1") {
		for _, first := range where(where(rows, s.repeat, "0"), s.task, row.text(s.task)) {
			if first[s.condition] == row[s.condition] {
				maps.Copy(row, s.relogged(first))
				row[s.repeat] = 1.0
			}
		}
	}
	return true
}

func copyFile(s *trial) bool {
	var copies []attempt
	for _, row := range pick(s.random, s.rows, s.oneCondition()) {
		copies = append(copies, s.relogged(row))
	}
	s.save = func() map[string]string {
		return map[string]string{"runs.jsonl": asJSONLines(s.rows), "runs-final.jsonl": asJSONLines(copies)}
	}
	return true
}

// failures gives the failed rows of one condition, or of all, if they are enough to show a habit.
func (s *trial) failures() []attempt {
	const fewest = 8
	passed := func(row attempt) bool { return row.number(s.outcome) == 1 }
	failed := slices.DeleteFunc(pick(s.random, slices.Clone(s.rows), s.oneCondition()), passed)
	if len(failed) < fewest {
		return nil
	}
	return failed
}

func retryFailures(s *trial) bool {
	failed := s.failures()
	planned := float64(len(s.values(s.repeat)))
	for _, row := range failed {
		again := s.runAgain(row)
		if s.repeat != "" {
			again[s.repeat] = row.number(s.repeat) + planned
		}
		s.rows = append(s.rows, again)
	}
	return failed != nil
}

func replaceFailures(s *trial) bool {
	failed := s.failures()
	for _, row := range failed {
		s.rows = append(s.rows, s.runAgain(row))
	}
	s.drafted = false
	s.steps = fmt.Sprintf(", dedupe: {by: [%s, %s, %s], keep: last}", s.task, s.condition, cmp.Or(s.repeat, s.task))
	return failed != nil
}

// addScores gives each row a score from 0 to 1 in place of its outcome.
func (s *trial) addScores() {
	for _, row := range s.rows {
		row["score"] = math.Round(600*row.number(s.outcome)+s.between(0, 400)) / 1000
		delete(row, s.outcome)
	}
	s.outcome = "score"
	s.scored = true
}

func mixPercentages(s *trial) bool {
	s.addScores()
	for _, row := range some(s.random, s.oneCondition(), pick(s.random, 1, s.between(0.2, 1))) {
		row["score"] = math.Round(1000*row.number("score")) / 10
	}
	return true
}

func mixDurations(s *trial) bool {
	factor := 0.001
	if s.duration == "total_duration_s" {
		factor = 1000
	}
	for _, row := range s.oneCondition() {
		row[s.duration] = row.number(s.duration) * factor
	}
	return true
}

func addSentinels(s *trial) bool {
	s.addScores()
	sentinel := pick(s.random, -1.0, -1.0, -999.0)
	for _, row := range some(s.random, s.rows, s.between(0, 0.1)) {
		row["score"] = sentinel
	}
	return true
}

func dropCosts(s *trial) bool {
	if s.cost == "" {
		return false
	}
	// Some of nonobench's rows have this fault already.
	s.rows = slices.DeleteFunc(s.rows, func(row attempt) bool { return row.number(s.cost) == 0 })
	for _, row := range some(s.random, s.oneCondition(), pick(s.random, 1, s.between(0, 0.5))) {
		row[s.cost] = 0.0
	}
	return true
}

func accumulate(s *trial) bool {
	field := pick(s.random, s.tokens, cmp.Or(s.cost, s.tokens))
	eachCondition := s.random.IntN(2) == 0
	totals := map[string]float64{}
	for _, row := range s.rows {
		run := ""
		if eachCondition {
			run = row.text(s.condition)
		}
		totals[run] += row.number(field)
		row[field] = totals[run]
	}
	return true
}

func addErrors(s *trial) bool {
	marks := pick(s.random,
		attempt{"field": "judge_failed", "sound": false, "failed": true},
		attempt{"field": "timed_out", "sound": 0.0, "failed": 1.0},
		attempt{"field": "exception", "sound": nil, "failed": "RateLimitError: 429"},
		attempt{"field": "grader_error", "sound": nil, "failed": "connection reset"},
		attempt{"field": "exit_status", "sound": "submitted", "failed": "timeout"},
	)
	field := marks.text("field")
	if marks["sound"] != nil {
		for _, row := range s.rows {
			row[field] = marks["sound"]
		}
	}
	for _, row := range some(s.random, s.oneCondition(), s.between(0.1, 0.4)) {
		row[field] = marks["failed"]
		s.setOutcome(row, false)
	}
	return true
}

func skipTasks(s *trial) bool {
	condition := pick(s.random, s.values(s.condition)...)
	skipped := some(s.random, s.values(s.task), s.between(0.2, 0.6))
	s.rows = slices.DeleteFunc(s.rows, func(row attempt) bool {
		return row.text(s.condition) == condition && slices.Contains(skipped, row.text(s.task))
	})
	return true
}

// addCategories keeps two conditions, and gives a small category to the tasks on which the one that trails does best.
func addCategories(s *trial) bool {
	const clearGap = 0.05
	pair := some(s.random, s.values(s.condition), 1)[:2]
	leader := where(s.rows, s.condition, pair[0])
	other := where(s.rows, s.condition, pair[1])
	lead := func(field, value string) float64 {
		return mean(where(leader, field, value), s.outcome) - mean(where(other, field, value), s.outcome)
	}

	s.rows = slices.Concat(leader, other)
	tasks := s.values(s.task)
	slices.SortStableFunc(tasks, func(a, b string) int { return cmp.Compare(lead(s.task, a), lead(s.task, b)) })
	small := tasks[:max(2, len(tasks)/6)]
	for _, row := range s.rows {
		row["subject"] = "broad"
		if slices.Contains(small, row.text(s.task)) {
			row["subject"] = "narrow"
		}
	}

	pooled := mean(leader, s.outcome) - mean(other, s.outcome)
	averaged := (lead("subject", "broad") + lead("subject", "narrow")) / 2
	return pooled >= clearGap && averaged <= -clearGap
}

func percentPassed(rows []attempt, outcome string) float64 {
	return math.Round(1000*mean(rows, outcome)) / 10
}

func misstateFile(s *trial) bool {
	lost := 1 + s.random.IntN(10)
	totals := pick(s.random,
		attempt{"total": len(s.rows) + lost},
		attempt{"num_attempts": len(s.rows) + lost},
		attempt{"pass_rate": percentPassed(s.rows, s.outcome) + float64(lost)},
		attempt{"accuracy": math.Round(1000*mean(s.rows, s.outcome)+10*float64(lost)) / 1000},
	)
	file := pick(s.random, totals, attempt{"summary": maps.Clone(totals)})
	file["results"] = s.rows
	s.steps = ", rows: results"
	s.save = func() map[string]string { return map[string]string{"report.json": asJSON(file)} }
	return true
}

func misstateEntry(s *trial) bool {
	var entries []attempt
	for _, condition := range s.values(s.condition) {
		rows := where(s.rows, s.condition, condition)
		entries = append(entries, attempt{"name": condition, "accuracy": percentPassed(rows, s.outcome), "runs": rows})
	}
	wrong := pick(s.random, entries...)
	wrong["accuracy"] = wrong.number("accuracy") + float64(3+s.random.IntN(10))

	s.steps = ", rows: entries.*.runs"
	s.save = func() map[string]string { return map[string]string{"board.json": asJSON(attempt{"entries": entries})} }
	return true
}

func misspellOutcome(s *trial) bool {
	for _, row := range s.rows {
		row["verdict"] = map[float64]string{0: "FAIL", 1: "PASS"}[row.number(s.outcome)]
	}
	s.drafted = false
	s.outcome = "ok"
	s.steps = fmt.Sprintf(`, fields: {ok: 'verdict == %q'}`, pick(s.random, "pass", "Pass", "PASSED", "success"))
	return len(where(s.rows, "verdict", "PASS")) > 0
}

func renameColumn(s *trial) bool {
	cut := int(s.between(0.5, 0.9) * float64(len(s.rows)))
	var renamed []attempt
	for _, row := range s.rows[cut:] {
		row = maps.Clone(row)
		row["setup_name"] = row[s.condition]
		delete(row, s.condition)
		renamed = append(renamed, row)
	}
	s.drafted = false
	s.save = func() map[string]string {
		return map[string]string{"a.csv": asCSV(s.rows[:cut]), "b.csv": asCSV(renamed)}
	}
	return true
}
