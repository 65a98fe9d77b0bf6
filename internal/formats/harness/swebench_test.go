package harness_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats/harness"
)

var asSWEBench = settings{format: harness.SWEBench}

func TestSWEBench(t *testing.T) {
	report := lines(
		`{"total_instances": 5, "resolved_instances": 2, "resolved_ids": ["a"],`,
		`"unresolved_ids": ["b"], "empty_patch_ids": ["c"],`,
		`"error_ids": ["d"], "infra_failure_ids": ["d"], "incomplete_ids": ["e"], "schema_version": 2}`)

	got := read(t, asSWEBench, "org__gpt-4.1.run1.json", report).clean()
	got.wantRows("line task model status passed errored",
		"1 a org/gpt-4.1 resolved true false",
		"2 b org/gpt-4.1 unresolved false false",
		"2 c org/gpt-4.1 empty_patch false false",
		"3 d org/gpt-4.1 error - true",
		"3 e org/gpt-4.1 incomplete - false")
	got.wantClaim("total instances", evidence.Matched, 5)
	got.wantClaim(": resolved instances", evidence.Disputed, 1)
	got.wantNote("1/5 of all instances listed, 1/4 of those with a prediction, and 1/2 of those whose tests ran")

	withRaw := settings{format: harness.SWEBench, raw: true}
	read(t, withRaw, "m.r.json", `{"resolved_ids": ["a"]}`).clean().wantRows("raw", "map[instance_id:a]")

	newer := strings.Replace(report, `"schema_version": 2`, `"schema_version": 3`, 1)
	read(t, asSWEBench, "m.r.json", newer).wantUnchecked("total instances", "version 3")

	listedTwice := strings.Replace(report, `"b"`, `"a"`, 1)
	read(t, asSWEBench, "m.r.json", listedTwice).wantProblem("repeated-key", 2, "two outcomes")
}

func TestRealSWEBench(t *testing.T) {
	kinds := []string{"total", "submitted", "completed", "resolved", "unresolved", "empty_patch", "error"}
	eachReal(t, asSWEBench, func(_ string, got outcome, want object) {
		for _, kind := range kinds {
			got.wantPair(": "+strings.ReplaceAll(kind, "_", " ")+" instances", want[kind])
		}
		got.wantCount(dig(want, "total", "reported"))

		rate := dig(want, "resolved_over", "total").(float64)
		got.wantSum(rate*float64(len(got.rows)), "passed")

		resolved := dig(want, "resolved", "reported")
		completed := dig(want, "completed", "reported")
		got.wantNote(fmt.Sprintf("%v/%v of those whose tests ran", resolved, completed))
	})
}
