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

// FinishedFrame is the Frame that the set would have if these were its Attempts. It is nil if they cannot be
// grouped. An attempt that is taken out is not absent, so the same rows are filled in.
func (s *Set) FinishedFrame(data *recipe.Data, rows *attempts.Table) *Frame {
	if s.Filled != nil {
		rows = rows.Concat(s.Filled)
	}
	frame := NewFrame("", rows)
	if data.Group == nil {
		return frame
	}
	set := &Set{Set: &attempts.Set{}, Frame: frame}
	if faults := set.group(data.Group); len(faults) > 0 {
		return nil
	}
	return set.Frame
}

// WithRows is a frame of other rows from the same study.
func (f *Frame) WithRows(rows *attempts.Table) *Frame {
	frame := NewFrame(f.dir, rows)
	frame.filledAt = f.filledAt
	return frame
}
