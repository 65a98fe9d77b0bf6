package harness

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
)

type object = map[string]any

// outcome is all that one reading gave. Each row has its line under "line".
type outcome struct {
	Result
	t        *testing.T
	rows     []object
	problems diag.List
}

// read takes files as names and contents in turn.
func read(t *testing.T, opts Options, files ...string) outcome {
	t.Helper()
	var inputs []Input
	for i := 0; i < len(files); i += 2 {
		inputs = append(inputs, Input{Path: "raw/" + files[i], Display: files[i], Size: int64(len(files[i+1])), ReaderAt: strings.NewReader(files[i+1])})
	}
	got := outcome{t: t}
	got.Result, got.problems = Read(t.Context(), opts, inputs, func(_, line int, rowJSON []byte) {
		var row object
		if err := json.Unmarshal(rowJSON, &row); err != nil || strings.Contains(string(rowJSON), "\n") {
			t.Fatalf("not one line of strict JSON: %s", rowJSON)
		}
		row["line"] = float64(line)
		got.rows = append(got.rows, row)
	})
	return got
}

func (o outcome) clean() outcome {
	o.t.Helper()
	if len(o.problems) > 0 {
		o.t.Fatalf("problems: %+v", o.problems)
	}
	return o
}

// wantRows compares the named fields of every row, as "a b|c d" with "-" for an absent one.
func (o outcome) wantRows(fields, want string) {
	o.t.Helper()
	var rows []string
	for _, row := range o.rows {
		var cells []string
		for field := range strings.FieldsSeq(fields) {
			if value, ok := row[field]; ok {
				cells = append(cells, fmt.Sprint(value))
			} else {
				cells = append(cells, "-")
			}
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	if got := strings.Join(rows, "|"); got != want {
		o.t.Errorf("%s:\n got %s\nwant %s", fields, got, want)
	}
}

func (o outcome) claim(name string) evidence.Claim {
	o.t.Helper()
	for _, claim := range o.Claims {
		if strings.HasSuffix(claim.Name, name) {
			return claim
		}
	}
	o.t.Fatalf("no claim %q among %+v", name, o.Claims)
	return evidence.Claim{}
}

// wantClaim checks a claim's status and, to the digits shown, our value. That is NaN for an unchecked claim.
func (o outcome) wantClaim(name, status string, recomputed float64) evidence.Claim {
	o.t.Helper()
	claim := o.claim(name)
	got, _ := strconv.ParseFloat(strings.ReplaceAll(claim.Recomputed, ",", ""), 64)
	if claim.Status != status || math.Abs(got-recomputed) > 1e-5*math.Abs(recomputed) || (status == evidence.Disputed && claim.Reason != "") {
		o.t.Errorf("got %+v, want %s with %v", claim, status, recomputed)
	}
	return claim
}

func (o outcome) wantUnchecked(name, reason string) {
	o.t.Helper()
	if claim := o.wantClaim(name, evidence.Unchecked, math.NaN()); !strings.Contains(claim.Reason, reason) {
		o.t.Errorf("the reason %q lacks %q", claim.Reason, reason)
	}
}

func (o outcome) wantNote(text string) {
	o.t.Helper()
	if !strings.Contains(strings.Join(o.Notes, "\n"), text) {
		o.t.Errorf("no note has %q: %q", text, o.Notes)
	}
}

func (o outcome) wantProblem(code string, line int, text string) {
	o.t.Helper()
	if len(o.problems) != 1 || o.problems[0].Code != code || o.problems[0].Line != line || !strings.Contains(o.problems[0].Message+" "+o.problems[0].Hint, text) {
		o.t.Errorf("got %+v, want %s at line %d with %q", o.problems, code, line, text)
	}
}

func (o outcome) sum(fields ...string) float64 {
	total := 0.0
	for _, row := range o.rows {
		for _, field := range fields {
			switch value := row[field].(type) {
			case float64:
				total += value
			case bool:
				total += orZero(optionalNumber(value))
			}
		}
	}
	return total
}

func (o outcome) wantSum(want any, fields ...string) {
	o.t.Helper()
	if got := o.sum(fields...); !agree(got, orZero(optionalNumber(want))) {
		o.t.Errorf("the sum of %v is %v, want %v", fields, got, want)
	}
}

func (o outcome) wantCount(want any) {
	o.t.Helper()
	if float64(len(o.rows)) != want {
		o.t.Errorf("%d rows, want %v", len(o.rows), want)
	}
}
