package endtoend

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

const (
	guessedRows  = "model,task,ok\na,t1,true\na,t2,true\na,t3,false\nb,t1,true\nb,t2,false\nb,t3,false\n"
	guessedStudy = `data: {runs: {files: raw/runs.csv}}
stats: [{id: a, label: Passed, measure: {rate: ok}}]
hero: [a]
charts: [{id: rates, kind: bar, title: Rates, by: model, measure: {rate: ok}}]
`
	guesses = `unconfirmed:
  outcome: {choice: ok, rivals: [judge_ok, <b>], why: They disagree on 2 of 6 rows}
  repeat: {choice: none}
`
)

func TestUnconfirmedChoicesAreSaidWhereverTheFiguresGo(t *testing.T) {
	s := buildStudy(t, guessedStudy+guesses, "runs.csv", guessedRows).built().wantStats("50% (3/6)")
	if !s.problems.FailsStrict() {
		t.Error("a strict build of edition 1 would pass")
	}
	wantPhrases(t, s.printed(), "study.yaml:8:3", "delete `outcome` under `unconfirmed`", "site new --outcome")
	if strings.Contains(s.printed(), "code: unconfirmed") {
		t.Errorf("the hint offers an acknowledgement:\n%s", s.printed())
	}

	aboveTitle, _, _ := strings.Cut(s.file("index.html"), "<h1>")
	wantPhrases(t, aboveTitle,
		"It is a guess that “ok” says whether an attempt passed. It could instead be “judge_ok” or “&lt;b&gt;”. "+
			"They disagree on 2 of 6 rows.",
		"It is a guess that no field tells the repeats of a task apart.")
	for _, name := range []string{
		"data.json", "figures/index.html", "charts/rates.svg", "charts/rates.csv",
		"../index.html", "../index.json", "../../index.html", "../../feed.xml",
	} {
		if !strings.Contains(s.file(name), "Unconfirmed: ") {
			t.Errorf("%s has no mark", name)
		}
	}
}

func TestAStudyWithNoGuessLeftHasNoMark(t *testing.T) {
	for _, block := range []string{"", "unconfirmed:", "unconfirmed: {}"} {
		s := buildStudy(t, guessedStudy+block, "runs.csv", guessedRows).built()
		if s.problems.FailsStrict() || strings.Contains(s.file("index.html"), "Unconfirmed") {
			t.Errorf("%q is marked:\n%s", block, s.printed())
		}
	}
}

func TestFaultyUnconfirmedChoices(t *testing.T) {
	for block, message := range map[string]string{
		guesses + "acknowledge: [{code: unconfirmed, reason: Fine.}]": "cannot be acknowledged",
		"unconfirmed: {outcom: {choice: ok}}":                         `did you mean "outcome"`,
		"unconfirmed: {outcome: {rivals: [x]}}":                       "choice",
		"unconfirmed: {outcome: ok}":                                  "expected an unconfirmed choice",
		"unconfirmed: {outcome: }":                                    "expected an unconfirmed choice",
		"unconfirmed: true":                                           "expected the unconfirmed choices",
	} {
		buildStudy(t, guessedStudy+block, "runs.csv", guessedRows).wantFailure(message)
	}
}

func TestFreeTextBehindIDsAndClassesIsNotPublished(t *testing.T) {
	const study = `edition: 2
data:
  runs:
    files: raw/runs.jsonl
    fields: {task: shortId(prompt), failure: errorClass(error)}
    design: {task: task, condition: model}
tables:
  - {id: tasks, title: Tasks, by: task, columns: [{key: passed, label: Passed, measure: {rate: ok}}]}
  - {id: errors, title: Errors, by: failure, columns: [{key: passed, label: Passed, measure: {rate: ok}}]}`

	var rows strings.Builder
	for i := range 40 {
		message := "null"
		if i%8 == 0 {
			message = fmt.Sprintf(`"Timed out at zebracorn-%d"`, i)
		}
		const row = `{"model": "m%d", "prompt": "Ask the zebracorn %d", "ok": %t, "error": %s}` + "\n"
		fmt.Fprintf(&rows, row, i%2, i/2, i%3 == 1 && i%8 != 0, message)
	}

	s := buildStudy(t, study, "runs.jsonl", rows.String()).built()
	s.wantOnPage("time-out", "b7b453ab2af9") // the id of the first prompt, by sha256sum
	for name, text := range testenv.Tree(t, s.out) {
		if strings.Contains(text, "zebracorn") {
			t.Errorf("%s has text of a prompt or an error", name)
		}
	}
}
