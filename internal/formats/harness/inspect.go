package harness

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
)

// Inspect is the log of an Inspect task, as JSON or as an .eval zip. Each sample in each epoch is an attempt.
var Inspect = definition{
	name:       "inspect",
	title:      "Inspect",
	signatures: []signature{{"/eval/task", "/eval/run_id"}},
	isOwnZip:   isInspectZip,
	read:       fileByFile(readInspect),
	draft:      formats.DraftHints{MayBeUnscored: true},
}.format()

// inspectLog is what is kept of one file.
type inspectLog struct {
	file    *file
	header  inspectHeader
	samples []inspectSample
}

// inspectHeader is a log less its samples.
type inspectHeader struct {
	Version *float64 `json:"version"`
	Status  string   `json:"status"`
	Eval    struct {
		EvalID   string            `json:"eval_id"`
		RunID    string            `json:"run_id"`
		TaskID   string            `json:"task_id"`
		Task     string            `json:"task"`
		Model    string            `json:"model"`
		Packages map[string]string `json:"packages"`
		Scorers  []struct {
			Name string `json:"name"`
		} `json:"scorers"`
		Config struct {
			Reducers []string `json:"epochs_reducer"`
		} `json:"config"`
	} `json:"eval"`
	Results struct {
		Total     *float64       `json:"total_samples"`
		Completed *float64       `json:"completed_samples"`
		Scores    []inspectScore `json:"scores"`
	} `json:"results"`
	Stats struct {
		Usage map[string]inspectUsage `json:"model_usage"`
	} `json:"stats"`
}

func (h *inspectHeader) finished() bool { return h.Status == "success" }

func readInspect(f *file) error {
	log := &inspectLog{file: f}
	if err := visitInspectSamples(f, &log.header, log.addSample); err != nil {
		return err
	}

	eval := &log.header.Eval
	if eval.Task == "" {
		return f.wrongFormat(1, "it has no eval.task")
	}
	if len(log.samples) == 0 {
		return &fault{
			line:    1,
			code:    diag.CodeNoRows,
			message: "the log holds no samples, so its figures cannot be recounted",
			hint:    "run the task without --no-log-samples",
		}
	}
	if err := f.registerRun(eval.EvalID + eval.RunID + eval.TaskID); err != nil {
		return err
	}

	if !log.header.finished() {
		status := cmp.Or(log.header.Status, "started")
		f.reading.notes.add(fmt.Sprintf("%s did not finish: its status is %q.", f.name, status))
	}
	log.check()
	return f.writeAll(log.rows(), func(visit visitor) error {
		return visitInspectSamples(f, new(inspectHeader), visit)
	})
}

// visitInspectSamples visits the samples of either container, and fills in the header on the way.
func visitInspectSamples(f *file, header *inspectHeader, visit visitor) error {
	if f.isZip() {
		return visitInspectZip(f, header, visit)
	}

	parts := map[string]any{
		"version": &header.Version,
		"status":  &header.Status,
		"eval":    &header.Eval,
		"results": &header.Results,
		"stats":   &header.Stats,
	}
	return f.open(func(s *stream) error {
		return s.document(s.recordsAndHeader("samples", visit, parts))
	})
}

func (l *inspectLog) addSample(line int, raw []byte) error {
	var record inspectRecord
	if err := decode(line, raw, &record); err != nil {
		return err
	}
	if !isTaskName(record.ID) {
		return l.file.wrongFormat(line, "a sample has no id")
	}

	sample := record.sample()
	sample.row.line = line
	sample.row.record = len(l.samples)
	l.samples = append(l.samples, sample)
	return nil
}

func (l *inspectLog) rows() []row {
	reading := l.file.reading
	metric := l.file.pickScore(l.scoreNames())

	rows := make([]row, len(l.samples))
	for i := range l.samples {
		sample := &l.samples[i]
		sample.row.benchmark = l.header.Eval.Task
		sample.row.model = l.header.Eval.Model
		sample.row.run = l.file.run
		sample.setScore(metric, &reading.notes)
		sample.setUsage(&reading.notes)
		rows[i] = sample.row
	}
	reading.dropPassesOffScale(rows)
	return rows
}

// scoreNames puts the task's first scorer first. A scorer whose scores are maps is known by their keys.
func (l *inspectLog) scoreNames() []string {
	hasValue := map[string]bool{}
	for _, sample := range l.samples {
		for name, score := range sample.scores {
			hasValue[name] = hasValue[name] || !math.IsNaN(score)
		}
	}

	var names []string
	for _, name := range sortedKeys(hasValue) {
		if !hasValue[name] && hasPartsOf(hasValue, name) {
			continue
		}
		scorers := l.header.Eval.Scorers
		if len(scorers) > 0 && name == scorers[0].Name {
			names = slices.Insert(names, 0, name)
		} else {
			names = append(names, name)
		}
	}
	return names
}

// hasPartsOf reports whether some score is named like "scorer.key", as those from a scorer's map are.
func hasPartsOf[V any](scores map[string]V, scorer string) bool {
	for name := range scores {
		if strings.HasPrefix(name, scorer+".") {
			return true
		}
	}
	return false
}
