package against

import (
	"slices"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

// This file reads the columns whose headings do not say what was measured.

// qualifier starts the part of a title that says how the table is cut: "Mean cost by task".
var qualifier = lazy.Compile(`(?i)\s(by|on|for|across|of each)\s.*`)

// readFromContext reads a column whose heading names only a group. What was measured is then in the corner of the
// table or above it, or else is what the study shows for such rows and columns.
func (s *sheet) readFromContext(c *column) {
	if s.scope.measure != "" {
		s.readTarget(c, s.scope.measure)
		return
	}
	wholes := lists.Where(s.quantities, func(q *quantity) bool { return s.isCopyOf(q) && q.id == q.owner() })
	if s.pick(c, wholes) {
		return
	}
	corner := []string{s.columns[0].heading.Text}
	for _, title := range slices.Concat(corner, lists.First(titles(s.source), 2)) {
		if s.readTitle(c, title) {
			return
		}
	}
	if c.problem != nil {
		return
	}

	if c.showsShares() {
		rates := lists.Where(s.quantities, func(q *quantity) bool {
			return q.unit == units.Rate && q.isPlain() && phrase{}.allows(q.recipe.Measure)
		})
		shown := lists.Where(rates, func(q *quantity) bool { return s.hasColumnsOf(q) })
		if s.pick(c, shown) || s.pick(c, lists.Given(s.mainScore())) {
			return
		}
	}
	shown := lists.Where(s.quantities, func(q *quantity) bool { return q.unit != units.Rate && s.hasColumnsOf(q) })
	if !s.pick(c, shown) && !s.pick(c, s.labelled(c.heading.Text)) {
		c.problem = &problem{reason: "nothing says what was measured"}
	}
}

// hasColumnsOf reports whether the study shows a quantity for the same rows and columns as the sheet.
func (s *sheet) hasColumnsOf(q *quantity) bool {
	return slices.ContainsFunc(s.columns, func(c *column) bool {
		return (len(c.at) > 0 || isValueHeading(c.heading.Text)) && s.countOwn(c, q) > 0
	})
}

func isValueHeading(text string) bool { return sameName(text, "value") }

func (s *sheet) readTitle(c *column, title string) (isSettled bool) {
	if s.pick(c, s.labelled(title)) {
		return true
	}
	whole := readPhrase(title)
	for _, clause := range clauseBreak.Split(leadingPlace.ReplaceAllString(title, ""), -1) {
		_, rest := s.search(qualifier.ReplaceAllString(clause, ""))
		p := readPhrase(rest)
		if !s.namesMeasure(p) {
			continue
		}
		if c.phrase.unit == "" {
			c.phrase.unit = whole.unit
		}
		c.phrase.isCount = p.isCount
		return s.readHeading(c, rest, p)
	}
	return false
}

// showsShares reports whether most of a column is percentages or fractions.
func (c *column) showsShares() bool {
	shares := lists.Count(c.cells, func(c cell) bool {
		return c.fraction != nil || (c.value != nil && c.value.unit == units.Rate)
	})
	return c.phrase.unit == "%" || 2*shares > c.countNumeric()
}
