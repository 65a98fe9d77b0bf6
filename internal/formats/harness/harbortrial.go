package harness

import (
	"cmp"
	"path"
	"slices"
)

type harborTrial struct {
	harborWork
	ID       string       `json:"id"`
	Task     string       `json:"task_name"`
	Source   string       `json:"source"`
	Checksum string       `json:"task_checksum"`
	Started  string       `json:"started_at"`
	Config   harborConfig `json:"config"`
	Agent    struct {
		Name  string `json:"name"`
		Model struct {
			Name     string `json:"name"`
			Provider string `json:"provider"`
		} `json:"model_info"`
	} `json:"agent_info"`
	Verifier struct {
		Rewards map[string]*float64 `json:"rewards"`
	} `json:"verifier_result"`
	RewardValid *bool        `json:"reward_valid"` // older releases do not say
	Steps       []harborWork `json:"step_results"`

	file *file
}

// harborWork is what the agent did in a trial, or in one step of it.
type harborWork struct {
	Usage     *harborUsage     `json:"agent_result"`
	Exception *harborException `json:"exception_info"`
	Execution struct {
		Started  string `json:"started_at"`
		Finished string `json:"finished_at"`
	} `json:"agent_execution"`
}

type harborException struct {
	Type string `json:"exception_type"`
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

	t.setOutcome(&attempt)
	return attempt
}

func (t *harborTrial) setOutcome(attempt *row) {
	isSettled := t.file.reading.isSettled()
	exception := t.Exception
	if isSettled {
		exception = t.firstException()
	}
	if exception != nil {
		attempt.fail(statusError, exception.Type)
	} else {
		attempt.complete()
	}

	if t.isInvalid() && isSettled {
		attempt.status = harborInvalid
		t.file.reading.settled.countAttempt("A trial whose reward Harbor marks as invalid has no score:")
		return
	}
	if t.isInvalid() {
		attempt.invalidHint = settleHint
	}
	if metric := t.file.pickScore(t.rewardNames()); metric != "" {
		attempt.setScore(metric, t.Verifier.Rewards[metric])
	}
}

// rewardNames puts Harbor's usual name first, since a draft takes the first.
func (t *harborTrial) rewardNames() []string {
	names := sortedKeys(t.Verifier.Rewards)
	if usual := slices.Index(names, "reward"); usual > 0 {
		names[0], names[usual] = names[usual], names[0]
	}
	return names
}

// firstException looks in the steps too, whose exceptions Harbor does not repeat for the trial. It may give nil.
func (t *harborTrial) firstException() *harborException {
	first := t.Exception
	for _, step := range t.Steps {
		first = cmp.Or(first, step.Exception)
	}
	return first
}

func (t *harborTrial) isInvalid() bool { return t.RewardValid != nil && !*t.RewardValid }

func (t *harborTrial) hasValidReward() bool { return t.rewarded() && !t.isInvalid() }

// jobFolder is the folder above the trial's own.
func (t *harborTrial) jobFolder() string { return path.Dir(t.file.folder()) }

func (t *harborTrial) dataset() string { return cmp.Or(t.Source, "adhoc") }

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

func (w harborWork) seconds() *float64 {
	started, hasStarted := parseTime(w.Execution.Started)
	finished, hasFinished := parseTime(w.Execution.Finished)
	if !hasStarted || !hasFinished {
		return nil
	}
	return new(finished.Sub(started).Seconds())
}
