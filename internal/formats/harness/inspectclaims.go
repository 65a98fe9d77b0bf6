package harness

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

const inspectLogVersion = 2

// inspectScore is a log's totals for one scorer under one reducer.
type inspectScore struct {
	Name     string                   `json:"name"`
	Scorer   string                   `json:"scorer"`
	Reducer  string                   `json:"reducer"`
	Scored   *float64                 `json:"scored_samples"`
	Unscored *float64                 `json:"unscored_samples"`
	Metrics  map[string]inspectMetric `json:"metrics"`
}

func (l *inspectLog) check() {
	version := orZero(l.header.Version)
	claims := l.file.reading.checker(l.file.name).
		uncheckedIf(version != inspectLogVersion, fmt.Sprintf("The rules of log version %v are not known.", version))

	l.checkSampleCounts(claims)

	samples := l.samplesInMetrics()
	configured := l.header.Eval.Config.Reducers
	for _, score := range l.header.Results.Scores {
		if score.Reducer == "" && len(configured) == 1 && !l.namesReducers() {
			score.Reducer = configured[0]
		}
		score.check(claims, samples, &l.header)
	}

	l.checkUsage(claims)
}

// namesReducers reports whether the results do. One that then names none had none.
func (l *inspectLog) namesReducers() bool {
	return slices.ContainsFunc(l.header.Results.Scores, func(s inspectScore) bool { return s.Reducer != "" })
}

func (l *inspectLog) checkSampleCounts(claims checker) {
	printed := &l.header.Results
	total := len(l.samples)
	mayLackSome := !l.header.finished() || printed.EarlyStopping != nil
	stoppedEarly := mayLackSome && orZero(printed.Total) > float64(total)
	reason := fmt.Sprintf("The run stopped early, and the log holds %s.", units.Plural(total, "attempt"))
	claims.uncheckedIf(stoppedEarly, reason).checkCount("total samples", printed.Total, total)

	// Versions differ in whether a sample with both an error and a score is completed.
	completed := lists.Count(l.samples, func(s inspectSample) bool { return !s.row.errored })
	scored := lists.Count(l.samples, func(s inspectSample) bool { return len(s.scores) > 0 })
	claims.checkCount("completed samples", printed.Completed, eitherCount(printed.Completed, completed, scored))
}

// samplesInMetrics gives the samples with only those scores that the log's release of Inspect counted.
func (l *inspectLog) samplesInMetrics() []inspectSample {
	if !dropsScoredErrors(l.header.Eval.Packages["inspect_ai"]) {
		return l.samples
	}
	samples := slices.Clone(l.samples)
	for i := range samples {
		if samples[i].row.errored {
			samples[i].scores = nil
		}
	}
	return samples
}

// dropsScoredErrors reports whether a release left an errored sample out of its metrics even where it had a score.
func dropsScoredErrors(release string) bool {
	const firstToCountThem = 248
	var patch int
	_, err := fmt.Sscanf(release, "0.3.%d", &patch)
	return err == nil && patch < firstToCountThem
}

var inspectUsageParts = []struct {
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
}

func (l *inspectLog) checkUsage(claims checker) {
	anyRetried := slices.ContainsFunc(l.samples, func(s inspectSample) bool { return s.retried })
	lacksTries := anyRetried || !l.header.finished()

	claims = claims.unsureIf(l.isRetry, "The log is a retry, whose total may or may not include the earlier tries.")

	totals := l.header.Stats.Usage
	for _, model := range sortedKeys(totals) {
		for _, part := range inspectUsageParts {
			sum := 0.0
			for _, sample := range l.samples {
				sum += orZero(part.of(sample.usage[model]))
			}

			printed := part.of(totals[model])
			exceedsRows := orZero(printed) > sum && !agree(orZero(printed), sum)
			reason := "It includes tries that were retried or stopped, which have no row. " +
				"The rows give " + show(sum) + "."
			ofModel := claims.naming(model).uncheckedIf(lacksTries && exceedsRows, reason)
			ofModel.check(part.name+" of "+model, printed, sum)
		}
	}
}

func (s inspectScore) check(claims checker, samples []inspectSample, header *inspectHeader) {
	name := s.nameAmong(samples)
	reduce := inspectReducer(s.Reducer)
	claims = s.withDoubts(claims, samples, name).
		uncheckedIf(reduce == nil, fmt.Sprintf("The reducer %q is not one that can be recomputed.", s.Reducer))

	var tasks []reducedTask
	var unscored int
	if s.isUnreduced(samples, name, header) {
		tasks, unscored = reduceEpochs(eachEpochAsTask(samples), name, reduce)
	} else if reduce != nil {
		tasks, unscored = reduceEpochs(samples, name, reduce)
	}

	label := name
	if s.Reducer != "" {
		label += ", " + s.Reducer
	}
	claims.checkCount(fmt.Sprintf("scored tasks (%s)", label), s.Scored, len(tasks))
	claims.checkCount(fmt.Sprintf("unscored tasks (%s)", label), s.Unscored, unscored)

	for _, key := range sortedKeys(s.Metrics) {
		metric := s.Metrics[key]
		kind := metric.kind(key)
		value, doubt := metric.recompute(kind, tasks)

		otherReading := ""
		if isInspectMean(kind) && cmp.Or(s.Reducer, "mean") == "mean" {
			otherReading = meanWithDroppedAsZero(samples, name)
		}
		claimName := fmt.Sprintf("%s (%s)", metric.title(key), label)
		isOwn := header.declaresOwnMetric(s.Scorer, kind) || metric.isUnlikeBuiltIn(kind, tasks)
		claims.uncheckedIf(doubt != "", doubt).
			unsureIf(isOwn, "It seems to be the task's own metric, under the name of one of Inspect's.").
			checkWithRemark(claimName, optionalNumber(metric.Value), value, otherReading)
	}
}

// nameAmong is the name under which the samples hold this score: its scorer's, or that of a key in the scorer's map.
func (s inspectScore) nameAmong(samples []inspectSample) string {
	scorer := cmp.Or(s.Scorer, s.Name)
	part := scorer + "." + s.Name
	for _, sample := range samples {
		if _, ok := sample.scores[part]; ok {
			return part
		}
	}
	return scorer
}

// meanWithDroppedAsZero is the other reading of a mean from which Inspect left attempts out, or "" if it left none.
func meanWithDroppedAsZero(samples []inspectSample, name string) string {
	sum := 0.0
	dropped := 0
	for _, sample := range samples {
		score, scored := sample.scores[name]
		if scored && !math.IsNaN(score) {
			sum += score
		} else {
			dropped++
		}
	}
	if dropped == 0 {
		return ""
	}

	const remark = "Inspect leaves out %d of %s, which errored or have no score. " +
		"With those counted as 0, the mean is %s."
	return fmt.Sprintf(remark, dropped, units.Plural(len(samples), "attempt"), show(sum/float64(len(samples))))
}
