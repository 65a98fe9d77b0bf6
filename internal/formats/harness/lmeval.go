package harness

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/recount/recount/internal/diag"
)

// lmEvalRun is a results file, with the scores of the samples files that share its stamp.
type lmEvalRun struct {
	Results  map[string]map[string]any `json:"results"`
	Subtasks map[string][]string       `json:"group_subtasks"`
	Version  string                    `json:"lm_eval_version"`
	Model    string                    `json:"model_name"`
	Configs  map[string]struct {
		Metrics []struct {
			Metric      any `json:"metric"`
			Aggregation any `json:"aggregation"`
		} `json:"metric_list"`
		Filters []struct {
			Name string `json:"name"`
		} `json:"filter_list"`
	} `json:"configs"`
	Samples map[string]struct {
		Effective *float64 `json:"effective"`
	} `json:"n-samples"`

	file  *file
	tasks map[string]*lmEvalTask
}

// lmEvalTask is what one samples file holds.
type lmEvalTask struct {
	rows   map[string]int       // by filter
	scores map[string][]float64 // by "metric,filter"
}

type lmEvalSample struct {
	row
	filter string
	scores map[string]*float64 // by "metric,filter"
}

// lmEvalParts splits a file's name. The task of a samples file is recorded nowhere else.
func lmEvalParts(f *file) (task, stamp string) {
	if parts := lmEvalName.FindStringSubmatch(RunName(f.Path)); parts != nil {
		return parts[2], parts[3]
	}
	return strings.TrimPrefix(path.Base(RunName(f.Path)), "samples_"), ""
}

func readLMEval(r *reading) {
	var runs []*lmEvalRun
	isResults := map[*file]bool{}
	r.eachFile(func(f *file) error {
		if isResults[f] = f.firstObjectHas("results"); !isResults[f] {
			return nil
		}
		run := &lmEvalRun{file: f, tasks: map[string]*lmEvalTask{}}
		err := f.object(run)
		if err == nil {
			runs = append(runs, run)
		}
		return err
	})
	byStamp := map[string][]*lmEvalRun{}
	for _, run := range runs {
		_, stamp := lmEvalParts(run.file)
		byStamp[stamp] = append(byStamp[stamp], run)
	}
	r.eachFile(func(f *file) error {
		if isResults[f] {
			return nil
		}
		return f.readLMEvalSamples(f.lmEvalRunAmong(byStamp))
	})
	if len(runs) > 0 && len(runs) == len(r.files) {
		runs[0].file.report(&fault{line: 1, code: diag.CodeNoRows, message: "there are results but no samples files, so nothing can be recounted",
			hint: "run lm_eval with --log_samples, and let `files` match samples_*.jsonl too"})
		return
	}
	for _, run := range runs {
		run.check()
	}
}

// lmEvalRunAmong finds the results of a samples file: those with its stamp, in its folder if there is a choice.
func (f *file) lmEvalRunAmong(byStamp map[string][]*lmEvalRun) *lmEvalRun {
	_, stamp := lmEvalParts(f)
	fitting := slices.Clone(byStamp[stamp])
	if len(fitting) > 1 || stamp == "" {
		fitting = slices.DeleteFunc(fitting, func(run *lmEvalRun) bool { return path.Dir(run.file.Path) != path.Dir(f.Path) })
	}
	if len(fitting) == 1 {
		return fitting[0]
	}
	return &lmEvalRun{tasks: map[string]*lmEvalTask{}}
}

func (f *file) readLMEvalSamples(run *lmEvalRun) error {
	name, stamp := lmEvalParts(f)
	task := &lmEvalTask{rows: map[string]int{}, scores: map[string][]float64{}}
	if run.tasks[name] != nil {
		return &fault{line: 1, code: diag.CodeSameRunTwice, message: "another file holds this task's samples from the same run", hint: "narrow `files` to one of the two"}
	}
	run.tasks[name] = task
	var samples []lmEvalSample
	var offered []string
	seen := map[any]int{}
	err := f.values(func(line int, raw []byte) error {
		sample, err := f.lmEvalSample(line, raw, run, name, seen)
		if err != nil {
			return err
		}
		sample.Benchmark, sample.Model, sample.Run, sample.record = name, run.Model, stamp, len(samples)
		task.rows[sample.filter]++
		for _, key := range sortedKeys(sample.scores) {
			if score := sample.scores[key]; score != nil {
				task.scores[key] = append(task.scores[key], *score)
				if !slices.Contains(offered, key) && run.isMean(name, key) {
					offered = append(offered, key)
				}
			}
		}
		samples = append(samples, sample)
		return nil
	})
	if err != nil {
		return err
	}
	if run.file == nil {
		f.problems.Warn(f.at(1), diag.CodeNoHarnessTotals, "no results file goes with these samples, so the model is unknown and missing rows would go unseen",
			"let `files` match the results_*.json with the same time in its name")
	}
	return f.writeAll(f.lmEvalRows(samples, f.pickScore(offered)), f.values)
}

// lmEvalRows keeps the rows of one filter: another filter's are the same answers graded again.
func (f *file) lmEvalRows(samples []lmEvalSample, metric string) []row {
	var rows []row
	_, filter, _ := strings.Cut(metric, ",")
	for _, sample := range samples {
		if sample.filter == cmp.Or(filter, samples[0].filter) {
			sample.setScore(metric, sample.scores[metric])
			rows = append(rows, sample.row)
		}
	}
	f.dropPassesOffScale(rows)
	return rows
}

func (f *file) lmEvalSample(line int, raw []byte, run *lmEvalRun, task string, seen map[any]int) (lmEvalSample, error) {
	var native struct {
		Doc     any                       `json:"doc_id"`
		Filter  string                    `json:"filter"`
		Metrics []string                  `json:"metrics"`
		Target  jsontext.Value            `json:"target"` // may be a number, and is no metric
		Rest    map[string]jsontext.Value `json:",embed"` //nolint:staticcheck // it knows only the older name of this option
	}
	if err := decode(line, raw, &native); err != nil {
		return lmEvalSample{}, err
	}
	if !isName(native.Doc) {
		return lmEvalSample{}, f.foreign(line, "a row has no doc_id")
	}
	// Before 0.4.7 a row named neither its filter nor its metrics, and the filters followed each other in blocks.
	if native.Filter == "" {
		native.Filter, native.Metrics = run.filterName(task, seen[native.Doc]), sortedKeys(native.Rest)
		seen[native.Doc]++
	}
	sample := lmEvalSample{row: row{Task: native.Doc, line: line}, filter: native.Filter, scores: map[string]*float64{}}
	sample.complete() // an error stops the whole run, so none is ever logged
	for _, metric := range native.Metrics {
		var value any
		if text := native.Rest[metric]; strings.ContainsRune("0tf", rune(text.Kind())) {
			if err := decode(line, text, &value); err != nil {
				return sample, err
			}
			sample.scores[metric+","+native.Filter] = optionalNumber(value)
		}
	}
	return sample, nil
}

func (run *lmEvalRun) filterName(task string, block int) string {
	if filters := run.Configs[task].Filters; block < len(filters) {
		return filters[block].Name
	}
	if block == 0 || run.file != nil && len(run.Configs[task].Filters) == 0 {
		return "none"
	}
	return fmt.Sprint("filter-", block+1)
}

// corpusMetrics are the built-in metrics whose default aggregation is not the mean of the rows.
var corpusMetrics = []string{"perplexity", "word_perplexity", "byte_perplexity", "bits_per_byte", "mcc", "f1", "bleu", "chrf", "ter", "brier_score", "bypass"}

// isMean reports whether a task's figure for "metric,filter" is the mean of its rows.
func (run *lmEvalRun) isMean(task, key string) bool {
	metric, _, _ := strings.Cut(key, ",")
	for _, listed := range run.Configs[task].Metrics {
		if listed.Metric == metric && listed.Aggregation != nil {
			return listed.Aggregation == "mean"
		}
	}
	return !slices.Contains(corpusMetrics, metric)
}
