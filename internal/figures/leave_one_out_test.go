package figures_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/testenv/studytest"
)

// leaveOneOutReference is made-up rows, with values that were worked out by brute force in Python.
type leaveOneOutReference struct {
	Figures []struct {
		Measure   string
		Value, SE float64
		CI        [2]float64
	}
	Leaderboards []struct {
		Rank  string
		Pairs []struct {
			A, B              string
			Difference, SE, P float64
		}
	}
	Rows json.RawMessage
}

func loadLeaveOneOut(t *testing.T) leaveOneOutReference {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testenv.Root(t), "internal", "stats", "testdata", "leave-one-out.json"))
	if err != nil {
		t.Fatal(err)
	}
	var ref leaveOneOutReference
	if err := json.Unmarshal(text, &ref); err != nil {
		t.Fatal(err)
	}
	return ref
}

// figure builds one stat or comparison on the reference's rows, in which `one` is always 1.
func (ref leaveOneOutReference) figure(t *testing.T, list string) *evidence.Figure {
	t.Helper()
	const head = `edition: 2
data: {runs: {files: rows.json, fields: {one: w / w}, design: {task: task}}}
measures: {tp: {count: tp}, fp: {count: fp}, fn: {count: fn}, solved: {rate: ok}, spent: {mean: cost}}
`
	rep := studytest.Must(t, head+list, "", "rows.json", string(ref.Rows))
	if len(rep.Evidence.Comparisons) > 0 {
		return studytest.Figure(t, rep, rep.Evidence.Comparisons[0].Figure)
	}
	return &rep.Evidence.Figures[0]
}

func TestFiguresMatchTheReferenceForLeavingOneOut(t *testing.T) {
	ref := loadLeaveOneOut(t)
	if len(ref.Figures) != 10 {
		t.Fatalf("the reference has %d figures", len(ref.Figures))
	}
	for _, want := range ref.Figures {
		byDefault := strings.Replace(want.Measure, ", cluster: task", "", 1)
		for _, measure := range []string{want.Measure, byDefault} {
			f := ref.figure(t, "stats: [{id: c, label: C, where: {model: cedar}, measure: "+measure+"}]")
			sameInterval := near(f.CI[0], want.CI[0]) && near(f.CI[1], want.CI[1])
			if !near(*f.Value, want.Value) || !near(*f.SE, want.SE) || !sameInterval {
				t.Errorf("%s: %v, se %v, %v", measure, *f.Value, *f.SE, *f.CI)
			}
		}
	}
}

func TestComparisonsMatchTheReferenceForLeavingOneOut(t *testing.T) {
	ref := loadLeaveOneOut(t)
	const sides = "measure: %s, where: {model: %s}, versus: {model: %s}"

	// A plain rate or mean is compared by the paired t. These have the same values, and leave one out.
	alike := map[string][]string{
		"{rate: ok}":                    {"{rate: ok, upTo: {steps: 1e9}}", "{formula: solved}"},
		"{rate: ok, macro: domain}":     {"{rate: ok, macro: domain}"},
		"{mean: cost, polarity: lower}": {"{mean: cost, weight: one}", "{sum: cost, per: one}"},
	}
	for _, board := range ref.Leaderboards {
		for _, measure := range alike[board.Rank] {
			for _, want := range board.Pairs {
				f := ref.figure(t, oneComparison(fmt.Sprintf(sides, measure, want.A, want.B)))
				if !near(*f.Value, want.Difference) || !near(*f.SE, want.SE) || !near(*f.P/want.P, 1) {
					t.Errorf("%s, %s against %s: %v, se %v, p %v", measure, want.A, want.B, *f.Value, *f.SE, *f.P)
				}
			}
		}
	}

	// These are by brute force in Python too. The model elm lacks one of the 30 tasks.
	for _, want := range []struct {
		measure        string
		difference, se float64
	}{
		{"{rate: ok, weight: w}", 0.23985042735042728, 0.10770987640273995},
		{"{rate: ok, weight: w}, over: attempts", 0.23985042735042728, 0.11403107158356543},
		{"{mean: cost, weight: w}", 0.18203881604506603, 0.03232187172010218},
	} {
		f := ref.figure(t, oneComparison(fmt.Sprintf(sides, want.measure, "birch", "elm")))
		if !near(*f.Value, want.difference) || !near(*f.SE, want.se) {
			t.Errorf("%s: %v, se %v", want.measure, *f.Value, *f.SE)
		}
	}
}
