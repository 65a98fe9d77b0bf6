package harness

import (
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lists"
)

// A log does not hold all of the rule behind a total. These are the signs that the rule was not the usual one.

// withDoubts adds what the scores themselves give cause for.
func (s inspectScore) withDoubts(claims checker, samples []inspectSample, name string) checker {
	var isOverMaps, hasNull, hasUnreadable, hasPartial bool
	for _, sample := range samples {
		score := sample.scores[name]
		isOverMaps = isOverMaps || hasPartsOf(sample.scores, name)
		hasNull = hasNull || slices.Contains(sample.nulls, name)
		hasUnreadable = hasUnreadable || slices.Contains(sample.unreadable, name)
		hasPartial = hasPartial || (score != 0 && score != 1 && !math.IsNaN(score))
	}

	hasThreshold := reducerWithK.MatchString(s.Reducer)
	return claims.
		uncheckedIf(isOverMaps, "It is computed over scores that are maps, by a rule that the log does not hold.").
		unsureIf(hasNull, "Some scores are null, which may have been counted as 0 or left out.").
		unsureIf(hasUnreadable, "Some scores are neither a grade nor a number, "+
			"and the log does not say what they count as.").
		unsureIf(hasThreshold && hasPartial, "The log does not say what score the reducer takes for a pass.")
}

// isUnreduced reports whether the metrics were given every epoch of a task. A task can ask for that with an empty
// list of reducers, and a metric by itself, which shows only in the count of what was scored.
func (s inspectScore) isUnreduced(samples []inspectSample, name string, header *inspectHeader) bool {
	reducers := header.Eval.Config.Reducers
	if reducers != nil && len(reducers) == 0 {
		return true
	}
	scored := lists.Count(samples, func(sample inspectSample) bool {
		score, ok := sample.scores[name]
		return ok && !math.IsNaN(score)
	})
	return s.Reducer == "" && orZero(s.Scored) == float64(scored)
}

func eachEpochAsTask(samples []inspectSample) []inspectSample {
	apart := slices.Clone(samples)
	for i := range apart {
		apart[i].row.task = i
	}
	return apart
}

const inspectPrefix = "inspect_ai/"

// declaresOwnMetric reports whether the log lists a scorer's metrics, and Inspect's of that name is not among them.
func (h *inspectHeader) declaresOwnMetric(scorer, kind string) bool {
	declared := metricNames(h.Eval.Metrics)
	for _, listed := range h.Eval.Scorers {
		if listed.Name == scorer && h.Eval.Metrics == nil {
			declared = metricNames(listed.Metrics)
		}
	}

	// Run from its source, without being installed, Inspect gives its own metrics no prefix either.
	isBuiltIn := func(name string) bool { return strings.HasPrefix(name, inspectPrefix) }
	if strings.HasSuffix(h.Eval.Packages["inspect_ai"], ".dev0") && !slices.ContainsFunc(declared, isBuiltIn) {
		return false
	}
	return len(declared) > 0 && !slices.Contains(declared, inspectPrefix+kind)
}

// metricNames reads a list of metrics, which may be nested under the keys of a scorer's map.
func metricNames(declared any) (names []string) {
	switch declared := declared.(type) {
	case []any:
		for _, item := range declared {
			names = append(names, metricNames(item)...)
		}
	case map[string]any:
		if name, isMetric := declared["name"].(string); isMetric {
			return []string{name}
		}
		for _, item := range declared {
			names = append(names, metricNames(item)...)
		}
	}
	return names
}

// isUnlikeBuiltIn reports whether Inspect's metric of that name could not have written this one, whatever the scores
// were: it is one of several values of a metric, or off their scale, as an accuracy of 50 is.
func (m inspectMetric) isUnlikeBuiltIn(kind string, tasks []reducedTask) bool {
	lowest, highest := 0.0, 1.0
	for _, task := range tasks {
		lowest = min(lowest, task.value)
		highest = max(highest, task.value)
	}
	if !isInspectMean(kind) { // a spread, or its square
		span := highest - lowest
		lowest, highest = 0, span*span
	}
	printed := orZero(optionalNumber(m.Value))
	return m.Group != "" || printed < lowest || printed > highest
}
