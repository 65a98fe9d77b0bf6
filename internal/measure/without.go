package measure

import (
	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
)

// Without is the set as it would be without some of its Attempts, once `fill` and `group` have run again.
// Its columns still know the values of those rows, so a filter that names one selects nothing, and is no error.
func (s *Set) Without(isLeftOut func(row int32) bool, data *recipe.Data) (*Set, diag.List) {
	kept := s.Attempts.without(isLeftOut)
	smaller := &Set{Set: &attempts.Set{Rows: kept.Table, Excluded: s.Excluded}, Frame: kept, Attempts: kept}

	if data.Fill != nil {
		if faults := smaller.fill(data); len(faults) > 0 {
			return nil, faults
		}
		// The filled table has every attempt again, and then the added rows.
		smaller.Frame = smaller.Frame.without(func(row int32) bool { return int(row) < kept.Len() && isLeftOut(row) })
	}
	if data.Group == nil {
		return smaller, nil
	}
	return smaller, smaller.group(data.Group)
}

// without is a frame of the same table, which never lists or selects some of its rows.
func (f *Frame) without(isLeftOut func(row int32) bool) *Frame {
	kept := lists.Without(f.All(), isLeftOut)
	frame := f.WithRows(f.Table)
	frame.All = func() []int32 { return kept }
	return frame
}
