package draft

import (
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/recount/recount/internal/scalar"
)

// Reading warns of more labels, such as "subtotal". These are sure enough to exclude a row by.
var totalWord = regexp.MustCompile(`(?i)^((grand )?total|sum|average|mean|overall)$`)

// setAsideTotal reports whether a row is a total, and notes how to exclude it. A task can be called
// "total" too, so the row must also leave a cell empty that all above it fill, or sum those up.
func (d *dataSet) setAsideTotal(row map[string]any) bool {
	labelled, label := d.table.totalLabel(row)
	if labelled == nil {
		return false
	}
	when := "string(" + labelled.expression() + ` ?? "") == ` + quote(label)
	if slices.Contains(d.totals, when) {
		return true // the rule for an earlier total drops this row too
	}

	betraysTotal := func(c *column) bool {
		isGap := row[c.name] == nil && c.missingIn(d.table.rows) == 0
		stated, isNumber := scalar.ParseNumber(fmt.Sprint(row[c.name]))
		return isGap || (isNumber && (c.isText() || c.isSummedUpBy(stated)))
	}
	if d.table.len() < 2 || !slices.ContainsFunc(d.table.columns, betraysTotal) {
		return false
	}
	d.totals = append(d.totals, when)
	return true
}

// totalLabel finds the one text of a row, if that is a word such as "Total" that no earlier row has there.
func (t *table) totalLabel(row map[string]any) (labelled *column, label string) {
	for _, c := range t.columns {
		text, isText := row[c.name].(string)
		_, spellsNumber := scalar.ParseNumber(text)
		if !isText || spellsNumber || text == "" {
			continue
		}
		if labelled != nil || !totalWord.MatchString(text) || c.cells.Has(scalar.OfText(text)) {
			return nil, ""
		}
		labelled, label = c, text
	}
	return labelled, label
}

// isSummedUpBy reports whether a number that no row has is the field's sum or mean so far, but for rounding.
func (c *column) isSummedUpBy(stated float64) bool {
	const rounding = 0.01
	var sum, count float64
	for _, row := range c.table.rows {
		n, isNumber := c.at(row).AsNumber()
		if isNumber && n == stated {
			return false
		}
		if isNumber {
			sum += n
			count++
		}
	}
	isNear := func(n float64) bool { return math.Abs(n-stated) <= rounding*math.Abs(stated) }
	return count > 0 && (isNear(sum) || isNear(sum/count))
}
