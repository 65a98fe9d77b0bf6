package audit

import (
	"cmp"
	"math"
	"slices"

	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/scalar"
)

// Eight different values come in order once in 40,320 times. With a few amounts and a few sweeps of each, that leaves
// a false alarm in under one study of a thousand.
const (
	oddsAgainstChance = 20_000
	fewestGrowing     = 8
	fewestWhereNamed  = 3 // where the field's name says that it is a running total
)

// Why an amount may be a running total, as the end of a sentence about its values.
const (
	tooFewToTell = "never fall, but over too few rows to rule out chance"
	startsHigh   = "only grow, but do not start at one step as a running total does"
	maybeSorted  = "only grow, but the rows look sorted by them"
)

// growthJudge tells a running total from values that grow for another reason.
type growthJudge struct {
	data       *dataSet
	companions []*amount // what else the attempts used up
}

// examine adds to a growth what one sweep shows.
func (j growthJudge) examine(g *growth, s sweep, groups [][]int32) {
	runs, isBeyondChance := j.growingRuns(g, groups)
	if len(runs) == 0 {
		return
	}
	doubt := j.doubtOf(g.amount, s, runs)
	if !isBeyondChance {
		if doubt != startsHigh && !s.restarts {
			g.doubt = cmp.Or(g.doubt, tooFewToTell)
		}
		return
	}

	rows := slices.Concat(runs...)
	if doubt != "" {
		g.doubt = doubt
		g.settled = rowMask(len(g.values), rows)
	} else if len(rows) > g.rows {
		g.runs, g.rows, g.sweep = runs, len(rows), s
	}
}

// growingRuns gives the groups that only grow, each without its rows that have no positive value. Unless nearly all
// the groups grow, it gives only those that are each beyond chance.
func (j growthJudge) growingRuns(g *growth, groups [][]int32) (runs [][]int32, isBeyondChance bool) {
	const nearlyAll = 0.9
	judged := 0
	for _, rows := range groups {
		if len(rows) < 2 || (g.settled != nil && g.settled[rows[0]]) {
			continue
		}
		judged++
		if onlyGrows(g.values, rows) {
			runs = append(runs, positiveRows(g.values, rows))
		}
	}

	needed := math.Log(oddsAgainstChance)
	if float64(len(runs)) >= nearlyAll*float64(judged) {
		needed += float64(judged-len(runs)) * math.Log(float64(max(judged, 1)))
		isLong := func(run []int32) bool { return len(run) >= fewestWhereNamed }
		isAdmitted := isNamedCumulative(g.name) && slices.ContainsFunc(runs, isLong)
		return runs, isAdmitted || j.logOddsOfAll(g.values, runs) > needed
	}
	needed += math.Log(float64(judged))
	return slices.DeleteFunc(runs, func(run []int32) bool { return logOdds(g.values, run) <= needed }), true
}

func positiveRows(values []float64, rows []int32) []int32 {
	lacksValue := func(row int32) bool { return math.IsNaN(values[row]) || values[row] <= 0 }
	return slices.DeleteFunc(slices.Clone(rows), lacksValue)
}

func isNamedCumulative(name fieldname.Words) bool {
	isSoFar := name.Has("sofar") || (name.Has("so") && name.Has("far"))
	return isSoFar || name.Has("cumulative", "cum", "cumul", "running", "accumulated")
}

// onlyGrows passes over missing values and zeros, which an attempt that broke off may have. Two runs that alternate
// may never fall either, so most steps must be rises.
func onlyGrows(values []float64, rows []int32) bool {
	var last float64
	rises, ties := 0, 0
	for _, row := range rows {
		value := values[row]
		switch {
		case value > last:
			last = value
			rises++
		case value > 0 && value < last:
			return false
		case value > 0:
			ties++
		}
	}
	return rises >= 2 && rises > 2*ties
}

// logOdds is the logarithm of the odds against the different values of a run coming in order by chance.
func logOdds(values []float64, run []int32) (odds float64) {
	different := 1.0
	for i := 1; i < len(run); i++ {
		if values[run[i]] > values[run[i-1]] {
			different++
			odds += math.Log(different)
		}
	}
	return odds
}

// logOddsOfAll counts once the runs that start on one task. Where an easy task always comes before a hard one, ten
// models that spend more on the second are no more evidence than one.
func (j growthJudge) logOddsOfAll(values []float64, runs [][]int32) (odds float64) {
	tasks := j.data.set.Attempts.Column(j.data.def.Design.Task.Text)
	byFirstTask := map[scalar.Value]float64{}
	for i, run := range runs {
		start := scalar.OfNumber(float64(i))
		if tasks != nil {
			start = tasks.Value(int(run[0]))
		}
		gain := max(0, logOdds(values, run)-byFirstTask[start])
		byFirstTask[start] += gain
		odds += gain
	}
	return odds
}

// splitAtFalls ends a group wherever a value falls, as a total does when a run is resumed. It gives nil where that is
// often, or where the same values come round again, as they do when the same tasks are run in order of size.
func splitAtFalls(values []float64, rows []int32) (groups [][]int32) {
	var last, lastPeak float64
	start := 0
	for i, row := range rows {
		value := values[row]
		if value > 0 && value < last {
			fallsOften := len(groups) > i/fewestGrowing+fewestGrowing
			if last == lastPeak || fallsOften {
				return nil
			}
			groups = append(groups, rows[start:i])
			start, lastPeak = i, last
		}
		if value > 0 {
			last = value
		}
	}
	if len(groups) == 0 || last == lastPeak || len(groups) >= len(rows)/fewestGrowing {
		return nil
	}
	return append(groups, rows[start:])
}

// stepsOf gives what each row of a run adds, starting with the first value.
func stepsOf(values []float64, run []int32) []float64 {
	steps := make([]float64, len(run))
	last := 0.0
	for i, row := range run {
		steps[i] = values[row] - last
		last = values[row]
	}
	return steps
}
