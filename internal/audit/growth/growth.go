// Package growth tells a running total from values that only grow for another reason: chance, sorting, or tasks that
// get larger.
package growth

import (
	"cmp"
	"math"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// Eight different values come in order once in 40,320 times. With a few amounts and a few sweeps of each, that leaves
// a false alarm in under one study of a thousand.
const (
	oddsAgainstChance = 20_000
	fewestGrowing     = 8
	fewestWhereNamed  = 3 // where the field's name says that it is a running total
)

// Doubt is why values that only grow may be no running total.
type Doubt int

// The doubts.
const (
	NoDoubt      Doubt = iota
	TooFewToTell       // so few values come in order by chance
	StartsHigh         // the first value is more than one step
	MaybeSorted        // the rows look sorted by the values
	MostlyLevel        // as are rows that are each there twice, or totals of attempts that were mostly free
)

// Series is an amount, with what the sweeps so far have shown of it.
type Series struct {
	*guess.Amount
	Runs  [][]int32 // the most rows that one sweep found to be running totals
	Rows  int       // in those
	Sweep Sweep     // that found them
	Doubt Doubt

	settled []bool // by row: it grows for another reason, as it must in any part of those rows too
}

// Sweep is one way to go through the rows.
type Sweep struct {
	Part     string // what a group of rows is, such as "file"; empty where they are all one
	ByTime   bool   // and not in the order read
	Restarts bool   // a group ends wherever the amount falls
}

// Judge has what is known of the attempts besides the amount in question.
type Judge struct {
	Tasks *attempts.Column // nil where the rows have none
	All   []*Series        // all that the attempts used up
}

// Examine adds to each series what one sweep shows. The rows of each group are in the sweep's order.
func (j Judge) Examine(sweep Sweep, groups [][]int32) {
	for _, s := range j.All {
		j.examine(s, sweep, groups)
	}
}

// AllFall reports whether every amount falls somewhere in each group. Then it does so too where the groups have further
// rows, and Examine would find nothing.
func (j Judge) AllFall(groups [][]int32) bool {
	for _, s := range j.All {
		for _, rows := range groups {
			if _, _, falls := follow(s.Values, rows); !falls {
				return false
			}
		}
	}
	return true
}

// ExamineRestarts is Examine for totals that start again from nothing, as when a run is resumed.
func (j Judge) ExamineRestarts(rows []int32, byTime bool) {
	for _, s := range j.All {
		j.examine(s, Sweep{ByTime: byTime, Restarts: true}, splitAtFalls(s.Values, rows))
	}
}

func (j Judge) examine(s *Series, sweep Sweep, groups [][]int32) {
	runs, isBeyondChance := j.growingRuns(s, groups)
	if len(runs) == 0 {
		return
	}
	doubt := j.doubtOf(s.Amount, sweep, runs)
	if !isBeyondChance {
		if doubt != StartsHigh && !sweep.Restarts {
			s.Doubt = cmp.Or(s.Doubt, TooFewToTell)
		}
		return
	}

	rows := slices.Concat(runs...)
	switch {
	case doubt == MostlyLevel: // a finer sweep may yet find running totals that alternate
		s.Doubt = doubt
	case doubt != NoDoubt:
		s.Doubt = doubt
		s.settled = byrow.Mask(len(s.Values), rows)
	case len(rows) > s.Rows:
		s.Runs, s.Rows, s.Sweep = runs, len(rows), sweep
	}
}

// Steps gives what each attempt added to its running total, and the mean of that.
func (s *Series) Steps() (values []float64, mean float64) {
	values = slices.Clone(s.Values)
	for _, run := range s.Runs {
		for i, step := range stepsOf(s.Values, run) {
			values[run[i]] = step
			mean += step / float64(s.Rows)
		}
	}
	return values, mean
}

// AddsUpAnother reports whether a running total is that of another amount, so that the rows have each attempt's own.
func (j Judge) AddsUpAnother(s *Series) bool {
	const within = 0.02
	run := s.Runs[0]
	total := s.Values[run[len(run)-1]]
	return slices.ContainsFunc(j.All, func(other *Series) bool {
		sum, _ := byrow.Sum(other.Values, run)
		return other.Unit == s.Unit && math.Abs(sum-total) <= within*total
	})
}

// growingRuns gives the groups that only grow, each without its rows that have no positive value. Unless nearly all
// the groups grow, it gives only those that are each beyond chance.
func (j Judge) growingRuns(s *Series, groups [][]int32) (runs [][]int32, isBeyondChance bool) {
	const nearlyAll = 0.9
	judged := 0
	for _, rows := range groups {
		if len(rows) < 2 || (s.settled != nil && s.settled[rows[0]]) {
			continue
		}
		judged++
		if onlyGrows(s.Values, rows) {
			runs = append(runs, positiveRows(s.Values, rows))
		}
	}

	needed := math.Log(oddsAgainstChance)
	if float64(len(runs)) >= nearlyAll*float64(judged) {
		needed += float64(judged-len(runs)) * math.Log(float64(max(judged, 1)))
		isLong := func(run []int32) bool { return len(run) >= fewestWhereNamed }
		isAdmitted := guess.IsCumulative(s.Name) && slices.ContainsFunc(runs, isLong)
		return runs, isAdmitted || j.logOddsOfAll(s.Values, runs) > needed
	}
	needed += math.Log(float64(judged))
	return slices.DeleteFunc(runs, func(run []int32) bool { return logOdds(s.Values, run) <= needed }), true
}

func positiveRows(values []float64, rows []int32) []int32 {
	lacksValue := func(row int32) bool { return math.IsNaN(values[row]) || values[row] <= 0 }
	return lists.Without(rows, lacksValue)
}

// onlyGrows is false of a few values that mostly stay level, which show nothing.
func onlyGrows(values []float64, rows []int32) bool {
	rises, ties, falls := follow(values, rows)
	return !falls && (rises >= fewestGrowing || (rises >= 2 && rises > ties))
}

// follow goes through some rows until a value falls. It passes over missing values and zeros, which an attempt that
// broke off may have.
func follow(values []float64, rows []int32) (rises, ties int, falls bool) {
	var last float64
	for _, row := range rows {
		value := values[row]
		switch {
		case value > last:
			last = value
			rises++
		case value > 0 && value < last:
			return rises, ties, true
		case value > 0:
			ties++
		}
	}
	return rises, ties, false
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
func (j Judge) logOddsOfAll(values []float64, runs [][]int32) (odds float64) {
	byFirstTask := map[scalar.Value]float64{}
	for i, run := range runs {
		start := scalar.OfNumber(float64(i))
		if j.Tasks != nil {
			start = j.Tasks.Value(int(run[0]))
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
