package audit

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// ranking is a lineup read in two ways: pooled, as its figures are, and averaged over a category.
type ranking struct {
	layout     *layout
	lineup     lineup
	category   string
	categories int

	entries []*rankEntry // those that have a value in every category, the pooled leader first
	values  []float64    // of the grade, by row; nil until a flip needs them
	grade   grade
	top     float64 // see topGrade
}

// rankEntry is one contender of a ranking.
type rankEntry struct {
	figure     *figures.Figure
	byCategory [][]int32
	averaged   float64
}

func newRanking(l *layout, u lineup, category string) *ranking {
	r := &ranking{layout: l, lineup: u, category: category}
	r.grade, _ = gradeOf(u.members[0])
	for _, f := range u.members {
		if entry, ok := r.average(f); ok {
			r.entries = append(r.entries, entry)
			r.categories = max(r.categories, len(entry.byCategory))
		}
	}

	isPartial := func(e *rankEntry) bool { return len(e.byCategory) < max(r.categories, 2) }
	r.entries = slices.DeleteFunc(r.entries, isPartial)
	slices.SortStableFunc(r.entries, func(x, y *rankEntry) int {
		return cmp.Compare(r.grade.merit(*y.figure.Value), r.grade.merit(*x.figure.Value))
	})
	r.top = r.topGrade()
	return r
}

func (r *ranking) average(f *figures.Figure) (entry *rankEntry, ok bool) {
	frame := r.layout.frame
	entry = &rankEntry{figure: f}
	var values []float64
	for _, rows := range measure.SplitRows(frame.Select(f.Recipe.Where), frame.Column(r.category)) {
		if estimate, hasValue := frame.ValueOn(f.Recipe.Measure, rows); hasValue {
			entry.byCategory = append(entry.byCategory, rows)
			values = append(values, *estimate.Value)
		}
	}
	entry.averaged = stats.Mean(values)
	return entry, len(values) > 0
}

// pairs is about how many pairs could flip. The first and the last of a long ranking never do, nor any where the
// categories have one size.
func (r *ranking) pairs() int {
	const nearPlaces = 4
	if !slices.ContainsFunc(r.entries, func(e *rankEntry) bool { return differInLength(e.byCategory) }) {
		return 0
	}
	return min(pairsOf(len(r.entries)), len(r.entries)*nearPlaces)
}

// topGrade is 1 for a rate, and for a score the highest that any contender has.
func (r *ranking) topGrade() (top float64) {
	if r.grade.format.Unit == units.Rate {
		return 1
	}
	for _, e := range r.entries {
		top = max(top, math.Abs(*e.figure.Value))
	}
	return top
}

// flip is two contenders, of which the one that trails when pooled leads when averaged.
type flip struct{ leader, trailer *rankEntry }

// leads gives the gap between the two when pooled, and when averaged.
func (f flip) leads() (pooled, averaged float64) {
	return math.Abs(*f.leader.figure.Value - *f.trailer.figure.Value), math.Abs(f.leader.averaged - f.trailer.averaged)
}

// shift is how far the gap between the two moves.
func (f flip) shift() float64 {
	pooled, averaged := f.leads()
	return pooled + averaged
}

func widestFirst(x, y flip) int { return cmp.Compare(y.shift(), x.shift()) }

func (r *ranking) limitFor(f flip) float64 {
	pooled, averaged := f.leads()
	switch {
	case stats.Difference(averaged, routLead*r.top) >= 0:
		return routChance
	case stats.Difference(min(pooled, averaged), wideLead*r.top) >= 0:
		return wideFlipChance
	}
	return flipChance
}

// flips has, for each contender that overtakes any, the one whose gap to it moves the most.
func (r *ranking) flips() []flip {
	leads := func(x, y, by float64) bool { return stats.Difference(r.grade.merit(x), r.grade.merit(y)) > by }
	var flips []flip
	for i, trailer := range r.entries {
		var overtaken []flip
		for _, leader := range r.entries[max(0, i-mostPlacesApart):i] {
			if leads(*leader.figure.Value, *trailer.figure.Value, 0) &&
				leads(trailer.averaged, leader.averaged, leastLead*r.top) {
				overtaken = append(overtaken, flip{leader: leader, trailer: trailer})
			}
		}
		if len(overtaken) > 0 {
			flips = append(flips, slices.MinFunc(overtaken, widestFirst))
		}
	}
	return flips
}

// taskPart is one task's part in a contender's shift, which is the sum of gain times residual.
type taskPart struct {
	gain     float64 // the weight that it has when averaged, less that when pooled
	residual float64 // its mean grade, less that of all the tasks
}

// chanceOf is the chance of so large a shift if the gap between the two were the same in every category.
func (r *ranking) chanceOf(f flip) float64 {
	leader, trailer := r.parts(f.leader), r.parts(f.trailer)
	leaderVariance, freedom := varianceOfTasks(leader)
	trailerVariance, _ := varianceOfTasks(trailer)

	var variance, products, sharedGains float64
	shared := 0
	for task, own := range leader {
		other := trailer[task]
		variance += own.gain*own.gain*leaderVariance + other.gain*other.gain*trailerVariance
		if own != (taskPart{}) && other != (taskPart{}) {
			shared++
			products += own.residual * other.residual
			sharedGains += own.gain * other.gain
		}
	}
	// A task that is hard for both moves neither ahead.
	if shared > 1 {
		variance -= 2 * sharedGains * products / float64(shared-1)
	}
	if variance <= 0 {
		return 1
	}
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Survival(f.shift() / math.Sqrt(variance))
}

func varianceOfTasks(parts []taskPart) (variance, freedom float64) {
	sum, tasks := 0.0, 0
	for _, part := range parts {
		if part != (taskPart{}) {
			sum += part.residual * part.residual
			tasks++
		}
	}
	freedom = float64(max(tasks-1, 1))
	return sum / freedom, freedom
}

// parts is by the task's code, with zeros for a task that the contender did not run. Without a task, each row is one.
func (r *ranking) parts(e *rankEntry) []taskPart {
	l := r.layout
	if r.values == nil {
		r.values = r.grade.valuesIn(l.frame.Table)
	}
	taskOf := func(row int32) int { return int(row) }
	tasks := l.frame.Len()
	if l.task != "" {
		codes, levels := l.frame.Column(l.task).Levels()
		taskOf = func(row int32) int { return int(codes[row]) }
		tasks = len(levels)
	}

	graded := make([][]int32, len(e.byCategory))
	var all []float64
	for i, rows := range e.byCategory {
		graded[i] = lists.Without(rows, func(row int32) bool { return math.IsNaN(r.values[row]) })
		for _, row := range graded[i] {
			all = append(all, r.values[row])
		}
	}

	mean := stats.Mean(all)
	parts := make([]taskPart, tasks)
	counts := make([]float64, tasks)
	for _, rows := range graded {
		gain := 1/float64(len(graded)*len(rows)) - 1/float64(len(all))
		for _, row := range rows {
			task := taskOf(row)
			counts[task]++
			parts[task].gain += gain
			parts[task].residual += (r.values[row] - mean - parts[task].residual) / counts[task]
		}
	}
	return parts
}
