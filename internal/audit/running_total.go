package audit

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/fieldname"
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
	isCached := unitByName(name) == units.Tokens && name.Has("cache", "cached") && field.Numbers > field.Texts
	return (isCached || countsTokens(field) || isWholeCost(field)) && !isNamedCumulative(name)
}

// namesSession picks a field such as session_id or worker, unless each row has a value of its own.
func namesSession(field attempts.Sampled) bool {
	name := fieldname.Split(field.Key()).Without("id", "name")
	isShared := 2*field.Distinct <= field.Values()
	isSession := name.Has("session", "conversation", "thread", "worker", "shard", "batch", "run")
	return isShared && isSession && len(name) == 1
}

// sweep is one way to go through the rows.
type sweep struct {
	partition
	byTime   bool // and not in the order read
	restarts bool // a part ends wherever the amount falls
}

// scope ends a sentence: " within each file, in order of time".
func (s sweep) scope() string {
	scope := ""
	if s.restarts {
		scope = " between a few restarts"
	} else if s.noun != "" {
		scope = " within a " + s.noun
	}
	if s.byTime {
		scope += ", in order of time"
	}
	return scope
}

// growth is what the sweeps have shown of one amount.
type growth struct {
	*amount
	runs    [][]int32 // the most rows that one sweep found to be running totals
	rows    int       // in those
	sweep   sweep     // that found them
	doubt   string    // why the amount may be a running total, where that cannot be told
	settled []bool    // by row: it grows for another reason, as it must in any part of those rows too
}

// findRunningTotals looks for a cost, time or count of tokens that was logged as the sum so far.
func findRunningTotals(a *auditor, data *dataSet) {
	spent := spentAmounts(data)
	if len(spent) == 0 {
		a.notChecked("The rows have no cost or tokens, and no figure measures a time.", "")
		return
	}
	growths, parts := sweepAmounts(data, spent)

	var running []*growth
	var sound []*amount
	doubted := map[string][]*amount{}
	for _, g := range growths {
		switch {
		case g.rows > 0 && len(g.figures) == 0 && g.addsUpOneOf(spent):
		case g.rows > 0:
			running = append(running, g)
		case g.doubt != "":
			doubted[g.doubt] = append(doubted[g.doubt], g.amount)
		default:
			sound = append(sound, g.amount)
		}
	}
	if len(running) > 0 {
		reportRunningTotals(a, data, running)
	}
	for _, doubt := range slices.Sorted(maps.Keys(doubted)) {
		a.cannotTell("The values of %s %s.", nounsOf(doubted[doubt]), doubt)
	}
	if len(sound) > 0 {
		a.examined("The values of %s do not keep growing from row to row, %s.",
			nounsOf(sound), describeSweeps(data, parts))
	}
}

// spentAmounts lists what figures measure, and then the rows' other costs and tokens, which a computed field may read.
func spentAmounts(data *dataSet) []*amount {
	spent := amountsWhere(measuredAmounts(data), (*amount).isSpent)
	for _, other := range amountsLike(data, mayBeRunning) {
		isMeasured := slices.ContainsFunc(spent, func(m *amount) bool { return m.field == other.field })
		if !isMeasured && countPresent(other.values) > 0 {
			spent = append(spent, other)
		}
	}
	return spent
}

// addsUpOneOf reports whether the rows have each attempt's own amount too, so that the running total misleads no one.
func (g *growth) addsUpOneOf(amounts []*amount) bool {
	const within = 0.02
	run := g.runs[0]
	total := g.values[run[len(run)-1]]
	return slices.ContainsFunc(amounts, func(m *amount) bool {
		sum, _ := sumOver(m.values, run)
		return m.unit == g.unit && math.Abs(sum-total) <= within*total
	})
}

// sweepAmounts also gives the partitions that it tried.
func sweepAmounts(data *dataSet, spent []*amount) ([]*growth, []partition) {
	parts := partitionsOf(data)
	for _, field := range varyingFields(data, data.fieldsLike(namesSession)) {
		parts = append(parts, partition{noun: "session", fields: []string{field}})
	}
	growths := make([]*growth, len(spent))
	for i, m := range spent {
		growths[i] = &growth{amount: m}
	}

	judge := growthJudge{data: data, companions: spent}
	for _, order := range rowOrders(data) {
		for _, p := range append([]partition{{}}, parts...) {
			groups := p.split(data, order.rows)
			for _, g := range growths {
				judge.examine(g, sweep{partition: p, byTime: order.byTime}, groups)
			}
		}
		for _, g := range growths {
			judge.examine(g, sweep{byTime: order.byTime, restarts: true}, splitAtFalls(g.values, order.rows))
		}
	}
	return growths, parts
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

	byTime := slices.Clone(read.rows)
	slices.SortFunc(byTime, func(x, y int32) int { return cmp.Or(cmp.Compare(times[x], times[y]), cmp.Compare(x, y)) })
	return []rowOrder{{rows: byTime, byTime: true}, read}
}

func describeSweeps(data *dataSet, parts []partition) string {
	text := "over all " + rowCount(data.set.Attempts.Len())
	var nouns []string
	for _, p := range parts {
		nouns = appendOnce(nouns, p.noun)
	}
	if len(nouns) > 0 {
		text += " or by " + diag.Enumerate(nouns, len(nouns))
	}
	if len(data.set.Times) > 0 {
		return text + ", as read or in order of time"
	}
	return text + ", in the order read"
}

// steps gives what each attempt added to its running total, and the mean of that.
func (g *growth) steps() (values []float64, mean float64) {
	values = slices.Clone(g.values)
	for _, run := range g.runs {
		for i, step := range stepsOf(g.values, run) {
			values[run[i]] = step
			mean += step / float64(g.rows)
		}
	}
	return values, mean
}

func reportRunningTotals(a *auditor, data *dataSet, running []*growth) {
	var amounts []*amount
	var steps [][]float64
	var means []string
	for _, g := range running {
		values, mean := g.steps()
		amounts = append(amounts, g.amount)
		steps = append(steps, values)
		means = append(means, g.showWithNoun(mean))
	}

	first := running[0]
	mended := mendAmounts(data, amounts, steps)
	message := fmt.Sprintf("In %s, the values of %s only grow from one row to the next%s, as a running total does. ",
		data.someRows(first.rows), nounsOf(amounts), first.sweep.scope())
	message += fmt.Sprintf("On average, each attempt added %s. ", diag.Enumerate(means, len(means)))
	if len(mended.affected) == 0 {
		message += "No figure here measures those values themselves."
	} else {
		message += mended.sentence(a, "Counting only what each added")
	}
	advice := fmt.Sprintf("Log each attempt's own `%s`, or subtract the row before from each. "+
		"The largest value is then the total, and a mean or sum of the running values means nothing.", first.field)

	found := a.reportDataSet(data, message, advice)
	for _, run := range first.runs[:min(len(first.runs), mostDetails)] {
		found.addRow(data.set.Attempts, run[0], "a running total starts here")
	}
	mended.addTo(a, found)
}
