package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/units"
)

const millisPerSecond = 1000

// Times in two units are 1,000 times apart, give or take how much faster one model is than another. Time per token
// varies less between models than time does.
const (
	leastTimeRatio = 300
	leastPaceRatio = 150
	mostUnitRatio  = 20_000
	leastGroupGap  = 15 // between the slowest group in seconds and the fastest in milliseconds
)

// clock is a time, with what tells whether a long one was long work.
type clock struct {
	times []float64
	paces []float64 // time per token, or nil
}

// examineTimes looks for seconds beside milliseconds.
func examineTimes(a *auditor, data *dataSet, m *amount, splits func() []splitRows) {
	const fewest = 4
	count := countPresent(m.values)
	times := units.Plural(count, "time")
	if count < fewest {
		a.notChecked("There are too few times to compare their units.", "")
		return
	}

	gap := newClock(data, m).findGap(data, splits())
	switch {
	case gap == nil:
		a.examined("The %s do not form two sets as far apart as seconds and milliseconds.", times)
	case gap.isUnsure:
		a.cannotTell("Some of the %s are as far from the others as seconds from milliseconds, but may be real.", times)
	default:
		reportScaleGap(a, data, m, timeRescaling(data, m, gap))
	}
}

// newClock leaves out attempts that used no tokens, which may have ended at once.
func newClock(data *dataSet, m *amount) clock {
	tokens := amountsLike(data, countsTokens)
	if len(tokens) == 0 {
		return clock{times: m.values}
	}
	used := mostTokens(tokens, len(m.values))
	c := clock{times: blanked(m.values, rowsWhere(used, func(count float64) bool { return count == 0 }))}

	isOutput := func(t *amount) bool { return t.name.Has(outputWords...) }
	if at := slices.IndexFunc(tokens, isOutput); at >= 0 {
		used = tokens[at].values
	}
	c.paces = make([]float64, len(used))
	for row, count := range used {
		if count > 0 {
			c.paces[row] = c.times[row] / count
		}
	}
	return c
}

// findGap tries whole groups and then single rows, each by time and then by pace.
func (c clock) findGap(data *dataSet, splits []splitRows) *scaleGap {
	measures := [][]float64{c.times}
	if c.paces != nil {
		measures = append(measures, c.paces)
	}
	for i := range splits {
		for _, values := range measures {
			gap := widestGap(values, &splits[i])
			if gap != nil && c.isUnitGap(gap) && !c.hasStrays(gap) {
				return gap
			}
		}
	}
	for _, values := range measures {
		gap := valleyOf(values, data.set.Attempts.All())
		if gap != nil && c.isUnitGap(gap) {
			c.placeTheRest(gap)
			gap.isUnsure = c.mayBeReal(data, gap)
			return gap
		}
	}
	return nil
}

// isUnitGap reports whether two sides are as far apart as two units, and more tokens do not explain it.
func (c clock) isUnitGap(gap *scaleGap) bool {
	const (
		explainedPace = 30 // a gap in pace of less than this is one between models
		leastSlower   = 3  // with less of a gap in time, it is the tokens that differ
	)
	time, pace := gap.ratio(c.times), math.NaN()
	if c.paces != nil {
		pace = gap.ratio(c.paces)
	}
	isExplained := pace < explainedPace
	byTime := time >= leastTimeRatio && time <= mostUnitRatio && !isExplained
	byPace := pace >= leastPaceRatio && pace <= mostUnitRatio && time >= leastSlower
	return byTime || byPace
}

// hasStrays reports whether the unit goes with the row and not the group: many rows of one side lie with the other.
func (c clock) hasStrays(gap *scaleGap) bool {
	const mostStrays = 0.1
	values := c.times
	if c.paces != nil && gap.ratio(c.paces) > 0 {
		values = c.paces
	}
	middle := gap.middle(values)
	tooLarge := countWhere(values, gap.small.rows, func(value float64) bool { return value > middle })
	tooSmall := countWhere(values, gap.large.rows, func(value float64) bool { return value > 0 && value < middle })
	return float64(tooLarge) > mostStrays*float64(len(gap.small.rows)) ||
		float64(tooSmall) > mostStrays*float64(len(gap.large.rows))
}

// middle is as many times the typical small value as the typical large one is of it.
func (g *scaleGap) middle(values []float64) float64 {
	return typicalValue(values, g.small.rows) * math.Sqrt(g.ratio(values))
}

// widestGap splits groups where their typical values are farthest apart.
func widestGap(values []float64, split *splitRows) *scaleGap {
	type timed struct {
		rows    []int32
		typical float64
	}
	if len(values) < 2*len(split.groups) {
		return nil
	}
	var groups []timed
	for _, rows := range split.groups {
		if typical := typicalValue(values, rows); typical > 0 {
			groups = append(groups, timed{rows: rows, typical: typical})
		}
	}
	slices.SortStableFunc(groups, func(x, y timed) int { return cmp.Compare(x.typical, y.typical) })

	at, widest := 0, float64(leastGroupGap)
	sorted := make([][]int32, len(groups))
	for i, group := range groups {
		sorted[i] = group.rows
		if i > 0 && group.typical > widest*groups[i-1].typical {
			at, widest = i, group.typical/groups[i-1].typical
		}
	}
	if at == 0 {
		return nil
	}
	return &scaleGap{small: sideOf(sorted[:at]...), large: sideOf(sorted[at:]...), parts: &split.partition}
}

// valleyOf splits off the rows that lie far to one side of the typical value, if few lie between.
func valleyOf(values []float64, all []int32) *scaleGap {
	const (
		valleyWidth  = 2    // times the middle, each way
		mostInValley = 0.25 // of the rows on the side that has fewer
	)
	typical, reach := typicalValue(values, all), math.Sqrt(millisPerSecond)
	for _, edge := range []float64{typical * reach, typical / reach} {
		if countBetween(values, 0, edge) == 0 || countBetween(values, edge, math.MaxFloat64) == 0 {
			continue
		}
		middle := splitAt(values, edge).middle(values)
		gap := splitAt(values, middle)
		fewer := min(len(gap.small.rows), len(gap.large.rows))
		inValley := countBetween(values, middle/valleyWidth, middle*valleyWidth)
		if fewer > 0 && float64(inValley) <= mostInValley*float64(fewer) {
			return gap
		}
	}
	return nil
}

// splitAt splits the rows that have positive values.
func splitAt(values []float64, edge float64) *scaleGap {
	return &scaleGap{
		small: sideOf(rowsWhere(values, func(value float64) bool { return value > 0 && value <= edge })),
		large: sideOf(rowsWhere(values, func(value float64) bool { return value > edge })),
	}
}

// placeTheRest gives a side to the rows that have a time but no pace.
func (c clock) placeTheRest(gap *scaleGap) {
	middle := gap.middle(c.times)
	for _, row := range otherRows(len(c.times), slices.Concat(gap.small.rows, gap.large.rows)) {
		if c.times[row] > middle {
			gap.large.rows = append(gap.large.rows, row)
		} else if c.times[row] > 0 {
			gap.small.rows = append(gap.small.rows, row)
		}
	}
}

// mayBeReal reports whether the fewer rows are one alone, or could be crashes or time-outs: attempts that all failed,
// where no tokens show the work that they did.
func (c clock) mayBeReal(data *dataSet, gap *scaleGap) bool {
	fewer := gap.small.rows
	if len(gap.large.rows) < len(fewer) {
		fewer = gap.large.rows
	}
	if len(fewer) < 2 {
		return true
	}
	if c.paces != nil && gap.ratio(c.paces) >= leastPaceRatio {
		return false
	}

	outcomes := successColumns(data)
	succeeded := func(row int32) bool { return outcomes.anyTrue(int(row)) }
	return len(outcomes) > 0 && !slices.ContainsFunc(fewer, succeeded)
}

// successColumns gives the outcomes that figures count, where the rows have them before any grouping.
func successColumns(data *dataSet) (outcomes columns) {
	if data.def.Group != nil {
		return nil
	}
	for _, field := range successFields(data) {
		outcomes = append(outcomes, data.numbers(field))
	}
	return outcomes
}

// timeRescaling brings the rows to the unit in which the figures are shown.
func timeRescaling(data *dataSet, m *amount, gap *scaleGap) rescaling {
	r := rescaling{rows: gap.large.rows, factor: 1.0 / millisPerSecond}
	if m.unit == units.Millis {
		r = rescaling{rows: gap.small.rows, factor: millisPerSecond}
	}
	r.message = fmt.Sprintf("Times%s seem to be in milliseconds %s, and in seconds %s.",
		data.inSet(), gap.describe(data, gap.large), gap.describe(data, gap.small))
	r.opening = "Read in that way"
	return r
}
