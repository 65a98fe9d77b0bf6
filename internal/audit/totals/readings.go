package totals

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/lists"
)

// readingsThatGive lists the honest readings of a total that its rows bear out. A reading has the same number for
// every total of one name.
func (r *reader) readingsThatGive(total statedTotal) (numbers []int) {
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
		return isPrintedAs(value, printed.K/printed.N, byrow.ManyDecimals)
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
func (r *reader) countReadings(_ statedTotal, rows []int32) []float64 {
	readings := []float64{float64(len(rows))}
	for _, groups := range r.groupings(rows) {
		readings = append(readings, float64(len(groups)), float64(len(rows))/float64(len(groups)))
	}
	for _, m := range r.Numbers {
		if m.Name.Has("total", "tests", "points", "score") || slices.Contains(r.Wholes, m.Field) {
			sum, _ := byrow.Sum(m.Values, rows)
			readings = append(readings, sum)
		}
	}
	return readings
}

// passReadings counts the rows, or the tasks, that passed or that did not.
func (r *reader) passReadings(total statedTotal, rows []int32) (readings []float64) {
	for _, m := range r.Numbers {
		if IsOutcome(m.Name) || m.Name.Has(failNameWords...) {
			sum, _ := byrow.Sum(m.Values, rows)
			readings = append(readings, sum)
		}
	}
	for _, outcome := range r.Outcomes {
		for _, t := range r.talliesOf(outcome, rows) {
			if total.kind == failureCount {
				t.Hits = t.Rows - t.Hits
			}
			readings = append(readings, float64(t.Hits))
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
func (r *reader) talliesOf(outcome *guess.Amount, rows []int32) []byrow.Tally {
	passed := func(row int32) bool { return outcome.Values[row] == 1 }
	passes, _ := byrow.Sum(outcome.Values, rows)
	tallies := []byrow.Tally{{Hits: int(passes), Rows: len(rows)}}
	if !r.HasTasks {
		return tallies
	}

	rules := []func(group []int32) bool{
		func(group []int32) bool { return slices.ContainsFunc(group, passed) },
		func(group []int32) bool {
			return lists.All(group, passed)
		},
		func(group []int32) bool { return passed(group[0]) },
		func(group []int32) bool { return passed(group[len(group)-1]) },
	}
	cells := r.groupings(rows)[0]
	for _, passes := range rules {
		t := byrow.Tally{Rows: len(cells)}
		for _, cell := range cells {
			if passes(cell) {
				t.Hits++
			}
		}
		tallies = append(tallies, t)
	}
	return tallies
}

// valueReadings has the sums and means of the fields that a rate, mean or sum may be of.
func (r *reader) valueReadings(total statedTotal, rows []int32) (readings []float64) {
	fields := r.fieldsNamed(total.subject)
	if len(total.subject) == 0 || (len(fields) == 0 && IsOutcome(total.subject)) {
		isScore := func(m *guess.Amount) bool { return IsOutcome(m.Name) && !slices.Contains(r.Outcomes, m) }
		fields = slices.Concat(r.Outcomes, lists.Where(r.Numbers, isScore))
	}

	sumOfAll := 0.0
	for _, m := range fields {
		sum, count := byrow.Sum(m.Values, rows)
		sumOfAll += sum
		readings = append(readings, sum/float64(count), sum/float64(len(rows)), sum/float64(len(total.rows)))
		if total.kind == sumOfField || total.isLoose {
			readings = append(readings, sum, sumOfAll)
			continue
		}
		for _, groups := range r.groupings(rows) {
			readings = append(readings, meanOfMeans(m.Values, groups))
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
		if sum, count := byrow.Sum(values, rows); count > 0 {
			means = append(means, sum/float64(count))
		}
	}
	return stat.Mean(means, nil)
}

// otherRates has the rates of tasks, of checks, and of attempts that ran without an error.
func (r *reader) otherRates(total statedTotal, rows []int32) (rates []float64) {
	for _, outcome := range r.Outcomes {
		for _, t := range r.talliesOf(outcome, rows) {
			rates = append(rates, t.Share())
		}
	}
	isWhole := func(m *guess.Amount) bool { return slices.Contains(r.Wholes, m.Field) }
	for _, whole := range lists.Where(r.Numbers, isWhole) {
		checks, _ := byrow.Sum(whole.Values, rows)
		for _, m := range r.Numbers {
			passes, _ := byrow.Sum(m.Values, rows)
			rates = append(rates, passes/checks)
		}
	}
	if total.mayMeanRan {
		rates = append(rates, float64(len(rows))/float64(len(total.rows)))
	}
	return rates
}
