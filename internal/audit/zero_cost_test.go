package audit_test

import (
	"testing"

	"github.com/recount/recount/internal/evidence"
)

func TestZeroCost(t *testing.T) {
	const costOnly = "stats: [{id: s, label: Cost, measure: {mean: cost, unit: usd}}]"
	runBenchCases(t, "zero-cost", []benchCase{
		{"sound", func(*bench) {}, evidence.Passed, phrases("Of 40 rows with a cost, none")},
		{"a whole condition", func(b *bench) {
			setAll(b.of("b"), "cost", 0)
		}, evidence.Found, phrases("20 of 40 rows", "“b”", "(b, Cost) would have no value")},
		{"some rows", func(b *bench) {
			setAll(b.rows, "cost", 0.5)
			setAll(b.of("a")[:5], "cost", 0)
		}, evidence.Found, phrases("5 of 40 rows", "$0.500 instead of $0.375")},
		{"every row, in a cost that no figure uses", func(b *bench) {
			setAll(b.rows, "cost", 0)
			b.figures = "stats: [{id: s, label: Passed, measure: {rate: passed}}]"
		}, evidence.Found, phrases("40 of 40 rows", "No figure here uses the cost")},
		{"a computed cost that fills in 0", func(b *bench) {
			dropField(b.of("b"), "cost")
			b.data += `, fields: {paid: "cost ?? 0"}`
			b.figures = "stats: [{id: s, label: Paid, measure: {mean: paid}}]"
		}, evidence.Found, phrases("20 of 40 rows")},
		{"grouped rows", func(b *bench) {
			setAll(b.of("a"), "cost", 0.5)
			setAll(b.of("b"), "cost", 0)
			b.data = "group: {by: [task], fields: {cost: {mean: cost}}}"
			b.figures = costOnly
		}, evidence.Found, phrases("$0.500 instead of $0.250")},
		{"withheld rows", func(b *bench) {
			setAll(b.of("b"), "cost", 0)
			setAll(b.of("b"), "model", "PRIVATE")
			b.data += ", publish: none"
			b.figures = costOnly
		}, evidence.Found, phrases("under 1 condition")},

		{"no tokens were used", func(b *bench) {
			setAll(b.rows[:3], "cost", 0)
			setAll(b.rows[:3], "usage", object{"outputTokens": 0})
		}, evidence.Passed, phrases("only where no tokens were used")},
		{"a missing cost", func(b *bench) { dropField(b.rows[:3], "cost") }, evidence.Passed, phrases("37 rows")},
		{"only a limit on tokens", func(b *bench) {
			setAll(b.rows[:3], "cost", 0)
			setAll(b.rows, "usage", object{"max_tokens": 4096})
		}, evidence.NotChecked, phrases("no count of tokens")},
		{"costs in whole cents", func(b *bench) {
			setAll(b.rows, "cost", 0.01)
			setAll(b.rows[:6], "cost", 0)
			setAll(b.rows[:6], "usage", object{"outputTokens": 200})
		}, evidence.NotChecked, phrases("rounded")},
	})
}
