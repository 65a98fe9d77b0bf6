package harness

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
)

// LMEval is the output of lm-evaluation-harness: a results file with a run's totals, and a samples file for each of
// its tasks. Each document is an attempt.
var LMEval = definition{
	name:  "lm-eval",
	title: "lm-evaluation-harness",
	signatures: []signature{
		{"/results", "/n-shot"},
		{"/results", "/group_subtasks"},
		{"/doc_id", "/doc", "/resps"},
	},
	resembles: resemblesLMEval,
	read:      readLMEval,
}.format()

// lmEvalStamp is the time of a run, which ends the names of its files.
const lmEvalStamp = `_(\d{4}-\d\d-\d\dT\d\d[-:]\d\d[-:]\d\d(?:\.\d+)?)$`

var (
	// lmEvalName matches results_STAMP and samples_TASK_STAMP.
	lmEvalName = lazy.Compile(`(?:^|/)(?:results|samples)(?:_([^/]+))?` + lmEvalStamp)
	// lmEvalAnyName also matches llama_STAMP, which is where `--output_path llama.json` puts the results.
	lmEvalAnyName = lazy.Compile(lmEvalStamp)
)

// resemblesLMEval lets a file's name count, since lm-eval's first keys can be longer than any head.
func resemblesLMEval(head *formats.Head) bool {
	name := RunName(head.Name)
	if !lmEvalAnyName.MatchString(name) {
		return false
	}
	paths := outlineOf(head).paths
	hasResults := paths["/results"] && bytes.Contains(head.Bytes, []byte(lmEvalErrorMark))
	return hasResults || (paths["/doc_id"] && lmEvalName.MatchString(name))
}

// splitLMEvalName reads a file's name. The task of a samples file is recorded nowhere else.
func splitLMEvalName(f *file) (task, stamp string) {
	name := RunName(f.source.Path)
	if match := lmEvalName.FindStringSubmatch(name); match != nil {
		return match[1], match[2]
	}
	return strings.TrimPrefix(path.Base(name), "samples_"), ""
}

// lmEvalRun is a results file, with the scores of the samples files that share its stamp.
type lmEvalRun struct {
	lmEvalSetup
	Results  map[string]map[string]any `json:"results"` // by task or group, then by "metric,filter"
	Subtasks map[string][]string       `json:"group_subtasks"`
	Version  string                    `json:"lm_eval_version"`
	Model    string                    `json:"model_name"`
	Configs  map[string]struct {
		Shots    any `json:"num_fewshot"`
		Generate any `json:"generation_kwargs"`
		Metrics  []struct {
			Metric      any `json:"metric"`
			Aggregation any `json:"aggregation"`
		} `json:"metric_list"`
		Filters []struct {
			Name string `json:"name"`
		} `json:"filter_list"`
	} `json:"configs"`
	Samples map[string]struct {
		Original  *float64 `json:"original"`
		Effective *float64 `json:"effective"`
	} `json:"n-samples"`

	file  *file // nil for the run of samples that have no results
	tasks map[string]lmEvalTask
}

// lmEvalTask is what the claims need of one samples file.
type lmEvalTask struct {
	rows   map[string]int       // by filter
	scores map[string][]float64 // by "metric,filter"
}

func newLMEvalRun(results *file) *lmEvalRun {
	return &lmEvalRun{file: results, tasks: map[string]lmEvalTask{}}
}

func readLMEval(r *reading) {
	runs, isResults := readLMEvalResults(r)
	runsOfStamp := map[string][]*lmEvalRun{}
	for _, run := range runs {
		_, stamp := splitLMEvalName(run.file)
		runsOfStamp[stamp] = append(runsOfStamp[stamp], run)
		if named := lmEvalAnyName.FindStringSubmatch(RunName(run.file.name)); named != nil && stamp == "" {
			runsOfStamp[named[1]] = append(runsOfStamp[named[1]], run)
		}
	}

	var files []*lmEvalSamples
	for _, f := range r.files {
		if !isResults[f] {
			files = append(files, newLMEvalSamples(f, findLMEvalRun(f, runsOfStamp)))
		}
	}
	settleLMEvalSamples(files)
	for i, samples := range files {
		samples.file.report(samples.read())
		files[i] = nil // its rows have been written
	}

	if len(runs) > 0 && len(runs) == len(r.files) {
		runs[0].file.report(&fault{
			line:    1,
			code:    diag.CodeNoRows,
			message: "there are results but no samples files, so nothing can be recounted",
			hint:    "run lm_eval with --log_samples, and let `files` match samples_*.jsonl too",
		})
		return
	}

	for _, run := range runs {
		run.check()
	}
}

// readLMEvalResults gives the results files that could be read, and marks all of them, sound or not.
func readLMEvalResults(r *reading) (runs []*lmEvalRun, isResults map[*file]bool) {
	isResults = map[*file]bool{}
	r.eachFile(func(f *file) error {
		if !f.firstObjectHas("results") {
			return nil
		}
		isResults[f] = true

		run := newLMEvalRun(f)
		if err := f.decodeObject(run); err != nil {
			return err
		}
		runs = append(runs, run)
		return nil
	})
	return runs, isResults
}

// findLMEvalRun finds the results of a samples file: those with its stamp, in its folder if there is a choice.
func findLMEvalRun(samples *file, runsOfStamp map[string][]*lmEvalRun) *lmEvalRun {
	_, stamp := splitLMEvalName(samples)
	fitting := runsOfStamp[stamp]
	if len(fitting) > 1 || stamp == "" {
		fitting = lists.Where(fitting, func(run *lmEvalRun) bool { return run.file.folder() == samples.folder() })
	}
	if len(fitting) != 1 {
		return newLMEvalRun(nil)
	}
	return fitting[0]
}

const lmEvalDefaultFilter = "none"

// filterName names the filter of a block of rows, from 0, in a samples file whose rows do not.
func (run *lmEvalRun) filterName(task string, block int) string {
	filters := run.Configs[task].Filters
	if block < len(filters) {
		return filters[block].Name
	}
	isUnfiltered := run.file != nil && len(filters) == 0
	if block == 0 || isUnfiltered {
		return lmEvalDefaultFilter
	}
	return fmt.Sprint("filter-", block+1)
}

// corpusMetrics are the built-in metrics whose default aggregation is not the mean of the rows.
var corpusMetrics = []string{
	"perplexity", "word_perplexity", "byte_perplexity", "bits_per_byte",
	"mcc", "f1", "bleu", "chrf", "ter", "brier_score", "bypass",
}

// meanMetrics are those whose default aggregation is known to be.
var meanMetrics = []string{"acc", "acc_norm", "acc_mutual_info", "acc_bytes", "exact_match"}

// isMean reports whether a task's figure for "metric,filter" is taken to be the mean of its rows, and whether that is
// known or only likely.
func (run *lmEvalRun) isMean(task, key string) (isMean, isKnown bool) {
	metric, _, _ := strings.Cut(key, ",")
	for _, listed := range run.Configs[task].Metrics {
		if listed.Metric == metric && listed.Aggregation != nil {
			return listed.Aggregation == "mean", true
		}
	}
	return !slices.Contains(corpusMetrics, metric), slices.Contains(meanMetrics, metric)
}
