package draft

import (
	"path"
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
)

// columns lists the fields that fit, in the order first read.
func (p *plan) columns(fits func(*profile.Column) bool) []*profile.Column {
	return lists.Where(p.data.Table.Columns, fits)
}

// column is the first field that fits, or nil.
func (p *plan) column(fits func(*profile.Column) bool) *profile.Column {
	return lists.Find(p.data.Table.Columns, fits)
}

// isInFiles reports whether the rows themselves have a field, under that name.
func isInFiles(c *profile.Column) bool { return c.Origin == profile.Own && c.Formula == "" }

// with is a new list of some fields, and of those after them that are not nil.
func with(columns []*profile.Column, more ...*profile.Column) []*profile.Column {
	return slices.Concat(columns, lists.Given(more...))
}

// count is the number of different combinations that some fields have in the counted rows.
func (p *plan) count(by ...*profile.Column) int { return profile.CountGroups(p.rows, by...) }

// identifies reports whether no two counted rows agree on all these fields.
func (p *plan) identifies(fields []*profile.Column) bool { return p.count(fields...) == len(p.rows) }

// determines reports whether the fields by leave the others no choice of value.
func (p *plan) determines(by []*profile.Column, others ...*profile.Column) bool {
	return p.count(by...) == p.count(with(by, others...)...)
}

// follows reports whether c has a single value for each value of leader, as a category has for each task. Nothing
// follows nil.
func (p *plan) follows(c, leader *profile.Column) bool {
	return leader != nil && p.count(leader) == p.count(leader, c)
}

// areAlike reports whether two lists of fields group the rows in the same way.
func (p *plan) areAlike(a, b []*profile.Column) bool {
	return p.determines(a, b...) && p.determines(b, a...)
}

// isCrossed reports whether two thirds of the pairs of two fields' values occur.
func (p *plan) isCrossed(a, b *profile.Column) bool {
	return 3*p.count(a, b) >= 2*p.count(a)*p.count(b)
}

// isFull reports whether every counted row has the field.
func (p *plan) isFull(c *profile.Column) bool { return c.MissingIn(p.rows) == 0 }

// isComplete is isFull, except that the rows that have no grade may lack the field.
func (p *plan) isComplete(c *profile.Column) bool { return c.MissingIn(p.rows) <= p.data.Ungraded }

// designFields are the factors, the task and the repeat.
func (p *plan) designFields() []*profile.Column { return with(p.factors, p.task, p.repeat) }

// isTaken reports whether a field has a part already.
func (p *plan) isTaken(c *profile.Column) bool {
	return slices.Contains(with(p.designFields(), p.passed, p.score, p.passes, p.outOf, p.status, p.time), c)
}

// isJudged reports whether the rows say how well they did.
func (p *plan) isJudged() bool { return p.passed != nil || p.score != nil || p.passes != nil }

// setups groups the counted rows by their factors.
func (p *plan) setups() [][]int32 { return profile.Split(p.rows, p.factors...) }

func (p *plan) setupName(row int32) string { return profile.ValuesAt(row, p.factors, ", ") }

// spokenName is a setup's name for a list, in which "gpt-5, terse" would read as two.
func (p *plan) spokenName(row int32) string {
	if len(p.factors) < 2 {
		return p.setupName(row)
	}
	return p.factors[0].Text(row) + " (" + profile.ValuesAt(row, p.factors[1:], ", ") + ")"
}

// shortName is a setup's name for an id, without a provider's prefix.
func (p *plan) shortName(row int32) string {
	return lists.Join(p.factors, "-", func(c *profile.Column) string { return path.Base(c.Text(row)) })
}
