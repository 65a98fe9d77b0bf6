package profile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// countOutcomes reads fields that count passes, as of the tests of an attempt, beside the failures or the total.
func countOutcomes(fields []*Column) (outcomes []*Outcome) {
	counts := lists.Where(fields, func(c *Column) bool { return c.IsNumber() && !c.IsSum() && !c.IsSpending() })
	countsPasses := func(c *Column) bool { return c.Says(guess.PassWords...) || c.Says("ok") }
	for _, passes := range lists.Where(counts, countsPasses) {
		for _, other := range lists.Except(counts, passes) {
			switch {
			case passes.IsTruth() && other.IsTruth(): // two flags count nothing
			case holdsFailures(other, passes):
				outcomes = append(outcomes, noFailures(passes, other))
			case holdsWhole(other, passes):
				outcomes = append(outcomes, outOf(passes, other)...)
			}
		}
	}
	return outcomes
}

// holdsFailures is true of tests_failed, for tests_passed.
func holdsFailures(c, passes *Column) bool {
	rest := c.Words.Without(wrongWords...).Without("failures")
	return len(rest) < len(c.Words) && len(rest.Without(passes.Words...)) == 0
}

func noFailures(passes, failures *Column) *Outcome {
	test := func(row int32) bool { return failures.Number(row) == 0 && passes.Number(row) > 0 }
	return &Outcome{
		Name:    "no " + failures.Name,
		Kind:    Verdict,
		Points:  likelyVerdict,
		Fields:  []*Column{passes, failures},
		Formula: failures.Expression() + " == 0 && " + passes.Expression() + " > 0",
		Value:   passWhere(test, passes, failures),
	}
}

// holdsWhole is true of n_tests, for tests_passed.
func holdsWhole(whole, part *Column) bool {
	rest := whole.Words.Without(part.Words...).Without("total", "n", "num", "count", "number", "of")
	isNamed := len(rest.Without("tests", "attempts", "trials", "samples", "runs", "checks", "questions")) == 0
	isWithin := func(row int32) bool { return !part.Has(row) || part.Number(row) <= whole.Number(row) }
	return isNamed && !whole.Says(guess.PassWords...) && !whole.IsTruth() && lists.All(part.table.Rows, isWithin)
}

// outOf has two readings of 7 out of 9: a failed attempt, if those are its tests, and else 7 passes.
func outOf(part, whole *Column) []*Outcome {
	fields := []*Column{part, whole}
	test := func(row int32) bool { return part.Number(row) == whole.Number(row) && whole.Number(row) > 0 }
	allPass := &Outcome{
		Name:    "all " + part.Name,
		Kind:    Verdict,
		Points:  Unnamed,
		Fields:  fields,
		Formula: part.Expression() + " == " + whole.Expression() + " && " + whole.Expression() + " > 0",
		Value:   passWhere(test, part, whole),
	}
	if part.Says("test", "tests") || whole.Says("test", "tests") {
		allPass.Points = allTestsPass
	}
	share := &Outcome{Name: part.Name + "/" + whole.Name, Kind: Fraction, Points: PlainScore, Fields: fields}
	share.Value = part.At
	return []*Outcome{allPass, share}
}

// wideOutcomes groups like columns that could each be the outcome of another setup, task or repeat: those that are
// named alike, as old_passed and new_passed are, and those that are not named as outcomes at all.
func wideOutcomes(singles []*Outcome) (outcomes []*Outcome) {
	singles = lists.Where(singles, func(o *Outcome) bool {
		return o.Points >= Plausible || numberedValue.MatchString(o.Name) || (o.Points > 0 && NamesModel(o.Name))
	})
	for _, group := range lists.GroupBy(singles, familyOf) {
		columns := lists.Map(group, func(o *Outcome) *Column { return o.Fields[0] })
		columns = append(columns, neverPassing(columns)...)
		labels := ColumnLabels(columns)
		if len(columns) < 2 || slices.Contains(labels, "") {
			continue
		}
		o := &Outcome{Name: strings.Join(Names(columns), ","), Kind: Wide, Fields: columns, Value: group[0].Value}
		o.Points = slices.Min(lists.Map(group, func(o *Outcome) float64 { return o.Points })) + forSeveral
		o.Points += forRunLabels * shareOfRuns(labels)
		if len(columns[0].OutcomeWords()) > 0 {
			o.Points += forSharedWords
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

// neverPassing lists the columns that hold only failures in the words of some others. Alone they are no outcome.
func neverPassing(columns []*Column) []*Column {
	isTheirFailure := func(v scalar.Value) bool {
		holdsIt := func(c *Column) bool { return c.cells.Has(v) }
		return !scalar.SpellsPass(v.Text) && slices.ContainsFunc(columns, holdsIt)
	}
	return lists.Where(lists.Except(columns[0].table.Columns, columns...), func(c *Column) bool {
		isLike := c.Origin == Own && c.IsText() && c.OutcomeWords().String() == columns[0].OutcomeWords().String()
		return len(columns) > 1 && isLike && !c.IsAftermath() && c.every(isTheirFailure)
	})
}

// family is what the columns of a wide outcome have in common.
type family struct {
	kind          OutcomeKind
	parent, words string
	isShare       bool
}

func familyOf(o *Outcome) family {
	c := o.Fields[0]
	return family{o.Kind, c.context.String(), c.OutcomeWords().String(), o.Kind == Score && c.isShare()}
}

// OutcomeWords are the part of a name that says that it is an outcome: "passed" of new_passed.
func (c *Column) OutcomeWords() fieldname.Words {
	others := c.Words.Without(resultWords...).Without(wrongWords...)
	return c.Words.Without(others...)
}

// ColumnLabels names each column less what all their names start or end with: old and new.
func ColumnLabels(columns []*Column) []string {
	shared := strings.Join(columns[0].OutcomeWords(), "|")
	affix := regexp.MustCompile(`(?i)^((is[_.]?)?(` + shared + `)([-_. ]+|$))+|[-_. ]*(is[_.]?)?(` + shared + `)$`)
	return lists.Map(columns, func(c *Column) string { return affix.ReplaceAllString(c.Path[len(c.Path)-1], "") })
}

// shareOfRuns is the share of some labels that look like those of models, conditions, tasks or repeats.
func shareOfRuns(labels []string) float64 {
	if IsCued(stemOf(labels)) {
		return 1
	}
	isBaselineWord := func(word string) bool { return IsBaseline(scalar.OfText(word)) }
	if slices.ContainsFunc(fieldname.Split(labels...), isBaselineWord) { // whatever is beside a baseline is a condition
		return 1
	}
	return float64(lists.Count(labels, NamesModel)) / float64(len(labels))
}
