package audit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

const unmatched = "unmatched-value"

func unmatchedCheck(e *evidence.Evidence) evidence.Check {
	for _, check := range e.Checks {
		if check.Code == unmatched {
			return check
		}
	}
	return evidence.Check{}
}

func statusRows(statuses string) string {
	rows := "task,status\n"
	for i, status := range strings.Split(statuses, ",") {
		rows += fmt.Sprintf("t%d,%s\n", i, status)
	}
	return rows
}

func TestTextsOfAnOutcome(t *testing.T) {
	for _, c := range []struct {
		test, statuses string
		isFound        bool
	}{
		{`status == "pass"`, "PASS,FAIL", true},
		{`"pass" == status`, "passed,failed", true},
		{`status != "fail"`, "ok,failed", true},
		{`status != "fail"`, "good,poor", true},
		{`status in ["win", "draw"]`, "W,L", true},
		{`lower(status) == "PASS"`, "PASS,FAIL", true},
		{`trim(status) == "fonished"`, "finished,x", true},
		{`status == "pass"`, "pass,fail,PASS", true},
		{`status == "pass"`, "pass,fail,success", true},
		{`status == "pass"`, "true,false", true},
		{`status contains "good"`, "Good job,bad", true},
		{`status matches "^good"`, "Good job,bad", true},
		{`"good" in split(status, " ")`, "Good job,bad", true},
		{`status == "ok" && status != "time_out" || status == "timeout"`, "ok,Timed out", true},

		{`status == "PASS"`, "PASS,FAIL", false},
		{`lower(status) == "pass"`, "PASS,pass,FAIL", false},
		{`status in ["pass", "PASS", "success"]`, "PASS,pass,FAIL", false},
		{`status == "pass"`, "fail,timeout,fail", false},
		{`status == "correct"`, "incorrect,incorrect", false},
		{`status != "failed"`, "passed,passed", false},
		{`status == "timeout"`, "done,stuck", false},
		{`status contains "I cannot"`, "Sure,Here", false},
		{`status == "a" && status != "cheated"`, "a,b", false},
	} {
		definition := fmt.Sprintf("data: {runs: {files: rows.csv, fields: {ok: '%s'}}}\n", c.test) +
			"stats: [{id: s, label: S, measure: {rate: ok}}]"
		check := unmatchedCheck(studytest.Must(t, definition, statusRows(c.statuses)).Evidence)
		if (check.Status == evidence.Found) != c.isFound || check.Status == evidence.NotChecked {
			t.Errorf("%s on %s: %+v", c.test, c.statuses, check)
		}
	}
}

func TestTextsOfAnExclusionStayPrivate(t *testing.T) {
	for text, isFound := range map[string]bool{
		"Secret-Model":  true,
		"secret_model":  true,
		"secert-model":  true,
		"secret-modelb": true,
		"other-model":   false,
		"model-b":       false,
		"gpt-4":         false,
	} {
		rule := fmt.Sprintf(`{when: 'status == %q', reason: R}`, text)
		definition := "data: {runs: {files: rows.csv, exclude: [" + rule + "]}}\n" +
			"stats: [{id: s, label: S, measure: {count: rows}}]"
		rep, diags := studytest.Run(t, definition, statusRows("secret-model,model-a,gpt-4o"))
		if got := len(findingsWithCode(rep.Evidence, unmatched)) > 0; got != isFound {
			t.Errorf("%s: %s", text, studytest.Text(diags))
		}
		if isFound && !strings.Contains(studytest.Text(diags), `rows have "secret-model"`) {
			t.Errorf("the author is not told the value:\n%s", studytest.Text(diags))
		}
		published := fmt.Sprint(rep.Evidence.Findings, rep.Evidence.Checks)
		if strings.Contains(published, text) || strings.Contains(published, "secret-model") {
			t.Errorf("%s: %s", text, published)
		}
	}
}

func TestAnOutcomeOfAJoinedSet(t *testing.T) {
	const definition = `data:
  runs: {files: rows.csv, join: {data: grades, on: [task]}}
  grades: {files: grades.csv, fields: {ok: 'status == "win"'}}
stats: [{id: s, label: Wins, measure: {rate: ok}}]`
	rep := studytest.Must(t, definition, "task\nt0\nt1\n", "grades.csv", statusRows("W,L"))
	found := findingsWithCode(rep.Evidence, unmatched)
	if len(found) != 1 || !strings.Contains(found[0].Message, "“Wins”") {
		t.Errorf("%+v", found)
	}
}

func TestAColumnThatOneFileLacks(t *testing.T) {
	const (
		rows    = "suite,model,ok,error\nx,a,1,\nx,a,0,boom\nx,b,1,\n"
		renamed = "suite,name,ok,err\ny,a,0,\ny,a,0,boom\n"
		count   = "stats: [{id: s, label: S, measure: {count: rows}"
		plain   = count + "}]"
		exclude = "exclude: [{when: error != nil, reason: R}]"
	)
	for _, c := range []struct {
		steps, figures, second string
		isFound                bool
	}{
		{"", count + ", where: {model: a}}]", renamed, true},
		{"", "charts: [{id: c, kind: bar, title: C, by: model, measure: {count: rows}}]", renamed, true},
		{"design: {condition: model}", plain, renamed, true},
		{exclude, plain, renamed, true},
		{"", count + ", where: {error: [null]}}]", "model,ok,error\na,1,N/A\n", true},

		{"", count + ", where: {model: a}}]", rows, false},
		{"", count + ", where: {model: a, suite: x}}]", renamed, false},
		{"", count + ", where: {model: [a, null]}}]", renamed, false},
		{"", count + ", where: {error: boom}}]", renamed, false},
		{"fields: {model: model ?? name}", count + ", where: {model: a}}]", renamed, false},
		{exclude, plain, "model,ok,error\na,1,\n", false},
	} {
		definition := "data: {runs: {files: '*.csv', " + c.steps + "}}\n" + c.figures
		rep := studytest.Must(t, definition, rows, "second.csv", c.second)
		if found := findingsWithCode(rep.Evidence, unmatched); (len(found) > 0) != c.isFound {
			t.Errorf("%s: %+v", definition, found)
		}
	}
}
