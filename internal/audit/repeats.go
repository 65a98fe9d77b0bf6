package audit

import (
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

// mostlyAgree is the intraclass correlation from which the task tells more of an outcome than the attempt does.
const mostlyAgree = 0.5

var unclustered = []string{evidence.Wilson, evidence.ClopperPearson, evidence.StudentT, evidence.OrderStatistics, evidence.Newcombe, evidence.Welch, evidence.Bootstrap}

// variance splits the variation of values into that between tasks and that within them.
// The cells of one chart or table are pooled, since each alone is often too small to judge.
type variance struct {
	between, within           float64
	betweenFree, withinFree   int
	effectiveSize             float64 // summed over betweenFree
	figures                   []*figures.Figure
	exampleRows, exampleTasks int
}

func (v *variance) correlation() float64 {
	if v.betweenFree == 0 || v.withinFree == 0 || v.between+v.within == 0 {
		return 0
	}
	between, within := v.between/float64(v.betweenFree), v.within/float64(v.withinFree)
	return (between - within) / (between + (v.effectiveSize/float64(v.betweenFree)-1)*within)
}

func (a *auditor) correlatedRepeats() (ran bool) {
	for _, data := range a.real {
		if data.Design.Task.IsZero() {
			continue
		}
		ran = true
		type subject struct{ kind, id, field string }
		var order []subject
		pooled := map[subject]*variance{}
		for _, f := range data.figures {
			m := f.Recipe.Measure
			if f.CI == nil || f.Supporting || !slices.Contains(unclustered, f.Method) || !m.Any.IsZero() || (f.Place.Kind == evidence.InTable && f.Show != evidence.PartCI && f.P == nil) {
				continue
			}
			key := subject{f.Place.Kind, f.Place.ID, m.Field.Text}
			if pooled[key] == nil {
				order, pooled[key] = append(order, key), &variance{}
			}
			data.addVariance(pooled[key], f, f.Recipe.Where)
			if f.Recipe.Baseline != nil {
				data.addVariance(pooled[key], f, f.Recipe.Baseline)
			}
		}
		var fields []string
		byField := map[string][]*variance{}
		for _, key := range order {
			if pooled[key].correlation() >= mostlyAgree {
				if byField[key.field] == nil {
					fields = append(fields, key.field)
				}
				byField[key.field] = append(byField[key.field], pooled[key])
			}
		}
		for _, field := range fields {
			a.reportRepeats(data, field, byField[field])
		}
	}
	return ran
}

func (d dataSet) addVariance(v *variance, f *figures.Figure, where recipe.Filter) {
	m := f.Recipe.Measure
	values, _ := d.Frame.Column(m.Field.Text).Numbers()
	var weights []float64
	if !m.Of.IsZero() {
		weights, _ = d.Frame.Column(m.Of.Text).Numbers()
	}
	var all, own moments
	var within, squaredSizes float64
	tasks := 0
	for _, task := range d.Frame.Split(d.Frame.Select(where), d.Design.Task.Text) {
		own = moments{}
		for _, row := range task.Rows {
			value := values[row]
			if math.IsNaN(value) && m.Missing == recipe.MissingFail {
				value = 0
			}
			if weights != nil {
				value /= weights[row]
			}
			if !math.IsNaN(value) {
				own.add(value)
				all.add(value)
			}
		}
		if own.n > 0 {
			tasks, within, squaredSizes = tasks+1, within+own.squares, squaredSizes+float64(own.n)*float64(own.n)
		}
	}
	if tasks < 2 || all.n == tasks {
		return
	}
	v.between, v.within = v.between+max(0, all.squares-within), v.within+within
	v.betweenFree, v.withinFree = v.betweenFree+tasks-1, v.withinFree+all.n-tasks
	v.effectiveSize += float64(all.n) - squaredSizes/float64(all.n)
	if len(v.figures) == 0 {
		v.exampleRows, v.exampleTasks = all.n, tasks
	}
	if len(v.figures) == 0 || v.figures[len(v.figures)-1] != f {
		v.figures = append(v.figures, f)
	}
}

// moments is Welford's running mean and sum of squared deviations.
type moments struct {
	n             int
	mean, squares float64
}

func (m *moments) add(value float64) {
	m.n++
	deviation := value - m.mean
	m.mean += deviation / float64(m.n)
	m.squares += deviation * (value - m.mean)
}

func (a *auditor) reportRepeats(data dataSet, field string, subjects []*variance) {
	var affected []*figures.Figure
	for _, v := range subjects {
		affected = append(affected, v.figures...)
	}
	first := subjects[0]
	advice := fmt.Sprintf("Add `cluster: %s` to the measure.", data.Design.Task.Text)
	if affected[0].P != nil {
		advice = "Compare over tasks: remove `over: attempts`."
	} else if affected[0].Method == evidence.OrderStatistics {
		advice = "A quantile has no clustered interval: add `interval: none` to the measure, and test differences with a comparison."
	}
	f := a.findIn(data, field, affected[0].Pos,
		fmt.Sprintf("Repeats of a task mostly agree on %q, so the intervals of %s are too narrow: in the first, the evidence is nearer %s than %s.",
			field, subjectsOf(affected), units.Plural(first.exampleTasks, "task"), units.Plural(first.exampleRows, "attempt")), advice)
	f.Figures = idsOf(affected)
}

// subjectsOf names the stats, charts and tables that some figures are in.
func subjectsOf(affected []*figures.Figure) string {
	var subjects []string
	for _, f := range affected {
		subjects = append(subjects, f.Place.Kind+" "+f.Place.ID)
	}
	return diag.Enumerate(slices.Compact(subjects), mostDetailsPrinted)
}

func idsOf(affected []*figures.Figure) []string {
	ids := make([]string, len(affected))
	for i, f := range affected {
		ids[i] = f.ID
	}
	return ids
}
