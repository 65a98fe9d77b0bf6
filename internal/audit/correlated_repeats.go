package audit

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

var correlatedRepeats = check{
	code:        diag.CodeCorrelatedRepeats,
	title:       "Repeats that agree",
	examineRows: findCorrelatedRepeats,
}

// mostlyAgree is the intraclass correlation from which the task tells more of an outcome than the attempt does.
const mostlyAgree = 0.5

// unclusteredMethods take every attempt for independent evidence.
var unclusteredMethods = []string{
	evidence.Wilson,
	evidence.ClopperPearson,
	evidence.StudentT,
	evidence.OrderStatistics,
	evidence.Newcombe,
	evidence.Welch,
	evidence.Bootstrap,
}

var leavingOneOut = []string{
	evidence.LeaveOneOutWilson,
	evidence.LeaveOneOutT,
	evidence.LeaveOneOutLog,
	evidence.LeaveOneOut,
}

// findCorrelatedRepeats has one finding for each field on which repeats agree more than its intervals allow for.
func findCorrelatedRepeats(a *auditor, data *dataSet) {
	if data.def.Design.Task.IsZero() {
		a.lacksTask()
		return
	}
	var unclustered []measured
	for f, leaf := range leavesOf(lists.Where(data.figures, showsUnclusteredInterval)) {
		if !leaf.Field.IsZero() {
			unclustered = append(unclustered, measured{figure: f, leaf: leaf})
		}
	}

	var correlated []*repeatPool
	var examined []*figures.Figure
	for _, group := range lists.GroupBy(unclustered, poolKeyOf) {
		pool := newRepeatPool(data, group)
		examined = append(examined, pool.figures...)
		if pool.agreement.Correlation() >= mostlyAgree {
			correlated = append(correlated, pool)
		}
	}
	for _, pools := range lists.GroupBy(correlated, func(pool *repeatPool) string { return pool.field }) {
		reportCorrelatedRepeats(a, data, pools)
	}

	intervals := len(lists.Set(examined))
	if intervals == 0 {
		a.notChecked("No interval over several tasks treats their repeats as independent attempts.", "")
		return
	}
	const statement = "For %s where attempts are treated as independent, the repeats of a task have a correlation " +
		"under %s, pooled within each chart or table."
	a.examined(statement, units.Plural(intervals, "interval"), units.Number(mostlyAgree))
}

// showsUnclusteredInterval reports whether a reader sees an interval of the figure that rests on single attempts.
func showsUnclusteredInterval(f *figures.Figure) bool {
	if f.CI == nil || f.Supporting {
		return false
	}
	isPrinted := f.Show == evidence.PartCI || f.Show == evidence.PartSE || f.P != nil
	shown := f.Place.Kind != evidence.InTable || f.ShowsInterval || isPrinted
	overAttempts := !measure.TraitsOf(f.Recipe.Measure).CountsGroups
	return shown && overAttempts && isUnclustered(f)
}

// isUnclustered asks the recipe where the method leaves one out, since that one can be an attempt, a cluster or a task.
func isUnclustered(f *figures.Figure) bool {
	r := f.Recipe
	if !slices.Contains(leavingOneOut, f.Method) {
		return slices.Contains(unclusteredMethods, f.Method)
	}
	countsGroups := func(m recipe.Measure) bool { return !m.Any.IsZero() || !m.Task.IsZero() }
	return r.Measure.Cluster.IsZero() && r.TestedOver().IsZero() && !hasLeaf(r, countsGroups)
}

func reportCorrelatedRepeats(a *auditor, data *dataSet, pools []*repeatPool) {
	var affected []*figures.Figure
	for _, pool := range pools {
		affected = append(affected, pool.figures...)
	}

	advice := fmt.Sprintf("Add `cluster: %s` to the measure.", data.def.Design.Task.Text)
	if affected[0].P != nil {
		advice = "Compare over tasks: remove `over: attempts`."
	} else if affected[0].Method == evidence.OrderStatistics {
		advice = "A quantile has no clustered interval: add `interval: none` to the measure, " +
			"and test differences with a comparison."
	}

	const text = "Repeats of a task mostly agree on %s, so the intervals in %s are too narrow: " +
		"the first is based on something nearer %s than %s."
	first := pools[0]
	tasks := units.Plural(first.tasks, "task")
	attempts := units.Plural(first.attempts, "attempt")
	a.reportIn(data, finding{
		subject: first.field,
		pos:     affected[0].Pos,
		message: fmt.Sprintf(text, quoted(first.field), a.titlesOf(affected), tasks, attempts),
		advice:  advice,
		figures: affected,
	})
}

// repeatPool holds the figures of one stat, chart or table that measure one field. They are judged together, since
// each alone is often too small.
type repeatPool struct {
	field     string
	agreement stats.Intraclass
	figures   []*figures.Figure // those that have repeats

	tasks, attempts int // behind the first of them
}

type poolKey struct {
	whole evidence.Place
	field string
}

// measured is a figure with its measure, or with one of those in its formula.
type measured struct {
	figure *figures.Figure
	leaf   recipe.Measure
}

func poolKeyOf(m measured) poolKey {
	return poolKey{whole: m.figure.Place.Whole(), field: m.leaf.Field.Text}
}

func newRepeatPool(data *dataSet, group []measured) *repeatPool {
	pool := &repeatPool{field: group[0].leaf.Field.Text}
	for _, m := range group {
		r := m.figure.Recipe
		pool.add(m.figure, valuesByTask(data, m.leaf, r.Where))
		if r.Baseline != nil {
			pool.add(m.figure, valuesByTask(data, m.leaf, r.Baseline))
		}
	}
	return pool
}

// add takes in one side of a figure, if that has several tasks and any repeats.
func (p *repeatPool) add(f *figures.Figure, byTask [][]float64) {
	attempts := 0
	for _, values := range byTask {
		attempts += len(values)
	}
	if len(byTask) < 2 || attempts == len(byTask) {
		return
	}

	p.agreement.Add(byTask)
	if len(p.figures) == 0 {
		p.tasks, p.attempts = len(byTask), attempts
	}
	if len(p.figures) == 0 || p.figures[len(p.figures)-1] != f {
		p.figures = append(p.figures, f)
	}
}

// valuesByTask takes each selected attempt's value as the measure does. It leaves out the tasks that have none.
func valuesByTask(data *dataSet, m recipe.Measure, where recipe.Filter) [][]float64 {
	frame := data.set.Frame
	return frame.RepeatsBy(m, frame.Select(where), data.def.Design.Task.Text)
}
