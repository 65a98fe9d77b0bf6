package audit

import (
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/growth"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/units"
)

var runningTotal = check{
	code:        diag.CodeRunningTotal,
	title:       "Running totals",
	advisory:    true,
	wants:       func(field attempts.Sampled) bool { return mayBeRunning(field) || namesSession(field) },
	examineRows: findRunningTotals,
}

// mayBeRunning picks the costs and counts of tokens, but for one whose name owns up to being a running total.
func mayBeRunning(field attempts.Sampled) bool {
	name := fieldname.Split(field.Path)
	isCached := guess.Unit(name) == units.Tokens && guess.IsCached(name) && field.Numbers > field.Texts
	return (isCached || countsTokens(field) || isWholeCost(field)) && !guess.IsCumulative(name)
}

// namesSession picks a field such as session_id or worker, unless each row has a value of its own.
func namesSession(field attempts.Sampled) bool {
	return guess.IsSession(field.Path) && 2*field.Distinct <= field.Values()
}

// growthDoubts end a sentence about the values of an amount.
var growthDoubts = map[growth.Doubt]string{
	growth.TooFewToTell: "never fall, but over too few rows to rule out chance",
	growth.StartsHigh:   "only grow, but start too high to be a running total",
	growth.MaybeSorted:  "only grow, but the rows look sorted by them",
	growth.MostlyLevel:  "never fall, but mostly stay level",
}

// findRunningTotals looks for a cost, time or count of tokens that was logged as the sum so far.
func findRunningTotals(a *auditor, data *dataSet) {
	spent := spentAmounts(data)
	if len(spent) == 0 {
		a.notChecked("The rows have no cost or tokens, and no figure measures a time.", "")
		return
	}
	parts := append(partitionsOf(data), sessionsOf(data)...)
	judge := sweepAmounts(data, spent, parts)

	var running, sound []*amount
	var totals []*growth.Series
	doubted := map[growth.Doubt][]*amount{}
	for i, series := range judge.All {
		m := spent[i]
		switch {
		case series.Rows > 0 && len(m.figures) == 0 && judge.AddsUpAnother(series): // and so misleads no one
		case series.Rows > 0:
			running = append(running, m)
			totals = append(totals, series)
		case series.Doubt != growth.NoDoubt:
			doubted[series.Doubt] = append(doubted[series.Doubt], m)
		case !byrow.HasAtLeast(m.Values, 2):
			a.lacksValues(m)
		default:
			sound = append(sound, m)
		}
	}

	if len(running) > 0 {
		reportRunningTotals(a, data, running, totals)
	}
	for _, doubt := range slices.Sorted(maps.Keys(doubted)) {
		a.cannotTell("The values of %s %s.", nounsOf(doubted[doubt]), growthDoubts[doubt])
	}
	if len(sound) > 0 {
		a.examined("The values of %s do not keep growing from row to row, %s.",
			nounsOf(sound), describeSweeps(data, parts))
	}
}

// spentAmounts lists what figures measure, and then the rows' other costs and tokens, which a computed field may read.
func spentAmounts(data *dataSet) []*amount {
	spent := lists.Where(measuredAmounts(data), (*amount).IsSpent)
	for _, other := range amountsLike(data, mayBeRunning) {
		isMeasured := slices.ContainsFunc(spent, func(m *amount) bool { return m.Field == other.Field })
		if !isMeasured && byrow.HasAtLeast(other.Values, 1) {
			spent = append(spent, other)
		}
	}
	return spent
}

func sessionsOf(data *dataSet) (parts []partition) {
	for _, field := range varyingFields(data, data.fieldsLike(namesSession)) {
		parts = append(parts, partition{data: data, noun: "session", fields: []string{field}})
	}
	return parts
}

// sweepAmounts goes through the rows in each order: all together, in each partition, and between restarts. The judge
// has a series for each amount.
func sweepAmounts(data *dataSet, spent []*amount, parts []partition) growth.Judge {
	judge := growth.Judge{Tasks: data.set.Attempts.Column(data.def.Design.Task.Text)}
	for _, m := range spent {
		judge.All = append(judge.All, &growth.Series{Amount: &m.Amount})
	}

	for _, order := range rowOrders(data) {
		judge.Examine(growth.Sweep{ByTime: order.byTime}, [][]int32{order.rows})
		for _, p := range parts {
			if probed := measure.Probe(order.rows, p.columns()...); probed != nil && judge.AllFall(probed) {
				continue
			}
			judge.Examine(growth.Sweep{Part: p.noun, ByTime: order.byTime}, p.split(order.rows))
		}
		judge.ExamineRestarts(order.rows, order.byTime)
	}
	return judge
}

type rowOrder struct {
	rows   []int32
	byTime bool
}

// rowOrders gives the order read, and before it that of time if the rows have one.
func rowOrders(data *dataSet) []rowOrder {
	read := rowOrder{rows: data.set.Attempts.All()}
	times := data.set.Times
	if len(times) == 0 || slices.Min(times) == slices.Max(times) {
		return []rowOrder{read}
	}
	if slices.IsSorted(times) {
		return []rowOrder{{rows: read.rows, byTime: true}}
	}
	return []rowOrder{{rows: byrow.Sorted(times, read.rows), byTime: true}, read}
}

func describeSweeps(data *dataSet, parts []partition) string {
	text := "over all " + rowCount(data.set.Attempts.Len())
	var nouns []string
	for _, p := range parts {
		nouns = lists.AppendOnce(nouns, p.kind())
	}
	if len(nouns) > 0 {
		text += " or by " + listAll(nouns)
	}
	if len(data.set.Times) > 0 {
		return text + ", as read or in order of time"
	}
	return text + ", in the order read"
}

func reportRunningTotals(a *auditor, data *dataSet, amounts []*amount, totals []*growth.Series) {
	var steps [][]float64
	var means []string
	for _, series := range totals {
		values, mean := series.Steps()
		steps = append(steps, values)
		means = append(means, showWithNoun(series.Amount, mean))
	}

	first := totals[0]
	mended := mendAmounts(data, amounts, steps)
	message := fmt.Sprintf("In %s, the values of %s only grow from one row to the next%s, as a running total does. ",
		data.someRows(first.Rows), nounsOf(amounts), scopeOf(first.Sweep))
	message += fmt.Sprintf("On average, each attempt added %s. ", listAll(means))
	if len(mended.affected) == 0 {
		message += "No figure here measures those values themselves."
	} else {
		message += mended.sentence(a, "Counting only what each added")
	}
	advice := fmt.Sprintf("Log each attempt's own `%s`, or subtract the row before from each. "+
		"The largest value is then the total, and a mean or sum of the running values means nothing.", first.Field)

	found := a.reportDataSet(data, message, advice)
	for _, run := range lists.First(first.Runs, mostDetails) {
		found.addRow(data.set.Attempts, run[0], "a running total starts here")
	}
	mended.addTo(a, found)
}

// scopeOf ends a sentence: " within a file, in order of time".
func scopeOf(sweep growth.Sweep) string {
	scope := ""
	if sweep.Restarts {
		scope = " between a few restarts"
	} else if sweep.Part != "" {
		scope = " within a " + sweep.Part
	}
	if sweep.ByTime {
		scope += ", in order of time"
	}
	return scope
}

// showWithNoun is "$0.500", or "1,000 input tokens".
func showWithNoun(m *guess.Amount, value float64) string {
	if m.Unit == units.Tokens {
		return m.Show(value) + " " + m.Noun()
	}
	return m.Show(value)
}
