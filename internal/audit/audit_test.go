package audit_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/audit"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

func TestASoundStudyRaisesNothing(t *testing.T) {
	e, diags := soundTrial().run(t)
	if len(diags) > 0 {
		t.Error(studytest.Text(diags))
	}
	if len(e.Checks) != len(audit.Codes()) {
		t.Errorf("%d checks ran, of %d", len(e.Checks), len(audit.Codes()))
	}
	for _, check := range e.Checks {
		if check.Status == evidence.Found || check.Detail == "" {
			t.Errorf("%+v", check)
		}
	}
}

// The tests of a check are in faultCases, or in a file that is named for its code.
func TestEachCodeHasACase(t *testing.T) {
	for _, code := range audit.Codes() {
		_, err := os.Stat(strings.ReplaceAll(code, "-", "_") + "_test.go")
		if err != nil && !slices.ContainsFunc(faultCases, func(c faultCase) bool { return c.code == code }) {
			t.Errorf("no case for %s", code)
		}
	}
}

func TestEachCodeIsRaisedOnceAndNotByItsTwin(t *testing.T) {
	for _, c := range faultCases {
		t.Run(c.code, func(t *testing.T) {
			twin, _ := c.twin().run(t)
			if found := findingsWithCode(twin, c.code); len(found) > 0 {
				t.Errorf("the twin of %q raised %+v", c.says, found)
			}

			e, diags := c.faulty().run(t)
			found := findingsWithCode(e, c.code)
			if len(found) != 1 {
				t.Fatalf("want %q once, got %+v", c.says, found)
			}
			said := found[0].Message + strings.Join(found[0].Details, "; ")
			if !strings.Contains(said, c.says) || found[0].Advice == "" {
				t.Errorf("want %q with advice, got %+v", c.says, found[0])
			}
			if text := studytest.Text(diags); !strings.Contains(text, "["+c.code+"]") {
				t.Errorf("the author is not told:\n%s", text)
			}
		})
	}
}

func TestReconstructedRowsAreNotExamined(t *testing.T) {
	for _, c := range faultCases {
		madeUp := c.faulty()
		madeUp.figures += "\nsources: [{id: r, title: R, kind: reconstruction}]"
		e, _ := madeUp.run(t)

		raised := len(findingsWithCode(e, c.code)) > 0
		needsNoRows := c.code == "small-n" || c.code == "typed-number"
		if raised != needsNoRows {
			t.Errorf("%s on a reconstruction: %+v", c.code, e.Findings)
		}
	}
}

func TestFindingsShowNoValueOfWithheldRows(t *testing.T) {
	for _, c := range faultCases {
		withheld := c.faulty()
		withheld.data = strings.TrimPrefix(withheld.data+", publish: none", "publish: fields, ")
		e, diags := withheld.run(t)

		text := fmt.Sprint(e.Findings) + studytest.Text(diags)
		if len(findingsWithCode(e, c.code)) != 1 {
			t.Errorf("%s is not raised once: %s", c.code, text)
		}
		for _, value := range []string{"task0", "task2", "9,000"} {
			if strings.Contains(text, value) {
				t.Errorf("%s shows %s: %s", c.code, value, text)
			}
		}
	}
}

func TestTheOrderOfFilesSaysNothingOfBlocks(t *testing.T) {
	const (
		definition = "data: {runs: {files: 'raw/{side}.csv', design: {condition: side}}}"
		rows       = "id,x\n1,1\n2,2\n3,3\n4,4\n"
	)
	e := studytest.Must(t, definition, "", "raw/a.csv", rows, "raw/b.csv", rows).Evidence
	check := e.Checks[slices.Index(audit.Codes(), "blocked-order")]
	if len(e.Findings) > 0 || check.Status != evidence.NotChecked {
		t.Errorf("%+v %+v", e.Findings, check)
	}
}

const dataWithSides = "data: {runs: {files: rows.csv, design: {condition: side}}}\n"

func TestErrorsThatStayInTheRows(t *testing.T) {
	rows := "side,x,error\n" + strings.Repeat("a,1,\nb,2,\n", 6) + strings.Repeat("a,3,\nb,0,Timed out\n", 4)
	rep := studytest.Must(t, dataWithSides+"stats: [{id: s, label: S, measure: {mean: x}}]", rows)

	found := findingsWithCode(rep.Evidence, "uneven-exclusions")
	if len(found) != 1 || !strings.Contains(found[0].Message, "Errors fall unevenly: 4 of 10 rows for b") {
		t.Errorf("%+v", found)
	}
	published, _ := studytest.File(t, rep, "runs.jsonl")
	if strings.Contains(published, "Timed out") {
		t.Error("the messages are published")
	}
}

func TestMissingValuesThatFallOnOneCondition(t *testing.T) {
	rows := "side,x\n" + strings.Repeat("a,1\nb,2\n", 6) + strings.Repeat("a,3\nb,\n", 4)
	rep := studytest.Must(t, dataWithSides+"charts: [{id: c, title: C, kind: bar, by: side, measure: {mean: x}}]", rows)

	found := findingsWithCode(rep.Evidence, "uneven-exclusions")
	if len(found) != 1 || !strings.Contains(found[0].Message, "4 of 10 rows for b") {
		t.Errorf("%+v", found)
	}
}

func TestAcknowledgements(t *testing.T) {
	study := soundTrial()
	study.figures += `answer: 55% or 66%
acknowledge:
  - {code: typed-number, subject: 55%, reason: From elsewhere.}
  - {code: outlier, reason: Gone.}`
	e, diags := study.run(t)

	if e.Findings[0].Acknowledged != "From elsewhere." || e.Findings[1].Acknowledged != "" {
		t.Errorf("%+v", e.Findings)
	}
	text := studytest.Text(diags)
	if diags.Count(diag.Warning) != 2 || !strings.Contains(text, "[stale-acknowledgement]") {
		t.Error(text)
	}
}

// BenchmarkAudit has tasks grow with the rows, the worst case for pairing. Its time for each row should stay level.
func BenchmarkAudit(b *testing.B) {
	for _, tasks := range []int{1_000, 10_000, 100_000} {
		study := &trial{data: soundData + ", publish: none", figures: soundFigures}
		for i := range 8 * tasks {
			study.attempts = append(study.attempts, attempt{
				run:    "one",
				side:   pick(i%2 == 0, "a", "b"),
				task:   i / 2 % tasks,
				rep:    i / 2 / tasks,
				ok:     i%3 == 0,
				tokens: 1000 + i*7919%500,
				clock:  i,
			})
		}
		b.Run(fmt.Sprint(len(study.attempts), "rows"), func(b *testing.B) {
			for b.Loop() {
				study.run(b)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(study.attempts)), "ns/row")
		})
	}
}
