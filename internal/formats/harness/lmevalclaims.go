package harness

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

const (
	rowsAreMissing = "Rows are missing, so it cannot be recomputed."
	notRowMean     = "The metric is not a mean over rows."
)

func (run *lmEvalRun) check() {
	known := run.Version == "" || strings.HasPrefix(run.Version, "0.4.")
	claims := run.file.ledger(run.file.name).unless(!known, fmt.Sprintf("The rules of version %s are not known.", run.Version))
	for _, name := range sortedKeys(run.Results) {
		keys := run.metricKeys(name)
		if len(run.Subtasks[name]) == 0 {
			run.checkRowCounts(claims, name, keys)
		}
		for _, key := range keys {
			run.checkMetric(claims, name, key)
		}
	}
}

// metricKeys lists the "metric,filter" keys of a result, among which stand names and standard errors.
func (run *lmEvalRun) metricKeys(name string) []string {
	return slices.DeleteFunc(sortedKeys(run.Results[name]), func(key string) bool {
		return !strings.Contains(key, ",") || strings.Contains(key, "_stderr,")
	})
}

func (run *lmEvalRun) rowCount(task, filter string) int {
	if run.tasks[task] == nil {
		return 0
	}
	return run.tasks[task].rows[filter]
}

func (run *lmEvalRun) checkRowCounts(claims ledger, task string, keys []string) {
	filters := map[string]bool{}
	for _, key := range keys {
		_, filter, _ := strings.Cut(key, ",")
		filters[filter] = true
	}
	expected := run.Samples[task].Effective
	for _, filter := range sortedKeys(filters) {
		name, count, missing := task, run.rowCount(task, filter), ""
		if filter != "none" {
			name += " under " + filter
		}
		if lack := orZero(expected) - float64(count); lack > 0 {
			missing = fmt.Sprintf("Missing rows: the samples lack %s of the %s that were run.", units.Number(lack), units.Number(*expected))
			name += " (rows are missing)"
		}
		claims.checkWith("rows of "+name, expected, float64(count), missing)
	}
}

// leaves are the tasks under a group, or a task itself.
func (run *lmEvalRun) leaves(name string, visited map[string]bool) []string {
	if visited[name] {
		return nil
	}
	visited[name] = true
	if len(run.Subtasks[name]) == 0 {
		return []string{name}
	}
	var leaves []string
	for _, child := range run.Subtasks[name] {
		leaves = append(leaves, run.leaves(child, visited)...)
	}
	return leaves
}

// checkMetric checks a task or a group. A task is a group of one: the pooled error is then its own.
func (run *lmEvalRun) checkMetric(claims ledger, name, key string) {
	metric, filter, _ := strings.Cut(key, ",")
	var all, means []float64
	var squares float64
	for _, task := range run.leaves(name, map[string]bool{}) {
		if _, ok := run.Results[task][key]; !ok {
			continue
		}
		var scores []float64
		if run.tasks[task] != nil {
			scores = run.tasks[task].scores[key]
		}
		count := run.rowCount(task, filter)
		claims = claims.unless(count == 0 || float64(count) < orZero(run.Samples[task].Effective), rowsAreMissing)
		claims = claims.unless(!run.isMean(task, key) || len(scores) == 0, notRowMean)
		all, means = append(all, scores...), append(means, stats.Mean(scores))
		if len(scores) > 1 {
			squares += float64(len(scores)-1) * stat.Variance(scores, nil)
		}
	}
	claims = claims.unless(len(means) == 0, "None of the group's tasks reports this metric.")
	printed, printedError := optionalNumber(run.Results[name][key]), optionalNumber(run.Results[name][metric+"_stderr,"+filter])
	value, otherReading := stats.Mean(all), ""
	pooled := math.Sqrt(squares / float64(len(all)-len(means)) / float64(len(all)))

	// The file does not say whether a group is weighted by size, so either rule may be the one.
	unweighted := !agree(orZero(printed), value) && agree(orZero(printed), stats.Mean(means))
	if unweighted {
		value, otherReading = stats.Mean(means), "It is the plain mean of the group's tasks. Weighted by their sizes it is "+show(value, shownDigits)+"."
	}
	nested := slices.ContainsFunc(run.Subtasks[name], func(child string) bool { return len(run.Subtasks[child]) > 0 })
	claims = claims.unless(nested && !agree(orZero(printed), value), "The file does not say how its nested groups are weighted. Over all rows the mean is "+show(value, shownDigits)+".")
	claims.checkWith(fmt.Sprintf("%s of %s", key, name), printed, value, otherReading)
	claims.unless(unweighted && orZero(printedError) > 0 && !agree(*printedError, pooled),
		"Versions differ on the standard error of an unweighted group. Pooled, it is "+show(pooled, shownDigits)+".").
		check(fmt.Sprintf("standard error of %s of %s", key, name), printedError, pooled)
}
