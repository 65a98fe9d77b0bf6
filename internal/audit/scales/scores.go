package scales

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/recount/recount/internal/audit/byrow"
)

// Pair is two scales that a score may be on, by their full marks.
type Pair struct{ Small, Large float64 }

var (
	fractionAndPercent = Pair{1, 100}
	fractionAndTen     = Pair{1, 10}
	tenAndPercent      = Pair{10, 100}
)

// HighestScore is full marks on the largest scale.
const HighestScore = 100

// InScores looks for two scales among scores from 0 to HighestScore, some of which are above 1. The gap is nil where
// there is one scale.
func InScores(values []float64, splits []Split) (Pair, *Gap) {
	pairs := []Pair{fractionAndPercent, tenAndPercent}
	if !slices.ContainsFunc(values, func(value float64) bool { return value > fractionAndTen.Large }) {
		pairs = []Pair{fractionAndTen}
	}

	var unsure *Gap
	for _, pair := range pairs {
		for _, gap := range pair.gaps(values, splits) {
			if !gap.IsUnsure {
				return pair, gap
			}
			unsure = gap
		}
	}
	return Pair{}, unsure
}

// Factor turns a score on the small scale into one on the large.
func (p Pair) Factor() float64 { return p.Large / p.Small }

// fits reports whether typical values this many times apart could be alike on one scale. Scales that are only ten
// times apart need a closer fit, since one model can be that much weaker than another.
func (p Pair) fits(ratio float64) bool {
	leeway := 2.5
	if p == fractionAndPercent {
		leeway = 8
	}
	return ratio > p.Factor()/leeway && ratio < p.Factor()*leeway
}

// gaps lists the splits that fit the two scales: those of whole groups, and then that of single rows.
func (p Pair) gaps(values []float64, splits []Split) []*Gap {
	var gaps []*Gap
	for place, split := range splits {
		gaps = append(gaps, p.gapBetweenGroups(values, split, place))
	}
	if p.Small == 1 {
		gaps = append(gaps, p.gapBetweenRows(values))
	}
	return slices.DeleteFunc(gaps, func(gap *Gap) bool { return gap == nil })
}

// gapBetweenGroups finds groups that keep within the small scale, where all the others go well beyond it.
func (p Pair) gapBetweenGroups(values []float64, split Split, place int) *Gap {
	const (
		wellBeyond = 3 // times the small scale's full marks
		leastRows  = 3 // in a group, on average
	)
	var small, large [][]int32
	for _, rows := range split {
		highest := byrow.Highest(values, rows)
		switch {
		case highest == 0: // on any scale
		case highest <= p.Small:
			small = append(small, rows)
		case highest < wellBeyond*p.Small, byrow.Typical(values, rows) <= p.Small:
			return nil
		default:
			large = append(large, rows)
		}
	}

	gap := gapBetween(small, large, place)
	if !p.fits(gap.ratio(values)) || len(values) < leastRows*len(split) || p.isStrayInLarge(values, gap) {
		return nil
	}
	gap.IsUnsure = !p.isOwnScale(values, gap)
	return gap
}

// isStrayInLarge reports whether many rows of the large groups look as those of the small ones do, so that the scale
// goes with the row and not the group.
func (p Pair) isStrayInLarge(values []float64, gap *Gap) bool {
	isSmall := func(value float64) bool { return value > 0 && value <= p.Small }
	strays := byrow.CountWhere(values, gap.Large.Rows, isSmall)
	return p == fractionAndPercent && float64(strays) > mostStrays*float64(len(gap.Large.Rows))
}

// isOwnScale tells a small scale from a weak model on the large one, which gives 0, 0.5 or 1 of 10, or 3 to 9 of 100.
func (p Pair) isOwnScale(values []float64, gap *Gap) bool {
	const (
		fewest, fewestOfTen = 3, 5
		leastTypical        = 0.4 // a weak model's scores crowd towards 0
	)
	small := gap.Small.Rows
	count := byrow.CountWhere(values, small, func(value float64) bool { return value > 0 })
	switch p {
	case fractionAndPercent:
		return count >= fewest && (gap.isFiner(values) || gap.hasFractions(values))
	case fractionAndTen:
		fillsScale := gap.hasFractions(values) && byrow.Typical(values, small) >= leastTypical
		return count >= fewestOfTen && (gap.isFiner(values) || fillsScale)
	}
	return count >= fewestOfTen && gap.isFiner(values)
}

// isFiner reports whether the small values have more decimals than the large ones, as rescaled values do: 0.354 beside
// 48.1. A few large ones may lack a decimal by chance.
func (g *Gap) isFiner(values []float64) bool {
	const fewest = 4
	return len(g.Large.Rows) >= fewest && byrow.Decimals(values, g.Small.Rows) > byrow.Decimals(values, g.Large.Rows)
}

// hasFractions reports whether some small value is neither whole nor a half.
func (g *Gap) hasFractions(values []float64) bool {
	return byrow.CountWhere(values, g.Small.Rows, func(value float64) bool { return math.Mod(value, 0.5) > 0 }) > 0
}

// gapBetweenRows finds values up to 1 beside larger ones, with too few just above 1 for them all to be on one scale.
func (p Pair) gapBetweenRows(values []float64) *Gap {
	const cliff = 5 // on one scale, even a skewed one, about as many values lie from 1 to 3 as from a third to 1
	gap := gapAt(values, 1)
	if !p.fits(gap.ratio(values)) {
		return nil
	}
	below, above := byrow.CountBetween(values, 1.0/3, 1), byrow.CountBetween(values, 1, 3)
	isFiner := gap.isFiner(values) && gap.hasFractions(values)
	if !isFiner && below <= cliff*above {
		return nil
	}

	if p == fractionAndTen {
		const fewest, leastTypical = 10, 4
		isMost := len(gap.Small.Rows) >= max(fewest, 2*len(gap.Large.Rows))
		isApart := byrow.Typical(values, gap.Large.Rows) >= leastTypical && 4*above <= len(gap.Large.Rows)
		isClear := isFiner || (isMost && isApart)
		gap.IsUnsure = !isClear || !p.isOwnScale(values, gap)
		return gap
	}
	gap.IsUnsure = chanceOfLowScores(values, gap, isFiner) > mostChanceOfLowScores
	return gap
}

// mostChanceOfLowScores is the chance under which values up to 1 are taken for fractions, and not for low percentages.
const mostChanceOfLowScores = 0.002

// chanceOfLowScores is the chance that scores on 0 to 100 would put so many up to 1 and so few from 1 to 10, or would
// leave so wide a stretch above 1 empty.
func chanceOfLowScores(values []float64, gap *Gap, isFiner bool) float64 {
	// Of the scores up to 10, a tenth are up to 1 if they are spread evenly, and more where they crowd towards 0.
	// Decimals that no larger score has leave little room for that.
	shareUpToOne := 0.45
	if isFiner {
		shareUpToOne = 0.04
	}
	small := float64(len(gap.Small.Rows))
	upToTen := small + float64(byrow.CountBetween(values, 1, fractionAndTen.Large))
	crowded := distuv.Binomial{N: upToTen, P: shareUpToOne}.Survival(small - 1)
	if !gap.hasFractions(values) {
		return crowded
	}

	lowest := fractionAndPercent.Large
	for _, row := range gap.Large.Rows {
		lowest = min(lowest, values[row])
	}
	empty := math.Pow(1-(lowest-1)/fractionAndPercent.Large, float64(len(gap.Large.Rows)))
	return min(crowded, empty)
}
