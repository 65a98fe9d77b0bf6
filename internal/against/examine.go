package against

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/units"
)

const mostNamed = 8

// examiner checks the sheets of one file, and says what it finds.
type examiner struct {
	file  string
	diags diag.List
	// gaps are what was not matched. One that many tables share is told once.
	gaps       []*gap
	gapsByText map[string]*gap
}

func (e *examiner) pos(line int) diag.Pos { return diag.Pos{File: e.file, Line: line} }

// examine checks one sheet.
func (e *examiner) examine(s *sheet, near []*sheet) Table {
	table := Table{Line: s.source.Line, Title: titleOf(s.source), Transposed: s.isTransposed, Columns: []Column{}}
	table.About = s.name(s.scope.at)
	if e.refuseTable(s, &table) {
		return table
	}

	s.dropUncoveredRows()
	table.Absent = s.absentRows(near)
	for _, c := range s.values {
		e.examineColumn(s, c, &table)
	}
	e.reportRepeats(s)
	if len(table.Absent) > 0 && !s.isTransposed {
		message := fmt.Sprintf("the table lacks %s of the study: %s",
			units.Plural(len(table.Absent), "row"), diag.Enumerate(table.Absent, mostNamed))
		hint := fmt.Sprintf(`add what is missing; or say "top" above a table of the best, or pass --row "%s=-"`,
			table.Absent[0])
		e.diags.Warn(e.pos(table.Line), diag.CodeMissingRow, message, hint)
	}
	return table
}

// reportRepeats refuses a row that the file has twice, which in a transposed sheet is a column.
func (e *examiner) reportRepeats(s *sheet) {
	refuse := func(noun, label string, line, firstLine int) {
		message := fmt.Sprintf("the %s %q repeats that at line %d", noun, label, firstLine)
		e.diags.Error(e.pos(line), diag.CodeRepeatedRow, message, "delete one of them, or correct its label")
	}
	for _, r := range lists.Where(s.rows, func(r *row) bool { return r.repeats != nil }) {
		refuse(s.rowNoun(), r.label, r.line, r.repeats.line)
	}
	if !s.isTransposed {
		return
	}
	matched := lists.Where(s.values, func(c *column) bool {
		return c.reading.quantity != nil && detailNamed(c.heading.Text) == ""
	})
	for _, same := range lists.GroupBy(matched, func(c *column) string { return c.heading.Text }) {
		for _, c := range same[1:] {
			refuse(s.columnNoun(), c.heading.Text, c.heading.Line, same[0].heading.Line)
		}
	}
}

// refuseTable reports a table of which nothing can be matched as one thing.
func (e *examiner) refuseTable(s *sheet, table *Table) bool {
	var cells int
	for _, c := range s.values {
		for i, r := range s.rows {
			if c.cells[i].isNumeric && !c.rule.leavesOut() && !r.isLeftOut {
				cells++
			}
		}
	}
	isKnown := slices.ContainsFunc(s.rows, func(r *row) bool { return r.at != nil || r.sameAs != nil })
	hasRules := slices.ContainsFunc(s.rows, func(r *row) bool { return !r.isLeftOut && s.hasRule(r.label) })
	if cells == 0 || (s.scope.doubt == nil && (isKnown || hasRules)) {
		return false
	}

	doubt := s.scope.doubt
	if doubt == nil {
		doubt = s.noKnownRows()
	}
	what := fmt.Sprintf("the table at line %d was not matched: %s", table.Line, doubt.reason)
	e.addGap(gap{line: table.Line, code: diag.CodeUnmatchedTable, what: what, hint: doubt.hint, cells: cells})
	table.Unmatched = cells
	return true
}

func (e *examiner) examineColumn(s *sheet, c *column, table *Table) {
	otherReading := s.reviewReading(c)
	q := c.reading.quantity
	var style style
	if q != nil {
		style = s.styleFor(c, q)
		table.Columns = append(table.Columns, Column{Heading: c.heading.Text, ReadAs: c.describe(s, style)})
	}

	for i, r := range s.rows {
		cell := c.cells[i]
		switch {
		case r.isSubtitle, !cell.isNumeric && (q == nil || r.at == nil):
			continue
		case !cell.hasDigits():
			e.recordWithoutNumber(s, r, c, cell, table)
		case c.rule.leavesOut() || r.isLeftOut:
			table.LeftOut++
		case r.at == nil:
			table.Unmatched++
			e.addGap(s.rowGap(r, table.Absent))
		case q == nil:
			table.Unmatched++
			e.addGap(s.columnGap(c))
		default:
			e.record(s, r, c, cell, s.compare(r, c, cell, q, style), otherReading, table)
		}
	}
}

func (c *column) describe(s *sheet, style style) string {
	account := c.reading.quantity.describe()
	switch {
	case c.detailOf != nil:
		account = fmt.Sprintf("the %s of “%s”", partNames[c.reading.part], c.detailOf.heading.Text)
	case style.counts:
		account = "the successes of " + account
	}
	if len(c.at) > 0 {
		account += ", for " + s.name(c.at)
	}
	return account
}

func (s *sheet) compare(r *row, c *column, cell cell, q *quantity, style style) (v verdict) {
	if r.part != "" {
		style.part, style.spread, style.level = r.part, r.part, readPhrase(r.label).level
	}
	found := q.at(s.addressOf(r, c))
	switch {
	case found == nil:
		v.skip(fmt.Sprintf("the study has no such figure for %q", r.label))
	case r.isAverage && (style.counts || (q.recipe != nil && measure.TraitsOf(q.recipe.Measure).Tally)):
		v.skip("an average of totals cannot be computed from the rows")
	default:
		return compareCell(cell, style, found, q.rows)
	}
	return v
}

// record counts a cell that was compared, and reports what differs in it or was not checked.
func (e *examiner) record(s *sheet, r *row, c *column, cell cell, v verdict, otherReading string, table *Table) {
	if len(v.differences) > 0 {
		table.Differ++
		ours := lists.Join(v.differences, " and ", func(d difference) string { return d.ours })
		message := fmt.Sprintf("%s: the file has %s, but the study has %s", s.cellName(r, c), cell.Text, ours)
		hint := cmp.Or(otherReading, cmp.Or(lists.Map(v.differences, func(d difference) string { return d.hint })...))
		if hint == "" {
			hint = "it was read as " + c.describe(s, s.styleFor(c, c.reading.quantity))
		}
		e.diags.Error(e.pos(cell.Line), diag.CodeMismatch, message, hint)
		return
	}
	if len(v.unchecked) == 0 {
		table.Agree++
		return
	}

	table.Unmatched++
	e.addGap(s.cellGap(c, cell, v))
}

func (s *sheet) cellName(r *row, c *column) string {
	return strings.Join(lists.Except([]string{s.name(s.scope.at), r.label, c.heading.Text}, ""), ", ")
}
