package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/scales"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// sentinelUse is the sentinels in some amounts. A failed attempt has one in each, so they make one finding.
type sentinelUse struct {
	amounts []*amount
	cleaned [][]float64 // by amount: its values without them
	values  []string
	rows    []int32
}

// findSentinels reports the sentinels, and gives the amounts as they would be without them.
func findSentinels(a *auditor, data *dataSet, amounts []*amount) (cleaned []*amount) {
	var use sentinelUse
	var sound []*amount
	for _, m := range amounts {
		found, isUnsure := scales.Sentinels(&m.Amount)
		switch {
		case len(found) > 0:
			m = use.add(m, found)
		case isUnsure:
			a.cannotTell("The lowest values of %s may be real losses, or placeholders for a missing value.", m.Noun())
		case !byrow.HasAtLeast(m.Values, 2):
			a.lacksValues(m)
		default:
			sound = append(sound, m)
		}
		cleaned = append(cleaned, m)
	}

	if len(use.amounts) > 0 {
		use.report(a, data)
	}
	if len(sound) > 0 {
		a.examined("No placeholder such as -1 or 9999 stands out among the values of %s.", nounsOf(sound))
	}
	return cleaned
}

// add notes an amount's sentinels, and gives a copy of it without them.
func (u *sentinelUse) add(m *amount, found []float64) *amount {
	rows := byrow.RowsWhere(m.Values, func(value float64) bool { return slices.Contains(found, value) })
	cleaned := *m
	cleaned.Values = byrow.Blanked(m.Values, rows)

	u.amounts = append(u.amounts, m)
	u.cleaned = append(u.cleaned, cleaned.Values)
	u.rows = append(u.rows, rows...)
	for _, value := range found {
		u.values = lists.AppendOnce(u.values, scalar.OfNumber(value).String())
	}
	return &cleaned
}

func (u *sentinelUse) report(a *auditor, data *dataSet) {
	rows := slices.Compact(slices.Sorted(slices.Values(u.rows)))
	value := strings.Join(u.values, " or ")
	if data.isWithheld() {
		value = "one odd value"
	}
	mended := mendAmounts(data, u.amounts, u.cleaned)
	message := fmt.Sprintf("In %s, %s seems to stand for a missing value of %s. ",
		data.someRows(len(rows)), value, nounsOf(u.amounts))
	message += mended.sentence(a, "Without those values")
	advice := fmt.Sprintf("Leave those values empty, or make them missing with a field such as "+
		"`known: %[1]s == -1 ? nil : %[1]s`.", u.amounts[0].Field)

	found := a.reportDataSet(data, message, advice)
	addSpread(found, data, rows, "a placeholder for a missing value")
	mended.addTo(a, found)
}
