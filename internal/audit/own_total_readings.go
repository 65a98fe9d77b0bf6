package audit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/recount/recount/internal/units"
)

// heldTotal is a total set against its rows. One that neither agrees nor is contradicted cannot be understood.
type heldTotal struct {
	agrees, isContradicted bool

	stated  string // for the reader: "25 tests"
	counted string // what the rows give in its place, unless that is their number: "12 passes"
}

// hold accepts any honest reading of a total before it says that the rows contradict it.
func (r *totalReader) hold(total statedTotal) heldTotal {
	readings, contradict := r.countReadings, r.contradictCount
	switch total.kind {
	case passCount, failureCount:
		readings, contradict = r.passReadings, r.contradictPasses
	case passRate, meanOfField, sumOfField:
		readings, contradict = r.valueReadings, r.contradictValue
	}
	for rows := range r.selections(total.rows) {
		if slices.ContainsFunc(readings(total, rows), total.matches) {
			return heldTotal{agrees: true}
		}
	}
	return contradict(total)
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
		if m.name.Has("total", "tests", "points", "score") || slices.Contains(r.wholes(), m.field) {
			sum, _ := sumOver(m.values, rows)
			readings = append(readings, sum)
		}
	}
	return readings
}

// wholes lists the fields that say how many checks a row's passes are out of.
func (r *totalReader) wholes() (fields []string) {
	for _, f := range r.data.figures {
		if of := f.Recipe.Measure.Of; !of.IsZero() {
			fields = appendOnce(fields, of.Text)
		}
	}
	return fields
}

func (r *totalReader) contradictCount(total statedTotal) heldTotal {
	stated, rows := total.count(), float64(len(total.rows))
	hasTasks := r.frame.Column(r.data.def.Design.Task.Text) != nil
	isCount := stated >= 1 && stated == math.Trunc(stated) && total.printed.Unit == ""
	mayCountGroups := (total.isLoose && 2*stated <= rows) || (!hasTasks && math.Mod(rows, stated) == 0)
	return heldTotal{
		isContradicted: isCount && !mayCountGroups && len(r.wholes()) == 0,
		stated:         units.Number(stated) + " " + total.noun,
	}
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
	if r.frame.Column(r.data.def.Design.Task.Text) == nil {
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

// contradictPasses lets a file count fewer failures than its rows have, since it may count its errors apart, and
// takes `passed: 1` for a flag.
func (r *totalReader) contradictPasses(total statedTotal) heldTotal {
	if r.passes == nil || len(r.wholes()) > 0 {
		return heldTotal{}
	}
	stated := total.count()
	passes, _ := sumOver(r.passes.values, total.rows)
	isCount := stated == math.Trunc(stated) && total.printed.Unit == "" && !(total.isLoose && stated <= 1)
	if total.kind == failureCount {
		failures := len(total.rows) - int(passes)
		return heldTotal{
			isContradicted: isCount && int(stated) > failures,
			stated:         units.Plural(int(stated), "failure"),
			counted:        units.Plural(failures, "failure"),
		}
	}
	return heldTotal{
		isContradicted: isCount,
		stated:         units.PluralAs(int(stated), "pass", "passes"),
		counted:        units.PluralAs(int(passes), "pass", "passes"),
	}
}

// valueReadings has the sums and means of the fields that a rate, mean or sum may be of.
func (r *totalReader) valueReadings(total statedTotal, rows []int32) (readings []float64) {
	fields := r.fieldsNamed(total.subject)
	if len(total.subject) == 0 || (len(fields) == 0 && total.subject.Has(outcomeWords...)) {
		fields = amountsWhere(r.numbers, func(m *amount) bool { return m.name.Has(outcomeWords...) })
		fields = append(fields, r.outcomes...)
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
	for _, whole := range amountsWhere(r.numbers, func(m *amount) bool { return slices.Contains(r.wholes(), m.field) }) {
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

// contradictValue needs a field that the total is plainly of. A file's time is that of the clock, not of its rows.
func (r *totalReader) contradictValue(total statedTotal) heldTotal {
	const fewestForScore = 10 // a bare `score` beside fewer rows may weigh the items of a rubric
	field := r.passes
	if named := r.fieldsNamed(total.subject); len(total.subject) > 0 {
		field = nil
		if len(named) > 0 {
			field = named[0]
		}
	}
	if field == nil || (total.isLoose && len(total.rows) < fewestForScore) {
		return heldTotal{}
	}

	sum, count := sumOver(field.values, total.rows)
	if count == 0 {
		return heldTotal{}
	}
	switch total.kind {
	case passRate:
		rate := tally{hits: int(sum), rows: len(total.rows)}
		return heldTotal{
			isContradicted: slices.Contains(r.outcomes, field) && len(r.wholes()) == 0,
			stated:         "a rate of " + total.asPercent(),
			counted:        "a rate of " + showRate(rate),
		}
	case meanOfField:
		return heldTotal{
			isContradicted: !field.isTime() || field.unit == unitByName(total.subject),
			stated:         "a mean " + field.noun() + " of " + total.printed.Text,
			counted:        "a mean " + field.noun() + " of " + total.showLike(sum/float64(count)),
		}
	}
	return heldTotal{
		isContradicted: !field.isTime(),
		stated:         "a total " + field.noun() + " of " + total.printed.Text,
		counted:        "a total " + field.noun() + " of " + total.showLike(sum),
	}
}

// asPercent is a stated rate with the digits that it was printed to: 48.0% for 48.0 or 0.480.
func (t statedTotal) asPercent() string {
	if !t.printed.HasNumber || t.printed.Unit != "" {
		return t.printed.Text
	}
	if t.printed.Value > 1 {
		return units.Fixed(t.printed.Value, min(t.printed.Decimals, 2)) + "%"
	}
	return units.Fixed(100*t.printed.Value, min(max(0, t.printed.Decimals-2), 2)) + "%"
}

// showRate has one decimal, which is enough to differ from most stated rates, and the fraction.
func showRate(t tally) string {
	return units.Fixed(100*t.share(), 1) + "% (" + units.Fraction(float64(t.hits), float64(t.rows)) + ")"
}

// showLike prints a value to about as many decimals as the total has.
func (t statedTotal) showLike(value float64) string {
	const fewest, most = 2, 4
	if value == math.Trunc(value) {
		return units.Number(value)
	}
	return units.Fixed(value, min(max(fewest, t.printed.Decimals), most))
}
