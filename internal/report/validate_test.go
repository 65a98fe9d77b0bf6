package report_test

import (
	"testing"

	"github.com/recount/recount/internal/testenv/studytest"
)

// The second chart stacks its one row twice.
func TestAFaultOfTheDocumentPointsAtItsFigure(t *testing.T) {
	_, diags := studytest.Run(t, `data: {runs: {files: rows.csv}}
charts:
  - {id: sound, title: Sound, kind: bar, by: model, measure: {count: rows}}
  - {id: full, title: Full, kind: stacked-bar, by: model, measure: {count: rows}, series: [{name: A}, {name: B}]}`,
		"model,ok\na,true\n")
	studytest.Fails(t, diags, "study.yaml:6:6: error", "[overfull-stack]")
}
