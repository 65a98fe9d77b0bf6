package audit_test

import (
	"maps"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
)

// The first release failed --strict on such rows with short-cell, and selective-retry is only advisory in edition 1.
func TestShortCellGivesWayToRetriesOnlyInEditionTwo(t *testing.T) {
	retryFailures := func(edition string) func(*bench) {
		return func(b *bench) {
			b.data = "design: {task: task, condition: model, repeat: rep}"
			b.figures += "edition: " + edition
			setAll(b.rows, "rep", 1)
			for _, failed := range b.of("b")[10:] {
				again := maps.Clone(failed)
				again["rep"], again["passed"] = 2, true
				b.rows = append(b.rows, again)
			}
		}
	}
	runBenchCases(t, diag.CodeShortCell, []benchCase{
		{"edition 1", retryFailures("1"), evidence.Found, nil},
		{"edition 2", retryFailures("2"), evidence.NotChecked, phrases("until a finding above is resolved")},
	})
}
