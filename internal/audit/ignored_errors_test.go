package audit_test

import (
	"slices"
	"testing"

	"github.com/recount/recount/internal/evidence"
)

// lastOfA is the five rows that a failed.
func lastOfA(b *bench) []object { return b.of("a")[15:] }

func failures(b *bench) []object {
	return slices.DeleteFunc(slices.Clone(b.rows), func(row object) bool { return row["passed"] == true })
}

// marked sets a field on a's failures, and to another value elsewhere unless that is nil.
func marked(field string, sound, failed any) func(*bench) {
	return func(b *bench) {
		if sound != nil {
			setAll(b.rows, field, sound)
		}
		setAll(lastOfA(b), field, failed)
	}
}

func TestIgnoredErrors(t *testing.T) {
	otherReading := phrases("5 of 40 rows", "100% (15/15) instead of 75% (15/20)", "“Gap” would be +33")
	runBenchCases(t, "ignored-errors", []benchCase{
		{"a flag", marked("judge_failed", false, true), evidence.Found, append(otherReading, "grader failures")},
		{"0 and 1", marked("timedOut", 0, 1), evidence.Found, append(otherReading, "time-outs")},
		{"a message on those rows alone", marked("exception", nil, "PRIVATE broke"), evidence.Found, otherReading},
		{"a status", marked("exit_reason", "submitted", "TIMED_OUT"), evidence.Found, otherReading},
		{"an HTTP status", marked("status_code", 200, 503), evidence.Found, otherReading},
		{"the grader's status", marked("grader_status", "scored", "failed"), evidence.Found, otherReading},
		{"a flag that the grader worked", marked("judge_ok", true, false), evidence.Found, otherReading},
		{"a run that failed", marked("status", "completed", "failed"), evidence.Found, otherReading},
		{"the grader's own object", marked("judge", object{"ok": true}, object{"ok": false}), evidence.Found, nil},
		{"nested", marked("metadata", object{}, object{"graderError": true}), evidence.Found, otherReading},
		{"a list", marked("errors", []string{}, []string{"PRIVATE"}), evidence.Found, otherReading},
		{"an object", marked("error", object{}, object{"message": "PRIVATE"}), evidence.Found, otherReading},
		{"among reasons for wrong answers", func(b *bench) {
			setAll(failures(b), "error", "PRIVATE was not in the output")
			setAll(lastOfA(b), "error", "API error: 503 from PRIVATE")
		}, evidence.Found, otherReading},

		{"no such field", func(*bench) {}, evidence.NotChecked, nil},
		{"words for none", marked("error", "None", "ok"), evidence.Passed, phrases("None of 40 counted rows")},
		{"a reason on every failure", func(b *bench) {
			setAll(failures(b), "error", "the output lacks a greeting")
		}, evidence.NotChecked, phrases("may be verdicts", "“error”")},
		{"a status that is the verdict", func(b *bench) {
			setAll(b.rows, "status", "success")
			setAll(failures(b), "status", "failed")
		}, evidence.Passed, phrases("“status”")},
		{"the status of the model's build", marked("build_status", "success", "failed"), evidence.Passed, nil},
		{"the grader's verdict", func(b *bench) {
			setAll(b.rows, "judge_status", "passed")
			setAll(failures(b), "judge_status", "failed")
		}, evidence.NotChecked, nil},
		{"a judge's second opinion", func(b *bench) {
			marked("judge_ok", true, false)(b)
			setAll(b.of("a")[:2], "judge_ok", false)
		}, evidence.NotChecked, phrases("“judge_ok”")},
		{"the model's own error", marked("status", "done", "compile_error"), evidence.Passed, nil},
		{"errors of tools", marked("tool_errors", 0, 1), evidence.NotChecked, nil},
		{"a setting", marked("timeout", 600, 900), evidence.Passed, nil},
		{"excluded", func(b *bench) {
			marked("crashed", false, true)(b)
			b.data += ", exclude: [{when: crashed, reason: Crashed}]"
		}, evidence.NotChecked, phrases("uses every field")},
		{"shown by another field", func(b *bench) {
			marked("crashed", false, true)(b)
			marked("traceback", nil, "PRIVATE")(b)
			b.figures += "stats: [{id: s, label: Crashes, measure: {count: crashed}}]"
		}, evidence.Passed, phrases("a field that the study uses")},
	})
}
