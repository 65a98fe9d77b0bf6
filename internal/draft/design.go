package draft

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/lists"
)

const (
	mostTasksTried = 8
	mostAxesTried  = 7 // with each task
	mostAxes       = 4 // in one design, beside the task
	mostLevels     = 500

	noTaskPoints = -2
)

// design is one way to read the rows as a grid: a task in each line, and a run of some setup in each column.
type design struct {
	task, repeat *axis // either may be nil
	factors      []*axis
	points       float64
}

func (d design) axes() []*axis { return append(slices.Clone(d.factors), lists.Given(d.repeat)...) }

// search weighs the designs of some rows.
type search struct {
	rows  []int32
	axes  []*axis
	grids map[string]grid
}

// rank lists the designs that the rows allow, the best first.
func (s *search) rank() (designs []design) {
	tasks := s.likelyTasks()
	repeated := lists.Where(tasks, func(a *axis) bool { return a.levels < len(s.rows) && s.grid(a, nil).regularity() > 0.5 })
	for _, task := range append(tasks, nil) {
		forCategory := 0.0
		if task != nil && s.isImplied(task, repeated) { // a finer field could be the task, and this its category
			forCategory = -1.5
		}
		likely := s.likelyAxes(task)
		crossing := lists.Where(likely, func(a *axis) bool { return s.weighCrossing(task, nil, a) > 0 })
		for _, axes := range subsets(likely, mostAxes) {
			fit, ok := s.weighFit(task, axes, crossing)
			if !ok {
				continue
			}
			fit += forCategory
			designs = append(designs, s.weigh(task, axes, nil, fit))
			for _, repeat := range axes {
				designs = append(designs, s.weigh(task, axes, repeat, fit))
			}
		}
	}
	slices.SortStableFunc(designs, func(a, b design) int { return cmp.Compare(b.points, a.points) })
	return designs
}

func (s *search) likelyTasks() []*axis {
	tasks := lists.Where(s.axes, func(a *axis) bool { return (a.isComplete && a.points[asTask] > -0.5) || a.isCertain(asTask) })
	promise := func(a *axis) float64 { return a.points[asTask] + 3*s.grid(a, nil).regularity() }
	return best(tasks, mostTasksTried, promise)
}

// likelyAxes are those that look best with the task alone.
func (s *search) likelyAxes(task *axis) []*axis {
	const hopeless = -4
	promise := func(a *axis) float64 {
		return max(a.points[asFactor], a.points[asRepeat]) - a.size() + s.weighCrossing(task, nil, a)
	}
	axes := lists.Where(s.axes, func(a *axis) bool {
		isNamed := a.points[asFactor] > clearLead
		hasRoom := a.levels <= mostLevels && (2*a.levels <= len(s.rows) || isNamed)
		return a != task && (a.isCertain(asFactor) || a.isCertain(asRepeat) || (hasRoom && promise(a) > hopeless))
	})
	return best(axes, mostAxesTried, promise)
}

// weigh gives each axis its role: the one is the repeat, and the others are factors.
func (s *search) weigh(task *axis, axes []*axis, repeat *axis, fit float64) design {
	d := design{task: task, repeat: repeat, factors: lists.Except(axes, repeat), points: fit + noTaskPoints}
	if task != nil {
		d.points = fit + task.points[asTask]
	}
	// Setups and repeats are usually few. A factor that another implies counts only if it is plainly one.
	const forKeeping = 0.1
	for _, a := range d.factors {
		switch {
		case !s.isImplied(a, d.factors):
			d.points += a.points[asFactor] + 0.5 - a.size()
		case a.points[asFactor] >= convincing:
			d.points += a.points[asFactor]
		default:
			d.points += min(a.points[asFactor], forKeeping)
		}
	}
	if repeat != nil {
		d.points += repeat.points[asRepeat] + 1 - 2*repeat.size()
	}
	if repeat != nil && (task == nil || s.cells(task, d.factors) == s.cells(task, axes)) {
		d.points -= certain / 2 // nothing repeats
	}
	return d
}

// weighFit is the points that the rows give to a task and its axes, whatever their roles. It is not ok if an axis
// tells no attempts apart, as the host that served each of them does not.
func (s *search) weighFit(task *axis, axes, crossing []*axis) (points float64, ok bool) {
	for _, a := range axes {
		// A provider is judged before the model that implies it.
		rest := lists.Without(axes, func(other *axis) bool { return s.determines(other, a) })
		addsNothing := s.cells(task, rest) == s.cells(task, append(rest, a))
		if addsNothing && len(rest) > 0 && !a.isCertain(asFactor) && !a.isCertain(asRepeat) {
			return 0, false
		}
		credit := s.weighCrossing(task, rest, a)
		if s.isImplied(a, crossing) { // it crosses the task only because a finer axis does
			credit = min(credit, 0)
		}
		points += credit
	}
	if task != nil {
		// Each doubling of the rows that nothing explains costs a point.
		const most = 5
		points -= min(math.Log2(float64(len(s.rows))/float64(s.cells(task, axes))), most)
		points -= 2 * (1 - s.grid(task, axes).regularity())
	}
	return points, true
}

// weighCrossing judges one more axis. The runs that a true one adds to the grid are as regular as those before them,
// which is not so for a field that falls by chance.
func (s *search) weighCrossing(task *axis, rest []*axis, a *axis) float64 {
	const (
		even, uneven    = 1, -2.25 // with no task, only the sizes of the groups speak
		crosses, strays = 3, -5
		followsTask     = -4
		full, empty     = 0.8, 0.3 // shares of the regularity before
		ragged          = 0.7      // a grid that is less regular makes no axis look better
	)
	before, after := s.grid(task, rest), s.grid(task, append(slices.Clone(rest), a))
	switch {
	case task == nil && after.regularity() >= full && after.cells < len(s.rows):
		return even
	case task == nil:
		return uneven
	case after.cells == before.cells:
		return followsTask
	}
	added := grid{regular: after.regular - before.regular, possible: after.possible - before.possible}
	share := min(max(added.regularity()/max(before.regularity(), ragged), empty), full)
	points := strays + (crosses-strays)*(share-empty)/(full-empty)
	// A few cells can fill by chance.
	return min(points, math.Log2(float64(added.regular+1)))
}

// grid is how the rows fill the cells of a design.
type grid struct {
	cells int // those that have rows
	// Of the possible cells, the regular ones hold as many rows as is usual for their run. With no task, these are
	// the sizes of the largest cell and the smallest.
	possible, regular int
}

func (g grid) regularity() float64 { return float64(g.regular) / float64(g.possible) }

func (s *search) cells(task *axis, axes []*axis) int { return s.grid(task, axes).cells }

// determines reports whether each value of one axis goes with a single value of another.
func (s *search) determines(fine, coarse *axis) bool {
	return fine == coarse || s.cells(nil, []*axis{fine, coarse}) == fine.levels
}

func (s *search) isImplied(a *axis, axes []*axis) bool {
	return slices.ContainsFunc(axes, func(other *axis) bool { return other != a && s.determines(other, a) })
}

func (s *search) grid(task *axis, axes []*axis) grid {
	key := fmt.Sprintf("%p", task) + fmt.Sprint(slices.Sorted(slices.Values(lists.Map(axes, (*axis).name))))
	if _, known := s.grids[key]; !known {
		s.grids[key] = s.fill(task, axes)
	}
	return s.grids[key]
}

func (s *search) fill(task *axis, axes []*axis) grid {
	runOf, runs := numberGroups(s.rows, fieldsOf(axes)...)
	cellOf, cells := numberGroups(s.rows, fieldsOf(append(lists.Given(task), axes...))...)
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

// subsets lists every choice of at most so many items.
func subsets[T any](items []T, most int) [][]T {
	chosen := [][]T{nil}
	for _, item := range items {
		for _, subset := range chosen {
			if len(subset) < most {
				chosen = append(chosen, append(slices.Clone(subset), item))
			}
		}
	}
	return chosen
}

// best is the items with the most points, at most n of them.
func best[T any](items []T, n int, points func(T) float64) []T {
	ranked := slices.Clone(items)
	slices.SortStableFunc(ranked, func(a, b T) int { return cmp.Compare(points(b), points(a)) })
	return lists.First(ranked, n)
}
