package audit

import (
	"fmt"
	"math"
	"slices"
	"sync"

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

// scaleGap is a split of an amount's rows into those on a small scale and those on a large one.
type scaleGap struct {
	small, large scaleSide
	parts        *partition // whose parts are each on one scale; nil where the rows are scattered
	isUnsure     bool       // it looks so, on too little evidence
}

// scaleSide is the rows on one scale.
type scaleSide struct {
	groups [][]int32
	rows   []int32
}

func sideOf(groups ...[]int32) scaleSide {
	return scaleSide{groups: groups, rows: slices.Concat(groups...)}
}

// ratio is the typical value on the large scale over that on the small one. It is NaN where either has none.
func (g *scaleGap) ratio(values []float64) float64 {
	return typicalValue(values, g.large.rows) / typicalValue(values, g.small.rows)
}

// describe is one side in a sentence: “old”, or 12 rows.
func (g *scaleGap) describe(data *dataSet, s scaleSide) string {
	if g.parts == nil {
		return "in " + rowCount(len(s.rows))
	}
	return "for " + g.parts.namesOf(data, s.groups)
}

// splitRows is a partition with its parts.
type splitRows struct {
	partition
	groups [][]int32
}

// findMixedScales looks for stand-ins for a missing value, and then for two scales or units among the other values.
func findMixedScales(a *auditor, data *dataSet) {
	amounts := measuredAmounts(data)
	if len(amounts) == 0 {
		a.notChecked("No figure measures a score, a cost, a time or tokens.", "")
		return
	}
	amounts = findSentinels(a, data, amounts)

	splits := sync.OnceValue(func() (splits []splitRows) {
		for _, p := range partitionsOf(data) {
			splits = append(splits, splitRows{partition: p, groups: p.split(data, data.set.Attempts.All())})
		}
		return splits
	})
	for _, m := range amounts {
		if m.unit == units.Score && !m.name.Has(signedWords...) {
			examineScores(a, data, m, splits)
		} else if m.isTime() && m.isSpent() {
			examineTimes(a, data, m, splits)
		}
	}
}

// reportScaleGap gives the figures with the values of one side multiplied by a factor.
func reportScaleGap(a *auditor, data *dataSet, m *amount, r rescaling) {
	values := slices.Clone(m.values)
	for _, row := range r.rows {
		values[row] *= r.factor
	}
	mended := mendAmounts(data, []*amount{m}, [][]float64{values})
	message := r.message + " " + mended.sentence(a, r.opening) + newLeader(data, m, values)

	advice := fmt.Sprintf("Put `%s` on one scale, in the files or with a computed field.", m.field)
	found := a.reportDataSet(data, message, advice)
	slices.Sort(r.rows)
	addSpread(found, data, r.rows, "on the other scale")
	mended.addTo(a, found)
}

// rescaling is how a gap between two scales would be closed.
type rescaling struct {
	message string // what was found
	opening string // of the sentence that gives the other reading
	rows    []int32
	factor  float64
}

// newLeader is a sentence, after a space, that names the condition with the best mean if other values change that.
func newLeader(data *dataSet, m *amount, values []float64) string {
	conditions := byCondition(data)
	groups := conditions.split(data, data.set.Attempts.All())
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
	was, is := leaderOf(m.values, groups, sign), leaderOf(values, groups, sign)
	if was == is || was < 0 || is < 0 {
		return ""
	}
	return fmt.Sprintf(" The %s mean is then that of %s, not %s.", word,
		conditions.nameOf(data, groups[is][0]), conditions.nameOf(data, groups[was][0]))
}

// leaderOf is the place of the group whose mean times sign is the largest, or -1 for a tie.
func leaderOf(values []float64, groups [][]int32, sign float64) int {
	leader, best := -1, -math.MaxFloat64
	for i, rows := range groups {
		sum, count := sumOver(values, rows)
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
