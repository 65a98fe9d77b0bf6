package measure

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
)

// Evaluate replays a recipe. A fault in the rows gives one diagnostic, whose first related place is the measure.
func (f *Frame) Evaluate(figure *recipe.Figure) (evidence.Estimate, diag.List) {
	if fault := f.check(figure); fault != nil {
		return evidence.Estimate{}, diag.List{*fault}
	}
	result, fault := f.replay(figure)
	if fault != nil {
		return evidence.Estimate{}, diag.List{*fault}
	}

	result.CI = cutToRange(result.CI, *figure)
	if figure.Whole != nil {
		result.N = new(float64(len(f.Select(figure.Whole))))
	}
	if figure.WithoutN {
		result.K, result.N = nil, nil
	}
	return result, nil
}

// replay takes the measure of a recipe that check accepts, and sets it against the baseline if there is one.
func (f *Frame) replay(figure *recipe.Figure) (evidence.Estimate, *diag.Diagnostic) {
	e := f.estimatorAt(&figure.Measure)
	rows := f.Select(figure.Where)
	if figure.As == "" {
		return e.estimate(rows)
	}

	baseline := f.Select(figure.Baseline)
	if figure.Test != nil && e.traits().LeavesOneOut {
		return e.testByLeavingOut(rows, baseline, figure.Test.Task.Text)
	}
	if task := figure.TestedOver(); !task.IsZero() {
		return e.overTasks(rows, baseline, task.Text)
	}
	if counts := pairCounts[figure.As]; counts != nil {
		return e.countPairs(rows, baseline, figure.PairBy, counts)
	}
	return e.overAttempts(rows, baseline, *figure)
}

// check finds what would make a recipe, perhaps from someone else's evidence, impossible to replay on these rows.
func (f *Frame) check(figure *recipe.Figure) *diag.Diagnostic {
	refuse := func(message string) *diag.Diagnostic {
		return &diag.Diagnostic{
			Severity: diag.Error,
			Code:     diag.CodeBadRecipe,
			Message:  message,
			Pos:      figure.Measure.Subject().Pos,
			Hint:     "the recipe does not fit these rows",
		}
	}

	for _, field := range figure.Fields() {
		if f.Column(field) == nil {
			return refuse(fmt.Sprintf("the rows have no field %q", field))
		}
	}
	if faults := validate(&figure.Measure, nil); len(faults) > 0 {
		return refuse(faults[0].Message)
	}

	isKnown := figure.As == "" || contrasts[figure.As] != nil || pairCounts[figure.As] != nil
	if !isKnown {
		return refuse(fmt.Sprintf("the way to compare %q is unknown", figure.As))
	}
	return nil
}
