package audit

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

// mostNamed is how many things a sentence lists before it says how many more there are.
const mostNamed = 3

// listAll is "a, b, c and d".
func listAll(items []string) string { return diag.Enumerate(items, len(items)) }

// listFew is "a, b, c and 2 more".
func listFew(items []string) string { return diag.Enumerate(items, mostNamed) }

func quoted(text string) string { return "“" + text + "”" }

// quotedList is “a”, “b” and “c”.
func quotedList(texts []string) string {
	var items []string
	for _, text := range texts {
		items = lists.AppendOnce(items, quoted(text))
	}
	return listFew(items)
}

// titleOf is the quoted title of the stat, chart, table or comparison that a figure is in.
func (a *auditor) titleOf(f *figures.Figure) string { return quoted(a.input.Titles[f.Place.Whole()]) }

// titlesOf lists the titles of some figures, each once.
func (a *auditor) titlesOf(affected []*figures.Figure) string {
	var titles []string
	for _, f := range affected {
		titles = append(titles, a.input.Titles[f.Place.Whole()])
	}
	return quotedList(slices.Compact(titles))
}

// rowsName is "the rows", or where the study has several data sets, "the rows of “runs”".
func (d *dataSet) rowsName() string {
	if !d.isOneOfSeveral {
		return "the rows"
	}
	return "the rows of " + quoted(d.def.Name)
}

// inSet is "", or where the study has several data sets, " in “runs”".
func (d *dataSet) inSet() string {
	if !d.isOneOfSeveral {
		return ""
	}
	return " in " + quoted(d.def.Name)
}

func rowCount(rows int) string { return units.Plural(rows, "row") }

// each starts a statement on some things: "Each of 12 estimates", or "The one estimate".
func each(count int, noun string) string {
	if count == 1 {
		return "The one " + noun
	}
	return "Each of " + units.Plural(count, noun)
}

// inEach is each for the start of "In each of 3 comparisons, ...".
func inEach(count int, noun string) string {
	if count == 1 {
		return "In the one " + noun
	}
	return "In each of " + units.Plural(count, noun)
}

// someRows is "3 of 40 rows", with the data set's name where the study has several.
func (d *dataSet) someRows(count int) string {
	return units.Integer(count) + " of " + rowCount(d.set.Attempts.Len()) + d.inSet()
}

// figureName is a figure's title, and where it is one of many, which: “Pass rate by model” (Sonnet).
func (a *auditor) figureName(f *figures.Figure) string {
	if len(f.Coordinates) == 0 {
		return a.titleOf(f)
	}
	return a.titleOf(f) + " (" + strings.Join(f.Coordinates, ", ") + ")"
}

// bearsOn is a further sentence that names some figures, if there are any.
func (a *auditor) bearsOn(affected []*figures.Figure) string {
	if len(affected) == 0 {
		return ""
	}
	return " This bears on " + a.titlesOf(affected) + "."
}

func hasOrHave(count int) string {
	if count == 1 {
		return "has"
	}
	return "have"
}
