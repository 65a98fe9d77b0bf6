package measure

import (
	"fmt"
	"math"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
)

// CheckWholeTrials finds a rate whose interval or test took for a count of trials an `of` that is none, such as a
// weight: 1,000 rows that weigh 0.001 each would have the interval of one trial. estimate is what the figure gave.
//
// It is no part of Evaluate, so that such a figure can still be replayed where it was published.
func (f *Frame) CheckWholeTrials(figure recipe.Figure, estimate evidence.Estimate) diag.List {
	m := figure.Measure
	if m.Of.IsZero() || !restsOnTrials(estimate) {
		return nil
	}

	e := f.estimator(m)
	samples := []sample{e.sampleOf(figure.Where)}
	if figure.As != "" {
		samples = append(samples, e.sampleOf(figure.Baseline))
	}
	var fractionalTrials, partialSuccesses []int32
	for _, s := range samples {
		fractionalTrials = append(fractionalTrials, s.rowsWhere(s.weights, isFractional)...)
		partialSuccesses = append(partialSuccesses, s.rowsWhere(s.values, isFractional)...)
	}

	if len(fractionalTrials) > 0 {
		return diag.List{*e.notTrials(fractionalTrials)}
	}
	if len(partialSuccesses) > 0 {
		return diag.List{*e.notSuccesses(partialSuccesses)}
	}
	return nil
}

// restsOnTrials reports whether the interval or test of a rate would be another if `of` were in other units.
func restsOnTrials(estimate evidence.Estimate) bool {
	switch estimate.Method {
	case evidence.Wilson, evidence.ClopperPearson, evidence.Newcombe:
		return true
	case evidence.ClusteredWilson, evidence.LeaveOneOutWilson:
		// The trials only cap the effective n, which goes wrong where they come to fewer than the rows.
		if estimate.N == nil || *estimate.SE == 0 {
			return false
		}
		rate, se, trials := *estimate.Value, *estimate.SE, *estimate.N
		return trials < float64(estimate.Rows-estimate.Missing) && trials < rate*(1-rate)/(se*se)
	}
	return false
}

func (e estimator) sampleOf(filter recipe.Filter) sample {
	s, _ := e.read(e.frame.Select(filter))
	return s
}

// isFractional forgives the rounding of a computed count, such as 0.1 * 30.
func isFractional(x float64) bool {
	const rounding = 1e-9
	return math.Abs(x-math.Round(x)) > rounding*math.Abs(x)
}

func (e estimator) notTrials(rows []int32) *diag.Diagnostic {
	const (
		message = "%q is not a whole number here, and `of` counts trials, so n and the interval would be wrong"
		hint    = "to weight rows, use `weight` with the outcome as it is: {rate: passed, weight: %s}; " +
			"for one total over another, use {sum: %s, per: %[1]s, unit: rate}"
	)
	m := e.measure
	return e.rowFault(rows, m.Of, diag.CodeBadMeasure,
		fmt.Sprintf(message, m.Of.Text), fmt.Sprintf(hint, m.Of.Text, m.Field.Text))
}

// notSuccesses is only a warning: part marks out of whole trials leave n right, and the interval too wide at worst.
func (e estimator) notSuccesses(rows []int32) *diag.Diagnostic {
	const (
		message = "%q is not a whole number here, and the interval of a rate takes it for a count of successes"
		hint    = "for part marks, define `share: %s / %s` under `fields`, " +
			"and use {mean: share, weight: %[2]s, unit: rate}"
	)
	m := e.measure
	warning := e.rowFault(rows, m.Field, diag.CodeBadMeasure,
		fmt.Sprintf(message, m.Field.Text), fmt.Sprintf(hint, m.Field.Text, m.Of.Text))
	warning.Severity = diag.Warning
	warning.Advisory = true
	return warning
}
