package measure

import (
	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
)

// ValueOn takes a valid measure, without its interval, on rows that no filter describes, such as the first attempt at
// each task. ok is false where they give no value.
func (f *Frame) ValueOn(m recipe.Measure, rows []int32) (result evidence.Estimate, ok bool) {
	result, fault := f.estimator(m).atMost(valueOnly).estimate(rows)
	return result, fault == nil && result.Value != nil
}

// NumberGroups gives each of some rows, in their order, the number of its group in SplitRows.
func NumberGroups(rows []int32, columns ...*attempts.Column) (ids []int32, count int) {
	return numberGroups(rows, columns)
}
