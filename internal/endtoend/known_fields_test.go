package endtoend

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// The ways to record an outcome.
const (
	outcomeBoolean = "true or false"
	outcomeBinary  = "0 or 1"
	outcomeWords   = "words"
	outcomeNegated = "true for a failure"
	outcomeTests   = "a count of tests"
	outcomeScore   = "a score"
)

func (s *knownStudy) addOutcome() {
	kinds := []string{outcomeBoolean, outcomeBoolean, outcomeBinary, outcomeWords, outcomeScore}
	if !s.layout.wide { // where a column is named for its model, nothing could say what these two mean
		kinds = append(kinds, outcomeBoolean, outcomeBinary, outcomeWords, outcomeScore, outcomeNegated, outcomeTests)
	}
	s.outcome = pick(s.random, kinds...)
	s.drawPasses()

	switch s.outcome {
	case outcomeBoolean:
		s.addVerdict("passed", true, false)
	case outcomeBinary:
		s.addVerdict(pick(s.random, "passed", "points"), 1, 0)
	case outcomeNegated:
		s.addVerdict("failed", true, false)
	case outcomeWords:
		words := pick(s.random, verdictWords...)
		s.addVerdict("verdict", words[0], words[1])
	case outcomeTests:
		s.addTests()
	case outcomeScore:
		s.addScore()
	}
}

// drawPasses draws until there are passes and failures, since no one could pick out an outcome that never varies.
func (s *knownStudy) drawPasses() {
	for {
		for _, row := range s.rows {
			row.passed = s.chance(row.odds(0))
		}
		rate := passRate(graded(s.rows))
		if 0 < rate.k && rate.k < rate.n {
			return
		}
	}
}

func (r *knownRow) odds(luck float64) float64 {
	return 1 / (1 + math.Exp(r.task.difficulty-r.setup.skill-luck))
}

// addGraded adds a field that an attempt with an error lacks.
func (s *knownStudy) addGraded(role string, value func(row *knownRow) any) {
	s.add(role, func(row *knownRow) any {
		if row.errored {
			return nil
		}
		return value(row)
	})
}

func (s *knownStudy) addVerdict(namedAs string, yes, no any) {
	s.nameAs(roleOutcome, namedAs)
	s.addGraded(roleOutcome, func(row *knownRow) any {
		if row.passed == (s.outcome == outcomeNegated) {
			return no
		}
		return yes
	})
}

func (s *knownStudy) addTests() {
	names := pick(s.random, testCountNames...)
	s.nameFrom(roleOutcome, names.passed)
	s.nameFrom(roleTests, names.other)
	s.addGraded(roleOutcome, func(row *knownRow) any {
		passed := row.task.tests
		if !row.passed {
			passed = s.random.IntN(row.task.tests)
		}
		row.score = float64(passed) / float64(row.task.tests)
		return passed
	})
	s.addGraded(roleTests, func(row *knownRow) any {
		if names.otherCountsFailures {
			return math.Round((1 - row.score) * float64(row.task.tests))
		}
		return row.task.tests
	})
}

func (s *knownStudy) addScore() {
	type scale struct {
		low, high float64
		decimals  int
	}
	on := pick(s.random, scale{0, 1, 2}, scale{0, 1, 4}, scale{0, 1, 3}, scale{0, 100, 1}, scale{1, 10, 0})
	s.nameAs(roleOutcome, "score")
	s.addGraded(roleOutcome, func(row *knownRow) any {
		row.score = roundTo(on.low+(on.high-on.low)*row.odds(s.random.NormFloat64()), on.decimals)
		return row.score
	})
	if s.chance(0.3) {
		s.add(roleMaxScore, func(*knownRow) any { return on.high })
	}
}

// knownDecoy is a field that is no part of the design, with the share of studies that have it.
type knownDecoy struct {
	role  string
	share float64
	value func(row *knownRow) any
}

func (s *knownStudy) addDecoys() {
	decoys := slices.Concat(s.decoysOfTasks(), s.decoysOfRuns())
	if !s.bland { // beside models called a and b, a maker could as well be what is compared
		decoys = append(decoys, s.decoysOfModels()...)
	}
	clutter := pick(s.random, 0.4, 1, 1, 1.6)
	for _, decoy := range decoys {
		if s.chance(clutter * decoy.share) {
			s.add(decoy.role, decoy.value)
		}
	}

	// Only the answers can show that true means a failure, where the name does not.
	needsAnswers := s.meaningless && s.outcome == outcomeNegated
	if needsAnswers || s.outcome != outcomeScore && s.outcome != outcomeTests && s.chance(0.25) {
		s.addAnswers()
	}
	if len(graded(s.rows)) < len(s.rows) {
		s.add(roleError, func(row *knownRow) any {
			if !row.errored {
				return nil
			}
			return pick(s.random, "timeout", "RateLimitError: 429 Too Many Requests", "Connection reset by peer")
		})
	}
}

func (s *knownStudy) decoysOfTasks() []knownDecoy {
	categories := pick(s.random, categoryLabels...)
	categoryOf := func(row *knownRow) any { return categories[row.task.index%len(categories)] }
	if s.chance(0.5) {
		categoryOf = func(row *knownRow) any { return categories[row.task.index*len(categories)/len(s.tasks)] }
	}
	decoys := []knownDecoy{{roleCategory, 0.45, categoryOf}}
	if s.tasks[0].id != promptOf(0) {
		prompt := func(row *knownRow) any { return promptOf(row.task.index) }
		decoys = append(decoys, knownDecoy{rolePrompt, 0.25, prompt})
	}
	return decoys
}

func (s *knownStudy) decoysOfModels() []knownDecoy {
	makers := some(s.random, []string{"openai", "anthropic", "google", "meta", "mistral"}, 0.6)
	hosts := []string{"Together", "Fireworks", "DeepInfra"}
	return []knownDecoy{
		{roleMaker, 0.25, func(row *knownRow) any { return makers[row.setup.family%len(makers)] }},
		{roleSize, 0.1, func(row *knownRow) any { return []int{8, 70, 32, 405, 14}[row.setup.family%5] }},
		{rolePrice, 0.1, func(row *knownRow) any { return roundTo(0.15+0.35*float64(row.setup.family), 2) }},
		{roleHost, 0.15, func(row *knownRow) any { return hosts[s.random.IntN(len(hosts)-row.setup.family%3)] }},
	}
}

func (s *knownStudy) decoysOfRuns() []knownDecoy {
	serial, isSerial := 0, s.chance(0.5)
	rowID := func(*knownRow) any {
		serial++
		if isSerial {
			return serial
		}
		return fmt.Sprintf("r%011x", s.random.Uint64N(1<<44))
	}
	clock, isEpoch := time.Date(2026, 3, 9, 8, 0, 0, 0, time.UTC), s.chance(0.25)
	timestamp := func(*knownRow) any {
		clock = clock.Add(time.Duration(1+s.random.IntN(90)) * time.Second)
		if isEpoch {
			return clock.Unix()
		}
		return clock.Format(time.RFC3339)
	}
	ran := pick(s.random, "completed", "success", "ok", "finished", "done")
	status := func(row *knownRow) any {
		if row.errored {
			return "error"
		}
		return ran
	}
	// An amount grows with the task's difficulty and the model's skill, so it too has a pattern.
	amount := func(usual float64, decimals int) func(*knownRow) any {
		return func(row *knownRow) any {
			return roundTo(usual*math.Exp((row.task.difficulty+row.setup.skill+s.random.NormFloat64())/3), decimals)
		}
	}
	return []knownDecoy{
		{roleRowID, 0.3, rowID},
		{roleTime, 0.3, timestamp},
		{roleStatus, 0.25, status},
		{roleCost, 0.35, amount(pick(s.random, 0.004, 0.15), 5)},
		{roleTokens, 0.4, amount(1500, 0)},
		{roleLatency, 0.4, amount(pick(s.random, 0.4, 12, 2500), 2)},
		{roleCached, 0.15, func(*knownRow) any { return s.chance(0.4) }},
		{roleTruncated, 0.15, func(row *knownRow) any { return !row.passed && s.chance(0.2) }},
		{roleLint, 0.15, func(row *knownRow) any { return s.chance(row.odds(1.5)) }},
		{roleJudge, 0.2, func(*knownRow) any { return "gpt-4.1" }},
	}
}

func (s *knownStudy) addAnswers() {
	answers := pick(s.random, []any{"A", "B", "C", "D"}, []any{"yes", "no"}, []any{12, 7, 144, 0, 35, 1, 260, 18, 9})
	right := func(row *knownRow) int { return row.task.tests % len(answers) }
	s.add(roleExpected, func(row *knownRow) any { return answers[right(row)] })
	s.addGraded(roleAnswer, func(row *knownRow) any {
		if row.passed {
			return answers[right(row)]
		}
		return answers[(right(row)+1+s.random.IntN(len(answers)-1))%len(answers)]
	})
}
