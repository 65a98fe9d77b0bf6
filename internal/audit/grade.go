package audit

import (
	"math"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/bulk"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// grade is a field that says how well an attempt went: a pass, a share of passes, or a score.
type grade struct {
	measure recipe.Measure
	format  units.Format // of a figure that measures it

	lessIsBetter bool // as of a rate of errors
}

// gradeOf gives the grade that a figure averages. ok is false for a cost, a count, a formula or a difference.
func gradeOf(f *figures.Figure) (g grade, ok bool) {
	format := units.Format{Unit: f.Unit, Decimals: f.Decimals}
	g, ok = newGrade(f.Recipe.Measure, format, f.Polarity)
	return g, ok && f.Recipe.As == ""
}

// gradeOfLeaf is gradeOf for one of the measures that a figure rests on. The unit and the polarity of a formula say
// nothing of its parts.
func gradeOfLeaf(f *figures.Figure, leaf recipe.Measure) (g grade, ok bool) {
	if len(f.Recipe.Measure.Terms) == 0 {
		return gradeOf(f)
	}
	return newGrade(leaf, units.Format{Unit: measure.KindNamed(leaf.Kind).Unit}, "")
}

func newGrade(m recipe.Measure, format units.Format, polarity string) (g grade, ok bool) {
	traits := measure.TraitsOf(m)
	isMean := traits.ShareOfShares && traits.Quantity && m.Per.IsZero()
	isScore := format.Unit == units.Rate ||
		(format.Unit == units.Score && (polarity == schema.HigherIsBetter || guess.IsGrade(m.Field.Text)))
	lessIsBetter := polarity == schema.LowerIsBetter || (polarity == "" && guess.IsFailure(m.Field.Text))
	return grade{measure: m, format: format, lessIsBetter: lessIsBetter}, traits.CountsOutcomes || (isMean && isScore)
}

// grades lists the first few grades that figures measure, or failing that the successes that they count.
func (d *dataSet) grades() []grade {
	const mostGrades = 3
	var averaged, counted []grade
	for f, leaf := range leavesOf(d.figures) {
		g, isGrade := gradeOfLeaf(f, leaf)
		isKnown := func(other grade) bool { return other.field() == g.field() }
		if isGrade && len(averaged) < mostGrades && !slices.ContainsFunc(averaged, isKnown) {
			averaged = append(averaged, g)
		}
		if counted == nil && measure.TraitsOf(g.measure).CountsRows && guess.IsGrade(g.field()) {
			counted = append(counted, g)
		}
	}
	if len(averaged) == 0 {
		return counted
	}
	return averaged
}

func (g grade) field() string { return g.measure.Field.Text }

// merit turns a grade so that more is better.
func (g *grade) merit(value float64) float64 {
	if g.lessIsBetter {
		return -value
	}
	return value
}

// valuesIn gives each row's grade, in a new slice.
func (g grade) valuesIn(table *attempts.Table) []float64 {
	values := bulk.Make[float64](table.Len(), table.Len())
	g.gather(values, table, table.All())
	return values
}

// gather fills values with the grades of some rows. One that is missing is NaN, unless it counts as a failure.
func (g grade) gather(values []float64, table *attempts.Table, rows []int32) {
	table.Column(g.field()).Gather(values, rows)
	if of := g.measure.Of; !of.IsZero() {
		wholes, _ := table.Column(of.Text).Numbers()
		for i, row := range rows {
			values[i] /= wholes[row]
		}
	}

	forMissing := math.NaN()
	if g.measure.Missing == recipe.MissingFail {
		forMissing = 0
	}
	for i, value := range values {
		if !stats.IsFinite(value) {
			values[i] = forMissing
		}
	}
}

// showMean prints the mean of some grades: "50% (10/20)" or "0.625".
func (g grade) showMean(values []float64) string {
	traits := measure.TraitsOf(g.measure)
	plain := evidence.Figure{Unit: g.format.Unit, Decimals: g.format.Decimals}
	plain.Value = new(stats.Mean(values))
	if traits.OutcomePerRow || traits.CountsRows {
		plain.Unit = units.Rate
		plain.K = new(stats.Sum(values))
		plain.N = new(float64(len(values)))
	}
	return plain.Printed()
}

// successFields lists the outcomes that figures count, but for those that mark a failure.
func successFields(data *dataSet) []string {
	var fields []string
	for f, m := range leavesOf(data.figures) {
		field := m.Field.Text
		if !measure.TraitsOf(m).OutcomePerRow || slices.Contains(fields, field) {
			continue
		}
		g, _ := gradeOfLeaf(f, m)
		marksFailure := g.lessIsBetter || guess.IsFailure(field)
		if !marksFailure {
			fields = append(fields, field)
		}
	}
	return fields
}

// successColumns gives the outcomes that figures count, where the rows have them before any grouping.
func successColumns(data *dataSet) (outcomes byrow.Columns) {
	if data.def.Group != nil {
		return nil
	}
	for _, field := range successFields(data) {
		outcomes = append(outcomes, data.numbers(field))
	}
	return outcomes
}
