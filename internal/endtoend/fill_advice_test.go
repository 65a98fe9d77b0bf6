package endtoend

import (
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

// withCode is what the terminal shows of the diagnostics that have a code.
func withCode(diags diag.List, code string) string {
	isOther := func(d diag.Diagnostic) bool { return d.Code != code }
	return studytest.Text(slices.DeleteFunc(slices.Clone(diags), isOther))
}

// wantSaid checks that the diagnostics with a code have some phrases, or with no phrases that there are none.
func wantSaid(t *testing.T, diags diag.List, code string, phrases ...string) {
	t.Helper()
	said := withCode(diags, code)
	if len(phrases) == 0 && said != "" {
		t.Errorf("nothing should be said, and this is:\n%s", said)
	}
	wantPhrases(t, said, phrases...)
}

// Elm has no row for t3 or t4, and neither its model nor the task tells which host would have run them.
const hostedRows = `model,task,host,domain,tries,ok
ash,t1,east,web,1,true
ash,t2,west,web,2,true
ash,t3,east,web,3,false
ash,t4,east,math,4,true
elm,t1,west,web,2,true
elm,t2,east,web,1,true
`

const hostedData = "data: {runs: {files: rows.csv, fill: true, design: {task: task, condition: model}}}\n"

func TestAWhereThatUndoesFillIsAFinding(t *testing.T) {
	const failing = "measure: {rate: ok, missing: fail}, "
	for keys, wanted := range map[string][]string{
		failing + "where: {host: east}":                           {"study.yaml:", "2 absent attempts", `"host"`},
		failing + "where: {host: east, domain: math}":             {"1 absent attempt that"},
		failing + "where: {host: east, model: ash}":               nil,
		failing + "where: {host: [east, null]}":                   nil,
		failing + "where: {domain: web}":                          nil,
		"measure: {rate: ok, missing: skip}, where: {host: east}": nil,
	} {
		t.Run(keys, func(t *testing.T) {
			rep, diags := studytest.Run(t, hostedData+"stats: [{id: s, label: S, "+keys+"}]\n", hostedRows)
			wantSaid(t, diags, diag.CodeUnfilledField, wanted...)

			isTold := func(f evidence.Finding) bool { return f.Code == diag.CodeUnfilledField }
			if told := slices.ContainsFunc(rep.Evidence.Findings, isTold); told != (wanted != nil) {
				t.Errorf("the reader is told: %t", told)
			}
		})
	}
}

func TestFaultsOfFilledRowsSaySo(t *testing.T) {
	_, diags := studytest.Run(t, boardOn(hostedData, "rank: {rate: ok}"), hostedRows)
	studytest.Fails(t, diags, "`fill` added 2 such rows", "missing: fail")
	if said := studytest.Text(diags); strings.Contains(said, "also here") {
		t.Errorf("added rows have no place to point to:\n%s", said)
	}

	_, diags = studytest.Run(t, boardOn(hostedData, "rank: {rate: ok, weight: tries, missing: fail}"), hostedRows)
	studytest.Fails(t, diags, "an added row gets `tries` only if it has one value for each task")
}

func TestAdviceOnLostAttemptsKnowsHowTheyCount(t *testing.T) {
	rows := marks("ash 1111111111", "elm 111???????")
	for rule, advice := range map[string]string{"fail": "They count as failures", "skip": "may be the easier ones"} {
		_, diags := studytest.Run(t, boardOn(boardData, "rank: {rate: ok, missing: "+rule+"}"), rows)
		wantSaid(t, diags, diag.CodeUnevenExclusions, advice)
	}
}
