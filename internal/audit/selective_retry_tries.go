package audit

import (
	"math"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// rowChain is the attempts at one thing, in the order in which they ran.
type rowChain = []int32

// tries is the rows of a data set in chains, with one grade of each row.
type tries struct {
	layout *layout
	grade  grade
	setups [][]rowChain // the chains of each

	// Rows past the frame's are those of replaced.
	replaced *attempts.Table
	values   []float64
	passMark float64

	unit     string // what a chain is, to a reader
	allCount bool   // figures count every row of a chain, and not one for all
}

// newTries leaves out the rows that the grade skips, since to run one of them again moves no figure by its outcome.
func newTries(l *layout, g grade, chains []rowChain, replaced *attempts.Table) *tries {
	t := &tries{layout: l, grade: g, replaced: replaced, values: g.valuesIn(l.frame.Table), unit: "task"}
	if replaced != nil {
		t.values = append(t.values, g.valuesIn(replaced)...)
	}

	isSkipped := func(row int32) bool { return math.IsNaN(t.values[row]) }
	graded := make([]rowChain, 0, len(chains))
	for _, chain := range chains {
		if slices.ContainsFunc(chain, isSkipped) {
			chain = lists.Without(chain, isSkipped)
		}
		if len(chain) > 0 && int(chain[len(chain)-1]) < l.frame.Len() {
			graded = append(graded, chain)
		}
	}
	t.setups = l.bySetup(graded)
	if t.vary() {
		t.passMark = t.choosePassMark()
	}
	return t
}

// triesInCells chains the counted rows of each cell.
func (l *layout) triesInCells() (byGrade []*tries) {
	cells := l.split(l.cellFields()...)
	l.sortAsRun(cells)
	for _, g := range l.data.grades() {
		t := newTries(l, g, cells, nil)
		t.allCount = true
		byGrade = append(byGrade, t)
	}
	return byGrade
}

// triesByDedupe chains each row to those that it replaced.
func triesByDedupe(data *dataSet) (byGrade []*tries) {
	l := data.layoutOf(data.set.Attempts)
	all := l.frame.All()
	earlier := map[int][]int32{}
	for i, row := range data.set.ReplacedBy {
		earlier[row] = append(earlier[row], int32(len(all)+i))
	}
	chains := make([]rowChain, len(all))
	for row := range chains {
		chains[row] = all[row : row+1]
		if replaced := earlier[row]; replaced != nil {
			chains[row] = slices.Concat(replaced, chains[row])
		}
	}

	for _, g := range data.gradesOfAttempts() {
		t := newTries(l, g, chains, data.set.Replaced)
		t.unit = "attempt"
		byGrade = append(byGrade, t)
	}
	return byGrade
}

// triesInGroups chains the rows of each group, if some field numbers them as attempts. They might else be the turns or
// the tests of one attempt.
func triesInGroups(data *dataSet) (byGrade []*tries) {
	l := data.layoutOf(data.set.Attempts)
	by := recipe.Texts(data.def.Group.By)
	numbers := data.fieldsLike(mayNumberRepeats)
	at := slices.IndexFunc(numbers, func(field string) bool { return l.count(append(by, field)...) == l.frame.Len() })
	if at < 0 {
		return nil
	}

	numbered := *l
	numbered.repeat = numbers[at]
	groups := l.split(by...)
	numbered.sortAsRun(groups)
	for _, g := range data.gradesOfAttempts() {
		byGrade = append(byGrade, newTries(l, g, groups, nil))
	}
	return byGrade
}

// gradesOfAttempts is the grades as the rows have them before any grouping.
func (d *dataSet) gradesOfAttempts() []grade {
	grades := d.grades()
	if d.def.Group == nil {
		return grades
	}
	var sources []grade
	for _, g := range grades {
		for _, field := range d.def.Group.Fields {
			if field.Name == g.field() && !field.Measure.Field.IsZero() {
				g.measure.Field = field.Measure.Field
				g.measure.Of = field.Measure.Of
				sources = append(sources, g)
			}
		}
	}
	return sources
}

// choosePassMark takes the top grade where many attempts reach it, as with passes. For other scores it is the median.
func (t *tries) choosePassMark() float64 {
	merits := make([]float64, 0, len(t.values))
	for _, value := range t.values {
		if !math.IsNaN(value) {
			merits = append(merits, t.grade.merit(value))
		}
	}
	slices.Sort(merits)

	const rowsPerTopGrade = 5
	top, median := merits[len(merits)-1], merits[len(merits)/2]
	belowTop, _ := slices.BinarySearch(merits, top)
	if median == merits[0] || (len(merits)-belowTop)*rowsPerTopGrade >= len(merits) {
		return top
	}
	return median
}

func (t *tries) failed(row int32) bool { return t.grade.merit(t.values[row]) < t.passMark }

func (t *tries) failureName() string {
	isScore := slices.ContainsFunc(t.values, func(v float64) bool { return v != 0 && v != 1 && !math.IsNaN(v) })
	if isScore {
		return "a poor score"
	}
	return "a failure"
}

func (t *tries) best(values []float64) float64 {
	if t.grade.lessIsBetter {
		return slices.Min(values)
	}
	return slices.Max(values)
}

// errored reports whether a row has an error, or no grade.
func (t *tries) errored(row int32) bool {
	table, at := t.layout.frame.Table, int(row)
	if at >= table.Len() {
		table, at = t.replaced, at-table.Len()
	}
	hasError := func(field string) bool { return table.Column(field) != nil && isError(table.Column(field).Value(at)) }
	return table.Column(t.grade.field()).Value(at).Kind == scalar.Missing || slices.ContainsFunc(ErrorFields, hasError)
}

// vary reports whether the chains have two lengths.
func (t *tries) vary() bool {
	differs := func(chains []rowChain) bool { return len(chains[0]) != len(t.setups[0][0]) || differInLength(chains) }
	return slices.ContainsFunc(t.setups, differs)
}

// lengthWithoutFailure is how many attempts a task got if none failed: among some chains, or else among all.
func (t *tries) lengthWithoutFailure(chains []rowChain) int {
	hasFailure := func(chain rowChain) bool { return slices.ContainsFunc(chain, t.failed) }
	for _, among := range [][]rowChain{slices.Clone(chains), slices.Concat(t.setups...)} {
		if unfailing := slices.DeleteFunc(among, hasFailure); len(unfailing) > 0 {
			return commonestLength(unfailing)
		}
	}
	return 1
}
