package harness

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/recount/recount/internal/stats"
)

const inspectLogVersion = 2

type inspectScore struct {
	Name     string                   `json:"name"`
	Scorer   string                   `json:"scorer"`
	Reducer  string                   `json:"reducer"`
	Scored   *float64                 `json:"scored_samples"`
	Unscored *float64                 `json:"unscored_samples"`
	Metrics  map[string]inspectMetric `json:"metrics"`
}

type inspectMetric struct {
	Name    string         `json:"name"`
	Value   any            `json:"value"`
	Params  map[string]any `json:"params"`
	Options map[string]any `json:"options"` // the older name of Params
}

func (f *file) checkInspect(header *inspectHeader, samples []inspectSample) {
	version := orZero(header.Version)
	claims := f.ledger(f.name).unless(version != inspectLogVersion, fmt.Sprintf("The rules of log version %v are not known.", version))
	unfinished := header.Status != "success"

	var clean, scored int
	for _, sample := range samples {
		if !*sample.Errored {
			clean++
		}
		if len(sample.scores) > 0 {
			scored++
		}
	}
	claims.unless(unfinished && orZero(header.Results.Total) > float64(len(samples)),
		fmt.Sprintf("The run stopped early, and the log holds %s.", attempts(len(samples)))).count("total samples", header.Results.Total, len(samples))
	// Versions differ in whether a sample with both an error and a score is completed.
	if orZero(header.Results.Completed) == float64(scored) {
		clean = scored
	}
	claims.count("completed samples", header.Results.Completed, clean)

	counted := samples
	if dropsScoredErrors(header.Eval.Packages["inspect_ai"]) {
		counted = slices.Clone(samples)
		for i := range counted {
			if *counted[i].Errored {
				counted[i].scores = nil
			}
		}
	}
	for _, score := range header.Results.Scores {
		if score.Reducer == "" && len(header.Eval.Config.Reducers) == 1 {
			score.Reducer = header.Eval.Config.Reducers[0]
		}
		checkInspectScore(claims, score, counted)
	}
	checkInspectUsage(claims, header, samples, unfinished)
}

// dropsScoredErrors reports whether a release left an errored sample out of its metrics even where it had a score.
func dropsScoredErrors(release string) bool {
	const firstToCountThem = 248
	var patch int
	_, err := fmt.Sscanf(release, "0.3.%d", &patch)
	return err == nil && patch < firstToCountThem
}

func checkInspectUsage(claims ledger, header *inspectHeader, samples []inspectSample, unfinished bool) {
	partial := unfinished || slices.ContainsFunc(samples, func(s inspectSample) bool { return s.retried })
	for _, model := range sortedKeys(header.Stats.Usage) {
		for _, part := range []struct {
			name string
			of   func(inspectUsage) *float64
		}{
			{"input tokens", func(u inspectUsage) *float64 { return u.Input }},
			{"cache read tokens", func(u inspectUsage) *float64 { return u.CacheRead }},
			{"cache write tokens", func(u inspectUsage) *float64 { return u.CacheWrite }},
			{"output tokens", func(u inspectUsage) *float64 { return u.Output }},
			{"reasoning tokens", func(u inspectUsage) *float64 { return u.Reasoning }},
			{"total tokens", func(u inspectUsage) *float64 { return u.Total }},
			{"cost", func(u inspectUsage) *float64 { return u.Cost }},
		} {
			printed, sum := part.of(header.Stats.Usage[model]), 0.0
			for _, sample := range samples {
				sum += orZero(part.of(sample.usage[model]))
			}
			claims.unless(partial && orZero(printed) > sum && !agree(orZero(printed), sum),
				"It includes tries that were retried or stopped, which have no row. The rows give "+show(sum, shownDigits)+".").
				check(part.name+" of "+model, printed, sum)
		}
	}
}

// reducedTask is one task's epochs as one number.
type reducedTask struct {
	value    float64
	metadata map[string]uint64
}

func checkInspectScore(claims ledger, score inspectScore, samples []inspectSample) {
	has := func(name string) bool {
		return slices.ContainsFunc(samples, func(s inspectSample) bool { _, ok := s.scores[name]; return ok })
	}
	name := cmp.Or(score.Scorer, score.Name)
	if part := name + "." + score.Name; has(part) {
		name = part
	}
	reduce := inspectReducer(score.Reducer)
	claims = claims.unless(reduce == nil, fmt.Sprintf("The reducer %q is not one that can be recomputed.", score.Reducer))
	claims = claims.unless(slices.ContainsFunc(samples, func(s inspectSample) bool {
		return slices.ContainsFunc(sortedKeys(s.scores), func(key string) bool { return strings.HasPrefix(key, name+".") })
	}), "It is computed over scores that are maps, by a rule that the log does not hold.")
	label := name
	if score.Reducer != "" {
		label += ", " + score.Reducer
	}
	var tasks []reducedTask
	var unscored int
	if reduce != nil {
		tasks, unscored = reduceEpochs(samples, name, reduce)
	}
	claims.count(fmt.Sprintf("scored tasks (%s)", label), score.Scored, len(tasks))
	claims.count(fmt.Sprintf("unscored tasks (%s)", label), score.Unscored, unscored)
	for _, key := range sortedKeys(score.Metrics) {
		metric := score.Metrics[key]
		kind := strings.TrimPrefix(cmp.Or(metric.Name, key), "inspect_ai/")
		value, doubt := inspectMetricValue(kind, metric, tasks)
		otherReading := ""
		if (kind == "accuracy" || kind == "mean") && cmp.Or(score.Reducer, "mean") == "mean" {
			otherReading = droppedAsZero(samples, name)
		}
		if cluster, ok := metric.Params["cluster"].(string); ok {
			key = kind + " clustered by " + cluster
		}
		claims.unless(doubt != "", doubt).checkWith(fmt.Sprintf("%s (%s)", key, label), optionalNumber(metric.Value), value, otherReading)
	}
}

// droppedAsZero is the other reading of a mean from which Inspect left attempts out.
func droppedAsZero(samples []inspectSample, name string) string {
	sum, dropped := 0.0, 0
	for _, sample := range samples {
		if score, ok := sample.scores[name]; ok && !math.IsNaN(score) {
			sum += score
		} else {
			dropped++
		}
	}
	if dropped == 0 {
		return ""
	}
	return fmt.Sprintf("Inspect leaves out %d of %s, which errored or have no score. With those counted as 0, the mean is %s.",
		dropped, attempts(len(samples)), show(sum/float64(len(samples)), shownDigits))
}

func reduceEpochs(samples []inspectSample, name string, reduce func([]float64) float64) (tasks []reducedTask, unscored int) {
	ordered := slices.Clone(samples)
	slices.SortStableFunc(ordered, func(a, b inspectSample) int { return cmp.Compare(a.Repeat, b.Repeat) })
	var firsts []inspectSample
	epochs := map[any][]float64{}
	for _, sample := range ordered {
		if score, ok := sample.scores[name]; ok {
			if epochs[sample.Task] == nil {
				firsts = append(firsts, sample)
			}
			epochs[sample.Task] = append(epochs[sample.Task], score)
		}
	}
	for _, first := range firsts {
		value := math.NaN()
		if scores := slices.DeleteFunc(epochs[first.Task], math.IsNaN); len(scores) > 0 {
			value = reduce(scores)
		}
		if math.IsNaN(value) {
			unscored++
		} else {
			tasks = append(tasks, reducedTask{value, first.metadata})
		}
	}
	return tasks, unscored
}

var reducerWithK = regexp.MustCompile(`^(at_least|pass_at|pass_k)_(\d{1,6})$`)

// inspectReducer returns nil for a reducer that is not built in.
func inspectReducer(name string) func([]float64) float64 {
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
	parts := reducerWithK.FindStringSubmatch(name)
	if parts == nil {
		return nil
	}
	k, _ := strconv.Atoi(parts[2]) // a few digits
	return func(scores []float64) float64 {
		passes := countFunc(scores, func(score float64) bool { return score >= 1 })
		switch {
		case parts[1] == "pass_at":
			return stats.PassAtK(len(scores), passes, k)
		case parts[1] == "pass_k":
			return stats.PassAllK(len(scores), passes, k)
		case passes >= k:
			return 1
		}
		return 0
	}
}

func inspectMetricValue(kind string, metric inspectMetric, tasks []reducedTask) (value float64, doubt string) {
	cluster := ""
	for _, params := range []map[string]any{metric.Params, metric.Options} {
		for _, key := range sortedKeys(params) {
			if text, ok := params[key].(string); ok && key == "cluster" && kind == "stderr" {
				cluster = text
			} else if params[key] != nil {
				doubt = fmt.Sprintf("Its parameter %q changes the rule in a way that the log does not hold.", key)
			}
		}
	}
	values := make([]float64, len(tasks))
	for i, task := range tasks {
		values[i] = task.value
	}
	variance := 0.0 // Inspect's answer for a single task
	if len(values) > 1 {
		variance = stat.Variance(values, nil)
	}
	switch {
	case kind == "bootstrap_stderr":
		return 0, "It is drawn at random. The plain standard error is " + show(math.Sqrt(variance/float64(len(values))), shownDigits) + "."
	case !slices.Contains([]string{"accuracy", "mean", "var", "std", "stderr"}, kind):
		return 0, "The metric is not one that can be recomputed."
	case len(values) == 0 && metric.Value == 0.0:
		return 0, "No attempt has a score, so there is nothing that it could measure."
	case kind == "var":
		return variance, doubt
	case kind == "std":
		return math.Sqrt(variance), doubt
	case cluster != "":
		return clusteredError(tasks, cluster), doubt
	case kind == "stderr":
		return math.Sqrt(variance / float64(len(values))), doubt
	}
	return stats.Mean(values), doubt
}

func clusteredError(tasks []reducedTask, key string) float64 {
	var sums, sizes []float64
	place := map[uint64]int{}
	for _, task := range tasks {
		cluster := task.metadata[key]
		if _, ok := place[cluster]; !ok {
			place[cluster], sums, sizes = len(sums), append(sums, 0), append(sizes, 0)
		}
		sums[place[cluster]] += task.value
		sizes[place[cluster]]++
	}
	_, se := stats.Clustered(sums, sizes)
	return se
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
