package harness

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/stats"
)

type harborUsage struct {
	Input  *float64 `json:"n_input_tokens"` // includes Cache
	Cache  *float64 `json:"n_cache_tokens"`
	Output *float64 `json:"n_output_tokens"`
	Cost   *float64 `json:"cost_usd"`
}

func (u *harborUsage) add(other harborUsage) {
	add(&u.Input, other.Input)
	add(&u.Cache, other.Cache)
	add(&u.Output, other.Output)
	add(&u.Cost, other.Cost)
}

// harborWork is what the agent did in a trial, or in one step of it.
type harborWork struct {
	Usage     *harborUsage `json:"agent_result"`
	Execution struct {
		Started  string `json:"started_at"`
		Finished string `json:"finished_at"`
	} `json:"agent_execution"`
}

// harborFile is a result.json: a job's has Stats, and a trial's the rest.
type harborFile struct {
	Planned *float64     `json:"n_total_trials"`
	Stats   *harborStats `json:"stats"`

	harborWork
	ID     string `json:"id"`
	Task   string `json:"task_name"`
	Source string `json:"source"`
	Agent  struct {
		Name  string `json:"name"`
		Model struct {
			Name string `json:"name"`
		} `json:"model_info"`
	} `json:"agent_info"`
	Verifier struct {
		Rewards map[string]*float64 `json:"rewards"`
	} `json:"verifier_result"`
	Exception *struct {
		Type string `json:"exception_type"`
	} `json:"exception_info"`
	Steps []harborWork `json:"step_results"`

	file *file
}

type harborStats struct {
	harborUsage
	Completed    *float64 `json:"n_completed_trials"`
	Errored      *float64 `json:"n_errored_trials"`
	OldCompleted *float64 `json:"n_trials"`
	OldErrored   *float64 `json:"n_errors"`
	Evals        map[string]struct {
		Rewarded *float64            `json:"n_trials"`
		Errored  *float64            `json:"n_errors"`
		Metrics  []map[string]any    `json:"metrics"`
		PassAt   map[string]*float64 `json:"pass_at_k"`
	} `json:"evals"`
}

func readHarbor(r *reading) {
	var jobs, trials []*harborFile
	r.eachFile(func(f *file) error {
		result := &harborFile{file: f}
		if err := f.object(result); err != nil {
			return err
		}
		switch {
		case result.Task != "":
			if err := f.claimRun(result.ID); err != nil {
				return err
			}
			trials = append(trials, result)
		case result.Stats != nil:
			jobs = append(jobs, result)
		default:
			return f.foreign(1, "it has neither a trial's task_name nor a job's stats")
		}
		return nil
	})
	if len(jobs) > 0 && len(jobs) == len(r.files) {
		jobs[0].file.report(&fault{line: 1, code: diag.CodeNoRows, message: "there is a job's result but none of its trials, so nothing can be recounted",
			hint: "let `files` match each trial's result.json too, as in raw/**/result.json"})
		return
	}
	for i, w := range r.harborRows(trials) {
		trials[i].file.report(trials[i].file.writeAll([]row{w}, trials[i].file.values))
	}
	byJobFolder := map[string][]*harborFile{}
	for _, trial := range trials {
		folder := path.Dir(path.Dir(trial.file.Path))
		byJobFolder[folder] = append(byJobFolder[folder], trial)
	}
	for _, job := range jobs {
		job.check(byJobFolder[path.Dir(job.file.Path)])
	}
}

func (r *reading) harborRows(trials []*harborFile) []row {
	rows := make([]row, len(trials))
	repeats := map[[4]string]int{}
	for i, trial := range trials {
		w := row{Benchmark: trial.dataset(), Task: trial.Task, Agent: trial.Agent.Name, Model: trial.Agent.Model.Name, line: 1}
		w.Run = path.Base(path.Dir(path.Dir(trial.file.Path)))
		cell := [4]string{w.Benchmark, trial.Task, w.Agent, w.Model}
		repeats[cell]++
		w.Repeat = repeats[cell]
		w.complete()
		if trial.Exception != nil {
			w.fail(statusError, trial.Exception.Type)
		}
		if metric := trial.file.pickScore(sortedKeys(trial.Verifier.Rewards)); metric != "" {
			w.setScore(metric, trial.Verifier.Rewards[metric])
		}
		usage, seconds := trial.work()
		w.setInput(usage.Input, usage.Cache, nil)
		w.OutputTokens, w.CostUSD, w.Seconds = usage.Output, usage.Cost, seconds
		if usage.Cost != nil && *usage.Cost == 0 && orZero(usage.Input) > 0 {
			r.tally("The agent reports tokens but a cost of 0, which may mean that it does not track cost: {attempts}.")
		}
		rows[i] = w
	}
	r.dropPassesOffScale(rows)
	return rows
}

// work is the agent's usage and time, less setup and grading. A trial in steps keeps them in its steps.
func (t *harborFile) work() (usage harborUsage, seconds *float64) {
	for _, step := range t.Steps {
		if step.Usage != nil {
			usage.add(*step.Usage)
		}
		add(&seconds, step.seconds())
	}
	if t.Usage != nil && *t.Usage != (harborUsage{}) {
		usage = *t.Usage
	}
	return usage, cmp.Or(t.seconds(), seconds)
}

func (w harborWork) seconds() *float64 {
	for _, layout := range []string{time.RFC3339Nano, "2006-01-02T15:04:05.999999999"} {
		started, startErr := time.Parse(layout, w.Execution.Started)
		finished, finishErr := time.Parse(layout, w.Execution.Finished)
		if startErr == nil && finishErr == nil {
			return new(finished.Sub(started).Seconds())
		}
	}
	return nil
}

func (t *harborFile) errored() bool  { return t.Exception != nil }
func (t *harborFile) rewarded() bool { return t.Verifier.Rewards != nil }

// eval is the key under which a job counts the trial.
func (t *harborFile) eval() string {
	key := t.Agent.Name
	if t.Agent.Model.Name != "" {
		key += "__" + t.Agent.Model.Name
	}
	return key + "__" + t.dataset()
}

func (t *harborFile) dataset() string { return cmp.Or(t.Source, "adhoc") }

// reward is the trial's reward under a key, or its only one.
func (t *harborFile) reward(key string) *float64 {
	if keys := sortedKeys(t.Verifier.Rewards); key == "" && len(keys) == 1 {
		key = keys[0]
	}
	return t.Verifier.Rewards[key]
}

func (t *harborFile) check(trials []*harborFile) {
	claims, job := t.file.ledger(t.file.name), t.Stats
	completed := cmp.Or(job.Completed, job.OldCompleted)
	if completed != nil && orZero(t.Planned) > *completed {
		t.file.note(fmt.Sprintf("%s did not finish: %v of its %v trials were run.", t.file.name, *completed, *t.Planned))
	}
	claims.count("completed trials", completed, len(trials))
	claims.count("errored trials", cmp.Or(job.Errored, job.OldErrored), countFunc(trials, (*harborFile).errored))
	var total harborUsage
	for _, trial := range trials {
		usage, _ := trial.work()
		total.add(usage)
	}
	claims.check("input tokens", job.Input, orZero(total.Input))
	claims.check("cache tokens", job.Cache, orZero(total.Cache))
	claims.check("output tokens", job.Output, orZero(total.Output))
	claims.check("cost", job.Cost, orZero(total.Cost))

	for _, key := range sortedKeys(job.Evals) {
		eval := job.Evals[key]
		own := slices.DeleteFunc(slices.Clone(trials), func(trial *harborFile) bool { return len(job.Evals) > 1 && trial.eval() != key })
		claims.subject = t.file.name + ", " + key
		claims.count("rewarded trials", eval.Rewarded, countFunc(own, (*harborFile).rewarded))
		claims.count("errors", eval.Errored, countFunc(own, (*harborFile).errored))
		for _, metrics := range eval.Metrics {
			for _, name := range sortedKeys(metrics) {
				checkHarborMetric(claims, name, optionalNumber(metrics[name]), own, len(eval.Metrics) == 1)
			}
		}
		for _, k := range sortedKeys(eval.PassAt) {
			draws, err := strconv.Atoi(k)
			claims.unless(err != nil, "Its k is not a number.").check("pass@"+k, eval.PassAt[k], harborPassAt(own, draws))
		}
	}
}

// checkHarborMetric checks a mean. With several rewards it goes by a reward's name, as any other metric would.
func checkHarborMetric(claims ledger, name string, printed *float64, trials []*harborFile, onlyMetric bool) {
	key := ""
	if name != "mean" {
		key = name
		named := slices.ContainsFunc(trials, func(t *harborFile) bool { return t.reward(name) != nil })
		claims = claims.unless(!named || !onlyMetric, "The metric is not one that can be recomputed.")
	} else {
		claims = claims.unless(slices.ContainsFunc(trials, func(t *harborFile) bool { return len(t.Verifier.Rewards) > 1 }), "The file does not say which of several rewards it is the mean of.")
	}
	sum, rewarded := 0.0, 0
	for _, trial := range trials {
		if reward := trial.reward(key); reward != nil {
			sum, rewarded = sum+*reward, rewarded+1
		}
	}
	otherReading := ""
	if rewarded > 0 && rewarded < len(trials) {
		otherReading = fmt.Sprintf("Harbor counts a trial with no reward as 0. Over the %d of %d that have one, the mean is %s.", rewarded, len(trials), show(sum/float64(rewarded), shownDigits))
	}
	claims.checkWith(name, printed, sum/float64(len(trials)), otherReading)
}

func harborPassAt(trials []*harborFile, k int) float64 {
	runs, passes := map[string]int{}, map[string]int{}
	for _, trial := range trials {
		runs[trial.Task]++
		if orZero(trial.reward("")) == 1 {
			passes[trial.Task]++
		}
	}
	var chances []float64
	for _, task := range sortedKeys(runs) {
		chances = append(chances, stats.PassAtK(runs[task], passes[task], k))
	}
	return stats.Mean(slices.DeleteFunc(chances, math.IsNaN))
}
