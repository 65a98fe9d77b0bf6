package measure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// contrasts are the values of `as` that make one number from a value and its baseline's.
var contrasts = map[string]func(value, baseline float64) float64{
	recipe.AsDifference: stats.Difference,
	recipe.AsRatio:      func(value, baseline float64) float64 { return value / baseline },
	recipe.AsChange: func(value, baseline float64) float64 {
		return stats.Difference(value, baseline) / math.Abs(baseline)
	},
}

// pairCounts are the values of `as` that count pairs of attempts, each with the differences that it counts.
var pairCounts = map[string]func(difference float64) bool{
	recipe.AsLower:  func(difference float64) bool { return difference < 0 },
	recipe.AsHigher: func(difference float64) bool { return difference > 0 },
}

// side is one of the two sets of rows that are compared, with the measure taken on it.
type side struct {
	rows     []int32
	estimate evidence.Estimate
}

// sides takes the measure on both sets of rows. It works out no intervals, since a comparison has its own.
func (e estimator) sides(rows, baseline []int32) (a, b side, fault *diag.Diagnostic) {
	e = e.atMost(withNotes)
	a, b = side{rows: rows}, side{rows: baseline}
	a.estimate, fault = e.estimate(rows)
	if fault != nil {
		return a, b, fault
	}
	b.estimate, fault = e.estimate(baseline)
	return a, b, fault
}

// valuesOf gives the sample's values of a side, for a test that needs more than its estimate.
func (e estimator) valuesOf(s side) []float64 {
	sample, _ := e.read(s.rows)
	return sample.values
}

// contrastOf is what any contrast of two sides has besides its value: the first side's counts, and the notes of both.
func contrastOf(a, b side) evidence.Estimate {
	result := evidence.Estimate{
		N:       a.estimate.N,
		Rows:    a.estimate.Rows,
		Missing: a.estimate.Missing,
		Notes:   a.estimate.Notes,
		Basis:   min(a.estimate.Basis, b.estimate.Basis),
	}
	for _, note := range b.estimate.Notes {
		result.Notes = append(result.Notes, "Baseline: "+note)
	}
	return result
}

// contrastValue is nil where a side has no value, or the two give no finite number.
func contrastValue(a, b side, as string) *float64 {
	if a.estimate.Value == nil || b.estimate.Value == nil {
		return nil
	}
	value := contrasts[as](*a.estimate.Value, *b.estimate.Value)
	if !stats.IsFinite(value) {
		return nil
	}
	return &value
}

// overAttempts contrasts the measure on all of one side's rows with the same on the baseline's.
func (e estimator) overAttempts(rows, baseline []int32, figure recipe.Figure) (evidence.Estimate, *diag.Diagnostic) {
	a, b, fault := e.sides(rows, baseline)
	if fault != nil {
		return evidence.Estimate{}, fault
	}

	result := contrastOf(a, b)
	result.Value = contrastValue(a, b, figure.As)
	if result.Value == nil || figure.Test == nil || !e.kind.HasTest() {
		return result, nil
	}

	test, method := e.kind.test(e, a, b)
	addTest(&result, test, method)
	if !e.measure.Of.IsZero() {
		result.TestsDependentChecks = true
		result.Notes = append(result.Notes, DependentChecks)
	}
	return result, nil
}

// overTasks takes the difference on each task, and tests the mean of those.
func (e estimator) overTasks(rows, baseline []int32, task string) (evidence.Estimate, *diag.Diagnostic) {
	a, b, fault := e.sides(rows, baseline)
	if fault != nil {
		return evidence.Estimate{}, fault
	}
	paired, unpaired, fault := e.differences(rows, baseline, task)
	if fault != nil {
		return evidence.Estimate{}, fault
	}

	result := contrastOf(a, b)
	result.N = new(float64(len(paired)))
	result.Basis = len(paired)
	if unpaired > 0 {
		note := fmt.Sprintf("Left out: %s without a value on both sides.", units.Plural(unpaired, "task"))
		result.Notes = append(result.Notes, note)
	}
	if len(paired) == 0 {
		return result, nil
	}

	test, method := e.testPairs(paired)
	result.Value = &test.Difference
	addTest(&result, test, method)
	return result, nil
}

func (e estimator) testPairs(paired []Paired) (test stats.Test, method string) {
	differences := make([]float64, len(paired))
	for i, pair := range paired {
		differences[i] = pair.Difference
	}

	test = stats.PairedT(differences, e.measure.Level)
	if !test.HasCI {
		return test, evidence.SignTest
	}
	return e.cutToShares(test), evidence.PairedT
}

// cutToShares keeps the interval of a difference of two shares within -1 and 1.
func (e estimator) cutToShares(test stats.Test) stats.Test {
	if e.traits().Share {
		test.CI = stats.Interval{max(-1, test.CI[0]), min(1, test.CI[1])}
	}
	return test
}

// addTest gives an estimate a test's p-value, interval and standard error, unless the test came to nothing.
func addTest(result *evidence.Estimate, test stats.Test, method string) {
	if math.IsNaN(test.P) || math.IsInf(test.SE, 0) {
		return
	}
	result.P = &test.P
	result.Method = method
	if test.HasCI {
		result.CI = &test.CI
	}
	if test.SE > 0 {
		result.SE = &test.SE
	}
}

// countPairs pairs the attempts of two sides by some fields, and counts the pairs with one sort of difference.
func (e estimator) countPairs(
	rows, baseline []int32, by []string, counts func(difference float64) bool,
) (evidence.Estimate, *diag.Diagnostic) {
	k, n := 0.0, 0
	_, fault := e.eachPaired(rows, baseline, by, func(pair Paired) {
		n++
		if counts(pair.Difference) {
			k++
		}
	})
	if fault != nil {
		return evidence.Estimate{}, fault
	}
	return evidence.Estimate{Value: &k, K: &k, N: new(float64(n)), Rows: len(rows), Basis: n}, nil
}

// Paired is a group that has a value on both sides. Rows that lack a field to pair them by are in none.
type Paired struct {
	Pair
	Side, Baseline, Difference float64
}

// Differences measures each group of fields on both sides of a recipe, and counts the groups that lack a side.
// The recipe must be one that Evaluate replays without a fault.
func (f *Frame) Differences(figure recipe.Figure, fields ...string) (paired []Paired, unpaired int) {
	e := f.estimator(figure.Measure)
	paired, unpaired, _ = e.differences(f.Select(figure.Where), f.Select(figure.Baseline), fields...)
	return paired, unpaired
}

// BriefDifferences is Differences for very many pairs, such as those of attempts. A pair has no rows, and of its Values
// only the first.
func (f *Frame) BriefDifferences(figure recipe.Figure, fields ...string) []Paired {
	rows, baseline := f.Select(figure.Where), f.Select(figure.Baseline)
	codes, levels := f.Column(fields[0]).Levels()
	paired := make([]Paired, 0, min(len(rows), len(baseline)))
	_, _ = f.estimator(figure.Measure).eachPaired(rows, baseline, fields, func(pair Paired) {
		code := codes[pair.A[0]]
		pair.Pair = Pair{Values: levels[code : code+1 : code+1]}
		paired = append(paired, pair)
	})
	return paired
}

// differences stops at the first fault, and counts the groups from there on as unpaired.
func (e estimator) differences(
	rows, baseline []int32, fields ...string,
) (paired []Paired, unpaired int, fault *diag.Diagnostic) {
	columns := lists.Map(fields, e.frame.Column)
	most := min(CountGroups(rows, columns...), len(baseline))
	paired = make([]Paired, 0, most)
	values := make([]scalar.Value, 0, most*len(columns))
	groups, fault := e.eachPaired(rows, baseline, fields, func(pair Paired) {
		values = appendValues(values, columns, pair.A[0])
		pair.Values = slices.Clip(values[len(values)-len(columns):])
		paired = append(paired, pair)
	})
	return paired, groups - len(paired), fault
}

// eachPaired visits what differences lists, without its Values, and counts the groups of either side.
func (e estimator) eachPaired(
	rows, baseline []int32, fields []string, visit func(Paired),
) (groups int, fault *diag.Diagnostic) {
	columns := lists.Map(fields, e.frame.Column)
	incomplete := lists.Without(columns, (*attempts.Column).IsComplete)
	valueOf := e.atMost(valueOnly).valueOfGroup()
	groups, pairs := match(rows, baseline, columns)
	for pair := range pairs {
		lacks := func(column *attempts.Column) bool { return column.Value(int(pair.A[0])) == scalar.Value{} }
		if len(pair.A) == 0 || len(pair.B) == 0 || slices.ContainsFunc(incomplete, lacks) {
			continue
		}

		side, sideFault := valueOf(pair.A)
		base, baseFault := valueOf(pair.B)
		if fault := cmp.Or(sideFault, baseFault); fault != nil {
			return groups, fault
		}
		if side != nil && base != nil {
			visit(Paired{pair, *side, *base, stats.Difference(*side, *base)})
		}
	}
	return groups, nil
}

// valueOfGroup gives a function that takes the measure on many small groups. A plain rate of one row depends on its
// outcome alone, and so is worked out once for each.
func (e estimator) valueOfGroup() func(rows []int32) (*float64, *diag.Diagnostic) {
	valueOf := func(rows []int32) (*float64, *diag.Diagnostic) {
		result, fault := e.estimate(rows)
		return result.Value, fault
	}
	if !e.isPlainRate() || len(e.measure.UpTo) > 0 {
		return valueOf
	}

	outcomes, levels := e.frame.Column(e.measure.Field.Text).Levels()
	known := make([]*float64, len(levels))
	return func(rows []int32) (value *float64, fault *diag.Diagnostic) {
		if len(rows) > 1 {
			return valueOf(rows)
		}
		outcome := outcomes[rows[0]]
		if known[outcome] == nil {
			known[outcome], fault = valueOf(rows)
		}
		return known[outcome], fault
	}
}
