package measure

import (
	"fmt"
	"math"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// DependentChecks is the note on an interval or a test of a rate with `of`.
const DependentChecks = "The interval treats the checks of one row as independent. " +
	"They are not, so it may be too narrow."

// Rate is the share of rows in which a field is true. With Of it is a share of trials, and with Any of groups.
var Rate = &Kind{
	Name:             "rate",
	Options:          []*Option{Of, Any, Weight, Macro, UpTo, Cluster},
	Unit:             units.Rate,
	Traits:           Traits{CountsOutcomes: true, Share: true},
	noun:             "rate",
	describe:         describeRate,
	estimate:         fromSample(estimateRate),
	omit:             omitFromRate,
	test:             testRates,
	hasExactInterval: true,
}

func describeRate(m recipe.Measure) string {
	if !m.Of.IsZero() {
		return describeQuotient(m.Field, m.Of)
	}
	if !m.Any.IsZero() {
		const format = "the share of the values of %s that have a row in which %s is true"
		return fmt.Sprintf(format, quoted(m.Any), quoted(m.Field))
	}
	return "the share of rows in which " + quoted(m.Field) + " is true"
}

func estimateRate(e estimator, s sample) (evidence.Estimate, *diag.Diagnostic) {
	var result evidence.Estimate
	switch {
	case !e.measure.Weight.IsZero():
		return estimateWeighted(e, s)
	case !e.measure.Any.IsZero():
		result = rateOfGroups(e, s)
	case !e.measure.Of.IsZero():
		if fault := checkTrials(e, s); fault != nil {
			return evidence.Estimate{}, fault
		}
		result = quotient(stats.Sum(s.values), stats.Sum(s.weights))
	default:
		result = quotient(stats.Sum(s.values), float64(len(s.values)))
	}

	if e.wantsInterval(result) {
		addRateInterval(&result, e, s)
	}
	return result, nil
}

// rateOfGroups counts each value of `any` once, as a success if any of its rows is one.
func rateOfGroups(e estimator, s sample) evidence.Estimate {
	sums := e.totals(s, e.measure.Any.Text).sums
	successes := 0
	for _, sum := range sums {
		if sum != 0 {
			successes++
		}
	}
	result := quotient(float64(successes), float64(len(sums)))
	result.Basis = len(sums)
	return result
}

// checkTrials refuses a row with more successes than trials, or fewer than none, even where the sums look sound.
func checkTrials(e estimator, s sample) *diag.Diagnostic {
	var wrong []int32
	successes, _ := e.frame.Column(e.measure.Field.Text).Numbers() // as they were before any limit
	for i, row := range s.rows {
		if successes[row] < 0 || successes[row] > s.weights[i] {
			wrong = append(wrong, row)
		}
	}
	if len(wrong) == 0 {
		return nil
	}
	message := fmt.Sprintf("%q is not between 0 and %q here", e.measure.Field.Text, e.measure.Of.Text)
	return e.rowFault(wrong, e.measure.Field, diag.CodeOutOfRange, message, notAShareHint)
}

func addRateInterval(result *evidence.Estimate, e estimator, s sample) {
	m := e.measure
	if m.Cluster.IsZero() {
		e.addBinomialInterval(result)
		return
	}
	clusters := e.totals(s, m.Cluster.Text).withoutWeightless()
	spread := stats.ClusteredRateInterval(clusters.sums, clusters.sizes, m.Level)
	e.addClusteredSpread(result, evidence.ClusteredWilson, spread)
}

// addBinomialInterval takes a rate's k of n for independent trials.
func (e estimator) addBinomialInterval(result *evidence.Estimate) {
	m := e.measure
	rate, k, n := *result.Value, *result.K, *result.N
	if m.Interval == recipe.ClopperPearson {
		result.Method = evidence.ClopperPearson
		result.CI = new(stats.ClopperPearson(k, n, m.Level))
	} else {
		result.Method = evidence.Wilson
		result.CI = new(stats.Wilson(k, n, m.Level))
	}
	result.SE = new(math.Sqrt(rate * (1 - rate) / n))
	if !m.Of.IsZero() {
		result.Notes = append(result.Notes, DependentChecks)
	}
}

func omitFromRate(e estimator, rows []int32, unit string) omissions {
	if e.measure.Any.IsZero() {
		return omitFromQuotient(e, rows, unit)
	}
	anySuccess := func(rows, successes int) (float64, bool) { return float64(min(successes, 1)), rows > 0 }
	return e.omitFromGroups(rows, unit, e.measure.Any.Text, anySuccess)
}

func testRates(e estimator, a, b side) (stats.Test, string) {
	test := stats.RateDifference(*a.estimate.K, *a.estimate.N, *b.estimate.K, *b.estimate.N, e.measure.Level)
	return test, evidence.Newcombe
}
