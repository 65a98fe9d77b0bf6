package audit_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

// object is a made-up row, or a file around some.
type object = map[string]any

// bench is a made-up study of the models a and b on 20 tasks. Its rows alternate between them.
type bench struct {
	random *rand.Rand
	rows   []object

	data    string            // keys of the data set besides `files`
	figures string            // the rest of the definition
	files   map[string]string // in place of one file of the rows
}

const (
	benchTasks   = 20
	benchData    = "design: {task: task, condition: model}"
	benchFigures = `tables:
  - id: all
    title: Results
    by: model
    columns:
      - {key: passed, label: Passed, measure: {rate: passed}}
      - {key: score, label: Score, measure: {mean: score, polarity: higher}}
      - {key: cost, label: Cost, measure: {mean: cost, unit: usd}}
      - {key: time, label: Time, measure: {mean: seconds, unit: seconds}}
comparisons: [{id: gap, title: Gap, measure: {rate: passed}, where: {model: a}, versus: {model: b}}]
`
)

// soundBench has a pass on the first 15 tasks for a, and on the first 10 for b.
func soundBench() *bench {
	b := &bench{random: rand.New(rand.NewPCG(1, 2)), data: benchData, figures: benchFigures}
	for task := range benchTasks {
		for i, model := range []string{"a", "b"} {
			tokens := math.Round(b.between(500, 2000))
			b.rows = append(b.rows, object{
				"model":   model,
				"task":    task,
				"passed":  task < 15-5*i,
				"score":   math.Round(b.between(300, 900)) / 1000,
				"cost":    tokens / 1e5,
				"seconds": math.Round(tokens*b.between(1, 2)) / 100,
				"usage":   object{"outputTokens": tokens},
			})
		}
	}
	return b
}

func (b *bench) between(low, high float64) float64 { return low + (high-low)*b.random.Float64() }

// of gives the rows of one model, in order of task.
func (b *bench) of(model string) []object {
	return slices.DeleteFunc(slices.Clone(b.rows), func(row object) bool { return row["model"] != model })
}

func setAll(rows []object, field string, value any) {
	for _, row := range rows {
		row[field] = value
	}
}

// setEach gives a field the value that a function makes of the row's place.
func setEach(rows []object, field string, value func(i int) float64) {
	for i, row := range rows {
		row[field] = value(i)
	}
}

func scaleAll(rows []object, field string, factor float64) {
	setEach(rows, field, func(i int) float64 { return math.Round(rows[i][field].(float64)*factor*1e6) / 1e6 })
}

func dropField(rows []object, field string) {
	for _, row := range rows {
		delete(row, field)
	}
}

func toJSON(value any) string {
	text, _ := json.Marshal(value) // made-up rows always encode
	return string(text)
}

// benchCase changes a sound bench. Its check must then have a status, and say some phrases.
type benchCase struct {
	name   string
	change func(b *bench)
	status string
	says   []string
}

func phrases(texts ...string) []string { return texts }

// runBenchCases also holds each finding to one for the cause, and to nothing that is marked PRIVATE.
func runBenchCases(t *testing.T, code string, cases []benchCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			b := soundBench()
			c.change(b)
			e := b.run(t)

			check := e.Checks[slices.IndexFunc(e.Checks, func(c evidence.Check) bool { return c.Code == code })]
			found := findingsWithCode(e, code)
			said := fmt.Sprintln(check.Detail, check.Unchecked)
			for _, f := range found {
				said += fmt.Sprintln(f.Message, strings.Join(f.Details, "\n"), f.Advice)
			}
			if check.Status != c.status || len(found) > 1 || strings.Contains(said, "PRIVATE") {
				t.Errorf("want %s, got %s with %d findings:\n%s", c.status, check.Status, len(found), said)
			}
			for _, phrase := range c.says {
				if !strings.Contains(said, phrase) {
					t.Errorf("%q is not in:\n%s", phrase, said)
				}
			}
		})
	}
}

func (b *bench) run(t *testing.T) *evidence.Evidence {
	t.Helper()
	if b.files == nil {
		b.files = map[string]string{"runs.json": toJSON(b.rows)}
	}
	var files []string
	for name, text := range b.files {
		files = append(files, "raw/"+name, text)
	}
	definition := fmt.Sprintf("data: {runs: {files: raw/*, %s}}\n%s", b.data, b.figures)
	return studytest.Must(t, definition, "", files...).Evidence
}
