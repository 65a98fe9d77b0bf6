package survey

import (
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/profile"
)

// A reading starts with the points of its likeliest outcome, on the scale of package profile.
const (
	mostForOutcome = 6  // a plainer name does not make rows more like attempts
	forNoOutcome   = -4 // in place of those points
)

// What the rest of the evidence adds to a reading.
const (
	forRepeatList  = 4.5  // it is under "trials": enough to go inside rows that look like attempts
	forAttemptList = 1    // it is under "results"
	forDoubledRows = 0.5  // each time: finer records are likelier
	forBareValues  = -2   // the outcome's name is ours, and so says nothing
	forSums        = -3   // it has rates or counts, or is a single row
	forTwins       = -3   // each of a.passed and b.passed may be an attempt
	forInsideOne   = -3.5 // the rows around it look like attempts
	forOtherList   = -4   // it is under "steps" or "summary"
	forIdleDescent = -7   // it goes inside the top-level rows, and finds no outcome to show for it

	fieldsPerPoint = 1000 // of two copies of the same attempts, the one with more fields comes first
)

// What a list is called when it holds attempts, and when it holds parts of one or sums of many.
var (
	repeatLists  = strings.Fields("runs trials attempts samples repeats repetitions rollouts episodes generations")
	attemptLists = strings.Fields("results rows records data items cases tasks instances questions evaluations")
	otherLists   = strings.Fields("checks assertions criteria rubric steps turns messages calls iterations events " +
		"history trajectory errors failures summary summaries totals stats statistics aggregate")
)

// weigh holds that attempts are the finest repeated records that have an outcome, unless those are parts of one. The
// first of all the readings is that of the top-level rows.
func (r *reading) weigh(all []*reading) float64 {
	points := r.weighRows()
	switch name := r.path.listName(); {
	case name.Has(otherLists...):
		points += forOtherList
	case name.Has(repeatLists...):
		points += forRepeatList
	case name.Has(attemptLists...):
		points += forAttemptList
	}
	if len(r.outcome.Fields) > 0 && r.outcome.Fields[0].HasTwin() {
		points += forTwins
	}
	if r.descendsIdly(all[0]) {
		points += forIdleDescent
	}
	if r.hasValues {
		points += forBareValues
	}
	if slices.ContainsFunc(all, func(outer *reading) bool { return outer.isAround(r) && outer.looksLikeAttempts() }) {
		points += forInsideOne
	}
	return points
}

// weighRows goes by the outcome, the number of rows, and any signs that they are sums.
func (r *reading) weighRows() float64 {
	points := min(r.outcome.Points, mostForOutcome)
	isSingle := r.rows < 2
	if points < profile.Plausible || (isSingle && r.outcome.Kind != profile.Verdict) {
		points = forNoOutcome
	}
	if isSingle || r.table.HoldsSums() {
		points += forSums
	}
	return points + forDoubledRows*math.Log2(float64(max(r.rows, 1)))
}

// descendsIdly holds that it takes an outcome to go inside rows, and a named one where those have the costs.
func (r *reading) descendsIdly(top *reading) bool {
	if len(r.path) == 0 || top.rows < 2 {
		return false
	}
	isSpentOutside := top.hasSpending() && !r.hasSpending()
	return r.outcome.Points < profile.Plausible || (isSpentOutside && r.outcome.Points <= profile.Unnamed)
}

func (r *reading) hasSpending() bool {
	isOwnSpending := func(c *profile.Column) bool { return c.Origin == profile.Own && c.IsSpending() }
	return slices.ContainsFunc(r.table.Columns, isOwnSpending)
}

// looksLikeAttempts reports whether each row has a result of its own, which the records inside it then only explain.
func (r *reading) looksLikeAttempts() bool {
	o := r.outcome
	isJudged := o.Points >= profile.PlainScore && len(o.Fields) == 1 && !o.Fields[0].HasTwin()
	if !isJudged || slices.ContainsFunc(r.table.Columns, (*profile.Column).IsSum) {
		return false
	}
	hasVerdicts := o.Kind == profile.Verdict && r.rows > 1
	return hasVerdicts || slices.ContainsFunc(r.table.Columns, (*profile.Column).MayNameTask)
}
