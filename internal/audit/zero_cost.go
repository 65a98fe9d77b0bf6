package audit

import (
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

var zeroCost = check{
	code:        diag.CodeZeroCost,
	title:       "Costs of zero",
	advisory:    true,
	wants:       func(field attempts.Sampled) bool { return countsTokens(field) || isWholeCost(field) },
	examineRows: findZeroCosts,
}

// findZeroCosts looks for attempts that used tokens and cost nothing, as those of a model without a price do.
func findZeroCosts(a *auditor, data *dataSet) {
	measured := measuredAmounts(data)
	costs := costsToExamine(data, measured)
	if len(costs) == 0 {
		a.notChecked("The rows have no cost.", "")
		return
	}
	tokens := lists.Where(measured, func(m *amount) bool { return m.Unit == units.Tokens })
	tokens = append(tokens, amountsLike(data, countsTokens)...)

	for _, cost := range costs {
		if examineCost(a, data, cost, tokens) {
			return // a second cost field is nearly always the first in another form
		}
	}
}

// costsToExamine lists the costs that figures measure. Where there are none, as in a draft that saw only zeros, it
// gives the likeliest of the rows' own.
func costsToExamine(data *dataSet, measured []*amount) []*amount {
	hasValues := func(m *amount) bool { return slices.ContainsFunc(m.Values, stats.IsFinite) }
	isCost := func(m *amount) bool { return m.Unit == units.USD && m.IsSpent() && !guess.IsExtra(m.Name) }
	if costs := lists.Where(measured, isCost); len(costs) > 0 {
		return lists.Where(costs, hasValues)
	}

	costs := lists.Where(amountsLike(data, isWholeCost), hasValues)
	if len(costs) == 0 {
		return nil
	}
	total := slices.IndexFunc(costs, func(m *amount) bool { return m.Name.Has("total") })
	return []*amount{costs[max(0, total)]}
}

func examineCost(a *auditor, data *dataSet, cost *amount, tokens []*amount) (reported bool) {
	zeros := byrow.RowsWhere(cost.Values, func(value float64) bool { return value == 0 })
	priced := rowCount(byrow.Count(cost.Values))
	if len(zeros) == 0 {
		a.examined("Of %s with a cost, none has a cost of 0.", priced)
		return false
	}

	used := mostTokens(tokens, len(cost.Values))
	unpriced, rounded := findUnpriced(data, cost, used)
	unknown := lists.Without(zeros, func(row int32) bool { return !math.IsNaN(used[row]) })
	switch {
	case len(unpriced) > 0:
		reportZeroCosts(a, data, cost, unpriced)
	case len(unknown) > 0:
		reason := "The cost is 0 in %s, with no count of tokens to say whether any were used."
		a.notChecked(fmt.Sprintf(reason, rowCount(len(unknown))), "record each attempt's tokens beside its cost")
	case rounded > 0:
		reason := "The cost is 0 in %s with so few tokens that it may have been rounded to that."
		a.notChecked(fmt.Sprintf(reason, rowCount(rounded)), "record costs with more decimals")
	default:
		a.examined("The cost is 0 in %s of the %s with a cost, and only where no tokens were used.",
			units.Integer(len(zeros)), priced)
	}
	return len(unpriced) > 0
}

// findUnpriced lists the rows that used tokens at no cost, and counts apart those that rounding explains.
func findUnpriced(data *dataSet, cost *amount, used []float64) (unpriced []int32, rounded int) {
	all := data.set.Attempts.All()
	lastDigit := math.Pow10(-byrow.Decimals(cost.Values, all))
	for _, rows := range byCondition(data).split(all) {
		var free, paid []int32
		for _, row := range rows {
			if used[row] > 0 && cost.Values[row] == 0 {
				free = append(free, row)
			} else if used[row] > 0 && cost.Values[row] > 0 {
				paid = append(paid, row)
			}
		}
		if isRoundedAway(cost.Values, used, free, paid, lastDigit) {
			rounded += len(free)
		} else {
			unpriced = append(unpriced, free...)
		}
	}
	slices.Sort(unpriced)
	return unpriced, rounded
}

// isRoundedAway reports whether the free rows would cost less than the last digit at the price of the paid ones, as
// $0.003 does in whole cents. The paid ones were rounded up as often as not, hence the margin.
func isRoundedAway(costs, used []float64, free, paid []int32, lastDigit float64) bool {
	const margin = 0.75
	price := byrow.Typical(costs, paid) / byrow.Typical(used, paid)
	reachesLastDigit := slices.ContainsFunc(paid, func(row int32) bool { return costs[row] < 1.5*lastDigit })
	return reachesLastDigit && price*byrow.Typical(used, free) < margin*lastDigit
}

func reportZeroCosts(a *auditor, data *dataSet, cost *amount, rows []int32) {
	message := fmt.Sprintf("Tokens were used and the cost is 0 in %s", data.someRows(len(rows)))
	if conditions := byCondition(data); len(conditions.fields) > 0 {
		message += ", under " + conditions.namesOf(conditions.split(rows))
	}

	mended := mendAmounts(data, []*amount{cost}, [][]float64{byrow.Blanked(cost.Values, rows)})
	if len(cost.figures) == 0 {
		message += ". No figure here uses the cost."
	} else {
		message += ". " + mended.sentence(a, "If those costs are unknown rather than free")
	}
	advice := fmt.Sprintf("Price those attempts, or make their cost missing with a field such as "+
		"`known_cost: %[1]s > 0 ? %[1]s : nil`.", cost.Field)

	found := a.reportDataSet(data, message, advice)
	addSpread(found, data, rows, "used tokens at no cost")
	mended.addTo(a, found)
}
