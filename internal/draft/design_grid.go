package draft

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
)

// grid is how the rows fill the cells of a design.
type grid struct {
	cells int // those that have rows
	// Of the possible cells, the regular ones hold as many rows as is usual for their run. With no task, these are
	// the sizes of the largest cell and the smallest.
	possible, regular int
}

func (g grid) regularity() float64 { return float64(g.regular) / float64(g.possible) }

// addsCells reports whether one more axis tells apart any rows that a task and some others do not.
func (s *search) addsCells(task *axis, axes []*axis, a *axis) bool {
	return s.grid(task, axes...).cells != s.grid(task, append(slices.Clone(axes), a)...).cells
}

// determines reports whether each value of one axis goes with a single value of another.
func (s *search) determines(fine, coarse *axis) bool {
	return fine == coarse || s.grid(nil, fine, coarse).cells == fine.levels
}

func (s *search) isImplied(a *axis, axes []*axis) bool {
	return slices.ContainsFunc(axes, func(other *axis) bool { return other != a && s.determines(other, a) })
}

func (s *search) grid(task *axis, axes ...*axis) grid {
	names := slices.Sorted(slices.Values(profile.Names(fieldsOf(axes))))
	key := fmt.Sprintf("%p %q", task, names)
	if _, known := s.grids[key]; !known {
		s.grids[key] = s.fill(task, axes)
	}
	return s.grids[key]
}

func (s *search) fill(task *axis, axes []*axis) grid {
	runOf, runs := profile.NumberGroups(s.rows, fieldsOf(axes)...)
	cellOf, cells := profile.NumberGroups(s.rows, fieldsOf(append(lists.Given(task), axes...))...)
	sizes := make([]int, cells)
	runOfCell := make([]int, cells)
	for i, cell := range cellOf {
		sizes[cell]++
		runOfCell[cell] = int(runOf[i])
	}
	if task == nil {
		return grid{cells: cells, possible: slices.Max(sizes), regular: slices.Min(sizes)}
	}

	ofSize := map[[2]int]int{} // by run and size
	usual := make([]int, runs) // the cells of each run that have its commonest size
	regular := 0
	for cell, run := range runOfCell {
		key := [2]int{run, sizes[cell]}
		ofSize[key]++
		if ofSize[key] > usual[run] {
			usual[run]++
			regular++
		}
	}
	// The first cell of a run sets its size, and so proves nothing.
	return grid{cells: cells, possible: max(task.levels-1, 1) * runs, regular: regular - runs}
}
