package verify

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// recounted is what recount.js says of one study.
type recounted struct {
	Matched      int
	Different    []struct{ Figure, Name, Where, Expected, Found string }
	NotCheckable []struct{ Figure, Name, Reason string }
	Files        []struct{ Path, Problem string }
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, parts ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(parts...))
	must(t, err)
	return data
}

// runNode runs recount.js as a reader would, under its published name.
func runNode(t *testing.T, args ...string) (output []byte, status int) {
	t.Helper()
	script := testenv.Files(t, map[string]string{"recount.mjs": string(readFile(t, testenv.Root(t), "templates", "assets", "recount.js"))})
	output, err := exec.CommandContext(t.Context(), testenv.Tool(t, "node"), append([]string{filepath.Join(script, "recount.mjs")}, args...)...).CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return output, exit.ExitCode()
	}
	must(t, err)
	return output, 0
}

func recountInNode(t *testing.T, dir string) (results map[string]recounted, status int) {
	t.Helper()
	output, status := runNode(t, "--json", dir)
	if err := json.Unmarshal(output, &results); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return results, status
}

type object = map[string]any

func toJSON(t testing.TB, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	must(t, err)
	return string(data)
}

// referenceStudy poses SciPy's answers as the figures of a study, so that the Go engine has no part in the test.
type referenceStudy struct {
	rows    []object
	figures []object
	asked   map[string]bool // by figure and `where` of a difference
}

// side adds rows and returns their filter. Without tasks each row is its own.
func (s *referenceStudy) side(values, tasks []float64) object {
	id := len(s.rows)
	for i, value := range values {
		task := float64(i)
		if tasks != nil {
			task = tasks[i]
		}
		s.rows = append(s.rows, object{"side": id, "task": task, "x": value, "of": 1})
	}
	return object{"side": []int{id}}
}

func (s *referenceStudy) counts(k, n float64) object {
	where := s.side([]float64{k}, nil)
	s.rows[len(s.rows)-1]["of"] = n
	return where
}

func (s *referenceStudy) ask(recipe, measure, want object) {
	id := fmt.Sprintf("%s-%d", measure["kind"], len(s.figures))
	if measure["level"] == nil {
		measure["level"] = 0.95
	}
	recipe["data"], recipe["measure"], measure["field"] = "d", measure, "x"
	for key := range want {
		for _, part := range map[string][]string{"value": {"value"}, "p": {"p"}, "se": {"standard error"}, "ci": {"lower bound", "upper bound"}}[key] {
			s.asked[id+" evidence.json: "+part] = true
		}
	}
	s.asked[id+" rows"] = true
	if want["value"] == nil {
		want["value"] = 0
	}
	want["id"], want["recipe"], want["place"], want["display"] = id, recipe, object{}, ""
	s.figures = append(s.figures, want)
}

func TestRecountJSMatchesSciPy(t *testing.T) {
	type reference struct {
		K, N, Level                                       float64
		A, B, Values, Task, Baseline, Treated             []float64
		Passed                                            json.RawMessage
		CI, Newcombe, MeanCI, MedianCI                    []float64
		FisherP, P, Mean, Median, P90, Stderr, Difference float64
		PassAtK, PassAllK                                 float64
	}
	var ref struct{ Wilson, ClopperPearson, RateDifference, Summaries, ClusteredMean, PairedMean, Repeats []reference }
	must(t, json.Unmarshal(readFile(t, testenv.Root(t), "internal", "stats", "testdata", "statistics.json"), &ref))
	ones := func(k, n float64) []float64 {
		values := make([]float64, int(n))
		for i := range int(k) {
			values[i] = 1
		}
		return values
	}
	s := &referenceStudy{asked: map[string]bool{}}
	compared := func(a, b, test object) object {
		return object{"where": a, "baseline": b, "as": "difference", "test": test}
	}
	for _, c := range ref.Wilson {
		s.ask(object{"where": s.counts(c.K, c.N)}, object{"kind": "rate", "of": "of", "level": cmp.Or(c.Level, 0.95)}, object{"ci": c.CI})
	}
	for _, c := range ref.ClopperPearson {
		s.ask(object{"where": s.counts(c.K, c.N)}, object{"kind": "rate", "of": "of", "interval": "clopper-pearson"}, object{"ci": c.CI})
	}
	for _, c := range ref.RateDifference {
		s.ask(compared(s.counts(c.A[0], c.A[1]), s.counts(c.B[0], c.B[1]), object{}), object{"kind": "rate", "of": "of"}, object{"ci": c.Newcombe, "p": c.FisherP})
	}
	for _, c := range ref.Summaries {
		where := s.side(c.Values, nil)
		s.ask(object{"where": where}, object{"kind": "mean"}, object{"value": c.Mean, "ci": c.MeanCI})
		s.ask(object{"where": where}, object{"kind": "median"}, object{"value": c.Median, "ci": c.MedianCI})
		s.ask(object{"where": where}, object{"kind": "quantile", "q": 0.9}, object{"value": c.P90})
	}
	for _, c := range ref.ClusteredMean {
		var passed []float64
		must(t, json.Unmarshal(c.Passed, &passed))
		s.ask(object{"where": s.side(passed, c.Task)}, object{"kind": "mean", "cluster": "task"}, object{"value": c.Mean, "se": c.Stderr})
	}
	for _, c := range ref.PairedMean {
		s.ask(compared(s.side(c.Treated, nil), s.side(c.Baseline, nil), object{"task": "task"}), object{"kind": "mean"}, object{"value": c.Difference, "ci": c.CI, "p": c.P})
	}
	for _, c := range ref.Repeats {
		var passed float64
		must(t, json.Unmarshal(c.Passed, &passed))
		where := s.side(ones(passed, c.N), ones(0, c.N))
		s.ask(object{"where": where}, object{"kind": "passAt", "task": "task", "k": c.K}, object{"value": c.PassAtK})
		s.ask(object{"where": where}, object{"kind": "passAll", "task": "task", "k": c.K}, object{"value": c.PassAllK})
	}
	// A wrong answer, to show that a difference would be seen.
	s.ask(object{"where": s.side([]float64{1, 2}, nil)}, object{"kind": "mean"}, object{"value": 1.50000001})

	var rows strings.Builder
	for _, row := range s.rows {
		rows.WriteString(toJSON(t, row) + "\n")
	}
	results, _ := recountInNode(t, testenv.Files(t, map[string]string{
		"benchmarks/s/rows.jsonl": rows.String(),
		"benchmarks/s/data.json":  `{"study": {"stats": [], "charts": [], "tables": []}}`,
		"benchmarks/s/evidence.json": toJSON(t, object{
			"schema": "recount-evidence@1", "figures": s.figures, "comparisons": []object{},
			"data": []object{{"name": "d", "columns": []string{}, "rows": object{"jsonl": object{"path": "rows.jsonl"}}}},
		}),
	}))
	var wrong []string
	for _, d := range results["s"].Different {
		if s.asked[d.Figure+" "+d.Where] {
			wrong = append(wrong, fmt.Sprint(d))
		}
	}
	if len(s.figures) < 80 || len(wrong) != 1 || !strings.HasSuffix(wrong[0], "value 1.5 1.50000001}") {
		t.Errorf("of %d figures only the last should differ:\n%s", len(s.figures), strings.Join(wrong, "\n"))
	}
}
