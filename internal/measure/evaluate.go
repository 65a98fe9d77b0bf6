package measure

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// Evaluate replays a recipe. A fault in the rows gives one diagnostic, whose first related place is the measure.
func (f *Frame) Evaluate(figure recipe.Figure) (evidence.Estimate, diag.List) {
	e := &evaluation{Frame: f, Measure: figure.Measure}
	if problem := f.check(figure); problem != "" {
		e.faults.Error(figure.Measure.Field.Pos, diag.CodeBadRecipe, problem, "the recipe does not fit these rows")
		return evidence.Estimate{}, e.faults
	}
	rows := f.Select(figure.Where)
	var result evidence.Estimate
	switch {
	case figure.As == "":
		result = e.estimate(rows)
	case figure.Test != nil && !figure.Test.Task.IsZero():
		result = e.overTasks(rows, f.Select(figure.Baseline), figure.Test.Task.Text)
	case figure.As == recipe.AsLower || figure.As == recipe.AsHigher:
		result = e.pairs(rows, f.Select(figure.Baseline), figure)
	default:
		result = e.versus(rows, f.Select(figure.Baseline), figure)
	}
	if len(e.faults) > 0 {
		return evidence.Estimate{}, e.faults
	}
	if figure.Whole != nil {
		result.N = new(float64(len(f.Select(figure.Whole))))
	}
	if figure.WithoutN {
		result.K, result.N = nil, nil
	}
	return result, nil
}

// check finds what would make a recipe from someone else's evidence impossible to replay.
func (f *Frame) check(figure recipe.Figure) string {
	m := figure.Measure
	fields := slices.Concat(recipe.Texts(m.Fields()), figure.PairBy)
	for _, filter := range []recipe.Filter{figure.Where, figure.Baseline, figure.Whole} {
		fields = slices.AppendSeq(fields, maps.Keys(filter))
	}
	if figure.Test != nil && !figure.Test.Task.IsZero() {
		fields = append(fields, figure.Test.Task.Text)
	}
	slices.Sort(fields)
	for _, field := range fields {
		if f.Column(field) == nil {
			return fmt.Sprintf("the rows have no field %q", field)
		}
	}
	isPassRate := m.Kind == recipe.PassAt || m.Kind == recipe.PassAll
	if !slices.Contains(recipe.Kinds, m.Kind) || (m.Field.IsZero() && m.Kind != recipe.Count) || m.Level <= 0 || m.Level >= 1 || m.Q < 0 || m.Q > 1 ||
		(isPassRate && (m.Task.IsZero() || m.K < 1)) || (m.Kind == recipe.Share && (m.By.IsZero() || m.Top < 1)) {
		return fmt.Sprintf("the measure %q is unknown or incomplete", m.Kind)
	}
	return ""
}

func (e *evaluation) versus(a, b []int32, figure recipe.Figure) evidence.Estimate {
	e.Interval = recipe.NoInterval
	side, baseline := e.estimate(a), e.estimate(b)
	result := evidence.Estimate{N: side.N, Rows: side.Rows, Missing: side.Missing, Notes: side.Notes, Basis: min(side.Basis, baseline.Basis)}
	for _, note := range baseline.Notes {
		result.Notes = append(result.Notes, "Baseline: "+note)
	}
	if side.Value == nil || baseline.Value == nil {
		return result
	}
	value := stats.Difference(*side.Value, *baseline.Value)
	switch figure.As {
	case recipe.AsRatio:
		value = *side.Value / *baseline.Value
	case recipe.AsChange:
		value /= math.Abs(*baseline.Value)
	}
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return result
	}
	if result.Value = &value; figure.Test != nil {
		test, method := e.overAttempts(a, b, side, baseline)
		if record(&result, test, method); !e.Of.IsZero() {
			result.Notes = append(result.Notes, DependentChecks)
		}
	}
	return result
}

func (e *evaluation) overAttempts(a, b []int32, side, baseline evidence.Estimate) (stats.Test, string) {
	switch e.Kind {
	case recipe.Rate:
		return stats.RateDifference(*side.K, *side.N, *baseline.K, *baseline.N, e.Level), evidence.Newcombe
	case recipe.Mean:
		test, _ := stats.Welch(e.sample(a).values, e.sample(b).values, e.Level)
		return test, evidence.Welch
	case recipe.Median, recipe.Quantile:
		return stats.BootstrapQuantile(e.sample(a).values, e.sample(b).values, e.quantile(), e.Level), evidence.Bootstrap
	}
	return stats.Test{}, ""
}

func record(result *evidence.Estimate, test stats.Test, method string) {
	if method == "" || math.IsNaN(test.P) || math.IsInf(test.SE, 0) {
		return
	}
	result.P, result.Method = &test.P, method
	if test.HasCI {
		result.CI = &test.CI
	}
	if test.SE > 0 {
		result.SE = &test.SE
	}
}

func (e *evaluation) overTasks(a, b []int32, task string) evidence.Estimate {
	pooled := e.versus(a, b, recipe.Figure{As: recipe.AsDifference})
	paired, unpaired := e.differences(a, b, task)
	result := evidence.Estimate{N: new(float64(len(paired))), Rows: pooled.Rows, Missing: pooled.Missing, Notes: pooled.Notes, Basis: len(paired)}
	if unpaired > 0 {
		result.Notes = append(result.Notes, fmt.Sprintf("Left out: %s without a value on both sides.", units.Plural(unpaired, "task")))
	}
	if len(paired) == 0 {
		return result
	}
	differences := make([]float64, len(paired))
	for i, pair := range paired {
		differences[i] = pair.Difference
	}
	test, method := stats.PairedT(differences, e.Level), evidence.PairedT
	if !test.HasCI {
		method = evidence.SignTest
	}
	if result.Value = &test.Difference; e.IsShare() {
		test.CI = stats.Interval{max(-1, test.CI[0]), min(1, test.CI[1])}
	}
	record(&result, test, method)
	return result
}

func (e *evaluation) pairs(a, b []int32, figure recipe.Figure) evidence.Estimate {
	paired, _ := e.differences(a, b, figure.PairBy...)
	count := 0.0
	for _, pair := range paired {
		if (pair.Difference < 0 && figure.As == recipe.AsLower) || (pair.Difference > 0 && figure.As == recipe.AsHigher) {
			count++
		}
	}
	return evidence.Estimate{Value: &count, K: &count, N: new(float64(len(paired))), Rows: len(a), Basis: len(paired)}
}

// Paired is a group that has a value on both sides. Rows that lack a field to pair them by are in none.
type Paired struct {
	Pair
	Difference float64
}

// Differences measures each group of fields on both sides of a sound recipe, and counts the groups that lack a side.
func (f *Frame) Differences(figure recipe.Figure, fields ...string) (paired []Paired, unpaired int) {
	e := &evaluation{Frame: f, Measure: figure.Measure}
	return e.differences(f.Select(figure.Where), f.Select(figure.Baseline), fields...)
}

func (e *evaluation) differences(a, b []int32, fields ...string) (paired []Paired, unpaired int) {
	bare := &evaluation{Frame: e.Frame, Measure: e.Measure, bare: true}
	for _, pair := range e.Match(a, b, fields...) {
		if len(pair.A) > 0 && len(pair.B) > 0 && !slices.Contains(pair.Values, scalar.Value{}) {
			if side, baseline := bare.estimate(pair.A), bare.estimate(pair.B); side.Value != nil && baseline.Value != nil {
				paired = append(paired, Paired{pair, stats.Difference(*side.Value, *baseline.Value)})
				continue
			}
		}
		unpaired++
	}
	if len(e.faults) == 0 {
		e.faults = bare.faults
	}
	return paired, unpaired
}
