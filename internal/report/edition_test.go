package report_test

import (
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv/studytest"
)

func TestAMovedFigureIsTracedToTheEditionOnlyIfThatIsTheCause(t *testing.T) {
	const (
		rows     = "task,ok\na,1\na,1\nb,0\nb,0\nc,1\nc,0\n"
		passRate = "data: {runs: {files: rows.csv, design: {task: task}}}\n" +
			"stats: [{id: ok, label: Passed, measure: {rate: ok}}]\n"
		blame = "they are all unchanged in edition 1"
	)
	// Wilson's interval for 3 of 6.
	release := strings.Replace(releaseOfTwo(),
		`"id": "mean", "label": "Mean", "value": 2, "unit": "score", "display": "2", "n": 1`,
		`"id": "ok", "label": "Passed", "value": 0.5, "unit": "rate", "display": "50% (3/6)", "n": 6,
			"ci": [0.1876, 0.8124]`, 1)

	_, diags := studytest.Run(t, "edition: 2\n"+passRate, rows, firstRelease, release)
	studytest.Fails(t, diags, "lower bound: was 0.1876", blame, "write `edition: 1`")
	studytest.Must(t, "edition: 1\n"+passRate, rows, firstRelease, release)

	_, diags = studytest.Run(t, "edition: 2\n"+passRate, rows+"d,1\n", firstRelease, release)
	studytest.Fails(t, diags, "no new erratum says why")
	if text := studytest.Text(diags); strings.Contains(text, blame) {
		t.Errorf("a new row is put down to the edition:\n%s", text)
	}
}
