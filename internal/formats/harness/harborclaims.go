package harness

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
)

type harborJob struct {
	Planned *float64     `json:"n_total_trials"`
	Stats   *harborStats `json:"stats"`

	file *file
}

type harborStats struct {
	harborUsage
	Completed    *float64              `json:"n_completed_trials"`
	Errored      *float64              `json:"n_errored_trials"`
	OldCompleted *float64              `json:"n_trials"`
	OldErrored   *float64              `json:"n_errors"`
	Evals        map[string]harborEval `json:"evals"`
}

// harborEval is a job's totals for one agent and model on one data set.
type harborEval struct {
	Rewarded *float64            `json:"n_trials"`
	Errored  *float64            `json:"n_errors"`
	Metrics  []map[string]any    `json:"metrics"`
	PassAt   map[string]*float64 `json:"pass_at_k"`
}

// evalKey is the key in harborStats.Evals under which a job counts the trial.
func (t *harborTrial) evalKey() string {
	key := t.Agent.Name
	if t.Agent.Model.Name != "" {
		key += "__" + t.Agent.Model.Name
	}
	return key + "__" + t.dataset()
}

func (t *harborTrial) rewarded() bool { return t.Verifier.Rewards != nil }

// soleReward is what to ask a trial's reward for, where it has only one.
const soleReward = ""

func (t *harborTrial) reward(key string) *float64 {
	rewards := t.Verifier.Rewards
	if key == soleReward && len(rewards) == 1 {
		key = sortedKeys(rewards)[0]
	}
	return rewards[key]
}

func (j *harborJob) check(trials []*harborTrial) {
	f := j.file
	printed := j.Stats
	completed := cmp.Or(printed.Completed, printed.OldCompleted)
	errored := cmp.Or(printed.Errored, printed.OldErrored)
	if completed != nil && orZero(j.Planned) > *completed {
		note := fmt.Sprintf("%s did not finish: %v of its %v trials were run.", f.name, *completed, *j.Planned)
		f.reading.notes.add(note)
	}

	var total harborUsage
	for _, trial := range trials {
		total.add(trial.totalUsage())
	}
	claims := f.reading.checker(f.name)
	claims.checkCount("completed trials", completed, len(trials))
	claims.checkCount("errored trials", errored, lists.Count(trials, (*harborTrial).errored))
	claims.check("input tokens", printed.Input, orZero(total.Input))
	claims.check("cache tokens", printed.Cache, orZero(total.Cache))
	claims.check("output tokens", printed.Output, orZero(total.Output))
	claims.check("cost", printed.Cost, orZero(total.Cost))

	for _, key := range sortedKeys(printed.Evals) {
		own := trials
		if len(printed.Evals) > 1 {
			own = lists.Where(trials, func(trial *harborTrial) bool { return trial.evalKey() == key })
		}
		printed.Evals[key].check(claims.about(key), own)
	}
}

func (e harborEval) check(claims checker, trials []*harborTrial) {
	claims.checkCount("rewarded trials", e.Rewarded, lists.Count(trials, (*harborTrial).rewarded))
	claims.checkCount("errors", e.Errored, lists.Count(trials, (*harborTrial).errored))

	for _, metrics := range e.Metrics {
		for _, name := range sortedKeys(metrics) {
			e.checkMetric(claims, name, optionalNumber(metrics[name]), trials)
		}
	}
	for _, key := range sortedKeys(e.PassAt) {
		k, err := strconv.Atoi(key)
		claims.uncheckedIf(err != nil, "Its k is not a number.").
			check("pass@"+key, e.PassAt[key], harborPassAt(trials, k))
	}
}

// checkMetric checks a mean. With several rewards it goes by a reward's name, as any other metric would.
func (e harborEval) checkMetric(claims checker, name string, printed *float64, trials []*harborTrial) {
	rewardKey := name
	if name == "mean" {
		rewardKey = soleReward
		hasSeveral := slices.ContainsFunc(trials, func(t *harborTrial) bool { return len(t.Verifier.Rewards) > 1 })
		claims = claims.uncheckedIf(hasSeveral, "The file does not say which of several rewards it is the mean of.")
	} else {
		isReward := slices.ContainsFunc(trials, func(t *harborTrial) bool { return t.reward(name) != nil })
		claims = claims.uncheckedIf(!isReward || len(e.Metrics) > 1, unknownMetric)
	}

	sum := 0.0
	rewarded := 0
	for _, trial := range trials {
		if reward := trial.reward(rewardKey); reward != nil {
			sum += *reward
			rewarded++
		}
	}

	otherReading := ""
	if rewarded > 0 && rewarded < len(trials) {
		const remark = "Harbor counts a trial with no reward as 0. Over the %d of %d that have one, the mean is %s."
		otherReading = fmt.Sprintf(remark, rewarded, len(trials), show(sum/float64(rewarded)))
	}
	claims.checkWithRemark(name, printed, sum/float64(len(trials)), otherReading)
}

// harborPassAt is the mean of pass@k over the tasks that have enough trials for it.
func harborPassAt(trials []*harborTrial, k int) float64 {
	runs, passes := map[string]int{}, map[string]int{}
	for _, trial := range trials {
		runs[trial.Task]++
		if orZero(trial.reward(soleReward)) == 1 {
			passes[trial.Task]++
		}
	}

	var chances []float64
	for _, task := range sortedKeys(runs) {
		chance := stats.PassAtK(runs[task], passes[task], k)
		if !math.IsNaN(chance) {
			chances = append(chances, chance)
		}
	}
	return stats.Mean(chances)
}
