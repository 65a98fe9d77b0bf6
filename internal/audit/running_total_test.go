package audit_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/recount/recount/internal/evidence"
)

// addUp replaces each value by the sum so far.
func addUp(rows []object, field string) {
	total := 0.0
	for _, row := range rows {
		total += row[field].(float64)
		row[field] = total
	}
}

func sortByCost(rows []object) {
	slices.SortFunc(rows, func(x, y object) int { return cmp.Compare(x["cost"].(float64), y["cost"].(float64)) })
}

func TestRunningTotal(t *testing.T) {
	runBenchCases(t, "running-total", []benchCase{
		{"sound", func(*bench) {}, evidence.Passed, phrases("over all 40 rows or by condition")},
		{"over the file", func(b *bench) {
			setAll(b.rows, "cost", 0.5)
			addUp(b.rows, "cost")
		}, evidence.Found, phrases("40 of 40 rows", "added $0.500", "(b, Cost) would be $0.500 instead of $10.50")},
		{"within alternating conditions", func(b *bench) {
			setAll(b.rows, "cost", 0.5)
			addUp(b.of("a"), "cost")
			addUp(b.of("b"), "cost")
		}, evidence.Found, phrases("within a condition", "added $0.500")},
		{"in one condition", func(b *bench) { addUp(b.of("b"), "cost") }, evidence.Found, phrases("20 of 40 rows")},
		{"in one condition of many rows", func(b *bench) {
			for range 500 {
				b.rows = append(b.rows, soundBench().rows...)
			}
			addUp(b.of("b"), "cost")
		}, evidence.Found, phrases("10,020 of 20,040 rows")},
		{"within each file", func(b *bench) {
			b.files = map[string]string{}
			for part := range slices.Chunk(b.rows, 5) {
				addUp(part, "cost")
				b.files[fmt.Sprint(len(b.files), ".json")] = toJSON(part)
			}
		}, evidence.Found, phrases("within a file")},
		{"within each session", func(b *bench) {
			for i, row := range b.rows {
				row["session_id"] = fmt.Sprint("PRIVATE", i%5)
			}
			for first := range 5 {
				session := slices.DeleteFunc(slices.Clone(b.rows), func(row object) bool {
					return row["session_id"] != b.rows[first]["session_id"]
				})
				addUp(session, "cost")
			}
		}, evidence.Found, phrases("within a session")},
		{"where many attempts were free", func(b *bench) {
			setEach(b.rows, "cost", func(i int) float64 { return []float64{0.5, 0.25, 0, 0.5, 0}[i%5] })
			addUp(b.rows, "cost")
		}, evidence.Found, phrases("40 of 40 rows")},
		{"where most attempts were free", func(b *bench) {
			setEach(b.rows, "cost", func(i int) float64 { return []float64{0.5, 0, 0, 0, 0}[i%5] })
			addUp(b.rows, "cost")
		}, evidence.NotChecked, phrases("never fall, but mostly stay level")},
		{"with a restart", func(b *bench) {
			addUp(b.rows[:27], "cost")
			addUp(b.rows[27:], "cost")
		}, evidence.Found, phrases("40 of 40 rows", "restarts")},
		{"by time", func(b *bench) {
			addUp(b.rows, "cost")
			setEach(b.rows, "at", func(i int) float64 { return float64(1_700_000_000 + i) })
			slices.Reverse(b.rows)
			b.data += ", time: at"
		}, evidence.Found, phrases("in order of time")},
		{"in tokens that no figure uses", func(b *bench) {
			setEach(b.rows, "prompt_tokens", func(i int) float64 { return float64(1000 * (i + 1)) })
		}, evidence.Found, phrases("added 1,000 input tokens")},

		{"beside each attempt's own cost", func(b *bench) {
			setEach(b.rows, "total_cost", func(i int) float64 { return b.rows[i]["cost"].(float64) })
			addUp(b.rows, "total_cost")
		}, evidence.Passed, nil},
		{"sorted by cost", func(b *bench) { sortByCost(b.rows) }, evidence.NotChecked, nil},
		{"sorted by a cost that starts near 0", func(b *bench) {
			setEach(b.rows, "cost", func(int) float64 { return b.random.Float64() })
			sortByCost(b.rows)
		}, evidence.NotChecked, phrases("sorted")},
		{"gentle growth", func(b *bench) {
			setEach(b.rows, "cost", func(i int) float64 { return 0.04 + 0.002*float64(i) })
		}, evidence.NotChecked, phrases("start too high")},
		{"too few rows", func(b *bench) {
			b.rows = b.rows[:6]
			addUp(b.rows, "cost")
		}, evidence.NotChecked, phrases("too few rows")},
		{"three ever harder tasks, for many models", func(b *bench) {
			for i, row := range b.rows[2:38] {
				row["model"], row["task"] = fmt.Sprint("m", i/3), i%3
				row["cost"] = float64(i%3+1) * b.between(0.9, 1.1)
			}
			b.rows = b.rows[:38]
		}, evidence.NotChecked, phrases("too few rows")},
	})
}
