package audit_test

import (
	"math"
	"testing"

	"github.com/recount/recount/internal/evidence"
)

// fixScores gives a 0.75 on every task, and b 0.25.
func fixScores(b *bench) {
	setAll(b.of("a"), "score", 0.75)
	setAll(b.of("b"), "score", 0.25)
}

func TestMixedScalesOfScores(t *testing.T) {
	runBenchCases(t, "mixed-scale", []benchCase{
		{"sound", func(*bench) {}, evidence.Passed, phrases("None of the 40 values of score is above 1")},
		{"by condition", func(b *bench) {
			fixScores(b)
			scaleAll(b.of("b"), "score", 100)
		}, evidence.Found, phrases("0 to 100 for “b”", "0.250 instead of 25.000", "best mean is then that of “a”")},
		{"by file", func(b *bench) {
			scaleAll(b.rows[30:], "score", 100)
			b.files = map[string]string{"first.json": toJSON(b.rows[:30]), "later.json": toJSON(b.rows[30:])}
		}, evidence.Found, phrases("0 to 100 for “raw/later.json”")},
		{"scattered percentages", func(b *bench) {
			scaleAll(b.rows[7:9], "score", 100)
		}, evidence.Found, phrases("0 to 100 in 2 rows")},
		{"scattered fractions", func(b *bench) {
			scaleAll(b.rows[3:], "score", 100)
		}, evidence.Found, phrases("0 to 1 in 3 rows", "With all on 0 to 100")},
		{"1 beside 100 for a pass", func(b *bench) {
			setEach(b.of("a"), "score", func(i int) float64 { return float64(i % 2) })
			setEach(b.of("b"), "score", func(i int) float64 { return float64(i % 2 * 100) })
		}, evidence.Found, phrases("0 to 100 for “b”")},
		{"0 to 10 beside 0 to 1", func(b *bench) {
			scaleAll(b.of("a"), "score", 10)
		}, evidence.Found, phrases("0 to 10 for “a”")},
		{"0 to 10 beside 0 to 100", func(b *bench) {
			scaleAll(b.of("a"), "score", 10)
			scaleAll(b.of("b"), "score", 100)
		}, evidence.Found, phrases("0 to 100 for “b”, and of 0 to 10 for “a”")},

		{"all percentages", func(b *bench) { scaleAll(b.rows, "score", 100) }, evidence.Passed, nil},
		{"a model that scores 0", func(b *bench) {
			scaleAll(b.rows, "score", 100)
			setAll(b.of("b"), "score", 0)
		}, evidence.Passed, nil},
		{"a weak model", func(b *bench) {
			scaleAll(b.rows, "score", 100)
			setEach(b.of("b"), "score", func(int) float64 { return math.Round(b.between(20, 90)) / 10 })
		}, evidence.NotChecked, phrases("may be low scores")},
	})
}

func TestMixedUnitsOfTime(t *testing.T) {
	runBenchCases(t, "mixed-scale", []benchCase{
		{"by condition", func(b *bench) {
			setAll(b.of("b"), "seconds", 20_000)
		}, evidence.Found, phrases("milliseconds for “b”", "would be 20.0 s")},
		{"a fast model in milliseconds", func(b *bench) {
			scaleAll(b.of("b"), "seconds", 100)
			setAll(b.of("b"), "usage", object{"outputTokens": 120})
		}, evidence.Found, phrases("milliseconds for “b”")},
		{"scattered, without tokens", func(b *bench) {
			scaleAll(b.rows[4:9], "seconds", 1000)
			dropField(b.rows, "usage")
		}, evidence.Found, phrases("milliseconds in 5 rows")},

		{"a slow model", func(b *bench) { scaleAll(b.of("b"), "seconds", 20) }, evidence.Passed, nil},
		{"a model that writes 500 times as much", func(b *bench) {
			scaleAll(b.of("b"), "seconds", 500)
			setAll(b.of("b"), "usage", object{"outputTokens": 600_000})
		}, evidence.Passed, nil},
		{"a condition of one attempt, which hung", func(b *bench) {
			b.rows = append(b.of("a"), b.of("b")[0])
			scaleAll(b.of("b"), "seconds", 1000)
		}, evidence.NotChecked, phrases("may be real")},
		{"failures that ended at once", func(b *bench) {
			scaleAll(b.rows[35:], "seconds", 0.001)
			dropField(b.rows, "usage")
		}, evidence.NotChecked, phrases("may be real")},
	})
}

func TestSentinels(t *testing.T) {
	const reward = "stats: [{id: s, label: Reward, measure: {mean: reward}}]"
	winDrawLoss := func(i int) float64 { return float64(i%3 - 1) }
	runBenchCases(t, "mixed-scale", []benchCase{
		{"in a score", func(b *bench) {
			fixScores(b)
			setAll(b.of("a")[:4], "score", -1)
		}, evidence.Found, phrases("4 of 40 rows, -1 seems to stand for", "0.750 instead of 0.400")},
		{"rare beside 0 and 1", func(b *bench) {
			setEach(b.rows, "score", func(i int) float64 { return float64(i % 2) })
			setAll(b.rows[:3], "score", -1)
		}, evidence.Found, phrases("3 of 40 rows")},
		{"in several amounts", func(b *bench) {
			setAll(b.rows[:2], "cost", -999)
			setAll(b.rows[:2], "seconds", 9999)
		}, evidence.Found, phrases("2 of 40 rows, -999 or 9999", "of cost and time")},
		{"through a computed field", func(b *bench) {
			setAll(b.rows[:2], "seconds", -1)
			b.data += ", fields: {wall: seconds / 1000}"
			b.figures = "stats: [{id: s, label: Wall, measure: {mean: wall}}]"
		}, evidence.Found, phrases("-0.001")},

		{"a score that is properly negative", func(b *bench) {
			setEach(b.rows, "score", func(i int) float64 { return float64(i-20) / 20 })
		}, evidence.Passed, nil},
		{"a reward", func(b *bench) {
			setEach(b.rows, "reward", winDrawLoss)
			b.figures = reward
		}, evidence.Passed, nil},
		{"a score of -1, 0 or 1", func(b *bench) { setEach(b.rows, "score", winDrawLoss) }, evidence.NotChecked, nil},
		{"99 of 100", func(b *bench) {
			scaleAll(b.rows, "score", 100)
			setAll(b.rows[:5], "score", 99)
		}, evidence.Passed, nil},
	})
}
