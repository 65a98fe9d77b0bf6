package measure

import (
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// DependentChecks is the note on an interval or a test of a rate with `of`.
const DependentChecks = "The interval treats the checks of one row as independent. They are not, so it may be too narrow."

// estimate takes the measure on some rows.
func (e *evaluation) estimate(rows []int32) evidence.Estimate {
	if e.Kind == recipe.Distinct || e.Field.IsZero() {
		return e.tally(rows)
	}
	s := e.sample(rows)
	if e.lumped = ""; len(e.faults) > 0 {
		return evidence.Estimate{}
	}
	var result evidence.Estimate
	switch e.Kind {
	case recipe.Count:
		n := len(rows)
		if e.Missing == recipe.MissingSkip {
			n -= s.missing
		}
		k := stats.Sum(s.values)
		result = evidence.Estimate{Value: &k, K: &k, N: new(float64(n))}
	case recipe.Rate:
		result = e.rate(s)
	case recipe.Share:
		sums, _, _ := e.totals(s, e.By)
		slices.Sort(sums)
		total := stats.Sum(s.values)
		result = quotient(min(stats.Sum(sums[max(0, len(sums)-e.Top):]), total), total)
	case recipe.PassAt, recipe.PassAll:
		result = e.passRate(s)
	default:
		result = e.summary(s)
	}
	if result.Value != nil && (math.IsInf(*result.Value, 0) || math.IsNaN(*result.Value)) {
		e.refuse(rows[:1], e.Field, diag.CodeOutOfRange, fmt.Sprintf("the values of %q are too large to add up", e.Field.Text), "scale them down under `fields`")
		return evidence.Estimate{}
	}
	result.Rows, result.Missing = len(rows), s.missing
	if result.Basis == 0 {
		result.Basis = len(s.values)
	}
	if s.missing > 0 && !e.bare {
		result.Notes = append(result.Notes, e.missingNote(rows, s))
	}
	if e.lumped != "" {
		result.Notes = append(result.Notes, e.lumped)
	}
	return result
}

func (e *evaluation) tally(rows []int32) evidence.Estimate {
	n := float64(len(rows))
	result := evidence.Estimate{Value: &n, N: &n, Rows: len(rows), Basis: len(rows)}
	if e.Kind != recipe.Distinct {
		return result
	}
	distinct := 0.0
	for _, group := range e.Split(rows, e.Field.Text) {
		if group.Values[0].Kind == scalar.Missing {
			result.Missing = len(group.Rows)
		} else {
			distinct++
		}
	}
	result.Value = &distinct
	return result
}

func quotient(k, n float64) evidence.Estimate {
	result := evidence.Estimate{K: &k, N: &n}
	if n != 0 {
		result.Value = new(k / n)
	}
	return result
}

// sumOf adds up the values of some rows, where they have one. It reuses scratch, and returns it.
func sumOf(values []float64, rows []int32, scratch []float64) (float64, []float64) {
	scratch = scratch[:0]
	for _, row := range rows {
		if !math.IsNaN(values[row]) {
			scratch = append(scratch, values[row])
		}
	}
	return stats.Sum(scratch), scratch
}

func (e *evaluation) wantsInterval(result evidence.Estimate) bool {
	return !e.bare && e.Interval != recipe.NoInterval && result.Value != nil
}

func (e *evaluation) rate(s sample) evidence.Estimate {
	result := quotient(stats.Sum(s.values), float64(len(s.values)))
	switch {
	case !e.Any.IsZero():
		sums, _, _ := e.totals(s, e.Any)
		groups := len(sums)
		result = quotient(float64(len(slices.DeleteFunc(sums, func(sum float64) bool { return sum == 0 }))), float64(groups))
		result.Basis = groups
	case s.weights != nil:
		result = quotient(*result.K, stats.Sum(s.weights))
	}
	if !e.wantsInterval(result) {
		return result
	}
	switch k, n := *result.K, *result.N; {
	case !e.Cluster.IsZero():
		sums, sizes, _ := e.totals(s, e.Cluster)
		se, ci, ok := stats.ClusteredRateInterval(sums, sizes, e.Level)
		e.attach(&result, evidence.ClusteredWilson, len(sums), se, ci, ok)
		return result
	case e.Interval == recipe.ClopperPearson:
		result.Method, result.CI = evidence.ClopperPearson, new(stats.ClopperPearson(k, n, e.Level))
	default:
		result.Method, result.CI = evidence.Wilson, new(stats.Wilson(k, n, e.Level))
	}
	result.SE = new(math.Sqrt(*result.Value * (1 - *result.Value) / *result.N))
	if s.weights != nil {
		result.Notes = append(result.Notes, DependentChecks)
	}
	return result
}

// attach adds an interval that rests on a standard error over so many independent values.
func (e *evaluation) attach(result *evidence.Estimate, method string, independent int, se float64, ci stats.Interval, ok bool) {
	if math.IsInf(se, 0) || math.IsNaN(se) {
		return
	}
	if independent > 1 {
		result.SE = &se
	}
	switch {
	case ok && e.Bounded:
		result.Method, result.CI = method, &[2]float64{max(0, ci[0]), min(1, ci[1])}
	case ok:
		result.Method, result.CI = method, &ci
	case independent > 1:
		result.Notes = append(result.Notes, "The values do not vary, so they give no interval.")
	}
	if !e.Cluster.IsZero() {
		result.Basis = independent
		result.Notes = append(result.Notes, fmt.Sprintf("The evidence is %s of %s.", units.Plural(independent, "cluster"), e.Cluster.Text))
	}
}

func (e *evaluation) passRate(s sample) evidence.Estimate {
	estimator := stats.PassAtK
	if e.Kind == recipe.PassAll {
		estimator = stats.PassAllK
	}
	passes, sizes, tasks := e.totals(s, e.Task)
	var rates []float64
	var short []int32
	trials := 0.0
	for i, task := range tasks {
		if len(task.Rows) < e.K {
			short = append(short, task.Rows[0])
			continue
		}
		rates, trials = append(rates, estimator(len(task.Rows), int(passes[i]), e.K)), trials+sizes[i]
	}
	result := evidence.Estimate{N: new(float64(len(rates))), Basis: len(rates)}
	if len(short) > 0 && e.Missing != recipe.MissingSkip {
		e.refuse(short, e.Field, diag.CodeTooFewRepeats, fmt.Sprintf("`%s` with k = %d needs that many attempts at each task, and this task has fewer", e.Kind, e.K),
			"lower `k`, or add `missing: skip` to leave such tasks out")
	} else if len(short) > 0 {
		result.Notes = []string{fmt.Sprintf("Left out: %s with fewer than %d attempts.", units.Plural(len(short), "task"), e.K)}
	}
	if len(rates) > 0 {
		result.Value = new(stats.Mean(rates))
	}
	if e.wantsInterval(result) {
		se, ci, ok := stats.TaskRateInterval(rates, trials, e.Level)
		e.attach(&result, evidence.ClusteredWilson, len(rates), se, ci, ok)
	}
	return result
}

func (e *evaluation) summary(s sample) evidence.Estimate {
	if s.weights != nil {
		return quotient(stats.Sum(s.values), stats.Sum(s.weights))
	}
	result := evidence.Estimate{N: new(float64(len(s.values)))}
	if len(s.values) == 0 {
		return result
	}
	switch e.Kind {
	case recipe.Sum:
		result.Value = new(stats.Sum(s.values))
	case recipe.Min:
		result.Value = new(slices.Min(s.values))
	case recipe.Max:
		result.Value = new(slices.Max(s.values))
	case recipe.Mean:
		if result.Value = new(stats.Mean(s.values)); e.wantsInterval(result) {
			e.meanInterval(&result, s)
		}
	default:
		level := e.Level
		if e.bare || e.Interval == recipe.NoInterval {
			level = 0
		}
		value, ci, ok := stats.Quantile(s.values, e.quantile(), level)
		if result.Value = &value; ok {
			result.Method, result.CI = evidence.OrderStatistics, &ci
		}
	}
	return result
}

func (e *evaluation) quantile() float64 {
	if e.Kind == recipe.Median {
		return 0.5
	}
	return e.Q
}

func (e *evaluation) meanInterval(result *evidence.Estimate, s sample) {
	if e.Cluster.IsZero() {
		se, ci, ok := stats.MeanInterval(s.values, e.Level)
		e.attach(result, evidence.StudentT, len(s.values), se, ci, ok)
		return
	}
	sums, sizes, _ := e.totals(s, e.Cluster)
	se, ci, ok := stats.ClusteredMeanInterval(sums, sizes, e.Level)
	e.attach(result, evidence.ClusteredT, len(sums), se, ci, ok)
}

// missingNote says how rows without a value were counted, and for a rate what the other rule would give.
func (e *evaluation) missingNote(rows []int32, s sample) string {
	lacking := fmt.Sprintf("%s of %s", units.Number(float64(s.missing)), units.Plural(len(rows), "row"))
	if e.Kind == recipe.Count && e.Missing != recipe.MissingSkip {
		return "No value in " + lacking + ", counted in n alone."
	}
	if !e.CountsOutcomes() {
		return "No value in " + lacking + ", left out."
	}
	other := evaluation{Frame: e.Frame, Measure: e.Measure, bare: true}
	note, otherwise := "No outcome in "+lacking+", left out.", " Counted as failures, the rate would be "
	if other.Missing = recipe.MissingFail; e.Missing == recipe.MissingFail {
		other.Missing = recipe.MissingSkip
		note, otherwise = "No outcome in "+lacking+", counted as failures.", " Left out, the rate would be "
	}
	reading := other.estimate(rows)
	if reading.Value == nil {
		return note
	}
	return note + otherwise + (&evidence.Figure{Estimate: reading, Unit: units.Rate}).Printed() + "."
}
