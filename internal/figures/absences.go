package figures

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// warnOfLostAbsences says once for each condition when it undoes `fill`: the measure is to count absent attempts as
// failures, and the condition is on a field that they lack.
func (b *builder) warnOfLostAbsences(def *study.Figure, where recipe.Filter) {
	failsMissing := func(m recipe.Measure) bool { return m.Missing == recipe.MissingFail }
	if !slices.ContainsFunc(def.Measure.Leaves(), failsMissing) {
		return
	}

	for _, condition := range def.Where {
		field := condition.Field
		cause := fault{code: diag.CodeUnfilledField, definition: field.Pos}
		if b.reported[cause] {
			continue
		}
		lost := b.frameOf(def.Data).FilledLostTo(where, field.Text)
		if lost == 0 {
			continue
		}

		b.reported[cause] = true
		const wording = "this filter leaves out %s that `fill` added, since they have no %q"
		message := fmt.Sprintf(wording, units.Plural(lost, "absent attempt"), field.Text)
		hint := "if it tells experiments apart, list it under `within` in `design`; " +
			"to count those attempts here, add null to its values"
		b.diags.Advise(field.Pos, cause.code, message, hint)
		const told = "Absent attempts have no “%s”, so figures that filter by it do not count them as failures."
		b.diags.TellReader(diag.Doubt{Data: def.Data.Name, Message: fmt.Sprintf(told, field.Text)})
	}
}
