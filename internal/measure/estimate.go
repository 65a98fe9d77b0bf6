package measure

import (
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formula"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
)

// estimator takes one valid measure on rows of a frame. Nothing changes it: a variant is a copy.
type estimator struct {
	frame   *Frame
	measure *recipe.Measure
	kind    *Kind
	detail  detail
	fields  []recipe.Word // the measure's ValueFields, which a grouping would otherwise list for each group

	// A formula has an estimator for each of its names, in their order.
	formula *formula.Formula
	terms   []estimator
}

// detail is how much is worked out besides the value. Each level includes those before it.
type detail int

const (
	valueOnly detail = iota
	withNotes
	withInterval
)

// estimateFunc takes a measure on some rows, or gives the first fault that it meets in them.
type estimateFunc func(e estimator, rows []int32) (evidence.Estimate, *diag.Diagnostic)

// reduceFunc makes an estimate from a sample. It may leave Basis unset, for an estimate that rests on every value.
type reduceFunc func(e estimator, s sample) (evidence.Estimate, *diag.Diagnostic)

// estimator gives the estimator of a measure that Validate accepts.
func (f *Frame) estimator(m recipe.Measure) estimator { return f.estimatorAt(&m) }

// estimatorAt spares a copy of a measure, which is large. The measure must not change afterwards.
func (f *Frame) estimatorAt(m *recipe.Measure) estimator {
	e := estimator{frame: f, measure: m, kind: KindNamed(m.Kind), detail: withInterval, fields: m.ValueFields()}
	if m.Interval == recipe.NoInterval {
		e.detail = withNotes
	}
	if e.kind.Traits.HasTerms {
		e.formula, _ = formula.Parse(m.Formula.Text)
		e.terms = lists.Map(e.formula.Names, func(name string) estimator { return f.estimator(m.Terms[name]) })
	}
	return e
}

// atMost gives an estimator that works out no more than limit.
func (e estimator) atMost(limit detail) estimator {
	e.detail = min(e.detail, limit)
	return e
}

func (e estimator) estimate(rows []int32) (evidence.Estimate, *diag.Diagnostic) {
	if e.detail < withInterval || !e.leavesOneOut() {
		return e.kind.estimate(e, rows)
	}
	result, fault := e.kind.estimate(e.atMost(withNotes), rows)
	if fault == nil && result.Value != nil {
		e.addLeaveOneOut(&result, rows)
	}
	return result, fault
}

func (e estimator) traits() Traits { return e.kind.traitsWith(e.measure) }

func (e estimator) wantsInterval(result evidence.Estimate) bool {
	return e.detail == withInterval && result.Value != nil
}

// fromValues is the estimator of a kind that is a plain function of its field's values, and has no interval.
// The function is given at least one value.
func fromValues(summarise func(values []float64) float64) estimateFunc {
	return fromSample(func(_ estimator, s sample) (evidence.Estimate, *diag.Diagnostic) {
		return summary(s.values, summarise), nil
	})
}

// fromSample is the estimator of a kind whose field holds numbers or truth values.
func fromSample(reduce reduceFunc) estimateFunc {
	return func(e estimator, rows []int32) (evidence.Estimate, *diag.Diagnostic) {
		return e.reduceSample(rows, reduce)
	}
}

// reduceSample does all that such kinds have in common: it checks and reads the rows, has reduce make the estimate,
// and adds the counts and notes.
func (e estimator) reduceSample(rows []int32, reduce reduceFunc) (evidence.Estimate, *diag.Diagnostic) {
	room := sampleRooms.Get().(*sampleRoom)
	defer sampleRooms.Put(room)
	s, fault := e.sample(rows, room)
	if fault != nil {
		return evidence.Estimate{}, fault
	}
	if !e.measure.Macro.IsZero() {
		reduce = macroOf(reduce)
	}
	result, fault := reduce(e, s)
	if fault != nil {
		return result, fault
	}
	if result.Value != nil && !stats.IsFinite(*result.Value) {
		return evidence.Estimate{}, e.tooLarge(e.measure.Field, rows[0])
	}

	result.Rows = len(rows)
	result.Missing = s.missing
	if result.Basis == 0 {
		result.Basis = len(s.values)
	}
	if e.detail > valueOnly {
		result.Notes = append(result.Notes, e.sampleNotes(s, result)...)
	}
	return result, nil
}

// summary is the estimate that a function of some values gives. It has no value where there are none.
func summary(values []float64, summarise func([]float64) float64) evidence.Estimate {
	result := evidence.Estimate{N: new(float64(len(values)))}
	if len(values) > 0 {
		result.Value = new(summarise(values))
	}
	return result
}

// quotient is k over n, which has no value where n is 0.
func quotient(k, n float64) evidence.Estimate {
	result := evidence.Estimate{K: &k, N: &n}
	if n != 0 {
		result.Value = new(k / n)
	}
	return result
}

// addSpread gives an estimate its standard error and interval, or a note on why it has none.
func (e estimator) addSpread(result *evidence.Estimate, method string, spread stats.Spread) {
	if !stats.IsFinite(spread.SE) {
		return
	}
	if spread.Basis > 1 {
		result.SE = new(spread.SE)
	}

	switch {
	case spread.HasCI:
		ci := spread.CI
		if e.measure.Bounded {
			ci = stats.Interval{max(0, ci[0]), min(1, ci[1])}
		}
		result.Method = method
		result.CI = &ci
	case spread.SE > 0:
		result.Notes = append(result.Notes, "The values vary too much to give an interval.")
	case spread.Basis > 1:
		result.Notes = append(result.Notes, "The values do not vary, so they give no interval.")
	}
}

// addClusteredSpread is addSpread for a spread that rests on the groups of Cluster.
func (e estimator) addClusteredSpread(result *evidence.Estimate, method string, spread stats.Spread) {
	if !stats.IsFinite(spread.SE) {
		return
	}
	e.addSpread(result, method, spread)
	result.Basis = spread.Basis
	result.Notes = append(result.Notes, basisNote(spread.Basis, e.measure.Cluster.Text))
}
