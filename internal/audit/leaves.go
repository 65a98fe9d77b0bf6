package audit

import (
	"iter"
	"slices"

	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/recipe"
)

// A formula reads no field of its own. A check that looks at fields goes by the measures that the formula is made of.

// leavesOf gives each figure with its measure, or for a formula once with each of the measures in it.
func leavesOf(all []*figures.Figure) iter.Seq2[*figures.Figure, recipe.Measure] {
	return func(yield func(*figures.Figure, recipe.Measure) bool) {
		for _, f := range all {
			for _, leaf := range f.Recipe.Measure.Leaves() {
				if !yield(f, leaf) {
					return
				}
			}
		}
	}
}

// hasLeaf reports whether a recipe's measure, or any in its formula, meets a condition.
func hasLeaf(r *recipe.Figure, meets func(recipe.Measure) bool) bool {
	return slices.ContainsFunc(r.Measure.Leaves(), meets)
}
