package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/mishap"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

var ignoredErrors = check{
	code:        diag.CodeIgnoredErrors,
	title:       "Errors that the study does not use",
	advisory:    true,
	wants:       mishap.MayMark,
	examineRows: findIgnoredErrors,
}

// findIgnoredErrors looks for errors, time-outs and grader failures that count as if they were ordinary attempts.
func findIgnoredErrors(a *auditor, data *dataSet) {
	unused, used := errorFieldsByUse(data)
	if len(unused) == 0 {
		reason := "The rows have no field whose name suggests an error, a time-out or a status."
		if len(used) > 0 {
			reason = "The study uses every field whose name suggests an error, a time-out or a status."
		}
		a.notChecked(reason, "")
		return
	}

	outcomes := successColumns(data)
	marks := mishap.Mark(data.set.Attempts.Table, unused, outcomes)
	used = slices.DeleteFunc(used, func(field string) bool { return !showsErrors(data, field) })
	shown := mishap.Mark(data.set.Attempts.Table, used, outcomes)
	rows := marks.Rows()

	counted := units.Plural(data.set.Attempts.Len(), "counted row")
	switch {
	case slices.ContainsFunc(rows, func(row int32) bool { return shown.ByRow[row] == mishap.None }):
		weighErrors(a, data, marks, rows)
	case len(rows) > 0:
		a.examined("Among %s, every error that an unused field marks is also marked by a field that the study uses.",
			counted)
	default:
		stateNoErrors(a, counted, unused, marks.Reasons)
	}
}

func stateNoErrors(a *auditor, counted string, fields, reasons []string) {
	plain := slices.DeleteFunc(fields, func(field string) bool { return slices.Contains(reasons, field) })
	if len(plain) > 0 {
		a.examined("None of %s is marked as an error, a time-out or a grader's failure in %s.",
			counted, quotedList(plain))
	}
	if len(reasons) > 0 {
		const reason = "The marks in %s may be verdicts, or the reasons for them, " +
			"so errors cannot be told from wrong answers."
		a.cannotTell(reason, quotedList(reasons))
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

	for _, field := range data.fieldsLike(mishap.MayMark) {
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
	return !mishap.IsStatus(field) || slices.Contains(recipe.Texts(data.def.Named), field)
}

// weighErrors reports the marked rows, unless no figure but a count of rows rests on them.
func weighErrors(a *auditor, data *dataSet, marks mishap.Marks, rows []int32) {
	frame := data.set.Attempts
	doubted := lists.Without(data.figures, func(f *figures.Figure) bool {
		traits := measure.TraitsOf(f.Recipe.Measure)
		return traits.Tally && !traits.Quantity
	})
	mended := mend(data, frame.Only(byrow.Others(frame.Len(), rows)), doubted)
	marked := data.someRows(len(rows))
	if len(mended.shifts) == 0 {
		a.examined("A field that the study does not use marks %s as %s, and only counts would change without them.",
			marked, marks.Describe(rows))
		return
	}

	message := fmt.Sprintf("A field that the study does not use marks %s as %s. ", marked, marks.Describe(rows))
	message += mended.sentence(a, "Without them")
	advice := fmt.Sprintf("See `%s`. Run those attempts again, `exclude` them with a reason, or show their count.",
		strings.Join(marks.Fields, "`, `"))
	found := a.reportDataSet(data, message, advice)
	addSpread(found, data, rows, "marked as an error")
	mended.addTo(a, found)
}
