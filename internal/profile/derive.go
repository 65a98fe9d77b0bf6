package profile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// Expression reads the field in a formula.
func (c *Column) Expression() string { return expression.Field(c.Path) }

// TextExpression reads the field as text.
func (c *Column) TextExpression() string {
	if c.IsText() {
		return c.Expression()
	}
	return "string(" + c.Expression() + ")"
}

// isAmong writes a test for some of the field's values.
func (c *Column) isAmong(values []scalar.Value) string {
	read := c.Expression()
	write := func(v scalar.Value) string { return expression.Quote(v.Text) }
	if !c.IsText() {
		write = scalar.Value.String
	} else if !c.every(func(v scalar.Value) bool { return v.Kind == scalar.Text }) { // true, 0 and "error" in one field
		read = "lower(string(" + read + "))"
		write = func(v scalar.Value) string { return expression.Quote(strings.ToLower(v.String())) }
	}
	if len(values) == 1 {
		return read + " == " + write(values[0])
	}
	return read + " in [" + lists.Join(values, ", ", write) + "]"
}

// Derive adds a field that the files lack, under a free name.
func (t *Table) Derive(name, formula string, value func(row int32) scalar.Value, reads ...*Column) *Column {
	c := t.addColumn(t.freeName(name))
	c.Formula = formula
	c.Reads = reads
	c.cells = t.fill(value)
	return c
}

// DeriveText is Derive for a field of texts.
func (t *Table) DeriveText(name, formula string, text func(row int32) string, reads ...*Column) *Column {
	return t.Derive(name, formula, func(row int32) scalar.Value { return scalar.OfText(text(row)) }, reads...)
}

// DeriveJoined defines one field that names the values of several.
func (t *Table) DeriveJoined(name, separator string, fields ...*Column) *Column {
	formula := lists.Join(fields, " + "+expression.Quote(separator)+" + ", func(c *Column) string {
		if c.MissingIn(t.Rows) > 0 {
			return "string(" + c.Expression() + ` ?? "(missing)")`
		}
		return c.TextExpression()
	})
	joined := func(row int32) string { return ValuesAt(row, fields, separator) }
	return t.DeriveText(name, formula, joined, fields...)
}

// markedNumber is a number as a spreadsheet shows it: $0.25 or 85%.
var markedNumber = lazy.Compile(`^\$\d+(\.\d+)?$|^\d+(\.\d+)?%$`)

// ReadNumbers defines a number for each field that would be one but for a sign, or for a few words such as "error".
func (t *Table) ReadNumbers() {
	const mostStrays = 5
	isMarked := func(v scalar.Value) bool { return markedNumber.MatchString(v.Text) }
	for _, c := range lists.Where(t.Columns, func(c *Column) bool { return c.Origin == Own && c.IsText() }) {
		strays := lists.Without(c.Values(), readsAsNumber)
		hasFewStrays := len(strays) > 0 && len(strays) <= mostStrays && len(strays) < len(c.Values())
		switch {
		case c.every(isMarked):
			t.deriveNumber(c, "float(trim("+c.Expression()+`, "$%"))`)
		case hasFewStrays && !c.HasLongText && !slices.ContainsFunc(strays, spellsVerdict):
			number := t.deriveNumber(c, c.isAmong(strays)+" ? nil : "+c.Expression())
			number.Remark = fmt.Sprintf("%s holds %s such as %q, which the draft reads as no value.",
				c.Name, units.Plural(len(strays), "word"), strays[0].Text)
		case c.isMostlyTruth():
			truths := lists.Where(c.Values(), readsAsNumber)
			number := t.deriveNumber(c, c.isAmong(truths)+" ? "+c.Expression()+" : nil")
			number.Remark = c.Name + " holds other text in a few rows, which the draft reads as no value."
		}
	}
}

// isMostlyTruth holds for a judge's 0 or 1 that is now and then a sentence: in under a tenth of the rows.
func (c *Column) isMostlyTruth() bool {
	const mostSpellings = 4
	isTruth := func(v scalar.Value) bool {
		_, ok := v.AsTruth()
		return ok
	}
	numbers := lists.Where(c.Values(), readsAsNumber)
	if len(numbers) == 0 || len(numbers) > mostSpellings || !lists.All(numbers, isTruth) {
		return false
	}
	strays := lists.Count(c.table.Rows, func(row int32) bool { return c.Has(row) && !isTruth(c.At(row)) })
	return strays > 0 && 10*strays < c.table.Len()-c.MissingIn(c.table.Rows)
}

func readsAsNumber(v scalar.Value) bool {
	_, ok := v.AsNumber()
	return ok
}

func spellsVerdict(v scalar.Value) bool {
	return scalar.SpellsPass(v.Text) || scalar.SpellsFailure(v.Text)
}

// deriveNumber adds a field with the numbers in a field of texts, and with the same cues in its name.
func (t *Table) deriveNumber(c *Column, formula string) *Column {
	read := func(row int32) scalar.Value {
		value := c.At(row)
		value.Text = strings.Trim(value.Text, "$%")
		if n, ok := value.AsNumber(); ok {
			return scalar.OfNumber(n)
		}
		return scalar.Value{}
	}
	number := t.Derive(strings.Join(append(slices.Clip(c.Words), "value"), "_"), formula, read, c)
	number.Words, number.context = c.Words, c.context
	if strings.HasPrefix(c.Values()[0].Text, "$") {
		number.Words = append(number.Words.Without("usd"), "usd")
	}
	return number
}
