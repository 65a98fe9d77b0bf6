package harness

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/scalar"
)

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

type inspectUsage struct {
	Input      *float64 `json:"input_tokens"`
	CacheRead  *float64 `json:"input_tokens_cache_read"`
	CacheWrite *float64 `json:"input_tokens_cache_write"`
	Output     *float64 `json:"output_tokens"`
	Reasoning  *float64 `json:"reasoning_tokens"`
	Total      *float64 `json:"total_tokens"`
	Cost       *float64 `json:"total_cost"`
}

type inspectNative struct {
	ID     any `json:"id"`
	Epoch  int `json:"epoch"`
	Scores map[string]struct {
		Value any `json:"value"`
	} `json:"scores"`
	Error    any                       `json:"error"`
	Retries  []struct{}                `json:"error_retries"`
	Limit    any                       `json:"limit"`
	Usage    map[string]inspectUsage   `json:"model_usage"`
	Seconds  *float64                  `json:"total_time"`
	Metadata map[string]jsontext.Value `json:"metadata"`
}

// inspectSample is what is kept of one task in one epoch.
type inspectSample struct {
	row
	scores   map[string]float64 // by Inspect's rule; NaN where a scorer gave none
	unread   []string           // scores that Inspect could not read, and so took for 0
	usage    map[string]inspectUsage
	retried  bool
	metadata map[string]uint64 // hashes, which are enough to cluster by
}

func readInspect(f *file) error {
	var header inspectHeader
	var samples []inspectSample
	log := f.inspectLog(&header)
	err := log(func(line int, raw []byte) error {
		sample, err := f.inspectSample(line, raw)
		sample.record = len(samples)
		samples = append(samples, sample)
		return err
	})
	switch {
	case err != nil:
		return err
	case header.Eval.Task == "":
		return f.foreign(1, "it has no eval.task")
	case len(samples) == 0:
		return &fault{line: 1, code: diag.CodeNoRows, message: "the log holds no samples, so its figures cannot be recounted", hint: "run the task without --no-log-samples"}
	}
	if err := f.claimRun(header.Eval.EvalID + header.Eval.RunID + header.Eval.TaskID); err != nil {
		return err
	}
	if header.Status != "success" {
		f.note(fmt.Sprintf("%s did not finish: its status is %q.", f.name, cmp.Or(header.Status, "started")))
	}
	f.checkInspect(&header, samples)
	return f.writeAll(f.inspectRows(&header, samples), f.inspectLog(new(inspectHeader)))
}

// inspectLog visits the samples of either container, and fills in the header on the way.
func (f *file) inspectLog(header *inspectHeader) records {
	return func(visit func(line int, raw []byte) error) error {
		if f.isZip() {
			return f.inspectZip(header, visit)
		}
		parts := map[string]any{"version": &header.Version, "status": &header.Status, "eval": &header.Eval, "results": &header.Results, "stats": &header.Stats}
		return f.open(func(s *stream) error {
			return s.document(func(name string) error {
				if name == "samples" {
					return s.elements(visit)
				}
				if part, ok := parts[name]; ok {
					return s.into(part)
				}
				return s.skip()
			})
		})
	}
}

func (f *file) inspectSample(line int, raw []byte) (inspectSample, error) {
	var native inspectNative
	if err := decode(line, raw, &native); err != nil {
		return inspectSample{}, err
	}
	if !isName(native.ID) {
		return inspectSample{}, f.foreign(line, "a sample has no id")
	}
	sample := inspectSample{
		row:    row{Task: native.ID, Repeat: native.Epoch, Seconds: native.Seconds, line: line},
		scores: map[string]float64{}, usage: native.Usage, retried: len(native.Retries) > 0, metadata: map[string]uint64{},
	}
	sample.complete()
	if native.Limit != nil {
		sample.Status = "limit"
	}
	if native.Error != nil {
		sample.fail(statusError, messageOf(native.Error))
	}
	for key, value := range native.Metadata {
		sample.metadata[key] = hashOf(value)
	}
	for scorer, score := range native.Scores {
		parts, isMap := score.Value.(map[string]any)
		if !isMap {
			sample.addScore(scorer, score.Value)
		}
		for key, part := range parts {
			sample.addScore(scorer+"."+key, part)
		}
	}
	return sample, nil
}

var inspectGrades = map[string]float64{"C": 1, "P": 0.5, "I": 0, "N": 0}

func (s *inspectSample) addScore(name string, value any) {
	score, ok := numberOf(value)
	if text, isText := value.(string); isText {
		if score, ok = inspectGrades[text]; !ok {
			score, ok = scalar.OfText(text).AsNumber()
		}
	}
	if value == nil {
		score = math.NaN()
	} else if !ok {
		s.unread = append(s.unread, name)
	}
	s.scores[name] = score
}

// inspectScoreNames puts the task's first scorer first. A scorer whose scores are maps is known by their keys.
func inspectScoreNames(header *inspectHeader, samples []inspectSample) []string {
	valued := map[string]bool{}
	for _, sample := range samples {
		for name, score := range sample.scores {
			valued[name] = valued[name] || !math.IsNaN(score)
		}
	}
	names := sortedKeys(valued)
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !valued[name] && slices.ContainsFunc(names, func(other string) bool { return strings.HasPrefix(other, name+".") })
	})
	if scorers := header.Eval.Scorers; len(scorers) > 0 {
		if i := slices.Index(names, scorers[0].Name); i > 0 {
			names = slices.Insert(slices.Delete(names, i, i+1), 0, scorers[0].Name)
		}
	}
	return names
}

func (f *file) inspectRows(header *inspectHeader, samples []inspectSample) []row {
	metric := f.pickScore(inspectScoreNames(header, samples))
	rows := make([]row, len(samples))
	for i, sample := range samples {
		w := sample.row
		w.Benchmark, w.Model, w.Run = header.Eval.Task, header.Eval.Model, f.run
		if slices.Contains(sample.unread, metric) {
			f.tally("Scores that are neither a grade nor a number are missing here, though Inspect counts them as 0: {attempts}.")
		} else if score, ok := sample.scores[metric]; ok {
			w.setScore(metric, finite(score))
		}
		usage, called := sample.usage[w.Model]
		if called {
			f.setInspectUsage(&w, usage)
		}
		if len(sample.usage) > 1 || (len(sample.usage) == 1 && !called) {
			f.tally("Tokens and cost are those of the evaluated model alone. Other models, such as a grader, were called in {attempts}.")
		}
		rows[i] = w
	}
	f.dropPassesOffScale(rows)
	return rows
}

// setInspectUsage makes the token counts disjoint. Providers and versions differ in whether input includes the
// cache and output the reasoning, and the total tells which.
func (f *file) setInspectUsage(w *row, u inspectUsage) {
	w.InputTokens, w.CacheReadTokens, w.CacheWriteTokens, w.OutputTokens, w.CostUSD = u.Input, u.CacheRead, u.CacheWrite, u.Output, u.Cost
	cached, reasoning := orZero(u.CacheRead)+orZero(u.CacheWrite), orZero(u.Reasoning)
	beyond := orZero(u.Total) - orZero(u.Input) - orZero(u.Output)
	switch beyond {
	case cached:
	case cached + reasoning:
		w.OutputTokens = new(orZero(u.Output) + reasoning)
	case 0:
		w.setInput(u.Input, u.CacheRead, u.CacheWrite)
	case reasoning:
		w.setInput(u.Input, u.CacheRead, u.CacheWrite)
		w.OutputTokens = new(orZero(u.Output) + reasoning)
	default:
		if cached > 0 {
			w.InputTokens = nil
			f.tally("Uncached input is missing where the token counts do not add up to their total: {attempts}.")
		}
	}
}
