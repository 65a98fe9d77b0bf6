package audit

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

func (a *auditor) mixedPool() (ran bool) {
	for _, data := range a.real {
		ran = ran || !data.Design.Task.IsZero() || len(data.Design.Within) > 0
		if !data.Design.Task.IsZero() {
			a.differentTasks(data)
		}
		for _, field := range recipe.Texts(data.Design.Within) {
			a.unnamedPooling(data, field, "which separates experiments", func(r *recipe.Figure) bool { return !r.Measure.IsTally() || r.As != "" })
		}
		if condition := data.Design.Condition; !condition.IsZero() {
			a.unnamedPooling(data, condition.Text, "whose attempts are no repeats of one another", func(r *recipe.Figure) bool { return !r.Measure.Task.IsZero() })
		}
	}
	return ran
}

// differentTasks finds the figures whose two sides did not run the same tasks.
func (a *auditor) differentTasks(data dataSet) {
	task := data.Design.Task.Text
	reported := map[string]bool{}
	for _, f := range data.figures {
		r := f.Recipe
		// Sides that name different tasks are meant to.
		if r.As == "" || f.Supporting || reported[f.Place.ID] || !slices.Equal(r.Where[task], r.Baseline[task]) {
			continue
		}
		pairs := data.Frame.Match(data.Frame.Select(r.Where), data.Frame.Select(r.Baseline), task)
		total := len(pairs)
		if pairs = slices.DeleteFunc(pairs, func(p measure.Pair) bool { return len(p.A) > 0 && len(p.B) > 0 }); len(pairs) == 0 || f.Value == nil {
			continue
		}
		reported[f.Place.ID] = true
		found := a.findIn(data, f.Place.ID, f.Pos,
			fmt.Sprintf("The sides of %s cover different tasks: %s of %s ran on one side alone.", f.Place.ID, count(len(pairs)), units.Plural(total, "task")),
			fmt.Sprintf("Name the shared tasks in `where: {%s: [...]}`, or run the rest.", task))
		found.Figures = []string{f.ID}
		for _, p := range pairs {
			side := "the baseline"
			if len(p.A) > 0 {
				side = "the first side"
			}
			found.detail("%s: only on %s", data.name([]string{task}, p.Values), side)
		}
	}
}

// unnamedPooling finds the figures, of those to which it matters, that span several values of a field without saying so.
func (a *auditor) unnamedPooling(data dataSet, field, why string, matters func(*recipe.Figure) bool) {
	spans := func(filter recipe.Filter) bool {
		return filter[field] == nil && len(data.Frame.Distinct(data.Frame.Select(filter), field)) > 1
	}
	affected := slices.DeleteFunc(slices.Clone(data.figures), func(f *figures.Figure) bool {
		r := f.Recipe
		if f.Supporting || !matters(r) || slices.Contains(append(recipe.Texts(r.Measure.Fields()), f.Totalled...), field) {
			return true
		}
		return !spans(r.Where) && (r.As == "" || !spans(r.Baseline))
	})
	if len(affected) == 0 {
		return
	}
	f := a.findIn(data, field, affected[0].Pos,
		fmt.Sprintf("Rows with different values of %q, %s, are pooled unnamed in %s.", field, why, subjectsOf(affected)),
		fmt.Sprintf("Split by it, or list the values that you mean to pool in `where: {%s: [...]}`.", field))
	f.Figures = idsOf(affected)
}
