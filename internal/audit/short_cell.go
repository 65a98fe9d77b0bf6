package audit

import (
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

var shortCell = check{
	code:        diag.CodeShortCell,
	title:       "Missing attempts",
	examineRows: findShortCells,
}

const statePlan = "add `repeats` to `design`"

// findShortCells looks in each experiment for a task that ran too few times under a condition.
func findShortCells(a *auditor, data *dataSet) {
	design := data.def.Design
	fields := recipe.Texts(recipe.Given(design.Task, design.Condition))
	// With conditions alone, cells can differ in size by design, unless repeats are spoken of.
	hasRepeats := !design.Repeat.IsZero() || design.Repeats != 0 || design.RepeatsBy != nil
	if len(fields) == 0 || (design.Task.IsZero() && !hasRepeats) {
		a.lacksTask()
		return
	}

	refuseUnknownExperiments(a, data)
	var sound, amiss []*cellGrid
	for _, grid := range planGrids(a, data, fields) {
		short, extra := grid.countAmiss()
		onlyEmpty := short > 0 && short+extra == grid.countEmpty()
		switch {
		case onlyEmpty && !grid.planIsStated && a.isTakenOver(data, diag.CodeUnevenTasks):
			a.leavesToFinding()
		case short+extra > 0:
			amiss = append(amiss, grid)
		case grid.canFallShort():
			sound = append(sound, grid)
		default:
			a.notChecked("The study does not say how many attempts were planned.", statePlan)
		}
	}

	switch {
	case len(amiss) > 0:
		reportShortCells(a, data, amiss)
	case data.set.Filled != nil:
		a.cannotTell("The study adds a row with no outcome for %s, so no task can fall short.",
			units.PluralAs(data.set.Filled.Len(), "planned attempt that is absent", "planned attempts that are absent"))
	case len(sound) > 0:
		describeFullCells(a, data, sound)
	}
}

// planGrids has a grid for each experiment, which asks for nothing that an earlier finding explains.
func planGrids(a *auditor, data *dataSet, fields []string) []*cellGrid {
	design := data.def.Design
	hasReruns := a.isTakenOver(data, diag.CodeSelectiveRetry)
	if design.Repeat.IsZero() {
		hasReruns = hasReruns || a.isTakenOver(data, diag.CodeRepeatedAttempt)
	}

	var grids []*cellGrid
	excluded := excludedCells(data, fields)
	firsts, countedAt := measureCells(data)
	for _, e := range data.experimentsOf(data.set.Frame, firsts) {
		grid := newCellGrid(data.set.Frame, e, fields, countedAt, excluded[keyOf(e.values)])
		grid.plan(design, hasReruns)
		if hasReruns && !grid.planIsStated {
			a.leavesToFinding()
		}
		grids = append(grids, grid)
	}
	return grids
}

// refuseUnknownExperiments refuses repeats that are planned for an experiment that is not there, and so would
// check nothing.
func refuseUnknownExperiments(a *auditor, data *dataSet) {
	design := data.def.Design
	if len(design.RepeatsBy) == 0 {
		return
	}
	field := design.Within[0]
	frame := data.set.Frame
	var known []string
	for _, value := range frame.Distinct(frame.All(), field.Text) {
		known = append(known, value.String())
	}

	for _, name := range slices.Sorted(maps.Keys(design.RepeatsBy)) {
		if !slices.Contains(known, name) {
			message := fmt.Sprintf("`repeats` plans for %s = %q, which no counted row has", field.Text, name)
			a.diags.Error(field.Pos, diag.CodeUnknownValue, message, diag.Suggest(name, known))
		}
	}
}

// excludedCells groups the rows that `exclude` dropped into cells, by the key of their experiment.
func excludedCells(data *dataSet, fields []string) map[string][]measure.Group {
	if data.set.Excluded == nil || data.def.Group != nil {
		return nil
	}
	cells := map[string][]measure.Group{}
	frame := measure.NewFrame("", data.set.Excluded)
	for _, e := range data.experiments(frame) {
		cells[keyOf(e.values)] = frame.Split(e.rows, fields...)
	}
	return cells
}

// cellNouns are what a reader knows one cell and several as.
func cellNouns(design recipe.Design) (singular, plural string) {
	switch {
	case design.Condition.IsZero():
		return "task", "tasks"
	case design.Task.IsZero():
		return "condition", "conditions"
	}
	return "combination of task and condition", "combinations of task and condition"
}

// describePlan ends a sentence: "the 8 attempts planned", or where experiments differ, "the attempts planned".
func describePlan(grids []*cellGrid) string {
	first := grids[0]
	attempts := units.Plural(first.planned, "attempt")
	if slices.ContainsFunc(grids, func(g *cellGrid) bool { return g.planned != first.planned }) {
		attempts = "attempts"
	}
	switch {
	case lists.All(grids, func(g *cellGrid) bool { return g.planIsStated }):
		return "the " + attempts + " planned"
	case slices.ContainsFunc(grids, func(g *cellGrid) bool { return g.planIsStated }):
		return "the " + attempts + " planned or usual"
	}
	return "the usual " + attempts
}

func plansRepeats(g *cellGrid) bool { return g.planned > 1 }

// describeLack is what a short cell has: "fewer than the 8 attempts planned", or "no attempt".
func describeLack(grids []*cellGrid) string {
	if slices.ContainsFunc(grids, plansRepeats) {
		return "fewer than " + describePlan(grids)
	}
	return "no attempt"
}

func describeFullCells(a *auditor, data *dataSet, grids []*cellGrid) {
	cells := 0
	excluded := ""
	for _, grid := range grids {
		cells += grid.cells
		if len(grid.excluded) > 0 {
			excluded = ", counting excluded ones"
		}
	}
	singular, plural := cellNouns(data.def.Design)
	scope := units.PluralAs(cells, singular, plural)
	if slices.ContainsFunc(grids, plansRepeats) {
		a.examined("None of %s has fewer than %s%s.", scope, describePlan(grids), excluded)
	} else {
		a.examined("Each of %s has an attempt%s.", scope, excluded)
	}
}

// reportShortCells makes one finding of all the experiments, since a run that stopped or a task that crashes often
// touches several.
func reportShortCells(a *auditor, data *dataSet, grids []*cellGrid) {
	advice := "Run the missing attempts, or find where their rows went: attempts that crash often leave none."
	if !grids[0].planIsStated {
		advice += " To say how many were planned, " + statePlan + "."
	}
	found := a.reportDataSet(data, describeShortCells(data, grids), advice)

	for _, grid := range grids {
		if found.takesDetails() {
			addCellsAmiss(found, data, grid)
		}
	}
}

func addCellsAmiss(found *finding, data *dataSet, grid *cellGrid) {
	nameOf := func(number int) string {
		return grid.experiment.prefix() + data.names(grid.fields, grid.valuesAt(number))
	}
	for number, size := range grid.firstSizes(mostDetails) {
		switch {
		case !found.takesDetails():
			return
		case size.all() < grid.planned:
			found.addDetail("%s: %d of %d", nameOf(number), size.all(), grid.planned)
		case grid.hasExtras(size):
			found.addDetail("%s: %d, where most have %d", nameOf(number), size.all(), grid.planned)
		}
	}
}

func describeShortCells(data *dataSet, grids []*cellGrid) string {
	var cells, short, extra int
	var names []string
	for _, grid := range grids {
		ownShort, ownExtra := grid.countAmiss()
		cells += grid.cells
		short += ownShort
		extra += ownExtra
		names = append(names, grid.experiment.name)
	}

	singular, plural := cellNouns(data.def.Design)
	scope := units.PluralAs(cells, singular, plural)
	if len(data.def.Design.Within) > 0 && !data.isWithheld() {
		scope += " in " + listFew(lists.Distinct(names))
	}
	scope += data.inSet()

	have := func(count int) string { return units.PluralAs(count, "has", "have") }
	switch {
	case extra == 0:
		return fmt.Sprintf("Of %s, %s %s.", scope, have(short), describeLack(grids))
	case short == 0:
		return fmt.Sprintf("Of %s, %s more than %s.", scope, have(extra), describePlan(grids))
	}
	return fmt.Sprintf("Of %s, %s %s, and %s more than usual.", scope, have(short), describeLack(grids), have(extra))
}
