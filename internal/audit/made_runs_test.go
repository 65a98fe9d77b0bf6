package audit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

// madeRun is a made-up row of the tests of how runs fit together.
type madeRun struct {
	model     string
	task, rep int
	ok        bool
	id, fault string
	subject   string
	tokens    int
	seconds   float64
}

const (
	runColumns     = "model,task,rep,ok,run_id,error,subject,tokens,seconds"
	outcomeColumns = "model,task,rep,ok"

	numberedDesign   = "design: {task: task, condition: model, repeat: rep}"
	unnumberedDesign = "design: {task: task, condition: model}"
	rateChart        = "charts: [{id: c, title: Passes, kind: bar, measure: {rate: ok}, by: model}]"
)

// madeRuns has each model pass about half of the tasks, by luck.
func madeRuns(models string, tasks, repeats int) []madeRun {
	random := rand.New(rand.NewPCG(1, 2))
	var runs []madeRun
	for model := range strings.FieldsSeq(models) {
		for i := range tasks * repeats {
			runs = append(runs, madeRun{
				model:   model,
				task:    i % tasks,
				rep:     i/tasks + 1,
				ok:      random.IntN(2) == 0,
				id:      fmt.Sprintf("PRIVATE-%x", random.Uint64()),
				tokens:  1000 + random.IntN(9000),
				seconds: float64(1000+random.IntN(60_000)) / 1000,
			})
		}
	}
	return runs
}

// changed is a copy of the runs that change accepts, as it leaves them.
func changed(runs []madeRun, change func(*madeRun) bool) (kept []madeRun) {
	for _, run := range runs {
		if change(&run) {
			kept = append(kept, run)
		}
	}
	return kept
}

// passingBelow has each run pass if its task's number is below its model's limit.
func passingBelow(runs []madeRun, limits map[string]int) []madeRun {
	return changed(runs, func(r *madeRun) bool {
		r.ok = r.task < limits[r.model]
		return true
	})
}

func runsCSV(columns string, runs ...[]madeRun) string {
	lines := []string{columns}
	for _, r := range slices.Concat(runs...) {
		values := map[string]any{
			"model": r.model, "task": fmt.Sprint("t", r.task), "rep": r.rep, "ok": r.ok, "run_id": r.id,
			"error": r.fault, "subject": r.subject, "tokens": r.tokens, "seconds": r.seconds,
		}
		var cells []string
		for column := range strings.SplitSeq(columns, ",") {
			cells = append(cells, fmt.Sprint(values[column]))
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, "\n") + "\n"
}

// runsCase is a study, and how one check should take it.
type runsCase struct {
	name          string
	data, figures string // the keys of the data set, and the rest; by default a numbered design and a chart of rates
	rows          string
	second        string // another file of rows, if any

	status string
	says   []string // in the finding, or else in the check
}

func checkRunsCases(t *testing.T, code string, cases []runsCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			e := c.audit(t)
			check := e.Checks[slices.IndexFunc(e.Checks, func(check evidence.Check) bool { return check.Code == code })]
			said := check.Detail
			found := findingsWithCode(e, code)
			for _, finding := range found {
				said += finding.Message + "\n" + strings.Join(finding.Details, "\n")
			}

			if check.Status != c.status || len(found) > 1 || strings.Contains(said, "PRIVATE") {
				t.Errorf("want %s, got %s with %d findings: %s", c.status, check.Status, len(found), said)
			}
			for _, phrase := range c.says {
				if !strings.Contains(said, phrase) {
					t.Errorf("no %q in: %s", phrase, said)
				}
			}
		})
	}
}

func (c runsCase) audit(t *testing.T) *evidence.Evidence {
	t.Helper()
	definition := fmt.Sprintf("data: {runs: {files: '*.csv', %s}}\n%s\n",
		pick(c.data == "", numberedDesign, c.data), pick(c.figures == "", rateChart, c.figures))
	if c.second == "" {
		return studytest.Must(t, definition, c.rows).Evidence
	}
	return studytest.Must(t, definition, c.rows, "second.csv", c.second).Evidence
}
