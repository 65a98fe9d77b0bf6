package audit

import (
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// cellSize is the attempts in a cell.
type cellSize struct {
	counted  int
	excluded int // they were attempted, and are disclosed, so they leave no cell short
}

func (s cellSize) all() int { return s.counted + s.excluded }

// cellGrid crosses the tasks of one experiment with its conditions. Its cells are numbered through the conditions of
// one task after another.
type cellGrid struct {
	experiment experiment // with only the first row of each cell
	fields     []string   // the task, the condition, or both
	axes       []gridAxis // by field
	cells      int        // those without rows too

	countedAt func(first int32) int
	excluded  map[int]int      // by the number of a cell
	sizes     map[cellSize]int // how many cells have each size, other than none

	planned      int  // the attempts that each cell should have
	planIsStated bool // the design says so; otherwise it is the size that most cells have
	// countsExtras says that a cell is amiss for having more attempts too. Numbered repeats with no stated plan do not
	// show whether a few cells ran too often or most stopped early.
	countsExtras bool
}

// gridAxis is the values that a field has in the counted rows of an experiment.
type gridAxis struct {
	column *attempts.Column
	values []scalar.Value
	places func() map[scalar.Value]int // few grids need them
}

func newGridAxis(frame *measure.Frame, rows []int32, field string) gridAxis {
	axis := gridAxis{column: frame.Column(field), values: frame.Distinct(rows, field)}
	axis.places = sync.OnceValue(func() map[scalar.Value]int {
		places := make(map[scalar.Value]int, len(axis.values))
		for place, value := range axis.values {
			places[value] = place
		}
		return places
	})
	return axis
}

// newCellGrid is given an experiment that has only the first row of each cell, and the cells of its excluded rows.
func newCellGrid(
	frame *measure.Frame, e experiment, fields []string, countedAt func(int32) int, excluded []measure.Group,
) *cellGrid {
	g := &cellGrid{experiment: e, fields: fields, cells: 1, countedAt: countedAt}
	for _, field := range fields {
		axis := newGridAxis(frame, e.rows, field)
		g.axes = append(g.axes, axis)
		g.cells *= len(axis.values)
	}

	// A task or a condition that has no counted row stays out of the grid.
	g.excluded = map[int]int{}
	for _, group := range excluded {
		if number, isInGrid := g.numberOf(group.Values); isInGrid {
			g.excluded[number] += len(group.Rows)
		}
	}
	g.tallySizes()
	return g
}

func (g *cellGrid) tallySizes() {
	g.sizes = map[cellSize]int{}
	if len(g.excluded) > 0 {
		for _, size := range g.filledCells() {
			g.sizes[size]++
		}
		return
	}

	var bySize []int // this needs no cell's number, and no map
	for _, first := range g.experiment.rows {
		size := g.countedAt(first)
		bySize = lists.Pad(bySize, size+1, 0)
		bySize[size]++
	}
	for size, cells := range bySize {
		if cells > 0 {
			g.sizes[cellSize{counted: size}] = cells
		}
	}
}

// filledCells gives the number and the size of each cell that has any attempt.
func (g *cellGrid) filledCells() iter.Seq2[int, cellSize] {
	return func(yield func(int, cellSize) bool) {
		onlyExcluded := maps.Clone(g.excluded)
		values := make([]scalar.Value, len(g.axes))
		for _, first := range g.experiment.rows {
			for i, axis := range g.axes {
				values[i] = axis.column.Value(int(first))
			}
			number, _ := g.numberOf(values)
			delete(onlyExcluded, number)
			if !yield(number, cellSize{counted: g.countedAt(first), excluded: g.excluded[number]}) {
				return
			}
		}
		for number, excluded := range onlyExcluded {
			if !yield(number, cellSize{excluded: excluded}) {
				return
			}
		}
	}
}

// firstSizes lists the sizes of the cells by number: of all, or of enough to hold so many empty ones. So it stays
// linear in the rows, however many cells the grid has.
func (g *cellGrid) firstSizes(empty int) []cellSize {
	sizes := make([]cellSize, min(g.cells, g.countFilled()+empty))
	for number, size := range g.filledCells() {
		if number < len(sizes) {
			sizes[number] = size
		}
	}
	return sizes
}

func (g *cellGrid) numberOf(values []scalar.Value) (number int, isInGrid bool) {
	for i, axis := range g.axes {
		place, isKnown := axis.places()[values[i]]
		if !isKnown {
			return 0, false
		}
		number = number*len(axis.values) + place
	}
	return number, true
}

// valuesAt names a cell by its number.
func (g *cellGrid) valuesAt(number int) []scalar.Value {
	values := make([]scalar.Value, len(g.axes))
	for i, axis := range slices.Backward(g.axes) {
		values[i] = axis.values[number%len(axis.values)]
		number /= len(axis.values)
	}
	return values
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
		g.planned = g.usualSize(func(size cellSize) int { return size.counted })
	default:
		fullest := 0
		for size := range g.sizes {
			fullest = max(fullest, size.counted)
		}
		g.planned = min(fullest, g.usualSize(cellSize.all))
		g.countsExtras = true
	}
}

// usualSize is the number of attempts that most cells have, and of equally common ones the largest.
func (g *cellGrid) usualSize(attemptsOf func(cellSize) int) int {
	frequency := map[int]int{}
	for size, cells := range g.sizes {
		if attempts := attemptsOf(size); attempts > 0 {
			frequency[attempts] += cells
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

func (g *cellGrid) countFilled() (filled int) {
	for _, cells := range g.sizes {
		filled += cells
	}
	return filled
}

func (g *cellGrid) countEmpty() int { return g.cells - g.countFilled() }

// countAmiss counts the cells that have too few attempts, and those that have too many.
func (g *cellGrid) countAmiss() (short, extra int) {
	short = g.countEmpty()
	for size, cells := range g.sizes {
		if size.all() < g.planned {
			short += cells
		} else if g.hasExtras(size) {
			extra += cells
		}
	}
	return short, extra
}

// hasExtras leaves out excluded rows: an attempt that stands in for one of those is not one too many.
func (g *cellGrid) hasExtras(size cellSize) bool { return g.countsExtras && size.counted > g.planned }

// canFallShort is false where the plan is only what the cells have, and any cell with a row meets it.
func (g *cellGrid) canFallShort() bool {
	isCrossed := len(g.axes) == 2 && len(g.axes[0].values) > 1 && len(g.axes[1].values) > 1
	return g.planIsStated || isCrossed || (g.planned > 1 && g.cells > 1)
}
