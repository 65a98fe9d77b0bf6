package audit

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

var unmatchedValue = check{
	code:        diag.CodeUnmatchedValue,
	title:       "Values that match no row",
	advisory:    true,
	examineRows: findUnmatchedValues,
}

func findUnmatchedValues(a *auditor, data *dataSet) {
	hasTexts := findUnmatchedTexts(a, data)
	hasColumns := findLackedColumns(a, data)
	findWordsForNothing(a, data)
	if !hasTexts && !hasColumns {
		a.notChecked("The study tests no field for a particular text, and none of its filters spans several files.", "")
	}
}

// findUnmatchedTexts reports whether there were any texts to examine.
func findUnmatchedTexts(a *auditor, data *dataSet) bool {
	var sought, found int
	for _, search := range data.set.Searches {
		sought += len(search.Test.Texts)
		for _, wasFound := range search.Met.Found {
			if wasFound {
				found++
			}
		}
		if len(search.Met.Found) > 0 {
			judgeSearch(a, data, search)
		}
	}

	switch {
	case sought == 0:
		return false
	case found == sought:
		a.examined("Every text that the study tests a field for (%d in all) occurs in some row.", sought)
	default:
		a.examined("The expressions look for %s, and %d matched no row; no near spelling was seen.",
			units.Plural(sought, "text"), sought-found)
	}
	return true
}

func judgeSearch(a *auditor, data *dataSet, search attempts.Search) {
	named, someFound := textsSoughtIn(data, search.Test.Subject)
	others := slices.DeleteFunc(valuesMet(search), func(value string) bool { return slices.Contains(named, value) })
	for i, text := range search.Test.Texts {
		isFound := search.Met.Found[i]
		near := slices.IndexFunc(others, func(value string) bool { return isMissed(search.Test, text, value, isFound) })
		if near < 0 {
			continue
		}
		fault := "which no row has. Some rows have another spelling of it, which the test misses."
		if isFound {
			fault = "and misses rows that say the same in another way."
		}
		reportSearch(a, data, search, text, fault, others[near:near+1])
		return
	}

	// An author who gets one of a field's values right knows how they are spelt.
	if !someFound && !mayNeverOccur(search, others) && hasConstantOutcome(a, data, search) {
		const fault = "which no row has, so every row gets the same value."
		reportSearch(a, data, search, search.Test.Texts[0], fault, others)
	}
}

// textsSoughtIn lists the texts that any expression looks for in one subject, and whether some row has one.
func textsSoughtIn(data *dataSet, subject string) (texts []string, someFound bool) {
	for _, search := range data.set.Searches {
		if search.Test.Subject == subject {
			texts = append(texts, search.Test.Texts...)
			someFound = someFound || slices.Contains(search.Met.Found, true)
		}
	}
	return texts, someFound
}

// valuesMet lists some of the values that matched none of a search's texts.
func valuesMet(search attempts.Search) (values []string) {
	if search.Met.Variant != "" {
		values = append(values, search.Met.Variant)
	}
	for _, other := range search.Met.Others {
		values = lists.AppendOnce(values, other.Spelling())
	}
	return values
}

// namesMishap matches what a run may well never meet.
var namesMishap = lazy.Compile(
	`(?i)err|exception|time[d_ -]*out|crash|cancel|abort|skip|refus|kill|oom|limit|invalid|truncat|^length$|^max_`)

// mayNeverOccur tells a guard that was not needed, and a rate that is truly 0% or 100%, from a test in the wrong words.
func mayNeverOccur(search attempts.Search, others []string) bool {
	texts := search.Test.Texts
	if search.Test.Operator != "" {
		return !scalar.SpellsPass(texts[0])
	}

	isOpposite := scalar.SpellsFailure
	if slices.ContainsFunc(texts, scalar.SpellsFailure) {
		isOpposite = scalar.SpellsPass
	}
	isOrdinary := func(text string) bool { return !namesMishap.MatchString(text) }
	isUnexplained := func(value string) bool {
		return isOrdinary(value) && !isOpposite(value) && !scalar.SpellsNothing(value)
	}
	return !slices.ContainsFunc(texts, isOrdinary) || !slices.ContainsFunc(others, isUnexplained)
}

// hasConstantOutcome reports whether a field that rests on a search is measured, and has one value in all rows.
func hasConstantOutcome(a *auditor, data *dataSet, search attempts.Search) bool {
	for _, user := range a.usersOf(data) {
		for _, field := range search.Fields {
			if user.measures(field) && isConstant(user.set.Attempts.Column(field)) {
				return true
			}
		}
	}
	return false
}

// usersOf lists a data set and those that join it.
func (a *auditor) usersOf(data *dataSet) []*dataSet {
	users := []*dataSet{data}
	for _, other := range a.realData {
		if other.def.Join != nil && other.def.Join.Data.Text == data.def.Name {
			users = append(users, other)
		}
	}
	return users
}

// measures reports whether a figure, or the grouping, measures a field.
func (d *dataSet) measures(field string) bool {
	reads := func(m recipe.Measure) bool { return slices.Contains(recipe.Texts(m.ValueFields()), field) }
	if group := d.def.Group; group != nil {
		return slices.ContainsFunc(group.Fields, func(made recipe.GroupField) bool { return reads(made.Measure) })
	}
	return slices.ContainsFunc(d.figures, func(f *figures.Figure) bool { return reads(f.Recipe.Measure) })
}

func isConstant(column *attempts.Column) bool {
	_, levels := column.Levels()
	if slices.Contains(levels, scalar.Value{}) {
		return len(levels) <= 2
	}
	return len(levels) == 1
}

// reportSearch shows the rows' values, and a text that only a step looks for, to the author alone.
func reportSearch(a *auditor, data *dataSet, search attempts.Search, text, fault string, values []string) {
	f := finding{subject: data.def.Name, pos: search.Test.Source.Pos}
	f.advice = "Write the text as the rows have it, or compare lower(trim(...)) with lower-case text."
	for _, user := range a.usersOf(data) {
		for _, figure := range user.figures {
			restsOnSearch := func(field string) bool { return slices.Contains(search.Fields, field) }
			if slices.ContainsFunc(figure.Recipe.Fields(), restsOnSearch) {
				f.figures = append(f.figures, figure)
			}
		}
	}

	switch {
	case len(search.Fields) == 0:
		f.message = fmt.Sprintf("A rule that says which of %s count looks for a text, %s", data.rowsName(), fault)
	case data.isWithheld():
		f.message = fmt.Sprintf("The field %s looks for a text, %s", quoted(search.Fields[0]), fault)
	default:
		f.message = fmt.Sprintf("The field %s looks for %s, %s", quoted(search.Fields[0]), quoted(text), fault)
	}
	f.message += a.bearsOn(f.figures)

	for i, value := range values {
		values[i] = strconv.Quote(fmt.Sprintf("%.60s", value))
	}
	have := diag.Enumerate(values, mostDetailsPrinted)
	note := fmt.Sprintf("%s is tested for %q, and rows have %s", search.Test.Subject, text, have)
	f.related = []diag.Related{{Pos: f.pos, Message: note}}
	a.reportIn(data, f)
}
