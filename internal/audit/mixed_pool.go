package audit

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

var mixedPool = check{
	code:        diag.CodeMixedPool,
	title:       "Pooling and comparing like with like",
	examineRows: findMixedPools,
}

func findMixedPools(a *auditor, data *dataSet) {
	design := data.def.Design
	examined := 0
	if !design.Task.IsZero() {
		examined += findSidesWithDifferentTasks(a, data)
	}

	// Experiments may be added up, but an estimate that mixes them describes none of them.
	isEstimate := func(r *recipe.Figure) bool { return !figures.IsTally(r) }
	for _, field := range design.Within {
		examined += findUnnamedPooling(a, data, field.Text, "which separates experiments", isEstimate)
	}

	averagesTasks := func(m recipe.Measure) bool { return measure.TraitsOf(m).AveragesTasks }
	countsRepeats := func(r *recipe.Figure) bool { return hasLeaf(r, averagesTasks) }
	if field := design.Condition; !field.IsZero() {
		const why = "whose attempts are not repeats of one another"
		examined += findUnnamedPooling(a, data, field.Text, why, countsRepeats)
	}

	if design.Task.IsZero() {
		a.lacksTask()
	} else if examined == 0 {
		a.notChecked("No figure compares two sides or could pool separate experiments.", "")
	}
}

// findSidesWithDifferentTasks reports the first figure of each stat, chart or table whose two sides did not run the
// same tasks. It returns how many figures it examined.
func findSidesWithDifferentTasks(a *auditor, data *dataSet) (examined int) {
	task := data.def.Design.Task.Text
	frame := data.set.Frame
	reported := map[string]bool{}
	for _, f := range data.figures {
		r := f.Recipe
		if r.As == "" || f.Value == nil || f.Supporting || reported[f.Place.ID] {
			continue
		}
		// Sides that name different tasks are meant to.
		if !slices.Equal(r.Where[task], r.Baseline[task]) {
			continue
		}

		examined++
		tasks := frame.Match(frame.Select(r.Where), frame.Select(r.Baseline), task)
		var oneSided []measure.Pair
		for _, pair := range tasks {
			if len(pair.A) == 0 || len(pair.B) == 0 {
				oneSided = append(oneSided, pair)
			}
		}
		if len(oneSided) > 0 {
			reported[f.Place.ID] = true
			reportDifferentTasks(a, data, f, oneSided, len(tasks))
		}
	}
	if examined > 0 && len(reported) == 0 {
		a.examined("%s with two sides, both sides ran the same tasks.", inEach(examined, "number"))
	}
	return examined
}

func reportDifferentTasks(a *auditor, data *dataSet, f *figures.Figure, oneSided []measure.Pair, tasks int) {
	if a.isTakenOver(data, diag.CodeUnevenTasks) && a.isInFinding(f, diag.CodeUnevenTasks) {
		a.leavesToFinding()
		return
	}
	task := data.def.Design.Task.Text
	message := fmt.Sprintf("The sides of %s cover different tasks: %s of %s ran on only one side.",
		a.titleOf(f), units.Integer(len(oneSided)), units.Plural(tasks, "task"))
	found := a.reportIn(data, finding{
		subject: f.Place.ID,
		pos:     f.Pos,
		message: message,
		advice:  fmt.Sprintf("Name the shared tasks in `where: {%s: [...]}`, or run the rest.", task),
		figures: []*figures.Figure{f},
	})

	first, baseline := data.sideNames(f)
	for _, pair := range oneSided {
		side := baseline
		if len(pair.A) > 0 {
			side = first
		}
		found.addDetail("%s: only %s", data.name(task, pair.Values[0]), side)
	}
}

// sideNames gives the labels of a comparison's sides. Those of any other figure have none.
func (d *dataSet) sideNames(f *figures.Figure) (first, baseline string) {
	for _, c := range d.comparisons {
		if c.Tested == f {
			return c.Side, c.Baseline
		}
	}
	return "the first side", "the baseline"
}

// findUnnamedPooling finds the figures, of those to which it matters, that span several values of a field without
// saying so. It returns how many figures it examined.
func findUnnamedPooling(a *auditor, data *dataSet, field, why string, matters func(*recipe.Figure) bool) int {
	examined := 0
	var affected []*figures.Figure
	for _, f := range data.figures {
		if f.Supporting || !matters(f.Recipe) {
			continue
		}
		examined++
		if poolsUnnamed(data.set.Frame, f, field) {
			affected = append(affected, f)
		}
	}
	if examined == 0 {
		return 0
	}
	if len(affected) == 0 {
		a.examined("%s uses a single value of %s, "+
			"or says which values it pools.", each(examined, "estimate"), quoted(field))
		return examined
	}

	message := fmt.Sprintf("Rows with different values of %s, %s, are pooled without saying so in %s.",
		quoted(field), why, a.titlesOf(affected))
	a.reportIn(data, finding{
		subject: field,
		pos:     affected[0].Pos,
		message: message,
		advice:  fmt.Sprintf("Split by it, or list the values that you mean to pool in `where: {%s: [...]}`.", field),
		figures: affected,
	})
	return examined
}

// poolsUnnamed reports whether either side of a figure has several values of a field that it does not name: in its
// filter, in its measure, or as what its row is the total over.
func poolsUnnamed(frame *measure.Frame, f *figures.Figure, field string) bool {
	r := f.Recipe
	if slices.Contains(recipe.Texts(r.Measure.Fields()), field) || slices.Contains(f.Totalled, field) {
		return false
	}
	pools := func(filter recipe.Filter) bool {
		return filter[field] == nil && len(frame.Distinct(frame.Select(filter), field)) > 1
	}
	return pools(r.Where) || (r.As != "" && pools(r.Baseline))
}
