package figures

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// mostValuesForDirectional is the number of values up to which an estimate shows a direction and no more.
const mostValuesForDirectional = 2

// IsTally reports whether a recipe only adds up what happened, and so estimates nothing.
// A count is a tally, but the ratio of two counts is not.
func IsTally(r *recipe.Figure) bool {
	return measure.TraitsOf(r.Measure).Tally && r.As == ""
}

// evaluation is a recipe and what came of it.
type evaluation struct {
	recipe   *recipe.Figure
	estimate evidence.Estimate
	faults   diag.List
}

// compute makes one number: by the recipe, or as quoted. It gives a figure even where ok is false.
func (b *builder) compute(def *study.Figure, r recipe.Figure) (f *Figure, ok bool) {
	return b.newFigure(def, b.evaluate(def, r))
}

// evaluate is the one step that may run concurrently.
func (b *builder) evaluate(def *study.Figure, r recipe.Figure) evaluation {
	if def.Data == nil {
		return evaluation{}
	}
	frame := b.frameOf(def.Data)
	estimate, faults := frame.Evaluate(&r)
	faults.Add(frame.CheckWholeTrials(r, estimate))
	return evaluation{recipe: &r, estimate: estimate, faults: faults}
}

// newFigure turns an evaluation into a figure, and reports what is wrong with it.
func (b *builder) newFigure(def *study.Figure, evaluated evaluation) (f *Figure, ok bool) {
	f = &Figure{
		Figure: evidence.Figure{
			Provenance: b.study.Provenance(def.Source, def.Data),
			Source:     def.Source,
			Unit:       def.Unit,
			Decimals:   def.Decimals,
		},
		Pos:      def.Pos,
		Polarity: def.Polarity,
		dispute:  def.Disputed,
	}
	if def.Quoted != nil {
		f.quote(def.Quoted)
		return f, true
	}

	r := evaluated.recipe
	b.reportFaults(r.Measure, evaluated.faults)
	b.warnOfMissingGroups(def.Data, r)

	f.Recipe = r
	f.Estimate = evaluated.estimate
	f.Account = b.account(def.Data, *r)
	f.Display = f.Printed()
	f.Directional = f.Value != nil && f.Basis <= mostValuesForDirectional && !IsTally(r)
	inRange := b.checkRange(f)
	return f, inRange && !evaluated.faults.HasErrors()
}

// reportFaults passes on each kind of fault once for each measured field.
func (b *builder) reportFaults(m recipe.Measure, faults diag.List) {
	for _, d := range faults {
		cause := fault{code: d.Code, severity: d.Severity, definition: m.Subject().Pos}
		if !b.reported[cause] {
			b.reported[cause] = true
			b.diags = append(b.diags, d)
		}
	}
}

const rateRangeHint = "a rate lies between 0 and 1; choose another `unit`, or scale the field under `fields`"

// checkRange refuses a figure that is shown as a rate and does not lie between 0 and 1.
func (b *builder) checkRange(f *Figure) bool {
	if f.Unit != units.Rate || f.Value == nil {
		return true
	}
	outOfRange := *f.Value < 0 || *f.Value > 1
	cause := fault{code: diag.CodeOutOfRange, definition: f.Pos}
	if outOfRange && !b.reported[cause] {
		b.reported[cause] = true
		message := fmt.Sprintf("this figure is shown as a rate, and its value is %s", units.Number(*f.Value))
		b.diags.Error(f.Pos, cause.code, message, rateRangeHint)
	}
	return !outOfRange
}

// warnOfMissingGroups says once for each field when rows that lack it are counted as one task, cluster or group.
func (b *builder) warnOfMissingGroups(data *study.DataSet, r *recipe.Figure) {
	frame := b.frameOf(data)
	for _, field := range r.Measure.GroupingFields() {
		cause := fault{code: diag.CodeMissingGroup, definition: field.Pos}
		column := frame.Column(field.Text)
		if b.reported[cause] || column.IsComplete() {
			continue
		}
		rows := frame.Select(r.Where)
		first := slices.IndexFunc(rows, func(row int32) bool { return column.Value(int(row)).Kind == scalar.Missing })
		if first < 0 {
			continue
		}

		b.reported[cause] = true
		message := fmt.Sprintf("%q is missing here, and all rows that lack it count as one more %[1]s", field.Text)
		hint := "give them their values, or `exclude` them with a reason"
		named := diag.Related{Pos: field.Pos, Message: "named here"}
		b.diags.Warn(frame.Pos(rows[first]), cause.code, message, hint, named)
		told := fmt.Sprintf("Some rows have no “%s”, and are counted together as if they shared one.", field.Text)
		b.diags.TellReader(diag.Doubt{Data: data.Name, Message: told})
	}
}
