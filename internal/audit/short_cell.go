package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

var shortCell = check{
	code:        diag.CodeShortCell,
	title:       "Every task and condition has its planned attempts",
	examineRows: unconverted(findShortCells, "No data set has a design with a task or a condition."),
}

// findShortCells looks in each experiment for a task that ran too few times under a condition.
func findShortCells(a *auditor, data *dataSet) (examined bool) {
	design := data.def.Design
	fields := recipe.Texts(recipe.Given(design.Task, design.Condition))
	// With conditions alone, cells can differ in size by design, unless repeats are spoken of.
	hasRepeats := !design.Repeat.IsZero() || design.Repeats != 0 || design.RepeatsBy != nil
	if len(fields) == 0 || (design.Task.IsZero() && !hasRepeats) {
		return false
	}

	refuseUnknownExperiments(a, data)
	excluded := excludedCells(data, fields)
	for _, e := range data.experiments(data.set.Frame) {
		grid := newCellGrid(data, e, fields)
		grid.addExcluded(excluded[keyOf(e.values)])
		reportShortCells(a, data, e, grid)
	}
	return true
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

func reportShortCells(a *auditor, data *dataSet, e experiment, grid *cellGrid) {
	short := grid.countShort()
	if short == 0 {
		return
	}
	basis := "that others have"
	if grid.planIsStated {
		basis = "planned"
	}
	message := fmt.Sprintf("In %s, %s of %s fell short of the %s %s.",
		e.name, units.Integer(short), units.Plural(grid.cells, "cell"), units.Plural(grid.planned, "attempt"), basis)
	advice := "Run the missing attempts, or find where their rows went: attempts that crash often leave none."
	found := a.reportDataSet(data, message, advice)

	// Each step meets a full cell or adds a detail, so this stays linear however many cells the grid has.
	for i := 0; i < grid.cells && found.takesDetails(); i++ {
		values := grid.valuesAt(i)
		if size := grid.sizes[keyOfCell(values)]; size < grid.planned {
			found.addDetail("%s: %d of %d", data.names(grid.fields, values), size, grid.planned)
		}
	}
}

// cellKey is a task and a condition, or where the design has one of them, that one twice.
type cellKey [2]scalar.Value

func keyOfCell(values []scalar.Value) cellKey { return cellKey{values[0], values[len(values)-1]} }

// cellGrid crosses the tasks of one experiment with its conditions.
type cellGrid struct {
	fields []string         // the task, the condition, or both
	values [][]scalar.Value // of each field, in the counted rows
	cells  int              // those without rows too
	sizes  map[cellKey]int  // the attempts in each cell that has any

	planned      int  // the attempts that each cell should have
	planIsStated bool // the design says so; otherwise it is told from the cells
}

func newCellGrid(data *dataSet, e experiment, fields []string) *cellGrid {
	frame := data.set.Frame
	groups := frame.Split(e.rows, fields...)
	grid := &cellGrid{fields: fields, cells: 1, sizes: make(map[cellKey]int, len(groups))}
	for _, field := range fields {
		values := frame.Distinct(e.rows, field)
		grid.values = append(grid.values, values)
		grid.cells *= len(values)
	}
	for _, group := range groups {
		grid.sizes[keyOfCell(group.Values)] = countRepeats(data, group.Rows)
	}
	grid.plan(data.def.Design, e)
	return grid
}

// countRepeats counts a repeat that was logged twice once, so that it cannot stand in for one that is absent.
func countRepeats(data *dataSet, rows []int32) int {
	field := data.def.Design.Repeat
	if field.IsZero() {
		return len(rows)
	}
	repeats := 0
	for _, repeat := range data.set.Frame.Split(rows, field.Text) {
		if repeat.Values[0].Kind == scalar.Missing {
			repeats += len(repeat.Rows)
		} else {
			repeats++
		}
	}
	return repeats
}

// plan takes what the design says; else the fullest cell where repeats are numbered, and the usual one where not.
func (g *cellGrid) plan(design recipe.Design, e experiment) {
	ownPlan := 0
	if len(e.values) > 0 {
		ownPlan = design.RepeatsBy[e.values[0].String()]
	}
	g.planned = cmp.Or(ownPlan, design.Repeats)

	switch {
	case g.planned > 0:
		g.planIsStated = true
	case design.Repeat.IsZero():
		g.planned = g.usualSize()
	default:
		for _, size := range g.sizes {
			g.planned = max(g.planned, size)
		}
	}
}

// usualSize is the size that most cells have, and of equally common sizes the largest.
func (g *cellGrid) usualSize() int {
	frequency := map[int]int{}
	for _, size := range g.sizes {
		frequency[size]++
	}
	usual := 0
	for size, cells := range frequency {
		if cells > frequency[usual] || (cells == frequency[usual] && size > usual) {
			usual = size
		}
	}
	return usual
}

// addExcluded counts the rows that `exclude` dropped. They were attempted, and are disclosed, so they leave no cell
// short. A task or a condition that has no counted row stays out of the grid.
func (g *cellGrid) addExcluded(excluded []measure.Group) {
	if len(excluded) == 0 {
		return
	}
	counted := [2]map[scalar.Value]bool{{}, {}}
	for key := range g.sizes {
		counted[0][key[0]] = true
		counted[1][key[1]] = true
	}
	for _, group := range excluded {
		key := keyOfCell(group.Values)
		if counted[0][key[0]] && counted[1][key[1]] {
			g.sizes[key] += len(group.Rows)
		}
	}
}

func (g *cellGrid) countShort() int {
	full := 0
	for _, size := range g.sizes {
		if size >= g.planned {
			full++
		}
	}
	return g.cells - full
}

// valuesAt names a cell by its number, counting through the conditions of one task after another.
func (g *cellGrid) valuesAt(i int) []scalar.Value {
	if len(g.fields) == 1 {
		return []scalar.Value{g.values[0][i]}
	}
	tasks, conditions := g.values[0], g.values[1]
	return []scalar.Value{tasks[i/len(conditions)], conditions[i%len(conditions)]}
}
