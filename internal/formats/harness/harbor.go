package harness

import (
	"cmp"
	"path"
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
)

// Harbor is the result.json files of Harbor jobs. Each trial is an attempt, and a job's own file holds its totals.
var Harbor = definition{
	name:  "harbor",
	title: "Harbor",
	signatures: []signature{
		{"/task_name", "/trial_name", "/task_checksum"},
		{"/task_name", "/trial_name", "/agent_info"},
		{"/n_total_trials", "/stats"},
	},
	read:  readHarbor,
	draft: formats.DraftHints{ZeroCostIsUnknown: true},
}.format()

// harborResult is a result.json, decoded both ways at once. Only what it holds tells a job's from a trial's.
type harborResult struct {
	harborJob
	harborTrial
}

type harborTrial struct {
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

// harborWork is what the agent did in a trial, or in one step of it.
type harborWork struct {
	Usage     *harborUsage `json:"agent_result"`
	Execution struct {
		Started  string `json:"started_at"`
		Finished string `json:"finished_at"`
	} `json:"agent_execution"`
}

type harborUsage struct {
	Input  *float64 `json:"n_input_tokens"` // includes Cache
	Cache  *float64 `json:"n_cache_tokens"`
	Output *float64 `json:"n_output_tokens"`
	Cost   *float64 `json:"cost_usd"`
}

func (u *harborUsage) add(other harborUsage) {
	u.Input = plus(u.Input, other.Input)
	u.Cache = plus(u.Cache, other.Cache)
	u.Output = plus(u.Output, other.Output)
	u.Cost = plus(u.Cost, other.Cost)
}

func readHarbor(r *reading) {
	jobs, trials := readHarborResults(r)
	if len(jobs) > 0 && len(jobs) == len(r.files) {
		jobs[0].file.report(&fault{
			line:    1,
			code:    diag.CodeNoRows,
			message: "there is a job's result but none of its trials, so nothing can be recounted",
			hint:    "let `files` match each trial's result.json too, as in raw/**/result.json",
		})
		return
	}

	rows := harborRows(r, trials)
	trialsOfJob := map[string][]*harborTrial{}
	for i, trial := range trials {
		f := trial.file
		f.report(f.writeAll(rows[i:i+1], f.visitValues))

		folder := trial.jobFolder()
		trialsOfJob[folder] = append(trialsOfJob[folder], trial)
	}
	for _, job := range jobs {
		job.check(trialsOfJob[job.file.folder()])
	}
}

func readHarborResults(r *reading) (jobs []*harborJob, trials []*harborTrial) {
	r.eachFile(func(f *file) error {
		result := &harborResult{harborJob{file: f}, harborTrial{file: f}}
		if err := f.decodeObject(result); err != nil {
			return err
		}

		switch {
		case result.Task != "":
			if err := f.registerRun(result.ID); err != nil {
				return err
			}
			trials = append(trials, &result.harborTrial)
		case result.Stats != nil:
			jobs = append(jobs, &result.harborJob)
		default:
			return f.wrongFormat(1, "it has neither a trial's task_name nor a job's stats")
		}
		return nil
	})
	return jobs, trials
}

// harborRows numbers the repeats of a task in the order of their files, since Harbor does not.
func harborRows(r *reading, trials []*harborTrial) []row {
	type cell struct{ benchmark, task, agent, model string }
	repeats := map[cell]int{}

	rows := make([]row, len(trials))
	for i, trial := range trials {
		attempt := trial.row()
		key := cell{attempt.benchmark, trial.Task, attempt.agent, attempt.model}
		repeats[key]++
		attempt.repeat = repeats[key]
		rows[i] = attempt
	}
	r.dropPassesOffScale(rows)
	return rows
}

func (t *harborTrial) row() row {
	usage := t.totalUsage()
	attempt := row{
		benchmark:    t.dataset(),
		task:         t.Task,
		agent:        t.Agent.Name,
		model:        t.Agent.Model.Name,
		run:          path.Base(t.jobFolder()),
		outputTokens: usage.Output,
		costUSD:      usage.Cost,
		seconds:      t.totalSeconds(),
		line:         1,
	}
	attempt.splitInput(usage.Input, usage.Cache, nil)

	if t.errored() {
		attempt.fail(statusError, t.Exception.Type)
	} else {
		attempt.complete()
	}
	if metric := t.file.pickScore(sortedKeys(t.Verifier.Rewards)); metric != "" {
		attempt.setScore(metric, t.Verifier.Rewards[metric])
	}

	isFree := usage.Cost != nil && *usage.Cost == 0
	if isFree && orZero(usage.Input) > 0 {
		const note = "The agent reports tokens but a cost of 0, which may mean that it does not track cost:"
		t.file.reading.notes.countAttempt(note)
	}
	return attempt
}

// jobFolder is the folder above the trial's own.
func (t *harborTrial) jobFolder() string { return path.Dir(t.file.folder()) }

func (t *harborTrial) dataset() string { return cmp.Or(t.Source, "adhoc") }

func (t *harborTrial) errored() bool { return t.Exception != nil }

// totalUsage is the agent's own, less setup and grading. A trial in steps keeps it in its steps.
func (t *harborTrial) totalUsage() harborUsage {
	if t.Usage != nil && *t.Usage != (harborUsage{}) {
		return *t.Usage
	}
	var total harborUsage
	for _, step := range t.Steps {
		if step.Usage != nil {
			total.add(*step.Usage)
		}
	}
	return total
}

// totalSeconds is like totalUsage, for the agent's time.
func (t *harborTrial) totalSeconds() *float64 {
	if own := t.seconds(); own != nil {
		return own
	}
	var total *float64
	for _, step := range t.Steps {
		total = plus(total, step.seconds())
	}
	return total
}

// harborTimeLayouts are with a zone and without.
var harborTimeLayouts = []string{time.RFC3339Nano, "2006-01-02T15:04:05.999999999"}

func (w harborWork) seconds() *float64 {
	for _, layout := range harborTimeLayouts {
		started, startErr := time.Parse(layout, w.Execution.Started)
		finished, finishErr := time.Parse(layout, w.Execution.Finished)
		if startErr == nil && finishErr == nil {
			return new(finished.Sub(started).Seconds())
		}
	}
	return nil
}
