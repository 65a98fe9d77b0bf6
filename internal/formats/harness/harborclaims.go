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
	Retries      *float64              `json:"n_retries"`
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
	claims.checkCount("errored trials", errored, countHarborErrors(errored, trials))

	spent := claims.unsureIf(orZero(printed.Retries) > 0, "It may include retried tries, which have no row.")
	spent.check("input tokens", printed.Input, orZero(total.Input))
	spent.check("cache tokens", printed.Cache, orZero(total.Cache))
	spent.check("output tokens", printed.Output, orZero(total.Output))
	spent.check("cost", printed.Cost, orZero(total.Cost))

	for _, key := range sortedKeys(printed.Evals) {
		own := trials
		if len(printed.Evals) > 1 {
			own = lists.Where(trials, func(trial *harborTrial) bool { return trial.evalKey() == key })
		}
		printed.Evals[key].check(claims.about(key), own)
	}
}

// countHarborErrors counts an exception in a step or not, as the job seems to.
func countHarborErrors(printed *float64, trials []*harborTrial) int {
	ofTrials := lists.Count(trials, func(t *harborTrial) bool { return t.Exception != nil })
	withSteps := lists.Count(trials, func(t *harborTrial) bool { return t.firstException() != nil })
	return eitherCount(printed, ofTrials, withSteps)
}

func (e harborEval) check(claims checker, trials []*harborTrial) {
	valid := lists.Count(trials, (*harborTrial).hasValidReward)
	rewarded := lists.Count(trials, (*harborTrial).rewarded)
	claims.checkCount("rewarded trials", e.Rewarded, eitherCount(e.Rewarded, valid, rewarded))
	claims.checkCount("errors", e.Errored, countHarborErrors(e.Errored, trials))

	for _, metrics := range e.Metrics {
		for _, name := range sortedKeys(metrics) {
			e.checkMetric(claims, name, optionalNumber(metrics[name]), trials)
		}
	}
	counted := slices.DeleteFunc(slices.Clone(trials), (*harborTrial).isInvalid)
	claims = claims.unsureIf(len(counted) < len(trials), "How it treats a trial with an invalid reward is not known.")
	for _, key := range sortedKeys(e.PassAt) {
		k, err := strconv.Atoi(key)
		claims.uncheckedIf(err != nil, "Its k is not a number.").
			check("pass@"+key, e.PassAt[key], harborPassAt(counted, k))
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

	rewards := harborRewards(trials, rewardKey)
	if name != "mean" && len(rewards) > 0 {
		others := []float64{slices.Min(rewards), slices.Max(rewards), stats.Sum(rewards)}
		isOther := slices.ContainsFunc(others, func(other float64) bool { return agree(orZero(printed), other) })
		claims = claims.unsureIf(isOther, "It may be the least, the most or the sum of the rewards.")
	}
	mean, otherReading := harborMean(trials, rewardKey, orZero(printed))
	claims.uncheckedIf(math.IsNaN(mean) && len(trials) > 0, "No trial has a valid reward.").
		checkWithRemark(name, printed, mean, otherReading)
}

// harborRewards has 0 for a trial with none.
func harborRewards(trials []*harborTrial, key string) []float64 {
	rewards := make([]float64, len(trials))
	for i, trial := range trials {
		rewards[i] = orZero(trial.reward(key))
	}
	return rewards
}

// harborMean follows the release that wrote the job. One that marks rewards as invalid leaves those out, and one
// before it counts every trial. A job that was resumed across the two may go by either rule.
func harborMean(trials []*harborTrial, key string, printed float64) (mean float64, otherReading string) {
	overAll := stats.Mean(harborRewards(trials, key))
	valid := lists.Where(trials, (*harborTrial).hasValidReward)
	if len(valid) == len(trials) {
		return overAll, ""
	}

	overValid := stats.Mean(harborRewards(valid, key))
	if slices.ContainsFunc(trials, (*harborTrial).isInvalid) && !agree(printed, overAll) {
		const remark = "Harbor leaves out %d of %d trials, which have no valid reward. Over all, the mean is %s."
		return overValid, fmt.Sprintf(remark, len(trials)-len(valid), len(trials), show(overAll))
	}
	if len(valid) == 0 {
		return overAll, ""
	}
	const remark = "Harbor counts a trial with no reward as 0. Over the %d of %d that have one, the mean is %s."
	return overAll, fmt.Sprintf(remark, len(valid), len(trials), show(overValid))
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
