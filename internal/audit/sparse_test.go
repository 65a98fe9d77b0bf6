package audit_test

import (
	"slices"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

const (
	sparseHeader  = "model,task,passed,score,cost,tokens,error,run_id\n"
	sparseFigures = `stats:
  - {id: passed, label: Passed, measure: {rate: passed}}
  - {id: score, label: Score, measure: {mean: score}}
  - {id: cost, label: Cost, measure: {mean: cost, unit: usd}}
  - {id: tokens, label: Tokens, measure: {mean: tokens, unit: tokens}}
`
)

func TestChecksDoNotPassWithNothingToExamine(t *testing.T) {
	const oneRow = "a,t1,true,50,0.1,100,,r1\n"
	cases := []struct {
		name, keys, rows string
		unchecked        []string
	}{
		{
			"every row is excluded", "exclude: [{when: passed, reason: Leaked}]", oneRow,
			[]string{"ignored-errors", "repeated-attempt", "selective-retry", "mixed-scale", "zero-cost", "outlier"},
		},
		{"one row", "", oneRow, []string{"repeated-attempt", "mixed-scale", "running-total"}},
		{
			"no row has a measured value", "", "a,t1,true,,,,,r1\nb,t1,false,,,,,r2\n",
			[]string{"mixed-scale", "zero-cost", "running-total", "outlier"},
		},
	}
	for _, c := range cases {
		data := "data: {runs: {files: rows.csv, design: {task: task, condition: model}, " + c.keys + "}}\n"
		e := studytest.Must(t, data+sparseFigures, sparseHeader+c.rows).Evidence
		studytest.WantReadersWords(t, e)
		for _, code := range c.unchecked {
			check := e.Checks[slices.IndexFunc(e.Checks, func(check evidence.Check) bool { return check.Code == code })]
			if check.Status != evidence.NotChecked {
				t.Errorf("%s: %s is %s: %s", c.name, code, check.Status, check.Detail)
			}
		}
	}
}

func TestAStatementNamesAFieldOutsideTheDesign(t *testing.T) {
	runBenchCases(t, "running-total", []benchCase{{
		name:   "no design",
		change: func(b *bench) { b.data = "" },
		status: evidence.Passed,
		says:   phrases("over all 40 rows or by “model”"),
	}})
}
