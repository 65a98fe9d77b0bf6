package survey

import (
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/scalar"
)

// Reading warns of more labels, such as "subtotal". These are sure enough to exclude a row by.
var totalWord = lazy.Compile(`(?i)^((grand )?total|sum|average|mean|overall)$`)

// setAsideTotal reports whether a row is a total, and notes how to exclude it. A task can be called
// "total" too, so the row must also leave a cell empty that all above it fill, or sum those up.
func (d *DataSet) setAsideTotal(row map[string]any) bool {
	labelled, label := totalLabel(d.Table, row)
	if labelled == nil {
		return false
	}
	when := "string(" + labelled.Expression() + ` ?? "") == ` + expression.Quote(label)
	if slices.Contains(d.totals, when) {
		return true // the rule for an earlier total drops this row too
	}

	betraysTotal := func(c *profile.Column) bool {
		isGap := row[c.Name] == nil && c.MissingIn(d.Table.Rows) == 0
		stated, isNumber := scalar.ParseNumber(fmt.Sprint(row[c.Name]))
		return isGap || (isNumber && (c.IsText() || d.isSummedUpBy(c, stated)))
	}
	if d.Table.Len() < 2 || !slices.ContainsFunc(d.Table.Columns, betraysTotal) {
		return false
	}
	d.totals = append(d.totals, when)
	return true
}

// totalLabel finds the one text of a row, if that is a word such as "Total" that no earlier row has there.
func totalLabel(t *profile.Table, row map[string]any) (labelled *profile.Column, label string) {
	for _, c := range t.Columns {
		text, isText := row[c.Name].(string)
		_, spellsNumber := scalar.ParseNumber(text)
		if !isText || spellsNumber || text == "" {
			continue
		}
		if labelled != nil || !totalWord.MatchString(text) || c.Holds(scalar.OfText(text)) {
			return nil, ""
		}
		labelled, label = c, text
	}
	return labelled, label
}

// isSummedUpBy reports whether a number that no row has is the field's sum or mean so far, but for rounding.
func (d *DataSet) isSummedUpBy(c *profile.Column, stated float64) bool {
	const rounding = 0.01
	var sum, count float64
	for _, row := range d.Table.Rows {
		n, isNumber := c.At(row).AsNumber()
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

// Statement is a number beside the rows, which may be a rate or a mean of them.
type Statement struct {
	Value float64
	// IsOfResults holds for a pass rate or a mean score. A mean of violations says which field matters, but not that
	// more is better.
	IsOfResults bool
}

// gatherStatements gives each candidate the numbers of those with at most half its rows, which may sum it up.
func (s *Survey) gatherStatements() {
	for _, other := range s.candidates {
		stated := statedIn(other.reading.table)
		for _, d := range s.candidates {
			if 2*other.reading.rows <= d.reading.rows {
				d.Stated = append(d.Stated, stated...)
			}
		}
	}
}

func statedIn(t *profile.Table) (stated []Statement) {
	const mostOfField = 500
	for _, c := range t.Columns {
		isOfResults := c.MentionsResults()
		if c.Origin != profile.Own || !c.IsNumber() || (c.IsWhole() && !isOfResults) {
			continue
		}
		for _, v := range lists.First(c.Values(), mostOfField) {
			stated = append(stated, Statement{v.Num, isOfResults})
		}
	}
	return stated
}
