package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
)

func TestCompareCatchesEachDifference(t *testing.T) {
	const ours = `{"figures": [
		{"place": {"id": "passed", "series": "m", "label": "c"}, "value": 0.5, "rows": 4},
		{"place": {"id": "tokens", "series": "m", "label": "c"}, "value": 100, "rows": 4},
		{"place": {"id": "cost", "series": "m", "label": "c"}, "value": 2, "rows": 4}]}`
	const theirs = `[{"model": "m", "condition": "c", "n": 4, "passed": 0.5, "tokens": 100, "cost": 2}]`
	if err := compare([]byte(ours), []byte(theirs)); err != nil {
		t.Error(err)
	}
	changes := map[string]string{"0.5": "0.500001", "100": "101", "2": "null", "4": "5", `"c"`: `"d"`, theirs: "[]"}
	for from, to := range changes {
		if compare([]byte(ours), []byte(strings.Replace(theirs, from, to, 1))) == nil {
			t.Errorf("%s in place of %s passes", to, from)
		}
	}
}

func TestResultTellsWhatMustBeReachedFromTheAim(t *testing.T) {
	r := result{
		work:   "w",
		ours:   cost{wall: time.Second, cpu: 2 * time.Second, memory: 200 * megabyte},
		beside: "p",
		theirs: cost{wall: 2 * time.Second},
		must:   limits{ratio: 1, memory: 150 * megabyte},
		aim:    limits{ratio: 0.6},
	}
	const want = "| w | 1.00 s | 2.00 s | 200 MB | p: 2.00 s | 0.50× | 1×, 150 MB: **missed** | 0.6×: met |"
	if got := r.String(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestResultComparesCPUTimesAndSizes(t *testing.T) {
	r := result{
		work:   "w",
		ours:   cost{wall: time.Second, cpu: 3 * time.Second},
		beside: "p",
		theirs: cost{wall: time.Second, cpu: 2 * time.Second},
		byCPU:  true,
		output: "a page",
		size:   50 * kilobyte,
		must:   limits{ratio: 1.5, size: 60 * kilobyte},
		aim:    limits{size: 40 * kilobyte},
	}
	const want = "| w; a page of 50 KB | 1.00 s | 3.00 s |  | p: 2.00 s of CPU time | 1.50× | " +
		"1.5×, a page of 60 KB: met | a page of 40 KB: missed |"
	if got := r.String(); got != want {
		t.Errorf("got %s", got)
	}
}

// A time "with the checks on" means little unless they look at the rows.
func TestTheAuditedStudyGivesTheChecksSomethingToExamine(t *testing.T) {
	plain, err := generate(t.TempDir(), inputSpec{layout: csvTable, rows: 72_000, files: 1})
	if err != nil {
		t.Fatal(err)
	}
	audited, err := plain.withStudy(t.TempDir(), auditedStudyYAML)
	if err != nil {
		t.Fatal(err)
	}
	study, diags := report.Run(t.Context(), filepath.Dir(audited.rawDir), report.Options{})
	if diags.HasErrors() || diags.Count(diag.Warning) > 0 {
		t.Fatal(diags)
	}

	for _, code := range []string{
		"repeated-attempt", "copied-run", "uneven-tasks", "short-cell", "pooled-vs-paired", "single-task",
		"correlated-repeats", "mixed-pool", "mixed-scale", "zero-cost", "running-total", "outlier",
	} {
		examined := func(c evidence.Check) bool { return c.Code == code && c.Status != evidence.NotChecked }
		if !slices.ContainsFunc(study.Evidence.Checks, examined) {
			t.Errorf("%s examined nothing", code)
		}
	}
}
