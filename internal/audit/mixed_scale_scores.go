package audit

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/recount/recount/internal/units"
)

// scalePair is two scales that a score may be on, by their full marks.
type scalePair struct{ small, large float64 }

var (
	fractionAndPercent = scalePair{1, 100}
	fractionAndTen     = scalePair{1, 10}
	tenAndPercent      = scalePair{10, 100}
)

func (p scalePair) factor() float64 { return p.large / p.small }

// fits reports whether typical values this many times apart could be alike on one scale. Scales that are only ten
// times apart need a closer fit, since one model can be that much weaker than another.
func (p scalePair) fits(ratio float64) bool {
	leeway := 2.5
	if p == fractionAndPercent {
		leeway = 8
	}
	return ratio > p.factor()/leeway && ratio < p.factor()*leeway
}

// examineScores looks for scores on two scales.
func examineScores(a *auditor, data *dataSet, m *amount, splits func() []splitRows) {
	all := data.set.Attempts.All()
	highest := highestOf(m.values, all)
	scores := fmt.Sprintf("%s of %s", units.Plural(countPresent(m.values), "value"), m.noun())
	isNegative := func(value float64) bool { return value < 0 }
	if highest > fractionAndPercent.large || slices.ContainsFunc(m.values, isNegative) {
		a.notChecked(fmt.Sprintf("The %s do not keep within 0 to 100, so their scale is not known.", scores), "")
		return
	}
	if highest <= 1 {
		a.examined("None of the %s is above 1.", scores)
		return
	}

	pairs := []scalePair{fractionAndPercent, tenAndPercent}
	if highest <= fractionAndTen.large {
		pairs = []scalePair{fractionAndTen}
	}
	isUnsure := false
	for _, pair := range pairs {
		for _, gap := range pair.gaps(m.values, splits()) {
			if !gap.isUnsure {
				reportScaleGap(a, data, m, pair.rescaling(data, m, gap))
				return
			}
			isUnsure = true
		}
	}
	if isUnsure {
		a.cannotTell("Some of the %s are low enough to be on a smaller scale, but may be low scores.", scores)
		return
	}
	a.examined("The %s do not form two sets on different scales, such as 0 to 1 and 0 to 100.", scores)
}

// gaps lists the splits that fit the two scales: those of whole groups, and then that of single rows.
func (p scalePair) gaps(values []float64, splits []splitRows) []*scaleGap {
	var gaps []*scaleGap
	for i := range splits {
		gaps = append(gaps, p.gapBetweenGroups(values, &splits[i]))
	}
	if p.small == 1 {
		gaps = append(gaps, p.gapBetweenRows(values))
	}
	return slices.DeleteFunc(gaps, func(gap *scaleGap) bool { return gap == nil })
}

// gapBetweenGroups finds groups that keep within the small scale, where all the others go well beyond it.
func (p scalePair) gapBetweenGroups(values []float64, split *splitRows) *scaleGap {
	const (
		wellBeyond = 3 // times the small scale's full marks
		leastRows  = 3 // in a group, on average
	)
	var small, large [][]int32
	for _, rows := range split.groups {
		highest := highestOf(values, rows)
		switch {
		case highest == 0: // on any scale
		case highest <= p.small:
			small = append(small, rows)
		case highest < wellBeyond*p.small, typicalValue(values, rows) <= p.small:
			return nil
		default:
			large = append(large, rows)
		}
	}

	gap := &scaleGap{small: sideOf(small...), large: sideOf(large...), parts: &split.partition}
	if !p.fits(gap.ratio(values)) || len(values) < leastRows*len(split.groups) || p.isStrayInLarge(values, gap) {
		return nil
	}
	gap.isUnsure = !p.isOwnScale(values, gap)
	return gap
}

// isStrayInLarge reports whether many rows of the large groups look as those of the small ones do, so that the scale
// goes with the row and not the group.
func (p scalePair) isStrayInLarge(values []float64, gap *scaleGap) bool {
	const mostStrays = 0.1
	strays := countWhere(values, gap.large.rows, func(value float64) bool { return value > 0 && value <= p.small })
	return p == fractionAndPercent && float64(strays) > mostStrays*float64(len(gap.large.rows))
}

// isOwnScale tells a small scale from a weak model on the large one, which gives 0, 0.5 or 1 of 10, or 3 to 9 of 100.
func (p scalePair) isOwnScale(values []float64, gap *scaleGap) bool {
	const (
		fewest, fewestOfTen = 3, 5
		leastTypical        = 0.4 // a weak model's scores crowd towards 0
	)
	small := gap.small.rows
	count := countWhere(values, small, func(value float64) bool { return value > 0 })
	switch p {
	case fractionAndPercent:
		return count >= fewest && (gap.isFiner(values) || gap.hasFractions(values))
	case fractionAndTen:
		fillsScale := gap.hasFractions(values) && typicalValue(values, small) >= leastTypical
		return count >= fewestOfTen && (gap.isFiner(values) || fillsScale)
	}
	return count >= fewestOfTen && gap.isFiner(values)
}

// isFiner reports whether the small values have more decimals than the large ones, as rescaled values do: 0.354 beside
// 48.1. A few large ones may lack a decimal by chance.
func (g *scaleGap) isFiner(values []float64) bool {
	const fewest = 4
	return len(g.large.rows) >= fewest && finestPlace(values, g.small.rows) > finestPlace(values, g.large.rows)
}

// hasFractions reports whether some small value is neither whole nor a half.
func (g *scaleGap) hasFractions(values []float64) bool {
	return countWhere(values, g.small.rows, func(value float64) bool { return math.Mod(value, 0.5) > 0 }) > 0
}

// gapBetweenRows finds values up to 1 beside larger ones, with too few just above 1 for them all to be on one scale.
func (p scalePair) gapBetweenRows(values []float64) *scaleGap {
	const cliff = 5 // on one scale, even a skewed one, about as many values lie from 1 to 3 as from a third to 1
	gap := splitAt(values, 1)
	if !p.fits(gap.ratio(values)) {
		return nil
	}
	below, above := countBetween(values, 1.0/3, 1), countBetween(values, 1, 3)
	isFiner := gap.isFiner(values) && gap.hasFractions(values)
	if !isFiner && below <= cliff*above {
		return nil
	}

	if p == fractionAndTen {
		const fewest, leastTypical = 10, 4
		isMost := len(gap.small.rows) >= max(fewest, 2*len(gap.large.rows))
		isApart := typicalValue(values, gap.large.rows) >= leastTypical && 4*above <= len(gap.large.rows)
		isClear := isFiner || (isMost && isApart)
		gap.isUnsure = !isClear || !p.isOwnScale(values, gap)
		return gap
	}
	gap.isUnsure = chanceOfLowScores(values, gap, isFiner) > mostChanceOfLowScores
	return gap
}

const mostChanceOfLowScores = 0.002

// chanceOfLowScores is the chance that scores on 0 to 100 would put so many up to 1 and so few from 1 to 10, or would
// leave so wide a stretch above 1 empty.
func chanceOfLowScores(values []float64, gap *scaleGap, isFiner bool) float64 {
	// Of the scores up to 10, a tenth are up to 1 if they are spread evenly, and more where they crowd towards 0.
	// Decimals that no larger score has leave little room for that.
	shareUpToOne := 0.45
	if isFiner {
		shareUpToOne = 0.04
	}
	small := float64(len(gap.small.rows))
	upToTen := small + float64(countBetween(values, 1, fractionAndTen.large))
	crowded := distuv.Binomial{N: upToTen, P: shareUpToOne}.Survival(small - 1)
	if !gap.hasFractions(values) {
		return crowded
	}

	lowest := fractionAndPercent.large
	for _, row := range gap.large.rows {
		lowest = min(lowest, values[row])
	}
	empty := math.Pow(1-(lowest-1)/fractionAndPercent.large, float64(len(gap.large.rows)))
	return min(crowded, empty)
}

// rescaling moves the fewer rows to the scale of the others.
func (p scalePair) rescaling(data *dataSet, m *amount, gap *scaleGap) rescaling {
	r := rescaling{rows: gap.large.rows, factor: 1 / p.factor()}
	full := p.small
	if len(gap.small.rows) < len(gap.large.rows) {
		r = rescaling{rows: gap.small.rows, factor: p.factor()}
		full = p.large
	}
	r.message = fmt.Sprintf("The values of %s seem to be on a scale of 0 to %g %s, and of 0 to %g %s.",
		m.noun()+data.inSet(), p.large, gap.describe(data, gap.large), p.small, gap.describe(data, gap.small))
	r.opening = fmt.Sprintf("With all on 0 to %g", full)
	return r
}
