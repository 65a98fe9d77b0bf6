package harness

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
)

// Inspect is the log of an Inspect task, as JSON or as an .eval zip. Each sample in each epoch is an attempt.
var Inspect = definition{
	name:       "inspect",
	title:      "Inspect",
	signatures: []signature{{"/eval/task", "/eval/run_id"}},
	isOwnZip:   isInspectZip,
	read:       readInspect,
	draft:      formats.DraftHints{MayBeUnscored: true},
}.format()

// inspectLog is what is kept of one file.
type inspectLog struct {
	file    *file
	header  inspectHeader
	samples []inspectSample
	isRetry bool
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
		Created  string            `json:"created"`
		Scorers  []struct {
			Name    string `json:"name"`
			Metrics any    `json:"metrics"`
		} `json:"scorers"`
		Metrics any `json:"metrics"` // the task's, which take the place of its scorers'
		Config  struct {
			Reducers     []string `json:"epochs_reducer"`
			MessageLimit any      `json:"message_limit"`
			TurnLimit    any      `json:"turn_limit"`
			TokenLimit   any      `json:"token_limit"`
			TimeLimit    any      `json:"time_limit"`
			WorkingLimit any      `json:"working_limit"`
			CostLimit    any      `json:"cost_limit"`
		} `json:"config"`

		TaskVersion any    `json:"task_version"`
		TaskArgs    any    `json:"task_args"`
		Solver      string `json:"solver"`
		SolverArgs  any    `json:"solver_args"`
		ModelArgs   any    `json:"model_args"`
		Generate    any    `json:"model_generate_config"`
		Roles       any    `json:"model_roles"`
	} `json:"eval"`
	Plan struct {
		Config any `json:"config"`
		Steps  []struct {
			Solver string `json:"solver"`
			Params any    `json:"params"`
		} `json:"steps"`
	} `json:"plan"`
	Results struct {
		Total         *float64       `json:"total_samples"`
		Completed     *float64       `json:"completed_samples"`
		Scores        []inspectScore `json:"scores"`
		EarlyStopping any            `json:"early_stopping"`
	} `json:"results"`
	Stats struct {
		Usage map[string]inspectUsage `json:"model_usage"`
	} `json:"stats"`
}

func (h *inspectHeader) finished() bool { return h.Status == "success" }

func (l *inspectLog) subject() subject {
	return subject{benchmark: l.header.Eval.Task, model: l.header.Eval.Model}
}

// created is zero where the log does not say.
func (l *inspectLog) created() time.Time {
	created, _ := parseTime(l.header.Eval.Created)
	return created
}

func readInspect(r *reading) {
	var logs []*inspectLog
	r.eachFile(func(f *file) error {
		log := &inspectLog{file: f}
		if err := log.read(); err != nil {
			return err
		}
		logs = append(logs, log)
		return nil
	})

	armOf := map[*inspectLog]*arm{}
	var arms []*arm
	for _, tries := range inspectRetries(logs) {
		replaceRetriedSamples(tries)
		last := tries[len(tries)-1]
		shared := &arm{subject: last.subject(), settings: last.header.settings()}
		arms = append(arms, shared)
		for _, log := range tries {
			armOf[log] = shared
		}
	}
	labelArms(arms)

	anySamples := slices.ContainsFunc(logs, func(l *inspectLog) bool { return len(l.samples) > 0 })
	for _, log := range logs {
		// A try that failed at its start has nothing to add to the others.
		if len(log.samples) == 0 && (log.header.finished() || !anySamples) {
			log.file.report(&fault{
				line:    1,
				code:    diag.CodeNoRows,
				message: "the log holds no samples, so its totals cannot be recounted",
				hint:    "run the task without --no-log-samples",
			})
			continue
		}
		log.check()
		log.file.report(log.write(armOf[log].label))
	}
}

func (l *inspectLog) read() error {
	f := l.file
	if err := visitInspectSamples(f, &l.header, l.addSample); err != nil {
		return err
	}

	eval := &l.header.Eval
	if eval.Task == "" {
		return f.wrongFormat(1, "it has no eval.task")
	}
	if err := f.registerRun(eval.EvalID + eval.RunID + eval.TaskID); err != nil {
		return err
	}
	if !l.header.finished() {
		status := cmp.Or(l.header.Status, "started")
		f.reading.notes.add(fmt.Sprintf("%s did not finish: its status is %q.", f.name, status))
	}
	l.fillRows()
	return nil
}

func (l *inspectLog) write(label string) error {
	// A task's arguments may word its samples anew.
	wording := settings{}
	wording.add("task", l.header.Eval.TaskArgs)
	variant := wording.hash()

	rows := make([]row, len(l.samples))
	for i, sample := range l.samples {
		rows[i] = sample.row
		rows[i].settings = label
		l.file.checkContent(&rows[i], variant, uint64(sample.input))
	}
	l.file.reading.dropPassesOffScale(rows)
	return l.file.writeAll(rows, func(visit visitor) error {
		return visitInspectSamples(l.file, new(inspectHeader), visit)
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
		"plan":    &header.Plan,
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

// fillRows gives the samples' rows what could not be known until the whole log was read.
func (l *inspectLog) fillRows() {
	notes := &l.file.reading.notes
	metric := l.file.pickScore(l.scoreNames())
	created := l.created()
	for i := range l.samples {
		sample := &l.samples[i]
		sample.row.benchmark = l.header.Eval.Task
		sample.row.model = l.header.Eval.Model
		sample.row.run = l.file.run
		sample.setScore(metric, notes)
		sample.setUsage(notes)

		// A sample that is older than its log was copied from an earlier try.
		l.isRetry = l.isRetry || (!sample.started.IsZero() && sample.started.Before(created))
	}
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
