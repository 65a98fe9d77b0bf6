package measure

import (
	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
)

// Without is the set as it would be without some of its Attempts. group is its recipe's, and may be nil.
// Its columns still know the values of those rows, so a filter that names one selects nothing, and is no error.
func (s *Set) Without(isLeftOut func(row int32) bool, group *recipe.Group) (*Set, diag.List) {
	kept := lists.Without(s.Attempts.All(), isLeftOut)
	frame := NewFrame(s.Attempts.dir, s.Attempts.Table)
	frame.All = func() []int32 { return kept }

	smaller := &Set{Set: &attempts.Set{Rows: frame.Table}, Frame: frame, Attempts: frame}
	if group == nil {
		return smaller, nil
	}
	return smaller, smaller.group(group)
}
