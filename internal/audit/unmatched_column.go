package audit

import (
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// denseShare is how many rows of the other files must have a field for its lack to be odd. A field such as an error
// message is rare everywhere.
const denseShare = 0.9

// lack is the files in which no row has a field.
type lack struct {
	files []attempts.FileSpan
	rows  int
	isOdd bool
}

func lackIn(files []attempts.FileSpan, has func(row int) bool) lack {
	var l lack
	var having, otherRows int
	for _, file := range files {
		before := having
		for row := file.Start; row < file.End; row++ {
			if has(row) {
				having++
			}
		}
		if having > before {
			otherRows += file.End - file.Start
		} else {
			l.files = append(l.files, file)
			l.rows += file.End - file.Start
		}
	}

	// Where each attempt has a file of its own, any field is on all of the rows of the files that have it.
	isRare := otherRows == len(files)-len(l.files) && l.rows >= otherRows
	l.isOdd = len(l.files) > 0 && !isRare && float64(having) >= denseShare*float64(otherRows)
	return l
}

// findLackedColumns reports whether there were any columns to examine.
func findLackedColumns(a *auditor, data *dataSet) bool {
	files := data.withoutFilled().Files()
	if len(files) < 2 {
		return false
	}

	var complete []string
	for _, field := range filterFields(data) {
		column := data.set.Attempts.Column(field.Text)
		lacked := lackIn(files, func(row int) bool { return column.Value(row).Kind != scalar.Missing })
		if len(lacked.files) == 0 {
			complete = append(complete, field.Text)
		} else if lacked.isOdd && !expectsMissing(a, data, field.Text) {
			reportLackedFilter(a, data, field, lacked)
		}
	}
	for _, absence := range data.set.Absences {
		lacked := lackIn(files, func(row int) bool { return absence.Absent.Value(row).Kind == scalar.Missing })
		if lacked.isOdd {
			const fault = "%s lack a field by which rows of other files are left out."
			reportLack(a, data, absence.Path, lacked, fmt.Sprintf(fault, lacked.describe(data)))
		}
	}

	if len(complete) > 0 {
		a.examined("Each of the %d files has values of %s.", len(files), quotedList(complete))
	}
	return len(complete) > 0
}

// filterFields lists the fields by which the rows of the files are chosen or split.
func filterFields(data *dataSet) []recipe.Word {
	if data.def.Group != nil {
		return data.def.Group.By
	}
	isUsed := map[string]bool{}
	for _, field := range data.def.Design.Fields() {
		isUsed[field.Text] = true
	}
	for _, f := range data.figures {
		for _, filter := range filtersOf(f) {
			for field := range filter {
				isUsed[field] = true
			}
		}
	}
	return lists.Without(data.def.Named, func(field recipe.Word) bool { return !isUsed[field.Text] })
}

func filtersOf(f *figures.Figure) []recipe.Filter {
	return []recipe.Filter{f.Recipe.Where, f.Recipe.Baseline}
}

// expectsMissing reports whether the author names the rows that lack a field, as a baseline with no setting is named.
func expectsMissing(a *auditor, data *dataSet, field string) bool {
	for _, labels := range a.input.Study.Labels {
		for _, literal := range labels.Values {
			if labels.Field.Text == field && literal.Value.Kind == scalar.Missing {
				return true
			}
		}
	}
	return slices.ContainsFunc(data.figures, func(f *figures.Figure) bool { return asksForMissing(f, field) })
}

// asksForMissing reports whether a figure was written to select the rows that lack a field. A chart or table has such
// a group unasked.
func asksForMissing(f *figures.Figure, field string) bool {
	isOwnFilter := f.Place.Kind == evidence.InStat && slices.Contains(f.Recipe.Where[field], scalar.Value{})
	return isOwnFilter || slices.Contains(f.Recipe.Baseline[field], scalar.Value{})
}

func reportLackedFilter(a *auditor, data *dataSet, field recipe.Word, lacked lack) {
	var affected []*figures.Figure
	for _, f := range data.figures {
		losesRows := func(filter recipe.Filter) bool { return lacked.wouldPass(data, filter, field.Text) }
		if data.def.Group != nil || slices.ContainsFunc(filtersOf(f), losesRows) {
			affected = append(affected, f)
		}
	}
	isOfDesign := slices.Contains(recipe.Texts(data.def.Design.Fields()), field.Text)
	if len(affected) == 0 && !isOfDesign {
		return
	}

	message := fmt.Sprintf("%s have no value of %s, so they count under none of the values that the other rows have.%s",
		lacked.describe(data), quoted(field.Text), a.bearsOn(affected))
	reportLack(a, data, field, lacked, message).figures = affected
}

// wouldPass reports whether a filter names a field, and some row that lacks it meets the filter's other conditions.
func (l lack) wouldPass(data *dataSet, filter recipe.Filter, field string) bool {
	if filter[field] == nil {
		return false
	}
	rest := maps.Clone(filter)
	delete(rest, field)
	rows := data.set.Frame.Select(rest)
	return slices.ContainsFunc(l.files, func(file attempts.FileSpan) bool {
		at, _ := slices.BinarySearch(rows, int32(file.Start))
		return at < len(rows) && int(rows[at]) < file.End
	})
}

// describe starts a sentence: "The rows of 1 file (2 of 5)".
func (l lack) describe(data *dataSet) string {
	rows := data.withoutFilled().Len()
	return fmt.Sprintf("The rows of %s (%d of %d)", units.Plural(len(l.files), "file"), l.rows, rows)
}

func reportLack(a *auditor, data *dataSet, field recipe.Word, lacked lack, message string) *finding {
	advice := "If the column has another name there, define a field such as `model: model ?? model_name`."
	f := a.reportIn(data, finding{subject: data.def.Name, pos: field.Pos, message: message, advice: advice})
	for _, file := range lacked.files {
		f.addRow(data.set.Attempts, int32(file.Start), fmt.Sprintf("this file has no %q", field.Text))
	}
	return f
}

// findWordsForNothing finds `where: {error: [null]}` on a field in which some rows have the text "null".
func findWordsForNothing(a *auditor, data *dataSet) {
	for _, field := range data.def.Named {
		var affected []*figures.Figure
		for _, f := range data.figures {
			if asksForMissing(f, field.Text) && missesWordForNothing(data, f, field.Text) {
				affected = append(affected, f)
			}
		}
		if len(affected) == 0 {
			continue
		}

		message := fmt.Sprintf("A filter asks for the rows with no %s, and misses those where it is a text that "+
			"stands for no value, such as “null” or “N/A”.%s", quoted(field.Text), a.bearsOn(affected))
		advice := `List that text in the filter too, as in [null, "N/A"].`
		f := a.reportIn(data, finding{subject: data.def.Name, pos: field.Pos, message: message, advice: advice})
		f.figures = affected
		f.related = []diag.Related{{Pos: affected[0].Pos, Message: "the figure"}}
	}
}

func missesWordForNothing(data *dataSet, f *figures.Figure, field string) bool {
	_, levels := data.set.Frame.Column(field).Levels()
	named := slices.Concat(f.Recipe.Where[field], f.Recipe.Baseline[field])
	return slices.ContainsFunc(levels, func(level scalar.Value) bool {
		return level.Kind == scalar.Text && scalar.SpellsNothing(level.Text) && !slices.Contains(named, level)
	})
}
