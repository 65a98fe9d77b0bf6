package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

var ignoredErrors = check{
	code:        diag.CodeIgnoredErrors,
	title:       "Errors that the study does not use",
	advisory:    true,
	wants:       mayMarkErrors,
	examineRows: findIgnoredErrors,
}

// errorMarks is the rows that some fields mark as not having run their course.
type errorMarks struct {
	mishaps []mishap // by row
	fields  []string // those that mark some row
	reasons []string // those that have a value on every row or nearly every failure, which alone marks none
}

// findIgnoredErrors looks for errors, time-outs and grader failures that count as if they were ordinary attempts.
func findIgnoredErrors(a *auditor, data *dataSet) {
	unused, used := errorFieldsByUse(data)
	if len(unused) == 0 {
		reason := "The rows have no field whose name speaks of errors, time-outs or an attempt's status."
		if len(used) > 0 {
			reason = "The study uses every field whose name speaks of errors, time-outs or an attempt's status."
		}
		a.notChecked(reason, "")
		return
	}

	outcomes := successColumns(data)
	marks := markErrors(data.set.Attempts, unused, outcomes)
	used = slices.DeleteFunc(used, func(field string) bool { return !showsErrors(data, field) })
	shown := markErrors(data.set.Attempts, used, outcomes)
	var rows []int32
	for row, kind := range marks.mishaps {
		if kind != noMishap {
			rows = append(rows, int32(row))
		}
	}

	counted := units.Plural(data.set.Attempts.Len(), "counted row")
	switch {
	case slices.ContainsFunc(rows, func(row int32) bool { return shown.mishaps[row] == noMishap }):
		weighErrors(a, data, marks, rows)
	case len(rows) > 0:
		a.examined("Of %s, each that an unused field marks as an error is marked too by a field that the study uses.",
			counted)
	default:
		stateNoErrors(a, counted, unused, marks.reasons)
	}
}

func stateNoErrors(a *auditor, counted string, fields, reasons []string) {
	plain := slices.DeleteFunc(fields, func(field string) bool { return slices.Contains(reasons, field) })
	if len(plain) > 0 {
		a.examined("None of %s is marked as an error, a time-out or a grader's failure in %s.",
			counted, quotedList(plain))
	}
	if len(reasons) > 0 {
		a.cannotTell("Nearly every failure, or every row, is marked in %s, so errors cannot be told from wrong answers.",
			quotedList(reasons))
	}
}

// errorFieldsByUse sorts the fields that may mark errors by whether any figure, field or step of the study reads them.
func errorFieldsByUse(data *dataSet) (unused, used []string) {
	program := programOf(data.def.Fields)
	for _, field := range data.def.Named {
		program.Field(field)
	}
	for _, exclusion := range data.def.Exclude {
		program.Compile(exclusion.When)
	}
	for _, requirement := range data.def.Require {
		program.Compile(requirement)
	}
	read := recipe.Texts(slices.Concat(program.Inputs, data.def.Named))
	if group := data.def.Group; group != nil {
		read = append(read, recipe.Texts(group.By)...)
		for _, field := range group.Fields {
			read = append(read, recipe.Texts(field.Measure.Fields())...)
		}
	}

	for _, field := range data.fieldsLike(mayMarkErrors) {
		overlaps := func(path string) bool { return path == field || strings.HasPrefix(path, field+".") }
		if program.Defines(field) || slices.ContainsFunc(read, overlaps) {
			used = append(used, field)
		} else {
			unused = append(unused, field)
		}
	}
	return unused, used
}

// showsErrors reports whether a study that uses a field has seen its errors. A status that only decides who passed
// hides them among the failures.
func showsErrors(data *dataSet, field string) bool {
	return !markerOf(field).isStatus || slices.Contains(recipe.Texts(data.def.Named), field)
}

// markErrors gives each row the most telling mishap that any of some fields gives it.
func markErrors(frame *measure.Frame, fields []string, outcomes columns) errorMarks {
	marks := errorMarks{mishaps: make([]mishap, frame.Len())}
	for _, field := range fields {
		column := frame.Column(field)
		byLevel, explains := markerOf(field).readLevels(column, outcomes)
		if explains {
			marks.reasons = append(marks.reasons, field)
		}
		if slices.Max(byLevel) == noMishap {
			continue
		}
		marks.fields = append(marks.fields, field)
		codes, _ := column.Levels()
		for row, code := range codes {
			marks.mishaps[row] = max(marks.mishaps[row], byLevel[code])
		}
	}
	return marks
}

// weighErrors reports the marked rows, unless no figure but a count of rows rests on them.
func weighErrors(a *auditor, data *dataSet, marks errorMarks, rows []int32) {
	frame := data.set.Attempts
	doubted := slices.DeleteFunc(slices.Clone(data.figures), func(f *figures.Figure) bool {
		traits := measure.TraitsOf(f.Recipe.Measure)
		return traits.Tally && !traits.Quantity
	})
	mended := mend(data, frame.Only(otherRows(frame.Len(), rows)), doubted)
	marked := data.someRows(len(rows))
	if len(mended.shifts) == 0 {
		a.examined("A field that the study does not use marks %s as %s, and only counts would change without them.",
			marked, marks.describe(rows))
		return
	}

	message := fmt.Sprintf("A field that the study does not use marks %s as %s. ", marked, marks.describe(rows))
	message += mended.sentence(a, "Without them")
	advice := fmt.Sprintf("See `%s`. Run those attempts again, `exclude` them with a reason, or show their count.",
		strings.Join(marks.fields, "`, `"))
	found := a.reportDataSet(data, message, advice)
	addSpread(found, data, rows, "marked as an error")
	mended.addTo(a, found)
}

// describe names the kinds of mishap in some rows: "errors and time-outs".
func (m errorMarks) describe(rows []int32) string {
	var nouns []string
	for _, row := range rows {
		noun := m.mishaps[row].noun()
		if len(rows) > 1 {
			nouns = appendOnce(nouns, noun+"s")
		} else if m.mishaps[row] == otherError {
			return "an " + noun
		} else {
			return "a " + noun
		}
	}
	return strings.Join(nouns, " or ")
}
