package harness

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// lmEvalErrorMark is in the key of a standard error: that of "acc,none" is "acc_stderr,none".
const lmEvalErrorMark = "_stderr,"

func (run *lmEvalRun) check() {
	isKnown := run.Version == "" || strings.HasPrefix(run.Version, "0.4.")
	claims := run.file.reading.checker(run.file.name).
		uncheckedIf(!isKnown, fmt.Sprintf("The rules of version %s are not known.", run.Version))

	for _, name := range sortedKeys(run.Results) {
		keys := lists.Where(sortedKeys(run.Results[name]), isLMEvalMetric)
		if !run.isGroup(name) {
			run.checkRowCounts(claims, name, keys)
		}
		for _, key := range keys {
			run.checkMetric(claims, name, key)
		}
	}
}

// isLMEvalMetric tells a "metric,filter" key of a result from the names and standard errors beside it.
func isLMEvalMetric(key string) bool {
	return strings.Contains(key, ",") && !strings.Contains(key, lmEvalErrorMark)
}

func (run *lmEvalRun) isGroup(name string) bool { return len(run.Subtasks[name]) > 0 }

func (run *lmEvalRun) checkRowCounts(claims checker, task string, keys []string) {
	filters := map[string]bool{}
	for _, key := range keys {
		_, filter, _ := strings.Cut(key, ",")
		filters[filter] = true
	}
	for _, filter := range sortedKeys(filters) {
		run.checkRowCount(claims, task, filter)
	}
}

func (run *lmEvalRun) checkRowCount(claims checker, task, filter string) {
	name := "rows of " + task
	if filter != lmEvalDefaultFilter {
		name += " under " + filter
	}

	expected := run.Samples[task].Effective
	count := float64(run.tasks[task].rows[filter])
	missing := orZero(expected) - count
	if missing <= 0 {
		claims.check(name, expected, count)
		return
	}

	remark := fmt.Sprintf("Missing rows: the samples lack %s of the %s that were run.",
		units.Number(missing), units.Number(*expected))
	disputed := claims.checkWithRemark(name+" (rows are missing)", expected, count, remark)
	if disputed {
		run.file.reading.result.RowsMissing = true
	}
}

// leaves are the tasks under a group, or a task itself.
func (run *lmEvalRun) leaves(name string, visited map[string]bool) []string {
	if visited[name] {
		return nil
	}
	visited[name] = true
	if !run.isGroup(name) {
		return []string{name}
	}

	var leaves []string
	for _, child := range run.Subtasks[name] {
		leaves = append(leaves, run.leaves(child, visited)...)
	}
	return leaves
}

// lmEvalPool is the scores of the tasks of a group, for one metric and filter.
type lmEvalPool struct {
	scores    []float64
	taskMeans []float64
	squares   float64 // the sum of squared deviations, each from its own task's mean
	variances float64 // the sum of those of the tasks' means
}

func (p *lmEvalPool) addTask(scores []float64) {
	p.scores = append(p.scores, scores...)
	p.taskMeans = append(p.taskMeans, stats.Mean(scores))
	if len(scores) > 1 {
		variance := stat.Variance(scores, nil)
		p.squares += float64(len(scores)-1) * variance
		p.variances += variance / float64(len(scores))
	}
}

func (p *lmEvalPool) standardError() float64 {
	variance := p.squares / float64(len(p.scores)-len(p.taskMeans))
	return math.Sqrt(variance / float64(len(p.scores)))
}

// errorOfPlainMean is the standard error of the mean of the tasks' means.
func (p *lmEvalPool) errorOfPlainMean() float64 {
	return math.Sqrt(p.variances) / float64(len(p.taskMeans))
}

// checkMetric checks a task or a group. A task is a group of one: the pooled error is then its own.
func (run *lmEvalRun) checkMetric(claims checker, name, key string) {
	_, filter, _ := strings.Cut(key, ",")
	var pool lmEvalPool
	for _, task := range run.leaves(name, map[string]bool{}) {
		if _, reported := run.Results[task][key]; !reported {
			continue
		}
		scores := run.tasks[task].scores[key]
		pool.addTask(scores)

		count := run.tasks[task].rows[filter]
		lacksRows := count == 0 || float64(count) < orZero(run.Samples[task].Effective)
		isMean, isKnown := run.isMean(task, key)
		claims = claims.
			uncheckedIf(lacksRows, "Rows are missing, so it cannot be recomputed.").
			uncheckedIf(len(scores) == 0 || !isMean, "The metric is not a mean over rows.").
			unsureIf(!isKnown, "The file does not say that the metric is a mean over rows.").
			unsureIf(len(scores) < count, "Some rows have no number for the metric.")
	}

	claims = claims.uncheckedIf(len(pool.taskMeans) == 0, "None of the group's tasks reports this metric.")
	run.checkMeanAndError(claims, name, key, &pool)
}

func (run *lmEvalRun) checkMeanAndError(claims checker, name, key string, pool *lmEvalPool) {
	printed := optionalNumber(run.Results[name][key])
	mean := stats.Mean(pool.scores)

	// The file does not say whether a group is weighted by size, so either rule may be the one.
	plainMean := stats.Mean(pool.taskMeans)
	isUnweighted := !agree(orZero(printed), mean) && agree(orZero(printed), plainMean)
	otherReading := ""
	if isUnweighted {
		otherReading = "It is the plain mean of the group's tasks. Weighted by their sizes it is " + show(mean) + "."
		mean = plainMean
	}

	isNested := slices.ContainsFunc(run.Subtasks[name], run.isGroup)
	reason := "The file does not say how its nested groups are weighted. Over all rows the mean is " + show(mean) + "."
	claims = claims.uncheckedIf(isNested && !agree(orZero(printed), mean), reason)
	claimName := key + " of " + name
	claims.checkWithRemark(claimName, printed, mean, otherReading)

	metric, filter, _ := strings.Cut(key, ",")
	printedError := optionalNumber(run.Results[name][metric+lmEvalErrorMark+filter])
	errorName := "standard error of " + claimName
	pooled := pool.standardError()
	if !isUnweighted {
		claims.check(errorName, printedError, pooled)
		return
	}

	reason = "Versions differ on the standard error of an unweighted group."
	if agree(orZero(printedError), pooled) {
		reason = "It is pooled as if the tasks were weighted by size, and so is not the error of their plain mean."
	}
	claims.unsureIf(orZero(printedError) > 0, reason).check(errorName, printedError, pool.errorOfPlainMean())
}
