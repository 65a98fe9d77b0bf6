package harness_test

import (
	"github.com/go-json-experiment/json/jsontext"

	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/recipe"
)

// All inputs written in these tests are made up. Those named TestReal read the output of real runs.

type object = map[string]any

func lines(rows ...string) string { return strings.Join(rows, "\n") + "\n" }

// settings are those of a data set.
type settings struct {
	format   *formats.Format
	score    string
	raw      bool
	skipTorn bool
	reading  string
}

func (s settings) settled() settings {
	s.reading = recipe.ReadingSettled
	return s
}

func (s settings) job(files ...*formats.File) *formats.Job {
	job := &formats.Job{Data: &recipe.Data{Score: recipe.Word{Text: s.score}}, Files: files}
	job.Data.Reading = s.reading
	if s.raw {
		job.Paths = []formats.Path{{Name: formats.RawField}}
	}
	if s.skipTorn {
		job.Data.CutShort = recipe.CutShortSkip
	}
	return job
}

func fileOf(name, text string) *formats.File {
	return &formats.File{
		Path:     "raw/" + name,
		Size:     int64(len(text)),
		Locate:   func(string) string { return name },
		ReaderAt: strings.NewReader(text),
	}
}

// outcome is all that one reading gave. Each row has its line under "line".
type outcome struct {
	t        *testing.T
	result   formats.Result
	rows     []object
	problems diag.List
}

// read takes files as names and contents in turn.
func read(t *testing.T, as settings, namesAndTexts ...string) outcome {
	t.Helper()
	job := as.job()
	job.WholeRows = true
	for i := 0; i < len(namesAndTexts); i += 2 {
		job.Files = append(job.Files, fileOf(namesAndTexts[i], namesAndTexts[i+1]))
	}

	got := outcome{t: t}
	sink := &formats.Visitor{Visit: func(row *formats.Row) {
		for _, value := range row.Values {
			if value.IsCollection() && !jsontext.Value(value.Text).IsValid() {
				t.Errorf("line %d has a value that is not strict JSON: %.200s", row.Line, value.Text)
			}
		}
		row.Whole["line"] = float64(row.Line)
		got.rows = append(got.rows, row.Whole)
	}}
	got.result, got.problems = as.format.Read(t.Context(), job, sink)
	got.problems.Add(sink.Faults)
	return got
}

// clean ends the test if the reading had any problem.
func (o outcome) clean() outcome {
	o.t.Helper()
	if len(o.problems) > 0 {
		o.t.Fatalf("problems: %+v", o.problems)
	}
	return o
}

// wantRows compares the named fields of every row. Both are separated by spaces, and "-" is an absent value.
func (o outcome) wantRows(fields string, want ...string) {
	o.t.Helper()
	var got []string
	for _, row := range o.rows {
		var cells []string
		for field := range strings.FieldsSeq(fields) {
			cell := "-"
			if value, ok := row[field]; ok {
				cell = fmt.Sprint(value)
			}
			cells = append(cells, cell)
		}
		got = append(got, strings.Join(cells, " "))
	}

	if lines(got...) != lines(want...) {
		o.t.Errorf("%s:\n got %q\nwant %q", fields, got, want)
	}
}

// claim finds the first claim whose name ends so.
func (o outcome) claim(name string) evidence.Claim {
	o.t.Helper()
	for _, claim := range o.result.Claims {
		if strings.HasSuffix(claim.Name, name) {
			return claim
		}
	}
	o.t.Fatalf("no claim %q among %+v", name, o.result.Claims)
	return evidence.Claim{}
}

// wantClaim checks a claim's status and, to the digits shown, our value.
func (o outcome) wantClaim(name, status string, recomputed float64) {
	o.t.Helper()
	claim := o.claim(name)
	got, _ := strconv.ParseFloat(strings.ReplaceAll(claim.Recomputed, ",", ""), 64)
	if claim.Status != status || math.Abs(got-recomputed) > 1e-5*math.Abs(recomputed) {
		o.t.Errorf("got %+v, want %s with %v", claim, status, recomputed)
	}
	if status == evidence.Disputed && claim.Reason != "" {
		o.t.Errorf("the reason of %+v is the author's to give", claim)
	}
}

func (o outcome) wantReason(name string, parts ...string) {
	o.t.Helper()
	reason := o.claim(name).Reason
	for _, part := range parts {
		if !strings.Contains(reason, part) {
			o.t.Errorf("the reason %q lacks %q", reason, part)
		}
	}
}

func (o outcome) wantPrinted(name, printed string) {
	o.t.Helper()
	if claim := o.claim(name); claim.Printed != printed {
		o.t.Errorf("got %+v, want it printed as %s", claim, printed)
	}
}

func (o outcome) wantUnchecked(name, reason string) {
	o.t.Helper()
	if claim := o.claim(name); claim.Status != evidence.Unchecked {
		o.t.Errorf("got %+v, want it unchecked", claim)
	}
	o.wantReason(name, reason)
}

func (o outcome) wantNote(text string) {
	o.t.Helper()
	if !strings.Contains(lines(o.result.Notes...), text) {
		o.t.Errorf("no note has %q: %q", text, o.result.Notes)
	}
}

// wantProblem checks that there is one problem, with text in its message or hint.
func (o outcome) wantProblem(code string, line int, text string) {
	o.t.Helper()
	if len(o.problems) != 1 {
		o.t.Errorf("got %+v, want one %s", o.problems, code)
		return
	}
	problem := o.problems[0]
	hasText := strings.Contains(problem.Message+" "+problem.Hint, text)
	if problem.Code != code || problem.Line != line || !hasText {
		o.t.Errorf("got %+v, want %s at line %d with %q", problem, code, line, text)
	}
}

// wantSum adds up fields over all rows. True counts as 1, and a missing value as 0.
func (o outcome) wantSum(want any, fields ...string) {
	o.t.Helper()
	got := 0.0
	for _, row := range o.rows {
		for _, field := range fields {
			got += amount(row[field])
		}
	}
	if math.Abs(got-amount(want)) > max(1e-9*math.Abs(got), 1e-12) {
		o.t.Errorf("the sum of %v is %v, want %v", fields, got, want)
	}
}

func amount(value any) float64 {
	if value == true {
		return 1
	}
	n, _ := value.(float64)
	return n
}

func (o outcome) wantCount(want any) {
	o.t.Helper()
	if float64(len(o.rows)) != want {
		o.t.Errorf("%d rows, want %v", len(o.rows), want)
	}
}

// dig follows keys into decoded JSON, and gives nil where they lead nowhere.
func dig(value any, keys ...string) any {
	for _, key := range keys {
		parent, _ := value.(object)
		value = parent[key]
	}
	return value
}

// members is dig for an object.
func members(value any, keys ...string) object {
	found, _ := dig(value, keys...).(object)
	return found
}
