package report_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/testenv/studytest"
)

// Made up, and put together here so that no scanner reports this file.
var madeUpKey = strings.Repeat("q7Z", 5)

func allowing(secret string) string {
	return fmt.Sprintf("\nallowSecrets: {fingerprint: %.4x, reason: Made up}", sha256.Sum256([]byte(secret)))
}

func withCode(diags diag.List, code string) (found diag.List) {
	for _, d := range diags {
		if d.Code == code {
			found = append(found, d)
		}
	}
	return found
}

// leak is a study that would publish a secret.
type leak struct{ definition, rows, place string }

func leaksOf(secret string) []leak {
	inLabel := "model,x\na,1\n" + secret + ",2\n" + secret + " ,2\n"
	return []leak{
		{"data: {runs: {files: rows.csv, publish: raw}}" + byModel, "model,x,log\na,1," + secret + "\n", "rows.csv:2"},
		{runsFromCSV + byModel, inLabel, "rows.csv:3"},
		{"data: {runs: {files: rows.csv, publish: none}}" + byModel, inLabel, "study.yaml:1"},
		{"answer: " + secret, "", "study.yaml:3"},
	}
}

func TestANewShapeWarnsInEditionOneAndStopsEditionTwo(t *testing.T) {
	inNamedField := leak{
		definition: runsFromCSV + "\nstats: [{id: a, label: A, measure: {distinct: api_key}}]",
		rows:       "api_key,x\n" + madeUpKey + ",1\n",
		place:      "rows.csv:2",
	}
	for _, c := range append(leaksOf("ACME_KEY="+madeUpKey), inNamedField) {
		rep, diags := studytest.Run(t, c.definition, c.rows)
		hits := withCode(diags, diag.CodeSecret)
		if rep == nil || hits.FailsStrict() || !strings.Contains(studytest.Text(hits), c.place+": warning") {
			t.Fatalf("%s:\n%s", c.definition, studytest.Text(diags))
		}
		for _, finding := range rep.Evidence.Findings {
			if finding.Code == diag.CodeSecret {
				t.Errorf("%s: the hit is a finding", c.definition)
			}
		}

		_, stopped := studytest.Run(t, c.definition+"\nedition: 2", c.rows)
		studytest.Fails(t, stopped, c.place+": error", "[secret]")
		if printed := studytest.Text(diags) + studytest.Text(stopped); strings.Contains(printed, madeUpKey) {
			t.Errorf("the key is printed:\n%s", printed)
		}
	}
}

func TestAHitOfEitherShapeCanBeAllowed(t *testing.T) {
	oldShape := "sk-ant-" + madeUpKey + madeUpKey
	for text, secret := range map[string]string{"ACME_KEY=" + madeUpKey: madeUpKey, oldShape: oldShape} {
		for _, c := range leaksOf(text) {
			definition := c.definition + "\nedition: 2"
			rep, diags := studytest.Run(t, definition+allowing(secret), c.rows)
			if rep == nil || len(withCode(diags, diag.CodeStaleAllowance)) > 0 {
				t.Errorf("%s:\n%s", definition, studytest.Text(diags))
			}

			_, diags = studytest.Run(t, definition+allowing(secret+"b"), c.rows)
			studytest.Fails(t, diags, "[secret]")
		}
	}
}

func TestFaultyAllowances(t *testing.T) {
	_, diags := studytest.Run(t, allowing(madeUpKey), "")
	if stale := withCode(diags, diag.CodeStaleAllowance); len(stale) != 1 || stale[0].Line != 4 {
		t.Errorf("got:\n%s", studytest.Text(diags))
	}

	_, diags = studytest.Run(t, "allowSecrets: {fingerprint: "+madeUpKey+"}", "")
	studytest.Fails(t, diags, "a fingerprint is 8 hex digits", "reason")
	if strings.Contains(studytest.Text(diags), madeUpKey) {
		t.Error("the key is printed")
	}
}
