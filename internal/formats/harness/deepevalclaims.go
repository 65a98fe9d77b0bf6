package harness

import (
	"fmt"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

type deepEvalTotals struct {
	passed, failed *float64
	judgeCost      *float64
	metrics        []deepEvalMetricTotals
}

type deepEvalMetricTotals struct {
	Metric string    `json:"metric"`
	Scores []float64 `json:"scores"`
	Passes *float64  `json:"passes"`
	Fails  *float64  `json:"fails"`
	Errors *float64  `json:"errors"`
}

func (run *deepEvalRun) check() {
	claims := run.file.reading.checker(run.file.name)
	run.checkOutcomes(claims)

	var judgeCost float64
	usesOf := map[string][]deepEvalMetric{}
	for _, c := range run.cases {
		judgeCost += orZero(c.judgeCost)
		for _, metric := range c.metrics {
			usesOf[metric.name()] = append(usesOf[metric.name()], metric)
		}
	}
	claims.check("cost of judging", run.header.judgeCost, judgeCost)
	for _, totals := range run.header.metrics {
		totals.check(claims, usesOf[totals.Metric])
	}
}

func (run *deepEvalRun) checkOutcomes(claims checker) {
	judged := lists.Where(run.cases, func(c *deepEvalCase) bool { return c.success != nil })
	passed := lists.Count(judged, (*deepEvalCase).hasPassed)
	errored := lists.Count(judged, func(c *deepEvalCase) bool { return !c.hasPassed() && isDecidedByErrors(c.metrics) })

	otherReading := ""
	if errored > 0 {
		with := units.Fraction(float64(passed), float64(len(judged)))
		without := units.Fraction(float64(passed), float64(len(judged)-errored))
		const remark = "DeepEval fails a case whose metric ended in an error, which gives %s. Without those it is %s."
		otherReading = fmt.Sprintf(remark, with, without)
	}

	totals := &run.header.deepEvalTotals
	claims.checkWithRemark("cases passed", totals.passed, float64(passed), otherReading)
	claims.checkCount("cases failed", totals.failed, len(judged)-passed)
	if orZero(totals.passed)+orZero(totals.failed) > float64(len(run.cases)) {
		run.file.reading.result.RowsMissing = true
	}
}

// check follows DeepEval, for which a use of a metric that lacks a score or a verdict is an error.
func (t deepEvalMetricTotals) check(claims checker, uses []deepEvalMetric) {
	var scores []float64
	passes := 0
	for _, use := range uses {
		if use.Score == nil || use.Success == nil {
			continue
		}
		scores = append(scores, *use.Score)
		if *use.Success {
			passes++
		}
	}

	claims.checkCount("passes of "+t.Metric, t.Passes, passes)
	claims.checkCount("failures of "+t.Metric, t.Fails, len(scores)-passes)
	claims.checkCount("errors of "+t.Metric, t.Errors, len(uses)-len(scores))
	if len(t.Scores) > 0 {
		claims.check("mean of "+t.Metric, new(stats.Mean(t.Scores)), stats.Mean(scores))
	}
}
