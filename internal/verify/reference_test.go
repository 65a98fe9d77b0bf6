package verify

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// sciPyAnswers is internal/stats/testdata/statistics.json.
type sciPyAnswers struct {
	Wilson, ClopperPearson []struct {
		K, N, Level float64
		CI          []float64
	}
	RateDifference []struct {
		A, B     []float64 // k and n
		Newcombe []float64
		FisherP  float64
	}
	Summaries []struct {
		Values, MeanCI, MedianCI []float64
		Mean, Median, P90        float64
	}
	ClusteredMean []struct {
		Passed, Task []float64
		Mean, Stderr float64
	}
	PairedMean []struct {
		Treated, Baseline, CI []float64
		Difference, P         float64
	}
	Repeats []struct {
		Passed, N, K      float64
		PassAtK, PassAllK float64
	}
}

func TestRecountJSMatchesSciPy(t *testing.T) {
	var answers sciPyAnswers
	data := readFile(t, testenv.Root(t), "internal", "stats", "testdata", "statistics.json")
	must(t, json.Unmarshal(data, &answers))

	s := &referenceStudy{asked: map[string]bool{}}
	s.askRates(answers)
	s.askAverages(answers)
	s.askRepeats(answers)
	// A wrong answer, to show that a difference would be seen.
	s.ask(over(s.side([]float64{1, 2}, nil)), object{"kind": "mean"}, object{"value": 1.50000001})

	results, _ := recountInNode(t, s.write(t))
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

// referenceStudy poses SciPy's answers as the figures of a study, so that the Go engine has no part in the test.
type referenceStudy struct {
	rows    []object
	figures []object
	asked   map[string]bool // by figure and `where` of a difference
}

const usualLevel = 0.95

func (s *referenceStudy) askRates(answers sciPyAnswers) {
	for _, c := range answers.Wilson {
		measure := object{"kind": "rate", "of": "of", "level": cmp.Or(c.Level, usualLevel)}
		s.ask(over(s.counts(c.K, c.N)), measure, object{"ci": c.CI})
	}
	for _, c := range answers.ClopperPearson {
		measure := object{"kind": "rate", "of": "of", "interval": "clopper-pearson"}
		s.ask(over(s.counts(c.K, c.N)), measure, object{"ci": c.CI})
	}
	for _, c := range answers.RateDifference {
		recipe := between(s.counts(c.A[0], c.A[1]), s.counts(c.B[0], c.B[1]), object{})
		s.ask(recipe, object{"kind": "rate", "of": "of"}, object{"ci": c.Newcombe, "p": c.FisherP})
	}
}

func (s *referenceStudy) askAverages(answers sciPyAnswers) {
	for _, c := range answers.Summaries {
		where := s.side(c.Values, nil)
		s.ask(over(where), object{"kind": "mean"}, object{"value": c.Mean, "ci": c.MeanCI})
		s.ask(over(where), object{"kind": "median"}, object{"value": c.Median, "ci": c.MedianCI})
		s.ask(over(where), object{"kind": "quantile", "q": 0.9}, object{"value": c.P90})
	}
	for _, c := range answers.ClusteredMean {
		where := s.side(c.Passed, c.Task)
		s.ask(over(where), object{"kind": "mean", "cluster": "task"}, object{"value": c.Mean, "se": c.Stderr})
	}
	for _, c := range answers.PairedMean {
		recipe := between(s.side(c.Treated, nil), s.side(c.Baseline, nil), object{"task": "task"})
		s.ask(recipe, object{"kind": "mean"}, object{"value": c.Difference, "ci": c.CI, "p": c.P})
	}
}

func (s *referenceStudy) askRepeats(answers sciPyAnswers) {
	for _, c := range answers.Repeats {
		outcomes := make([]float64, int(c.N))
		for i := range int(c.Passed) {
			outcomes[i] = 1
		}
		oneTask := make([]float64, len(outcomes))

		where := s.side(outcomes, oneTask)
		s.ask(over(where), object{"kind": "passAt", "task": "task", "k": c.K}, object{"value": c.PassAtK})
		s.ask(over(where), object{"kind": "passAll", "task": "task", "k": c.K}, object{"value": c.PassAllK})
	}
}

// over is the recipe of a figure over some rows, without its measure.
func over(where object) object { return object{"where": where} }

// between is the recipe of a tested difference, without its measure.
func between(where, baseline, test object) object {
	return object{"where": where, "baseline": baseline, "as": "difference", "test": test}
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

// counts adds one row of k out of n, and returns its filter.
func (s *referenceStudy) counts(k, n float64) object {
	where := s.side([]float64{k}, nil)
	s.rows[len(s.rows)-1]["of"] = n
	return where
}

// namesInJS are what recount.js calls the parts under each key of a figure.
var namesInJS = map[string][]string{
	"value": {"value"},
	"p":     {"p"},
	"se":    {"standard error"},
	"ci":    {"lower bound", "upper bound"},
}

// ask adds a figure, of which only the parts in want are held against recount.js.
func (s *referenceStudy) ask(recipe, measure, want object) {
	id := fmt.Sprintf("%s-%d", measure["kind"], len(s.figures))
	measure["field"] = "x"
	if measure["level"] == nil {
		measure["level"] = usualLevel
	}
	recipe["data"] = "d"
	recipe["measure"] = measure

	figure := object{"id": id, "recipe": recipe, "place": object{}, "display": "", "value": 0}
	for key, value := range want {
		figure[key] = value
		for _, name := range namesInJS[key] {
			s.asked[id+" evidence.json: "+name] = true
		}
	}
	s.asked[id+" rows"] = true
	s.figures = append(s.figures, figure)
}

// write lays the study out as a site, and returns its folder.
func (s *referenceStudy) write(t *testing.T) string {
	var rows strings.Builder
	for _, row := range s.rows {
		rows.WriteString(toJSON(t, row) + "\n")
	}
	dataSet := object{"name": "d", "columns": []string{}, "rows": object{"jsonl": object{"path": "rows.jsonl"}}}
	return testenv.Files(t, map[string]string{
		"benchmarks/s/rows.jsonl": rows.String(),
		"benchmarks/s/data.json":  `{"study": {"stats": [], "charts": [], "tables": []}}`,
		"benchmarks/s/evidence.json": toJSON(t, object{
			"schema":      "recount-evidence@1",
			"figures":     s.figures,
			"comparisons": []object{},
			"data":        []object{dataSet},
		}),
	})
}
