package draft

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// markedNumber is a number as a spreadsheet shows it: $0.25 or 85%.
var markedNumber = regexp.MustCompile(`^\$\d+(\.\d+)?$|^\d+(\.\d+)?%$`)

// readNumbers defines a number for each field that would be one but for a sign, or for a few words such as "error".
func (t *table) readNumbers() {
	const mostStrays = 5
	for _, c := range lists.Where(t.columns, func(c *column) bool { return c.origin == own && c.isText() }) {
		strays := lists.Where(c.values(), func(v scalar.Value) bool {
			_, isNumber := v.AsNumber()
			return !isNumber
		})
		formula, remark := "", ""
		switch {
		case c.every(func(v scalar.Value) bool { return markedNumber.MatchString(v.Text) }):
			formula = "float(trim(" + c.expression() + `, "$%"))`
		case len(strays) > 0 && len(strays) < len(c.values()) && len(strays) <= mostStrays && lists.All(strays, isNoResult) && !c.hasLongText:
			formula = c.isAmong(strays) + " ? nil : " + c.expression()
			remark = fmt.Sprintf("%s holds %s such as %q, which the draft reads as no value.",
				c.name, units.Plural(len(strays), "word"), strays[0].Text)
		default:
			continue
		}

		number := t.derive(strings.Join(append(c.words, "value"), "_"), formula, func(row int32) scalar.Value {
			value := c.at(row)
			value.Text = strings.Trim(value.Text, "$%")
			if n, ok := value.AsNumber(); ok {
				return scalar.OfNumber(n)
			}
			return scalar.Value{}
		}, c)
		number.words, number.context, number.remark = c.words, c.context, remark
		if strings.HasPrefix(c.values()[0].Text, "$") {
			number.words = append(number.words.Without("usd"), "usd")
		}
	}
}

func isNoResult(v scalar.Value) bool {
	return !scalar.SpellsPass(v.Text) && !scalar.SpellsFailure(v.Text)
}

// mergeRenamed defines one field for an outcome that some files call by one name, and the others by another.
func (d *dataSet) mergeRenamed() {
	named := lists.Where(d.table.listOutcomes(), func(o *outcome) bool { return o.points > unnamed && o.formula == "" && len(o.fields) == 1 })
	filesWith := func(c *column) map[*source]bool {
		files := map[*source]bool{}
		for _, row := range lists.Where(d.table.rows, c.has) {
			files[d.fileOf[row]] = true
		}
		return files
	}
	for _, pair := range subsets(best(named, mostOptions, func(o *outcome) float64 { return o.points }), 2) {
		if len(pair) < 2 || pair[0].kind != pair[1].kind {
			continue
		}
		a, b := pair[0].fields[0], pair[1].fields[0]
		withA, withB := filesWith(a), filesWith(b)
		if !lists.All(d.files, func(file *source) bool { return withA[file] != withB[file] }) {
			continue
		}
		either := func(row int32) scalar.Value { return cmp.Or(a.at(row), b.at(row)) }
		merged := d.table.derive(a.noun(), a.expression()+" ?? "+b.expression(), either, a, b)
		merged.words = a.words
		merged.remark = fmt.Sprintf("Some files have %s and the others %s, which the draft takes for one field.", a.name, b.name)
		a.origin, b.origin = inherited, inherited
		return
	}
}
