package measure

import (
	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/recipe"
)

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
