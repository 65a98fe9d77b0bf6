package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

// attempt is a made-up row.
type attempt struct {
	run, side     string
	task, rep     int
	ok, err       bool
	tokens, clock int
}

// trial is a made-up study.
type trial struct {
	attempts []attempt
	data     string // the keys of its data set
	figures  string // the rest of its definition
}

const (
	soundData = "key: [run, side, task, rep], time: clock, exclude: [{when: err, reason: Crashed}], " +
		"design: {task: task, condition: side, repeat: rep, within: [run]}"
	soundFigures = `stats:
  - {id: passed, label: Passed, measure: {rate: ok}, where: {side: a}}
  - {id: used, label: Used, measure: {median: tokens, unit: tokens}, where: {side: a}}
comparisons:
  - {id: cost, title: Cost, measure: {mean: tokens, unit: tokens}, where: {side: a}, versus: {side: b}}
`
)

// soundTrial passes every check. It has 6 tasks, 2 sides and 4 repeats, interleaved.
func soundTrial() *trial {
	t := &trial{data: soundData, figures: soundFigures}
	for rep := range 4 {
		for task := range 6 {
			for i, side := range []string{"a", "b"} {
				t.attempts = append(t.attempts, attempt{
					run:    "one",
					side:   side,
					task:   task,
					rep:    rep,
					ok:     (task+rep)%2 == 0,
					tokens: 1000 + 30*((task+rep)%4) + i*(50+task),
					clock:  len(t.attempts),
				})
			}
		}
	}
	return t
}

func (t *trial) each(change func(*attempt)) {
	for i := range t.attempts {
		change(&t.attempts[i])
	}
}

func (t *trial) drop(unwanted func(attempt) bool) {
	t.attempts = slices.DeleteFunc(t.attempts, unwanted)
}

func (t *trial) sortBySide() {
	slices.SortStableFunc(t.attempts, func(x, y attempt) int { return strings.Compare(x.side, y.side) })
}

// splitIntoTwoRuns makes an experiment of each half of the tasks.
func (t *trial) splitIntoTwoRuns() {
	t.each(func(a *attempt) { a.run = pick(a.task < 3, "one", "two") })
}

func (t *trial) run(test testing.TB) (*evidence.Evidence, diag.List) {
	test.Helper()
	var rows strings.Builder
	rows.WriteString("run,side,task,rep,ok,err,tokens,clock\n")
	for _, a := range t.attempts {
		fmt.Fprintf(&rows, "%s,%s,task%d,%d,%t,%t,%d,%d\n",
			a.run, a.side, a.task, a.rep, a.ok, a.err, a.tokens, 1_700_000_000+a.clock)
	}

	rep, diags := studytest.Run(test, "data: {runs: {files: rows.csv, "+t.data+"}}\n"+t.figures, rows.String())
	if diags.HasErrors() {
		test.Fatal(studytest.Text(diags))
	}
	studytest.WantReadersWords(test, rep.Evidence)
	return rep.Evidence, diags
}

func findingsWithCode(e *evidence.Evidence, code string) []evidence.Finding {
	var found []evidence.Finding
	for _, f := range e.Findings {
		if f.Code == code {
			found = append(found, f)
		}
	}
	return found
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
