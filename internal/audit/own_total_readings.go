package audit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// readingsThatGive lists the honest readings of a total that its rows bear out. A reading has the same number for
// every total of one name.
func (r *totalReader) readingsThatGive(total statedTotal) (numbers []int) {
	readings := r.valueReadings
	switch total.kind {
	case countOfRows:
		readings = r.countReadings
	case passCount, failureCount:
		readings = r.passReadings
	}
	for rows := range r.selections(total.rows) {
		for i, value := range readings(total, rows) {
			if total.matches(value) && !slices.Contains(numbers, i) {
				numbers = append(numbers, i)
			}
		}
	}
	return numbers
}

// matches reports whether a value is the total, at the precision that the file printed.
func (t statedTotal) matches(value float64) bool {
	const (
		rowRounding = 0.005 // of a sum or mean, whose rows may each have been rounded
		percent     = 100
	)
	printed := t.printed
	switch {
	case t.kind == countOfRows || t.kind == passCount || t.kind == failureCount:
		return value == t.count()
	case !printed.HasNumber:
		return isPrintedAs(value, printed.K/printed.N, manyPlaces)
	case t.kind == passRate && printed.Unit == "":
		// JSON drops the last zero of 0.50, and nobody rounds a rate to one decimal.
		isFraction := isPrintedAs(value, printed.Value, max(2, printed.Decimals))
		return isFraction || (printed.Value != 1 && isPrintedAs(percent*value, printed.Value, printed.Decimals))
	case t.kind == passRate:
		return isPrintedAs(value, printed.Value, printed.Decimals)
	}
	isNear := func(value float64) bool {
		return isPrintedAs(value, printed.Value, printed.Decimals) || math.Abs(value-printed.Value) <= rowRounding*value
	}
	return isNear(value) || (t.kind == meanOfField && value <= 1 && isNear(percent*value))
}

// count is the number of a total that counts something. Of 12/25, it is 12.
func (t statedTotal) count() float64 {
	if t.printed.HasFraction {
		return t.printed.K
	}
	return t.printed.Value
}

// isPrintedAs allows for a value that was cut rather than rounded, and for the noise of single precision.
func isPrintedAs(value, printed float64, decimals int) bool {
	const mostDecimals, noise = 5, 1e-9
	digit := math.Pow10(-min(decimals, mostDecimals))
	return value >= printed-digit/2-noise && value < printed+digit-noise
}

// countReadings has the rows, their tasks or conditions, the tries at each, and the sum of a field that counts tests.
func (r *totalReader) countReadings(_ statedTotal, rows []int32) []float64 {
	readings := []float64{float64(len(rows))}
	for _, groups := range r.groupings(rows) {
		readings = append(readings, float64(len(groups)), float64(len(rows))/float64(len(groups)))
	}
	for _, m := range r.numbers {
		if m.name.Has("total", "tests", "points", "score") || slices.Contains(r.wholes, m.field) {
			sum, _ := sumOver(m.values, rows)
			readings = append(readings, sum)
		}
	}
	return readings
}

// passReadings counts the rows, or the tasks, that passed or that did not.
func (r *totalReader) passReadings(total statedTotal, rows []int32) (readings []float64) {
	for _, m := range r.numbers {
		if m.name.Has(outcomeWords...) || m.name.Has(failNameWords...) {
			sum, _ := sumOver(m.values, rows)
			readings = append(readings, sum)
		}
	}
	for _, outcome := range r.outcomes {
		for _, t := range r.talliesOf(outcome, rows) {
			if total.kind == failureCount {
				t.hits = t.rows - t.hits
			}
			readings = append(readings, float64(t.hits))
		}
	}

	// A run may be said to succeed or fail by whether it ended in an error.
	if total.kind == failureCount {
		return append(readings, float64(len(total.rows)-len(rows)))
	}
	if total.mayMeanRan {
		return append(readings, float64(len(rows)))
	}
	return readings
}

// talliesOf counts the passes of some rows, and of their groups by any, all, first and last attempts.
func (r *totalReader) talliesOf(outcome *amount, rows []int32) []tally {
	passed := func(row int32) bool { return outcome.values[row] == 1 }
	passes, _ := sumOver(outcome.values, rows)
	tallies := []tally{{hits: int(passes), rows: len(rows)}}
	if !r.hasTasks() {
		return tallies
	}

	rules := []func(group []int32) bool{
		func(group []int32) bool { return slices.ContainsFunc(group, passed) },
		func(group []int32) bool {
			return !slices.ContainsFunc(group, func(row int32) bool { return !passed(row) })
		},
		func(group []int32) bool { return passed(group[0]) },
		func(group []int32) bool { return passed(group[len(group)-1]) },
	}
	cells := r.groupings(rows)[0]
	for _, passes := range rules {
		t := tally{rows: len(cells)}
		for _, cell := range cells {
			if passes(cell) {
				t.hits++
			}
		}
		tallies = append(tallies, t)
	}
	return tallies
}

// valueReadings has the sums and means of the fields that a rate, mean or sum may be of.
func (r *totalReader) valueReadings(total statedTotal, rows []int32) (readings []float64) {
	fields := r.fieldsNamed(total.subject)
	if len(total.subject) == 0 || (len(fields) == 0 && total.subject.Has(outcomeWords...)) {
		isScore := func(m *amount) bool { return m.name.Has(outcomeWords...) && !slices.Contains(r.outcomes, m) }
		fields = slices.Concat(r.outcomes, amountsWhere(r.numbers, isScore))
	}

	sumOfAll := 0.0
	for _, m := range fields {
		sum, count := sumOver(m.values, rows)
		sumOfAll += sum
		readings = append(readings, sum/float64(count), sum/float64(len(rows)), sum/float64(len(total.rows)))
		if total.kind == sumOfField || total.isLoose {
			readings = append(readings, sum, sumOfAll)
			continue
		}
		for _, groups := range r.groupings(rows) {
			readings = append(readings, meanOfMeans(m.values, groups))
		}
	}
	if total.kind == passRate && len(total.subject) == 0 {
		readings = append(readings, r.otherRates(total, rows)...)
	}
	return readings
}

func meanOfMeans(values []float64, groups [][]int32) float64 {
	var means []float64
	for _, rows := range groups {
		if sum, count := sumOver(values, rows); count > 0 {
			means = append(means, sum/float64(count))
		}
	}
	return stat.Mean(means, nil)
}

// otherRates has the rates of tasks, of checks, and of attempts that ran without an error.
func (r *totalReader) otherRates(total statedTotal, rows []int32) (rates []float64) {
	for _, outcome := range r.outcomes {
		for _, t := range r.talliesOf(outcome, rows) {
			rates = append(rates, t.share())
		}
	}
	isWhole := func(m *amount) bool { return slices.Contains(r.wholes, m.field) }
	for _, whole := range amountsWhere(r.numbers, isWhole) {
		checks, _ := sumOver(whole.values, rows)
		for _, m := range r.numbers {
			passes, _ := sumOver(m.values, rows)
			rates = append(rates, passes/checks)
		}
	}
	if total.mayMeanRan {
		rates = append(rates, float64(len(rows))/float64(len(total.rows)))
	}
	return rates
}
