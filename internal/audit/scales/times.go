package scales

import (
	"cmp"
	"math"
	"slices"

	"github.com/recount/recount/internal/audit/byrow"
)

// MillisPerSecond is how far apart the two units of time are.
const MillisPerSecond = 1000

// Times in two units are 1,000 times apart, give or take how much faster one model is than another. Time per token
// varies less between models than time does.
const (
	leastTimeRatio = 300
	leastPaceRatio = 150
	mostUnitRatio  = 20_000
	leastGroupGap  = 15 // between the slowest group in seconds and the fastest in milliseconds
)

// Clock is the times of some attempts, with what tells whether a long one was long work.
type Clock struct {
	times    []float64
	paces    []float64     // time per token, or nil
	outcomes byrow.Columns // that say which attempts succeeded
}

// NewClock leaves out the attempts that used no tokens, which may have ended at once. It takes their pace from the
// tokens that they wrote. Both are nil where the rows count no tokens.
func NewClock(times, used, written []float64, outcomes byrow.Columns) Clock {
	if used == nil {
		return Clock{times: times, outcomes: outcomes}
	}
	idle := byrow.RowsWhere(used, func(count float64) bool { return count == 0 })
	c := Clock{times: byrow.Blanked(times, idle), paces: make([]float64, len(times)), outcomes: outcomes}
	for row, count := range written {
		if count > 0 {
			c.paces[row] = c.times[row] / count
		}
	}
	return c
}

// FindGap looks for seconds beside milliseconds, and gives nil for one unit. It tries whole groups and then single
// rows, each by time and then by pace.
func (c Clock) FindGap(all []int32, splits []Split) *Gap {
	measures := [][]float64{c.times}
	if c.paces != nil {
		measures = append(measures, c.paces)
	}
	for place, split := range splits {
		for _, values := range measures {
			gap := widestGap(values, split, place)
			if gap != nil && c.isUnitGap(gap) && !c.hasStrays(gap) {
				gap.IsUnsure = len(gap.fewer()) == 1 // it may have hung, or been cancelled
				return gap
			}
		}
	}
	for _, values := range measures {
		gap := valleyOf(values, all)
		if gap != nil && c.isUnitGap(gap) {
			c.placeTheRest(gap)
			gap.IsUnsure = c.mayBeReal(gap)
			return gap
		}
	}
	return nil
}

// isUnitGap reports whether two sides are as far apart as two units, and more tokens do not explain it.
func (c Clock) isUnitGap(gap *Gap) bool {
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
func (c Clock) hasStrays(gap *Gap) bool {
	values := c.times
	if c.paces != nil && gap.ratio(c.paces) > 0 {
		values = c.paces
	}
	middle := gap.middle(values)
	isLarge := func(value float64) bool { return value > middle }
	isSmall := func(value float64) bool { return value > 0 && value < middle }
	tooLarge := byrow.CountWhere(values, gap.Small.Rows, isLarge)
	tooSmall := byrow.CountWhere(values, gap.Large.Rows, isSmall)
	return float64(tooLarge) > mostStrays*float64(len(gap.Small.Rows)) ||
		float64(tooSmall) > mostStrays*float64(len(gap.Large.Rows))
}

// widestGap splits groups where their typical values are farthest apart.
func widestGap(values []float64, split Split, place int) *Gap {
	type timed struct {
		rows    []int32
		typical float64
	}
	if len(values) < 2*len(split) {
		return nil
	}
	var groups []timed
	for _, rows := range split {
		if typical := byrow.Typical(values, rows); typical > 0 {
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
	return gapBetween(sorted[:at], sorted[at:], place)
}

// valleyOf splits off the rows that lie far to one side of the typical value, if few lie between.
func valleyOf(values []float64, all []int32) *Gap {
	const (
		valleyWidth  = 2    // times the middle, each way
		mostInValley = 0.25 // of the rows on the side that has fewer
	)
	typical, reach := byrow.Typical(values, all), math.Sqrt(MillisPerSecond)
	for _, edge := range []float64{typical * reach, typical / reach} {
		if byrow.CountBetween(values, 0, edge) == 0 || byrow.CountBetween(values, edge, math.MaxFloat64) == 0 {
			continue
		}
		middle := gapAt(values, edge).middle(values)
		fewer := min(byrow.CountBetween(values, 0, middle), byrow.CountBetween(values, middle, math.Inf(1)))
		inValley := byrow.CountBetween(values, middle/valleyWidth, middle*valleyWidth)
		if fewer > 0 && float64(inValley) <= mostInValley*float64(fewer) {
			return gapAt(values, middle)
		}
	}
	return nil
}

// placeTheRest gives a side to the rows that have a time but no pace.
func (c Clock) placeTheRest(gap *Gap) {
	middle := gap.middle(c.times)
	for _, row := range byrow.Others(len(c.times), slices.Concat(gap.Small.Rows, gap.Large.Rows)) {
		if c.times[row] > middle {
			gap.Large.Rows = append(gap.Large.Rows, row)
		} else if c.times[row] > 0 {
			gap.Small.Rows = append(gap.Small.Rows, row)
		}
	}
}

// mayBeReal reports whether the fewer rows are one alone, or could be crashes or time-outs: attempts that all failed,
// where no tokens show the work that they did.
func (c Clock) mayBeReal(gap *Gap) bool {
	fewer := gap.fewer()
	if len(fewer) < 2 {
		return true
	}
	if c.paces != nil && gap.ratio(c.paces) >= leastPaceRatio {
		return false
	}

	succeeded := func(row int32) bool { return c.outcomes.AnyTrue(int(row)) }
	return len(c.outcomes) > 0 && !slices.ContainsFunc(fewer, succeeded)
}
