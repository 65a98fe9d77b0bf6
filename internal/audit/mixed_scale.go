package audit

import (
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/audit/scales"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

var mixedScale = check{
	code:        diag.CodeMixedScale,
	title:       "Scales and units",
	advisory:    true,
	wants:       countsTokens, // they tell a slow attempt from one in other units
	examineRows: findMixedScales,
}

// findMixedScales looks for stand-ins for a missing value, and then for two scales or units among the other values.
func findMixedScales(a *auditor, data *dataSet) {
	amounts := measuredAmounts(data)
	if len(amounts) == 0 {
		a.notChecked("No figure measures a score, a cost, a time or tokens.", "")
		return
	}

	s := &scaleSearch{data: data, partitions: partitionsOf(data)}
	for _, m := range findSentinels(a, data, amounts) {
		if m.Unit == units.Score && !guess.IsSigned(m.Name) {
			s.examineScores(a, m)
		} else if m.IsTime() && m.IsSpent() {
			s.examineTimes(a, m)
		}
	}
}

// scaleSearch has the ways in which the rows of a data set may fall into groups with scales of their own.
type scaleSearch struct {
	data       *dataSet
	partitions []partition
	made       []scales.Split // see splits
}

// splits has one for each partition. Most studies need none, and so they are made when first asked for.
func (s *scaleSearch) splits() []scales.Split {
	if s.made == nil {
		for _, p := range s.partitions {
			s.made = append(s.made, p.split(s.data.set.Attempts.All()))
		}
	}
	return s.made
}

func (s *scaleSearch) examineScores(a *auditor, m *amount) {
	count := byrow.Count(m.Values)
	if count < 2 {
		a.lacksValues(m)
		return
	}
	highest := byrow.Highest(m.Values, s.data.set.Attempts.All())
	scores := fmt.Sprintf("%s of %s", units.Plural(count, "value"), m.Noun())
	isNegative := func(value float64) bool { return value < 0 }
	if highest > scales.HighestScore || slices.ContainsFunc(m.Values, isNegative) {
		a.notChecked(fmt.Sprintf("The %s are not all between 0 and 100, so their scale is not known.", scores), "")
		return
	}
	if highest <= 1 {
		a.examined("None of the %s is above 1.", scores)
		return
	}

	pair, gap := scales.InScores(m.Values, s.splits())
	switch {
	case gap == nil:
		a.examined("The %s do not form two sets on different scales, such as 0 to 1 and 0 to 100.", scores)
	case gap.IsUnsure:
		a.cannotTell("Some of the %s are low enough to be on a smaller scale, but may be low scores.", scores)
	default:
		reportScaleGap(a, s.data, m, s.rescaleScores(m, pair, gap))
	}
}

func (s *scaleSearch) examineTimes(a *auditor, m *amount) {
	const fewest = 4
	count := byrow.Count(m.Values)
	times := units.Plural(count, "time")
	if count < fewest {
		a.notChecked("There are too few times to compare their units.", "")
		return
	}

	gap := clockOf(s.data, m).FindGap(s.data.set.Attempts.All(), s.splits())
	switch {
	case gap == nil:
		a.examined("The %s show no sign of mixing seconds with milliseconds.", times)
	case gap.IsUnsure:
		a.cannotTell("Some of the %s differ from the rest as much as seconds do from milliseconds, "+
			"but may be real.", times)
	default:
		reportScaleGap(a, s.data, m, s.rescaleTimes(m, gap))
	}
}

func clockOf(data *dataSet, times *amount) scales.Clock {
	tokens := amountsLike(data, countsTokens)
	if len(tokens) == 0 {
		return scales.NewClock(times.Values, nil, nil, successColumns(data))
	}
	used := mostTokens(tokens, len(times.Values))
	written := used
	if at := slices.IndexFunc(tokens, func(m *amount) bool { return guess.IsOutput(m.Name) }); at >= 0 {
		written = tokens[at].Values
	}
	return scales.NewClock(times.Values, used, written, successColumns(data))
}

// rescaling is how a gap between two scales would be closed.
type rescaling struct {
	message string // what was found
	opening string // of the sentence that gives the other reading
	rows    []int32
	factor  float64
}

// rescaleScores moves the fewer rows to the scale of the others.
func (s *scaleSearch) rescaleScores(m *amount, pair scales.Pair, gap *scales.Gap) rescaling {
	r := rescaling{rows: gap.Large.Rows, factor: 1 / pair.Factor()}
	full := pair.Small
	if len(gap.Small.Rows) < len(gap.Large.Rows) {
		r = rescaling{rows: gap.Small.Rows, factor: pair.Factor()}
		full = pair.Large
	}
	r.message = fmt.Sprintf("The values of %s seem to be on a scale of 0 to %g %s, and of 0 to %g %s.",
		m.Noun()+s.data.inSet(), pair.Large, s.describe(gap, gap.Large), pair.Small, s.describe(gap, gap.Small))
	r.opening = fmt.Sprintf("With all on 0 to %g", full)
	return r
}

// rescaleTimes brings the rows to the unit in which the figures are shown.
func (s *scaleSearch) rescaleTimes(m *amount, gap *scales.Gap) rescaling {
	r := rescaling{rows: gap.Large.Rows, factor: 1.0 / scales.MillisPerSecond}
	if m.Unit == units.Millis {
		r = rescaling{rows: gap.Small.Rows, factor: scales.MillisPerSecond}
	}
	r.message = fmt.Sprintf("Times%s seem to be in milliseconds %s, and in seconds %s.",
		s.data.inSet(), s.describe(gap, gap.Large), s.describe(gap, gap.Small))
	r.opening = "Read in that way"
	return r
}

// describe is one side of a gap in a sentence: for “old”, or in 12 rows.
func (s *scaleSearch) describe(gap *scales.Gap, side scales.Side) string {
	if gap.Split == scales.Scattered {
		return "in " + rowCount(len(side.Rows))
	}
	return "for " + s.partitions[gap.Split].namesOf(side.Groups)
}

// reportScaleGap gives the figures with the values of one side multiplied by a factor.
func reportScaleGap(a *auditor, data *dataSet, m *amount, r rescaling) {
	values := slices.Clone(m.Values)
	for _, row := range r.rows {
		values[row] *= r.factor
	}
	mended := mendAmounts(data, []*amount{m}, [][]float64{values})
	message := r.message + " " + mended.sentence(a, r.opening) + newLeader(data, m, values)

	advice := fmt.Sprintf("Put `%s` on one scale, in the files or with a computed field.", m.Field)
	found := a.reportDataSet(data, message, advice)
	slices.Sort(r.rows)
	addSpread(found, data, r.rows, "on the other scale")
	mended.addTo(a, found)
}

// newLeader is a sentence, after a space, that names the condition with the best mean if other values change that.
func newLeader(data *dataSet, m *amount, values []float64) string {
	conditions := byCondition(data)
	groups := conditions.split(data.set.Attempts.All())
	if len(groups) < 2 || data.isWithheld() {
		return ""
	}

	sign, word := 1.0, "highest"
	hasPolarity := func(f *figures.Figure) bool { return f.Polarity != "" }
	if at := slices.IndexFunc(m.figures, hasPolarity); at >= 0 {
		word = "best"
		if m.figures[at].Polarity == schema.LowerIsBetter {
			sign = -1
		}
	}
	was, is := leaderOf(m.Values, groups, sign), leaderOf(values, groups, sign)
	if was == is || was < 0 || is < 0 {
		return ""
	}
	return fmt.Sprintf(" The %s mean is then that of %s, not %s.", word,
		conditions.nameOf(groups[is][0]), conditions.nameOf(groups[was][0]))
}

// leaderOf is the place of the group whose mean times sign is the largest, or -1 for a tie.
func leaderOf(values []float64, groups [][]int32, sign float64) int {
	leader, best := -1, -math.MaxFloat64
	for i, rows := range groups {
		sum, count := byrow.Sum(values, rows)
		if count == 0 {
			continue
		}
		mean := sign * sum / float64(count)
		lead := stats.Difference(mean, best)
		if lead > 0 {
			leader, best = i, mean
		} else if lead == 0 {
			leader = -1
		}
	}
	return leader
}
