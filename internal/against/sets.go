package against

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/mdtable"
)

// This file looks at tables that stand side by side, so that one about some rows is not held to the figures of all.

var (
	breakdownPattern = lazy.Compile(`(?i)\b(?:per|by|each)[ -](\pL+)`)
	// perAttemptCost is no breakdown, but a mean.
	perAttemptCost = lazy.Compile(`(?i)\b(cost|tokens|time) per\b`)
)

// doubtUnnamedGroups finds the tables that are one of a set, a table to a group, and whose own group is not known.
func doubtUnnamedGroups(sheets []*sheet) {
	fieldsOfSet := map[string][]string{}
	for _, s := range sheets {
		for _, field := range s.scope.at.fields() {
			if set := s.setOf(s.scope.namedBy[field]); set != "" {
				fieldsOfSet[set] = lists.AppendOnce(fieldsOfSet[set], field)
			}
		}
	}

	for _, s := range sheets {
		for i, heading := range s.headingsAndCaption() {
			if heading.Text == "" || overallWords.makeUp(heading.Text) {
				continue
			}
			fields := fieldsOfSet[s.setOf(heading)]
			if i > 0 && i < len(s.source.Headings) {
				fields = slices.Concat(fields, s.brokenDownBy(s.source.Headings[i-1]))
			}
			for _, field := range fields {
				if !s.scope.at.has(field) && !s.usesField(field) {
					s.doubtScope(heading, fmt.Sprintf("it is one of a set by %s, and the study has no %[1]s %q",
						field, heading.Text))
				}
			}
		}
	}
}

// doubtRivals finds the sets of tables that give other numbers for the same rows and measures, each under a heading
// that names no group of the study. At most one of them can be about all rows.
func doubtRivals(sheets []*sheet) {
	const fewest = 3 // of two, one may just be stale
	headed := lists.Where(sheets, func(s *sheet) bool { return len(s.source.Headings) > 0 })
	for _, set := range lists.GroupBy(headed, (*sheet).subjectKey) {
		rivals := 0
		for i, s := range set {
			if next := set[(i+1)%len(set)]; s.nearestHeading() != next.nearestHeading() && s.contradicts(next) {
				rivals++
			}
		}
		if rivals < fewest {
			continue
		}
		for _, s := range set {
			if heading := s.nearestHeading(); !overallWords.makeUp(heading.Text) {
				s.doubtScope(heading, "the tables beside it have other numbers for the same rows")
			}
		}
	}
}

func (s *sheet) nearestHeading() mdtable.Heading { return s.source.Headings[len(s.source.Headings)-1] }

// subjectKey is equal for the tables of a set that are held to the same figures.
func (s *sheet) subjectKey() string {
	key := s.setOf(s.nearestHeading()) + s.scope.at.key()
	for _, c := range s.values {
		if c.reading.quantity != nil {
			key += c.reading.quantity.identity()
		}
	}
	return key
}

// contradicts reports whether most cells are other than in the same row of a table with the same columns.
func (s *sheet) contradicts(other *sheet) bool {
	rows := map[string]*row{}
	for _, r := range other.rows {
		rows[r.label] = r
	}
	shared, different := 0, 0
	for _, r := range s.rows {
		twin := rows[r.label]
		if twin == nil {
			continue
		}
		for i, cell := range lists.First(r.cells, len(twin.cells)) {
			if cell.isNumeric {
				shared++
			}
			if cell.isNumeric && cell.Text != twin.cells[i].Text {
				different++
			}
		}
	}
	return 2*different > shared
}

// setOf is equal for tables with the same columns whose headings stand side by side under one heading.
func (s *sheet) setOf(heading mdtable.Heading) string {
	above := s.source.Headings
	if at := slices.Index(above, heading); at >= 0 {
		above = above[:at]
	}
	columns := lists.Map(s.source.Header, func(c mdtable.Cell) string { return c.Text })
	return fmt.Sprint(above, heading.Level, columns)
}

// brokenDownBy finds the field in a heading such as "Per-task breakdown".
func (s *sheet) brokenDownBy(heading mdtable.Heading) (fields []string) {
	groups := breakdownPattern.FindStringSubmatch(heading.Text)
	if groups == nil || heading.Level == 1 || perAttemptCost.MatchString(heading.Text) {
		return nil
	}
	for _, field := range s.fields {
		if field.isHeaded(groups[1]) {
			fields = append(fields, field.name)
		}
	}
	return fields
}
