package audit

import (
	"iter"
	"math"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/byrow"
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
	failures []bool // by row

	unit     string // what a chain is, to a reader
	allCount bool   // figures count every row of a chain, and not one for all
}

// newTries leaves out the rows that the grade skips, since to run one of them again moves no figure by its outcome.
func newTries(l *layout, g grade, chains []rowChain, replaced *attempts.Table) *tries {
	t := &tries{layout: l, grade: g, replaced: replaced, unit: "task"}
	isSkipped := func(row int32) bool { return math.IsNaN(t.value(row)) }
	skipsSome := false
	for values := range t.blocks() {
		skipsSome = skipsSome || byrow.Count(values) < len(values)
	}

	graded := make([]rowChain, 0, len(chains))
	for _, chain := range chains {
		if skipsSome && slices.ContainsFunc(chain, isSkipped) {
			chain = lists.Without(chain, isSkipped)
		}
		if len(chain) > 0 && int(chain[len(chain)-1]) < l.frame.Len() {
			graded = append(graded, chain)
		}
	}
	t.setups = l.bySetup(graded)

	passMark := 0.0
	if t.vary() {
		passMark = t.choosePassMark()
	}
	t.failures = make([]bool, 0, t.rowCount())
	for values := range t.blocks() {
		for _, value := range values {
			t.failures = append(t.failures, g.merit(value) < passMark)
		}
	}
	return t
}

// tableOf gives the table that has a row, and its place there.
func (t *tries) tableOf(row int32) (table *attempts.Table, at int) {
	table, at = t.layout.frame.Table, int(row)
	if at >= table.Len() {
		return t.replaced, at - table.Len()
	}
	return table, at
}

// value is the grade of one row.
func (t *tries) value(row int32) float64 {
	table, at := t.tableOf(row)
	var value [1]float64
	t.grade.gather(value[:], table, []int32{int32(at)})
	return value[0]
}

// blocks gives the grades of all the rows, a few at a time and in the same memory, which spares a column of them.
func (t *tries) blocks() iter.Seq[[]float64] {
	const blockRows = 1024
	return func(yield func([]float64) bool) {
		room := make([]float64, min(blockRows, t.rowCount()))
		for _, table := range lists.Given(t.layout.frame.Table, t.replaced) {
			for rows := range slices.Chunk(table.All(), blockRows) {
				t.grade.gather(room[:len(rows)], table, rows)
				if !yield(room[:len(rows)]) {
					return
				}
			}
		}
	}
}

func (t *tries) rowCount() int {
	if t.replaced == nil {
		return t.layout.frame.Len()
	}
	return t.layout.frame.Len() + t.replaced.Len()
}

// triesInCells chains the counted rows of each cell.
func (l *layout) triesInCells() (byGrade []*tries) {
	cells := l.sortedAsRun(l.split(l.cellFields()...))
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
	groups := numbered.sortedAsRun(l.split(by...))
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
	const rowsPerTopGrade = 5
	top, atTop, graded := math.Inf(-1), 0, 0
	for values := range t.blocks() {
		for _, value := range values {
			if merit := t.grade.merit(value); merit > top {
				top, atTop = merit, 0
			}
		}
		best := t.grade.merit(top) // which turns it back
		atTop += byrow.CountBetween(values, math.Nextafter(best, math.Inf(-1)), best)
		graded += byrow.Count(values)
	}
	if atTop*rowsPerTopGrade >= graded {
		return top
	}

	merits := make([]float64, 0, graded)
	for values := range t.blocks() {
		for _, value := range values {
			if !math.IsNaN(value) {
				merits = append(merits, t.grade.merit(value))
			}
		}
	}
	median := byrow.Middle(merits)
	least := merits[0] // Middle has sorted them
	if median == least {
		return top
	}
	return median
}

func (t *tries) failed(row int32) bool { return t.failures[row] }

func (t *tries) failureName() string {
	isScore := func(v float64) bool { return v != 0 && v != 1 && !math.IsNaN(v) }
	for values := range t.blocks() {
		if slices.ContainsFunc(values, isScore) {
			return "a poor score"
		}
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
	table, at := t.tableOf(row)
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
