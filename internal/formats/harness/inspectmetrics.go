package harness

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
)

// Inspect gets a figure in two steps. A reducer makes one number of each task's epochs, and a metric one of those.

// reducer makes one number of a task's scores, of which there is at least one.
type reducer func(scores []float64) float64

// reducedTask is one task's epochs as one number.
type reducedTask struct {
	value    float64
	metadata map[string]uint64 // of its first epoch
}

func reduceEpochs(samples []inspectSample, name string, reduce reducer) (tasks []reducedTask, unscored int) {
	byEpoch := slices.Clone(samples)
	slices.SortStableFunc(byEpoch, func(a, b inspectSample) int { return cmp.Compare(a.row.repeat, b.row.repeat) })

	var firstEpochs []*inspectSample
	scoresOfTask := map[any][]float64{}
	for i := range byEpoch {
		sample := &byEpoch[i]
		score, scored := sample.scores[name]
		if !scored {
			continue
		}
		task := sample.row.task
		if scoresOfTask[task] == nil {
			firstEpochs = append(firstEpochs, sample)
		}
		scoresOfTask[task] = append(scoresOfTask[task], score)
	}

	for _, first := range firstEpochs {
		scores := lists.DeleteNaN(scoresOfTask[first.row.task])
		value := math.NaN()
		if len(scores) > 0 {
			value = reduce(scores)
		}
		if math.IsNaN(value) {
			unscored++
		} else {
			tasks = append(tasks, reducedTask{value: value, metadata: first.metadata})
		}
	}
	return tasks, unscored
}

var reducerWithK = lazy.Compile(`^(at_least|pass_at|pass_k)_(\d{1,6})$`)

// inspectReducer returns nil for a reducer that is not built in.
func inspectReducer(name string) reducer {
	switch name {
	case "", "mean":
		return stats.Mean
	case "max":
		return slices.Max
	case "median":
		return median
	case "mode":
		return mode
	}

	match := reducerWithK.FindStringSubmatch(name)
	if match == nil {
		return nil
	}
	ofPasses := reducersOfPasses[match[1]]
	k, _ := strconv.Atoi(match[2]) // a few digits
	return func(scores []float64) float64 {
		passes := lists.Count(scores, func(score float64) bool { return score >= 1 })
		return ofPasses(len(scores), passes, k)
	}
}

var reducersOfPasses = map[string]func(epochs, passes, k int) float64{
	"at_least": atLeast,
	"pass_at":  stats.PassAtK,
	"pass_k":   stats.PassAllK,
}

func atLeast(_, passes, k int) float64 {
	if passes >= k {
		return 1
	}
	return 0
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// mode gives a tie to the value seen first.
func mode(values []float64) float64 {
	counts := map[float64]int{}
	for _, value := range values {
		counts[value]++
	}
	return slices.MaxFunc(values, func(a, b float64) int { return counts[a] - counts[b] })
}

type inspectMetric struct {
	Name    string         `json:"name"`
	Group   string         `json:"group"` // the metric that gave this value among others
	Value   any            `json:"value"`
	Params  map[string]any `json:"params"`
	Options map[string]any `json:"options"` // the older name of Params
}

// kind is the function that computed the metric. Its key may differ, as "stderr2" does for a second stderr.
func (m inspectMetric) kind(key string) string {
	return strings.TrimPrefix(cmp.Or(m.Name, key), inspectPrefix)
}

// title is how a claim names the metric.
func (m inspectMetric) title(key string) string {
	if cluster, ok := m.Params["cluster"].(string); ok {
		return m.kind(key) + " clustered by " + cluster
	}
	return key
}

func isInspectMean(kind string) bool { return kind == "accuracy" || kind == "mean" }

// recompute gives the metric by Inspect's rule, or a reason why it cannot be checked.
func (m inspectMetric) recompute(kind string, tasks []reducedTask) (value float64, doubt string) {
	values := make([]float64, len(tasks))
	for i, task := range tasks {
		values[i] = task.value
	}
	variance := 0.0 // Inspect's answer for a single task
	if len(values) > 1 {
		variance = stat.Variance(values, nil)
	}
	standardError := math.Sqrt(variance / float64(len(values)))

	cluster, doubt := m.readParams(kind)
	switch {
	case isInspectMean(kind):
		value = stats.Mean(values)
	case kind == "var":
		value = variance
	case kind == "std":
		value = math.Sqrt(variance)
	case kind == "stderr" && cluster != "":
		value = clusteredError(tasks, cluster)
	case kind == "stderr":
		value = standardError
	case kind == "bootstrap_stderr":
		return 0, "It is drawn at random. The plain standard error is " + show(standardError) + "."
	default:
		return 0, unknownMetric
	}

	if len(tasks) == 0 && m.Value == 0.0 {
		return 0, "No attempt has a score, so there is nothing that it could measure."
	}
	return value, doubt
}

// readParams gives the field that a standard error is clustered by. Any other parameter is a cause for doubt.
func (m inspectMetric) readParams(kind string) (cluster, doubt string) {
	for _, params := range []map[string]any{m.Params, m.Options} {
		for _, key := range sortedKeys(params) {
			text, isText := params[key].(string)
			if kind == "stderr" && key == "cluster" && isText {
				cluster = text
			} else if params[key] != nil {
				doubt = fmt.Sprintf("Its parameter %q changes the rule in a way that the log does not hold.", key)
			}
		}
	}
	return cluster, doubt
}

// clusteredError is the standard error of the mean, with tasks clustered by a key of their metadata.
func clusteredError(tasks []reducedTask, key string) float64 {
	var sums, sizes []float64
	indexOf := map[uint64]int{}
	for _, task := range tasks {
		cluster := task.metadata[key]
		i, known := indexOf[cluster]
		if !known {
			i = len(sums)
			indexOf[cluster] = i
			sums = append(sums, 0)
			sizes = append(sizes, 0)
		}
		sums[i] += task.value
		sizes[i]++
	}

	_, standardError := stats.Clustered(sums, sizes)
	return standardError
}
