package measure

import (
	"slices"

	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

// Min is the smallest value of a field.
var Min = &Kind{
	Name:     "min",
	Unit:     units.Score,
	Traits:   Traits{Quantity: true},
	describe: func(m recipe.Measure) string { return "the smallest value of " + quoted(m.Field) },
	estimate: fromValues(slices.Min),
}

// Max is the largest value of a field.
var Max = &Kind{
	Name:     "max",
	Unit:     units.Score,
	Traits:   Traits{Quantity: true},
	describe: func(m recipe.Measure) string { return "the largest value of " + quoted(m.Field) },
	estimate: fromValues(slices.Max),
}
