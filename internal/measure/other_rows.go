package measure

import (
	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
)

// This file lets the audit ask what a figure would be on other rows than its recipe selects.

// ValueOn takes a valid measure, without its interval, on rows that no filter describes, such as the first attempt at
// each task. ok is false where they give no value.
func (f *Frame) ValueOn(m recipe.Measure, rows []int32) (result evidence.Estimate, ok bool) {
	result, fault := f.estimator(m).atMost(valueOnly).estimate(rows)
	return result, fault == nil && result.Value != nil
}

// FinishedFrame is the Frame that a data set would have if these were its rows before `group`. It is nil if they
// cannot be grouped.
func FinishedFrame(data *recipe.Data, rows *attempts.Table) *Frame {
	frame := NewFrame("", rows)
	if data.Group == nil {
		return frame
	}
	set := &Set{Set: &attempts.Set{}, Attempts: frame}
	if faults := set.group(data.Group); len(faults) > 0 {
		return nil
	}
	return set.Frame
}

// WithRows is a frame of other rows from the same study.
func (f *Frame) WithRows(rows *attempts.Table) *Frame { return NewFrame(f.dir, rows) }
