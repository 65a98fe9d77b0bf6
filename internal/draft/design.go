package draft

import (
	"math"
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
)

const (
	mostTasksTried = 8
	mostAxesTried  = 7 // with each task
	mostAxes       = 4 // in one design, beside the task
	mostLevels     = 500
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
func (s *search) rank() []design {
	const mostlyRegular = 0.5
	tasks := s.likelyTasks()
	repeated := lists.Where(tasks, func(a *axis) bool {
		return a.levels < len(s.rows) && s.grid(a).regularity() > mostlyRegular
	})
	var designs []design
	for _, task := range append(tasks, nil) {
		isCategory := task != nil && s.isImplied(task, repeated)
		designs = append(designs, s.designsWith(task, isCategory)...)
	}
	return lists.Ranked(designs, func(d design) float64 { return d.points })
}

// designsWith tries each choice of axes beside a task, with each of them or none as the repeat.
func (s *search) designsWith(task *axis, isCategory bool) (designs []design) {
	likely := s.likelyAxes(task)
	crossing := lists.Where(likely, func(a *axis) bool { return s.weighCrossing(task, nil, a) > 0 })
	for _, axes := range lists.Subsets(likely, mostAxes) {
		fit, ok := s.weighFit(task, axes, crossing)
		if !ok {
			continue
		}
		if isCategory {
			fit += forCategory
		}
		for _, repeat := range append([]*axis{nil}, axes...) {
			d := design{task: task, repeat: repeat, factors: lists.Except(axes, repeat), points: fit}
			s.weighRoles(&d)
			designs = append(designs, d)
		}
	}
	return designs
}

func (s *search) likelyTasks() []*axis {
	tasks := lists.Where(s.axes, func(a *axis) bool {
		return a.isCertain(profile.AsTask) || (a.isComplete && a.points[profile.AsTask] > hopelessTask)
	})
	promise := func(a *axis) float64 { return a.points[profile.AsTask] + promiseOfRegular*s.grid(a).regularity() }
	return lists.First(lists.Ranked(tasks, promise), mostTasksTried)
}

// likelyAxes are those that look best with the task alone.
func (s *search) likelyAxes(task *axis) []*axis {
	promise := func(a *axis) float64 {
		inBestRole := max(a.points[profile.AsFactor], a.points[profile.AsRepeat])
		return inBestRole + forDoubledSetups*a.doublings() + s.weighCrossing(task, nil, a)
	}
	axes := lists.Where(lists.Except(s.axes, task), func(a *axis) bool {
		isNamed := a.points[profile.AsFactor] > profile.ClearLead
		hasRoom := a.levels <= mostLevels && (2*a.levels <= len(s.rows) || isNamed)
		return a.mustBeKept() || (hasRoom && promise(a) > hopelessAxis)
	})
	return lists.First(lists.Ranked(axes, promise), mostAxesTried)
}

// rowNames is an axis that could name the tasks where one system met each of them once, or nil.
func (s *search) rowNames() *axis {
	const fewestRows = 4
	return lists.Find(s.axes, func(a *axis) bool {
		return a.levels == len(s.rows) && a.levels >= fewestRows && a.points[profile.AsTask] > -profile.Convincing
	})
}

// weighRoles adds the points that each axis of a design has in its role.
func (s *search) weighRoles(d *design) {
	if d.task == nil {
		d.points += forNoTask
	} else {
		d.points += d.task.points[profile.AsTask]
	}
	for _, a := range d.factors {
		d.points += s.weighFactor(a, d.factors)
	}
	if d.repeat == nil {
		return
	}
	d.points += d.repeat.points[profile.AsRepeat] + forRepeat + forDoubledRepeats*d.repeat.doublings()
	repeatsNothing := d.task == nil || !s.addsCells(d.task, d.factors, d.repeat)
	if repeatsNothing {
		d.points -= certain / 2 // so that only the author's word can keep it
	}
}

// weighFactor counts a factor that another implies only if it is plainly one.
func (s *search) weighFactor(a *axis, factors []*axis) float64 {
	points := a.points[profile.AsFactor]
	switch {
	case !s.isImplied(a, factors):
		return points + forFactor + forDoubledSetups*a.doublings()
	case points >= profile.Convincing:
		return points
	}
	return min(points, forImpliedFactor)
}

// weighFit is the points that the rows give to a task and its axes, whatever their roles. It is not ok if an axis
// tells no attempts apart, as the host that served each of them does not.
func (s *search) weighFit(task *axis, axes, crossing []*axis) (points float64, ok bool) {
	for _, a := range axes {
		// A provider is judged before the model that implies it.
		rest := lists.Without(axes, func(other *axis) bool { return s.determines(other, a) })
		if len(rest) > 0 && !s.addsCells(task, rest, a) && !a.mustBeKept() {
			return 0, false
		}
		credit := s.weighCrossing(task, rest, a)
		if s.isImplied(a, crossing) { // it crosses the task only because a finer axis does
			credit = min(credit, 0)
		}
		points += credit
	}
	if task != nil {
		whole := s.grid(task, axes...)
		surplus := math.Log2(float64(len(s.rows)) / float64(whole.cells))
		points += max(forDoubledSurplus*surplus, mostForSurplus)
		spare := len(s.rows) - whole.cells
		if spare > 0 && spare*mostRerunsOneIn <= len(s.rows) {
			points += forReruns
		}
		points += forEmptyGrid * (1 - whole.regularity())
	}
	return points, true
}

// weighCrossing judges one more axis. The runs that a true one adds to the grid are as regular as those before them,
// which is not so for a field that falls by chance.
func (s *search) weighCrossing(task *axis, rest []*axis, a *axis) float64 {
	const (
		full, empty = 0.8, 0.3 // shares of the regularity before
		ragged      = 0.7      // a grid that is less regular makes no axis look better
	)
	before, after := s.grid(task, rest...), s.grid(task, append(slices.Clone(rest), a)...)
	switch {
	case task == nil && after.regularity() >= full && after.cells < len(s.rows):
		return forEvenGroups
	case task == nil:
		return forUnevenGroups
	case after.cells == before.cells:
		return forFollowingTask
	}
	added := grid{regular: after.regular - before.regular, possible: after.possible - before.possible}
	share := min(max(added.regularity()/max(before.regularity(), ragged), empty), full)
	points := forStraying + (forCrossing-forStraying)*(share-empty)/(full-empty)
	// A few cells can fill by chance.
	return min(points, math.Log2(float64(added.regular+1)))
}
