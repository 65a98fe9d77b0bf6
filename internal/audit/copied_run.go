package audit

import (
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/copies"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

var copiedRun = check{
	code:          diag.CodeCopiedRun,
	title:         "Copied runs",
	advisory:      true,
	wantsWithTask: isWork,
	examineRows:   findCopiedRuns,
}

// mostPairedByTurn bounds the search among rows that have no task. It is slow, and can only find, never pass.
const mostPairedByTurn = 100_000

// findCopiedRuns splits the rows into runs in each way that it can, such as by file or by condition, and looks for two
// runs that agree. A copy that one way finds is left out of the others.
func findCopiedRuns(a *auditor, data *dataSet) {
	l := data.layoutOf(data.set.Attempts)
	if l.task == "" && l.frame.Len() > mostPairedByTurn {
		a.lacksTask()
		return
	}
	fields := l.comparedFields()
	if len(fields) == 0 {
		a.notChecked("The rows have no outcome or quantity to compare.", "")
		return
	}

	prints := copies.NewPrints(l.frame, fields, l.task, l.columns(l.cellFields()...))
	rows := l.frame.All()
	var finest *copies.Split
	isUnsure, agreesAtGate := false, false
	for _, way := range l.waysToSplit() {
		finest = way.split(prints, rows)
		pairs, unsure := finest.Compare()
		isUnsure = isUnsure || len(unsure) > 0
		others := l.withoutGated(finest, pairs)
		agreesAtGate = agreesAtGate || len(others) < len(pairs)
		pairs = others
		if len(pairs) == 0 {
			continue
		}
		found := foundCopies{layout: l, way: way, split: finest, pairs: pairs, rows: finest.CopiedRows(pairs)}
		found.report(a, fields)
		rows = withoutSorted(rows, found.rows)
	}
	if agreesAtGate {
		a.notChecked("The two sides of a comparison agree on every value. It looks for a regression, and a change "+
			"that does nothing cannot be told from a copy.", "")
	} else if len(rows) == l.frame.Len() {
		stateNoCopies(a, l, fields, finest, isUnsure)
	}
}

// withoutGated drops the pairs of runs that stand on the two sides of a gate, which an unchanged run must pass.
func (l *layout) withoutGated(split *copies.Split, pairs []copies.Pair) []copies.Pair {
	for _, c := range l.data.comparisons {
		if len(pairs) == 0 || !c.GatesRegressions() {
			continue
		}
		side := lists.Set(l.frame.Select(c.Tested.Recipe.Where))
		baseline := lists.Set(l.frame.Select(c.Tested.Recipe.Baseline))
		pairs = lists.Without(pairs, func(pair copies.Pair) bool {
			a, b := split.FirstMatch(pair)
			return (side[a] && baseline[b]) || (side[b] && baseline[a])
		})
	}
	return pairs
}

// isWork picks what an attempt used up. A copy may have new times of starting and ending.
func isWork(field attempts.Sampled) bool {
	return guess.IsWork(field.Path) && !guess.IsMoment(field.Path) && field.Numbers > 0
}

// comparedFields lists the outcomes and quantities that have numbers, but for those that place a row or date it.
func (l *layout) comparedFields() (fields []string) {
	places := append(l.cellFields(), l.repeat, l.data.def.Time.Text)
	for _, field := range append(l.data.valueFields(), l.data.fieldsLike(isWork)...) {
		if slices.Contains(places, field) || l.frame.Column(field) == nil {
			continue
		}
		numberAt := l.frame.Column(field).NumberAt()
		first := slices.IndexFunc(l.frame.All(), func(row int32) bool { return !math.IsNaN(numberAt(row)) })
		if first >= 0 && !guess.HoldsMoment(field, numberAt(int32(first))) {
			fields = lists.AppendOnce(fields, field)
		}
	}
	return fields
}

// stateNoCopies is given the split that has the smallest runs, if there is any.
func stateNoCopies(a *auditor, l *layout, fields []string, finest *copies.Split, isUnsure bool) {
	switch {
	case l.task == "":
		a.lacksTask()
	case finest == nil || !finest.Overlaps():
		a.notChecked("No two files, repeats or conditions ran the same tasks.", "")
	case isUnsure:
		a.notChecked(fmt.Sprintf("Some runs agree on every value of %s, but easy tasks or a deterministic model "+
			"could do that, so it does not show that one is a copy.", quotedList(fields)), "")
	default:
		a.examined("Among %s, no two that ran the same tasks agree on every value of %s.",
			units.Plural(finest.RunCount(), "run"), quotedList(fields))
	}
}

// areStrays reports whether each copy is a small part of its original: rows that were logged twice, and no run.
func areStrays(pairs []copies.Pair) bool {
	return !slices.ContainsFunc(pairs, func(pair copies.Pair) bool { return 2*len(pair.Copy) > len(pair.Original) })
}

// withoutSorted is a new list of the rows that are not among those dropped, which are in order.
func withoutSorted(rows, dropped []int32) []int32 {
	return lists.Without(rows, func(row int32) bool {
		_, isDropped := slices.BinarySearch(dropped, row)
		return isDropped
	})
}

// foundCopies is what one way of splitting the rows shows.
type foundCopies struct {
	layout *layout
	way    wayToSplit
	split  *copies.Split
	pairs  []copies.Pair
	rows   []int32 // that repeat others
}

func (c foundCopies) report(a *auditor, fields []string) {
	l := c.layout
	if c.way.isByTurn() && areStrays(c.pairs) && a.hasFound(l.data, diag.CodeRepeatedAttempt) {
		a.leavesToFinding()
		return
	}

	message := fmt.Sprintf("%s: %s, which is beyond chance. The values are those of %s.",
		c.way.suspicion(l.data), c.describe(c.pairs[0]), quotedList(fields))
	if len(c.pairs) > 1 {
		message += fmt.Sprintf(" In all, %s and %s of %s repeat others.", units.Plural(len(c.pairs), "run"),
			units.Integer(len(c.rows)), units.Plural(l.frame.Len(), "row"))
	}

	var changed []*figures.Figure
	if l.data.def.Group == nil {
		if f, reading := l.data.firstChanged(l.data.without(c.rows)); f != nil {
			message += fmt.Sprintf(" %s is %s, and would be %s without the copy.",
				a.figureName(f), f.Printed(), reading)
			changed = append(changed, f)
		}
	}
	advice := "Find out whether a file or an entry is there twice, or a cache replayed a run. " +
		"Leave a copy out with `files`, `rows` or `exclude`."
	found := a.reportDataSet(l.data, message, advice)
	found.figures = changed

	for _, pair := range lists.First(c.pairs, mostDetails) {
		if len(c.pairs) > 1 {
			found.addDetail("%s", c.describe(pair))
		}
		original, again := c.split.FirstMatch(pair)
		found.addRow(l.frame, again, "the same values as "+rowName(l.frame, original))
	}
}

// describe says how far two runs agree: "a and b agree on every value of all 20 tasks".
func (c foundCopies) describe(pair copies.Pair) string {
	l := c.layout
	shared, matched := c.split.CountShared(pair), c.split.Matches(pair)
	extent := units.Integer(len(matched)) + " of the " + units.Plural(shared, "attempt") + " that both have"
	if len(matched) == shared {
		extent = "all " + units.Plural(shared, "attempt") + " that both have"
		if l.task != "" && len(l.frame.Distinct(matched, l.task)) == shared {
			extent = "all " + units.Plural(shared, "task") + " that both ran"
		}
	}
	return fmt.Sprintf("%s and %s agree on every value of %s",
		c.way.nameOf(pair.Original[0]), c.way.nameOf(pair.Copy[0]), extent)
}
