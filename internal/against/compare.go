package against

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/units"
)

// difference is a part of a cell that is not what the study has.
type difference struct {
	ours string
	hint string
}

// verdict is what became of the parts of one cell.
type verdict struct {
	agreeing    int
	differences []difference
	unchecked   []string // why, for each part
}

func (v *verdict) agrees() bool { return v.agreeing > 0 && len(v.differences) == 0 }

func (v *verdict) skip(reason string) { v.unchecked = append(v.unchecked, reason) }

// comparison holds one cell to one figure.
type comparison struct {
	verdict
	cell  cell
	style style
	entry *entry
	rows  *measure.Frame // nil where the figure has none
}

func compareCell(c cell, s style, e *entry, rows *measure.Frame) verdict {
	k := &comparison{cell: c, style: s, entry: e, rows: rows}
	switch {
	case e.fault != "":
		k.skip(e.fault)
	case e.figure.Value == nil && c.isNumeric:
		k.differences = append(k.differences, difference{ours: units.NoValue})
	default:
		k.compareParts()
	}
	return k.verdict
}

func (k *comparison) compareParts() {
	c := k.cell
	if c.wordAfter != "" && !k.style.isValueOnly && !k.style.allowsAfterNumber(c.wordAfter) {
		k.skip(fmt.Sprintf("%q after the number is not understood", c.wordAfter))
		return
	}
	if c.value != nil {
		k.compareLoneNumber()
	}
	if c.fraction != nil && (c.value == nil || !k.style.isValueOnly) {
		k.compareFraction()
	}
	if k.style.isValueOnly && (c.value != nil || c.fraction != nil) {
		return
	}
	if c.spread != nil {
		k.compareSpread(*c.spread, k.style.spread)
	}
	if c.low != nil {
		k.compareBounds()
	}
	if c.size != nil {
		k.compareSize(*c.size)
	}
	if c.unread != "" || k.agreeing+len(k.differences)+len(k.unchecked) == 0 {
		k.skip("it has a number that is not understood")
	}
}

// actual is a number of the figure, in its unit.
func (k *comparison) actual(value float64) units.Actual {
	actual := units.Actual{Value: value, Unit: k.entry.figure.Unit}
	if k.entry.isRounded {
		actual.Precision = units.UnitDecimals
	}
	return actual
}

// scaled puts a part of the cell on the scale of its value, or else of its column.
func (k *comparison) scaled(n number) number {
	if leading := k.cell.leading(); leading != nil {
		n = n.on(leading.scale)
	}
	n = n.on(k.style.scale)

	f := k.entry.figure
	isScoreOutOf100 := f.Unit == units.Score && n.unit == units.Rate && math.Abs(*f.Value) > 1 && !isQuotient(f)
	if isScoreOutOf100 {
		n.scale = bareScale
	}
	if f.Unit == units.Rate && n.scale == bareScale && n.digits.Decimals == 0 {
		n.digits.Decimals = 2 // "1" says all, and is not 0.6 rounded
	}
	return n
}

func isQuotient(f *evidence.Figure) bool {
	return f.Recipe != nil && measure.TraitsOf(f.Recipe.Measure).HasTerms
}

// hold compares one number. name starts what the message says of the study's.
func (k *comparison) hold(name string, n number, actual units.Actual) {
	if n.holds(actual) {
		k.agreeing++
		return
	}
	found := difference{ours: name + n.show(actual, 0)}
	if more, isTwice := n.roundedTwice(actual); isTwice {
		found.hint = fmt.Sprintf("it looks rounded twice: %s to %s, and that to %s",
			n.show(actual, more+2), n.show(actual, more), n.prefix+n.digits.Text+n.suffix)
	}
	k.differences = append(k.differences, found)
}

func (k *comparison) compareLoneNumber() {
	n, f := *k.cell.value, k.entry.figure
	isBare := n.scale == bareScale
	if k.cell.pointsDown && f.Recipe != nil && f.Recipe.As != "" {
		n.digits.Value = -math.Abs(n.digits.Value)
	}
	switch {
	case k.style.part == evidence.PartN:
		k.compareSize(n)
	case k.style.showsSpread():
		k.compareSpread(n, k.style.part)
	case k.style.part == evidence.PartP && f.P != nil:
		k.hold("", n, units.Actual{Value: *f.P, Unit: units.Score})
	case k.style.counts && isBare && f.K != nil:
		k.hold("", n, units.Actual{Value: *f.K, Unit: units.Count})
	case k.style.part == evidence.PartP || (k.style.counts && isBare):
		k.skip("the study has no such number")
	case k.isPlaceInTie(n.digits.Value):
		k.agreeing++
	default:
		k.hold("", k.scaled(n), k.actual(*f.Value))
	}
}

// isPlaceInTie reports whether a number is one of the places that the entrants who share a rank take up.
func (k *comparison) isPlaceInTie(place float64) bool {
	rank := *k.entry.figure.Value
	return k.style.countedOff[rank] && place >= rank && place <= rank+float64(k.entry.ties)
}

func (k *comparison) compareFraction() {
	printed, f := *k.cell.fraction, k.entry.figure
	printed.HasNumber = false
	count := f.K
	if count == nil && f.N != nil && *f.N == printed.N && !k.entry.isRounded {
		count = new(units.Round(*f.Value**f.N, 6))
	}

	switch {
	case count != nil && f.N != nil && printed.HoldsFraction(*count, *f.N):
		k.agreeing++
	case count != nil && f.N != nil:
		found := difference{ours: units.Fraction(*count, *f.N)}
		if printed.N != *f.N {
			found.hint = "the totals differ too; if the table is about only some rows, say which with --section"
		}
		k.differences = append(k.differences, found)
	case k.entry.isRounded && f.Unit == units.Rate:
		actual := k.actual(*f.Value)
		actual.N = f.N
		if printed.Matches(actual) {
			k.agreeing++
		} else {
			k.differences = append(k.differences, difference{ours: f.Display})
		}
	default:
		k.skip("the study's number is not a fraction")
	}
}

// compareSpread compares a standard error, a standard deviation, or half the width of an interval.
func (k *comparison) compareSpread(n number, kind string) {
	if kind == "" {
		k.skip(unexplainedSpread)
		return
	}
	spreads := k.spreads(kind)
	if len(spreads) == 0 {
		k.skip("the study has no such " + partNames[kind])
		return
	}
	actuals := lists.Map(spreads, func(spread float64) units.Actual {
		actual := k.actual(spread)
		actual.Unit = k.entry.figure.Format().OfDifference().Unit
		return actual
	})
	n = k.scaled(n)
	k.hold("± ", n, actuals[max(0, slices.IndexFunc(actuals, n.holds))])
}

const unexplainedSpread = "nothing says what follows the ±"

var partNames = map[string]string{
	partSE: "standard error", partSD: "standard deviation", partCI: "interval",
	evidence.PartN: "n",
}

// spreads gives the figure's spread of one kind, or nothing. A deviation is that of a sample, or of a population.
func (k *comparison) spreads(kind string) []float64 {
	f := k.entry.figure
	switch {
	case kind == partSE && f.SE != nil:
		return []float64{*f.SE}
	case kind == partCI && k.hasInterval():
		return []float64{(f.CI[1] - f.CI[0]) / 2}
	case kind != partSD || f.Recipe == nil || f.Recipe.As != "" || k.rows == nil:
		return nil
	}
	m := f.Recipe.Measure
	if m.Kind != measure.Mean.Name || !m.Weight.IsZero() || !m.Macro.IsZero() {
		return nil
	}
	values := lists.DeleteNaN(gather(k.rows, f.Recipe.Where, m.Field.Text))
	if len(values) < 2 {
		return nil
	}
	return []float64{stat.StdDev(values, nil), stat.PopStdDev(values, nil)}
}

func (k *comparison) hasInterval() bool {
	f := k.entry.figure
	level := cmp.Or(k.cell.level, k.style.level)
	return f.CI != nil && (level == 0 || f.Recipe == nil || level == f.Recipe.Measure.Level)
}

func (k *comparison) compareBounds() {
	if !k.hasInterval() {
		k.skip("the study has no such " + partNames[partCI])
		return
	}
	f := k.entry.figure
	low, high := k.scaled(k.cell.low.on(k.cell.high.scale)), k.scaled(*k.cell.high)
	from, to := k.actual(f.CI[0]), k.actual(f.CI[1])
	if low.holds(from) && high.holds(to) {
		k.agreeing++
		return
	}
	found := difference{ours: low.show(from, 0) + " to " + high.show(to, 0)}
	if method := evidence.MethodNames[f.Method]; method != "" {
		found.hint = "the study's method is: " + method
	}
	k.differences = append(k.differences, found)
}

func (k *comparison) compareSize(n number) {
	if k.entry.figure.N == nil {
		k.skip("the study has no n for it")
		return
	}
	k.hold("n=", n, units.Actual{Value: *k.entry.figure.N, Unit: units.Count})
}
