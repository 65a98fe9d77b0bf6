package audit

import (
	"slices"

	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// cellKey is a task and a condition, or where the design has one of them, that one twice.
type cellKey [2]scalar.Value

func keyOfCell(values []scalar.Value) cellKey { return cellKey{values[0], values[len(values)-1]} }

// cellGrid crosses the tasks of one experiment with its conditions.
type cellGrid struct {
	experiment experiment
	fields     []string         // the task, the condition, or both
	values     [][]scalar.Value // of each field, in the counted rows
	cells      int              // those without rows too
	sizes      map[cellKey]int  // the attempts in each cell that has any
	excluded   map[cellKey]int  // how many of those `exclude` dropped

	planned      int  // the attempts that each cell should have
	planIsStated bool // the design says so; otherwise it is the size that most cells have
	// countsExtras says that a cell is amiss for having more attempts too. Numbered repeats with no stated plan do not
	// show whether a few cells ran too often or most stopped early.
	countsExtras bool
}

// newCellGrid is given an experiment that has only the first row of each cell, and the size of the cell of each.
func newCellGrid(data *dataSet, e experiment, fields []string, sizeAt map[int32]int) *cellGrid {
	frame := data.set.Frame
	grid := &cellGrid{experiment: e, fields: fields, cells: 1, sizes: make(map[cellKey]int, len(e.rows))}
	for _, field := range fields {
		values := frame.Distinct(e.rows, field)
		grid.values = append(grid.values, values)
		grid.cells *= len(values)
	}
	first, last := frame.Column(fields[0]), frame.Column(fields[len(fields)-1])
	for _, row := range e.rows {
		grid.sizes[cellKey{first.Value(int(row)), last.Value(int(row))}] = sizeAt[row]
	}
	return grid
}

// measureCells lists the first row of each cell of each experiment, and gives the size of the cell at each.
func measureCells(data *dataSet) (firsts []int32, sizeAt map[int32]int) {
	cells := data.set.Frame.SplitAll(cellFields(data.def.Design)...)
	countRepeats := newRepeatCounter(data)
	sizeAt = make(map[int32]int, len(cells))
	for _, rows := range cells {
		firsts = append(firsts, rows[0])
		sizeAt[rows[0]] = countRepeats(rows)
	}
	return firsts, sizeAt
}

// newRepeatCounter counts a repeat that was logged twice once, so that it cannot stand in for one that is absent. It
// may be asked about each cell once.
func newRepeatCounter(data *dataSet) func(cell []int32) int {
	field := data.def.Design.Repeat
	if field.IsZero() {
		return func(cell []int32) int { return len(cell) }
	}
	codes, levels := data.set.Frame.Column(field.Text).Levels()
	lastCell := slices.Repeat([]int32{-1}, len(levels)) // by repeat: the first row of the last cell that had it
	return func(cell []int32) (repeats int) {
		for _, row := range cell {
			code := codes[row]
			if lastCell[code] != cell[0] || levels[code].Kind == scalar.Missing {
				repeats++
			}
			lastCell[code] = cell[0]
		}
		return repeats
	}
}

// plan takes what the design says, or else the usual cell. Where tasks were run again, no size is the usual one.
func (g *cellGrid) plan(design recipe.Design, hasReruns bool) {
	g.planned = design.RepeatsIn(g.experiment.values)
	switch {
	case g.planned > 0:
		g.planIsStated = true
	case hasReruns:
		g.planned = 1
	case design.Repeat.IsZero():
		g.planned = g.usualSize(g.counted)
	default:
		fullest := 0
		for key := range g.sizes {
			fullest = max(fullest, g.counted(key))
		}
		g.planned = min(fullest, g.usualSize(func(key cellKey) int { return g.sizes[key] }))
		g.countsExtras = true
	}
}

func (g *cellGrid) counted(key cellKey) int { return g.sizes[key] - g.excluded[key] }

// usualSize is the size that most cells have, and of equally common sizes the largest.
func (g *cellGrid) usualSize(sizeOf func(cellKey) int) int {
	frequency := map[int]int{}
	for key := range g.sizes {
		if size := sizeOf(key); size > 0 {
			frequency[size]++
		}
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
	g.excluded = map[cellKey]int{}
	counted := [2]map[scalar.Value]bool{{}, {}}
	for key := range g.sizes {
		counted[0][key[0]] = true
		counted[1][key[1]] = true
	}
	for _, group := range excluded {
		key := keyOfCell(group.Values)
		if counted[0][key[0]] && counted[1][key[1]] {
			g.sizes[key] += len(group.Rows)
			g.excluded[key] += len(group.Rows)
		}
	}
}

func (g *cellGrid) countEmpty() int { return g.cells - len(g.sizes) }

// countAmiss counts the cells that have too few attempts, and those that have too many.
func (g *cellGrid) countAmiss() (short, extra int) {
	short = g.countEmpty()
	for key, size := range g.sizes {
		if size < g.planned {
			short++
		} else if g.hasExtras(key) {
			extra++
		}
	}
	return short, extra
}

// hasExtras leaves out excluded rows: an attempt that stands in for one of those is not one too many.
func (g *cellGrid) hasExtras(key cellKey) bool {
	return g.countsExtras && g.counted(key) > g.planned
}

// canFallShort is false where the plan is only what the cells have, and any cell with a row meets it.
func (g *cellGrid) canFallShort() bool {
	isCrossed := len(g.values) == 2 && len(g.values[0]) > 1 && len(g.values[1]) > 1
	return g.planIsStated || isCrossed || (g.planned > 1 && g.cells > 1)
}

// valuesAt names a cell by its number, counting through the conditions of one task after another.
func (g *cellGrid) valuesAt(i int) []scalar.Value {
	if len(g.fields) == 1 {
		return []scalar.Value{g.values[0][i]}
	}
	tasks, conditions := g.values[0], g.values[1]
	return []scalar.Value{tasks[i/len(conditions)], conditions[i%len(conditions)]}
}
