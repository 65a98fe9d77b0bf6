package xlsxfile

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/scalar"
)

// likeness says what the line that has just been placed seems to be, if that is no attempt.
func (e *emitter) likeness(l line, startsBlock bool) string {
	switch {
	case l.isLabelledSummary() && e.lacksUsualCell(l):
		return formats.LooksLikeSummary
	case startsBlock && e.isNote(l):
		return "a heading or a note"
	case startsBlock && l.isAllText() && e.isHeaderLike():
		return formats.LooksLikeHeader
	}
	return ""
}

func (e *emitter) lacksUsualCell(l line) bool {
	return slices.ContainsFunc(e.table.columns, func(c column) bool {
		return c.isFull && l.at(c.number).Kind == expression.Absent
	})
}

// isNote knows a text that has a line to itself. With two columns, that is as likely an attempt with no outcome.
func (e *emitter) isNote(l line) bool {
	return len(l.cells) == 1 && l.isAllText() && len(e.table.header.cells) > 2
}

// isHeaderLike knows a line that has a word in a column of numbers, and no number, not even one saved as text.
func (e *emitter) isHeaderLike() bool {
	hasWord := false
	for i, value := range e.values {
		if _, isValue := value.AsNumber(); isValue {
			return false
		}
		hasWord = hasWord || (!scalar.SpellsNothing(value.Text) && e.table.columns[i].IsMostlyValues())
	}
	return hasWord
}

func (e *emitter) repeatsHeader() bool {
	for i, c := range e.table.columns {
		if c.name != formats.RowNameField && !strings.EqualFold(e.values[i].Text, c.name) {
			return false
		}
	}
	return len(e.values) > 1
}
