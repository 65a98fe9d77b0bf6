// Package mishap finds the attempts that did not run their course: errors, time-outs and failures of the grader.
// It tells from a field's name how to read it, and then reads each of its values. A wrong answer is no mishap.
package mishap

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/lists"
)

// Kind is why an attempt did not run its course. A later one tells more than an earlier.
type Kind uint8

// The kinds.
const (
	None Kind = iota
	Error
	TimeOut
	GraderFailure
)

var nouns = [...]string{Error: "error", TimeOut: "time-out", GraderFailure: "grader failure"}

// Marks are the rows that some fields mark as not having run their course.
type Marks struct {
	ByRow   []Kind
	Fields  []string // those that mark some row
	Reasons []string // those that seem to give or explain verdicts, so that a value alone marks no row
}

// Mark gives each row the most telling mishap that any of some fields gives it.
func Mark(table *attempts.Table, fields []string, outcomes byrow.Columns) Marks {
	marks := Marks{ByRow: make([]Kind, table.Len())}
	for _, field := range fields {
		column := table.Column(field)
		byLevel, explains := markerOf(field).readLevels(column, outcomes)
		if explains {
			marks.Reasons = append(marks.Reasons, field)
		}
		if !slices.ContainsFunc(byLevel, func(kind Kind) bool { return kind != None }) {
			continue
		}
		marks.Fields = append(marks.Fields, field)
		codes, _ := column.Levels()
		for row, code := range codes {
			marks.ByRow[row] = max(marks.ByRow[row], byLevel[code])
		}
	}
	return marks
}

// Rows lists those that have a mishap.
func (m Marks) Rows() (rows []int32) {
	for row, kind := range m.ByRow {
		if kind != None {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// Describe names the kinds of mishap in some rows: "a time-out", or "errors or time-outs".
func (m Marks) Describe(rows []int32) string {
	var kinds []Kind
	for _, row := range rows {
		kinds = lists.AppendOnce(kinds, m.ByRow[row])
	}
	if len(rows) == 1 && kinds[0] == Error {
		return "an " + nouns[Error]
	}
	if len(rows) == 1 {
		return "a " + nouns[kinds[0]]
	}

	plurals := make([]string, len(kinds))
	for i, kind := range kinds {
		plurals[i] = nouns[kind] + "s"
	}
	return strings.Join(plurals, " or ")
}
