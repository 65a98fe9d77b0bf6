package draft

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
func countOutcomes(fields []*column) (outcomes []*outcome) {
	counts := lists.Where(fields, func(c *column) bool { return c.isNumber() && !c.isSum() && !guess.IsResource(guess.Unit(c.words)) })
	for _, part := range lists.Where(counts, func(c *column) bool { return c.says(guess.PassWords...) || c.says("ok") }) {
		for _, other := range lists.Except(counts, part) {
			if part.isTruth() && other.isTruth() {
				continue
			}
			rest := other.words.Without(wrongWords...).Without("failures")
			if len(rest) < len(other.words) && len(rest.Without(part.words...)) == 0 { // tests_failed, for tests_passed
				outcomes = append(outcomes, noFailures(part, other))
			} else if holdsWhole(other, part) {
				outcomes = append(outcomes, outOf(part, other)...)
			}
		}
	}
	return outcomes
}

func noFailures(passes, failures *column) *outcome {
	test := func(row int32) bool { return failures.number(row) == 0 && passes.number(row) > 0 }
	return &outcome{
		name:    "no " + failures.name,
		kind:    verdict,
		points:  plainVerdict - 1,
		fields:  []*column{passes, failures},
		formula: failures.expression() + " == 0 && " + passes.expression() + " > 0",
		value:   passWhere(test, passes, failures),
	}
}

func holdsWhole(whole, part *column) bool {
	rest := whole.words.Without(part.words...).Without("total", "n", "num", "count", "number", "of")
	isNamed := len(rest.Without("tests", "attempts", "trials", "samples", "runs", "checks", "questions")) == 0
	isWithin := func(row int32) bool { return !part.has(row) || part.number(row) <= whole.number(row) }
	return isNamed && !whole.says(guess.PassWords...) && !whole.isTruth() && lists.All(part.table.rows, isWithin)
}

// outOf has two readings of 7 out of 9: a failed attempt, if those are its tests, and else 7 passes.
func outOf(part, whole *column) []*outcome {
	fields := []*column{part, whole}
	test := func(row int32) bool { return part.number(row) == whole.number(row) && whole.number(row) > 0 }
	allPass := &outcome{
		name:    "all " + part.name,
		kind:    verdict,
		points:  unnamed,
		fields:  fields,
		formula: part.expression() + " == " + whole.expression() + " && " + whole.expression() + " > 0",
		value:   passWhere(test, part, whole),
	}
	if part.says("test", "tests") || whole.says("test", "tests") {
		allPass.points = plainScore + 0.5
	}
	share := &outcome{name: part.name + "/" + whole.name, kind: fraction, points: plainScore, fields: fields}
	share.value = part.at
	return []*outcome{allPass, share}
}

// wideOutcomes groups like columns that could each be the outcome of another setup, task or repeat: those that are
// named alike, as old_passed and new_passed are, and those that are not named as outcomes at all.
func wideOutcomes(singles []*outcome) (outcomes []*outcome) {
	singles = lists.Where(singles, func(o *outcome) bool {
		isNumbered := numberedValue.MatchString(o.name)
		return o.points >= 1 || isNumbered || (o.points > 0 && modelValue.MatchString(o.name))
	})
	type family struct {
		kind          outcomeKind
		parent, words string
		isShare       bool
	}
	familyOf := func(o *outcome) family {
		return family{o.kind, o.fields[0].context.String(), outcomeWordsOf(o.fields[0]).String(), o.kind == score && o.fields[0].isShare()}
	}
	for _, group := range lists.GroupBy(singles, familyOf) {
		columns := lists.Map(group, func(o *outcome) *column { return o.fields[0] })
		labels := columnLabels(columns)
		if len(columns) < 2 || slices.Contains(labels, "") {
			continue
		}
		o := &outcome{name: strings.Join(names(columns), ","), kind: wide, fields: columns, value: group[0].value}
		o.points = slices.Min(lists.Map(group, func(o *outcome) float64 { return o.points })) + 0.25
		o.points += 3 * shareOfRuns(labels)
		if len(outcomeWordsOf(columns[0])) > 0 { // as likely the parts of one result
			o.points -= 0.5
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

// outcomeWordsOf is the part of a name that says that it is an outcome: "passed" of new_passed.
func outcomeWordsOf(c *column) fieldname.Words {
	others := c.words.Without(slices.Concat(rightWords, wrongWords, ranWords, verdictWords, scoreWords)...)
	return c.words.Without(others...)
}

// columnLabels names each column less what all their names start or end with: old and new.
func columnLabels(columns []*column) []string {
	shared := strings.Join(outcomeWordsOf(columns[0]), "|")
	affix := regexp.MustCompile(`(?i)^((is[_.]?)?(` + shared + `)([-_. ]+|$))+|[-_. ]*(is[_.]?)?(` + shared + `)$`)
	return lists.Map(columns, func(c *column) string { return affix.ReplaceAllString(c.path[len(c.path)-1], "") })
}

// shareOfRuns is the share of some labels that look like those of models, conditions, tasks or repeats.
func shareOfRuns(labels []string) float64 {
	if _, isCued := cueOf(stemOf(labels)); isCued {
		return 1
	}
	isBaselineWord := func(word string) bool { return isBaseline(scalar.OfText(word)) }
	if slices.ContainsFunc(fieldname.Split(labels...), isBaselineWord) { // whatever is beside a baseline is a condition
		return 1
	}
	return float64(lists.Count(labels, modelValue.MatchString)) / float64(len(labels))
}

// stack is how a wide table became a long one.
type stack struct {
	columns     []*column // of the wide table
	name, value *column
}

// stacked is a copy of the data set with a row for each of some columns of each row.
func (d *dataSet) stacked(columns []*column) *dataSet {
	long := d.clone()
	long.table = newTable()
	long.fileOf = nil
	rows := lists.First(d.table.rows, max(mostRows/len(columns), 1))
	long.sampled = d.sampled || len(rows) < d.table.len()
	for i := range len(rows) * len(columns) {
		long.table.rows = append(long.table.rows, int32(i))
		long.fileOf = append(long.fileOf, d.fileOf[i/len(columns)])
	}

	n := int32(len(columns))
	for _, c := range d.table.columns {
		if !slices.Contains(names(columns), c.name) {
			long.table.addCopy(c, long.table.fill(func(row int32) scalar.Value { return c.at(row / n) }))
		}
	}
	labels := columnLabels(columns)
	name := long.table.deriveText("column", "", func(row int32) string { return labels[row%n] })
	name.origin = captured
	name.words = nil
	value := long.table.derive("result", "", func(row int32) scalar.Value { return columns[row%n].at(row / n) })
	long.stack = &stack{columns: columns, name: name, value: value}
	return long
}
