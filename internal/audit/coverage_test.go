package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

func checkNamed(e *evidence.Evidence, code string) evidence.Check {
	return e.Checks[slices.IndexFunc(e.Checks, func(c evidence.Check) bool { return c.Code == code })]
}

func TestAPassedCheckCountsWhatItExamined(t *testing.T) {
	e, _ := soundTrial().run(t)
	for code, statement := range map[string]string{
		"short-cell":         "None of 12 combinations of task and condition has fewer than the usual 4 attempts.",
		"blocked-order":      "Going by the times of 48 attempts,",
		"pooled-vs-paired":   "In the one comparison,",
		"single-task":        "In the one comparison,",
		"correlated-repeats": "For 2 intervals",
		"mixed-pool":         "Each of 3 estimates uses a single value of “run”",
		"outlier":            "None of 48 values of “tokens”",
		"small-n":            "Each of 3 estimates rests on at least 6 values or tasks.",
	} {
		if check := checkNamed(e, code); check.Status != evidence.Passed || !strings.Contains(check.Detail, statement) {
			t.Errorf("want %q, got %+v", statement, check)
		}
	}
}

func TestACheckWithNothingToExamineDoesNotPass(t *testing.T) {
	only := func(side string) func(*trial) {
		return func(t *trial) {
			t.drop(func(a attempt) bool { return a.side != side || a.rep > 0 })
			t.figures = "stats: [{id: n, label: N, measure: {count: rows}}]"
		}
	}
	cases := []struct {
		code, remedy string
		change       func(*trial)
	}{
		{"duplicate-rows", "", func(*trial) {}},
		{"duplicate-rows", "", func(t *trial) { t.data = "dedupe: {by: [clock]}" }},
		{"blocked-order", "`time`", func(t *trial) { t.data = "design: {condition: side}" }},
		{"blocked-order", "more precise times", func(t *trial) { t.each(func(a *attempt) { a.clock = 0 }) }},
		{"blocked-order", "", func(t *trial) { t.drop(func(a attempt) bool { return a.task > 0 }) }},
		{"short-cell", "`task`", func(t *trial) { t.data = "design: {condition: side}" }},
		{"short-cell", "`repeats`", only("a")},
		{"uneven-exclusions", "", only("a")},
		{"uneven-exclusions", "", func(t *trial) { t.data = "design: {condition: side}" }},
		{"small-n", "", only("a")},
		{"outlier", "", func(t *trial) {
			t.drop(func(a attempt) bool { return a.task > 2 || a.rep > 0 })
			t.figures = "stats: [{id: m, label: M, measure: {mean: tokens}}]"
		}},
		{"correlated-repeats", "", func(t *trial) { t.drop(func(a attempt) bool { return a.rep > 0 }) }},
		{"typed-number", "{{stat-id}}", func(t *trial) { t.figures += "answer: It failed 50%." }},
	}
	for _, c := range cases {
		study := soundTrial()
		c.change(study)
		e, _ := study.run(t)
		check := checkNamed(e, c.code)
		if check.Status != evidence.NotChecked || !strings.Contains(fmt.Sprint(check.Remedies), c.remedy) {
			t.Errorf("want no check, and the remedy %q: %+v", c.remedy, check)
		}
	}
}

func TestACheckSaysWhichDataSetItCovered(t *testing.T) {
	const definition = "data: {first: {files: rows.csv}, second: {files: rows.csv, key: [x]}}"
	check := checkNamed(studytest.Must(t, definition, "x\n1\n2\n3\n").Evidence, "duplicate-rows")
	if check.Detail != "No two of 3 rows are identical as written (in “first”)." {
		t.Errorf("detail: %q", check.Detail)
	}
	if !strings.HasSuffix(check.Unchecked, "(in “second”).") {
		t.Errorf("unchecked: %q", check.Unchecked)
	}
}

func TestValuesInSmallCellsAreSaidToBeLeftOut(t *testing.T) {
	study := soundTrial()
	study.drop(func(a attempt) bool { return a.task == 0 && a.rep == 0 })
	e, _ := study.run(t)
	check := checkNamed(e, "outlier")
	if !strings.Contains(check.Detail, "None of 40 values") || !strings.Contains(check.Unchecked, "6 values") {
		t.Errorf("%+v", check)
	}
}
