package figures

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// agree compares one published number with the same part of a figure, to the figure's decimals.
func agree(f *Figure, number schema.Number) (ours string, agrees, checkable bool) {
	if f == nil {
		return "", false, false
	}
	if f.Value == nil {
		return units.NoValue, false, true
	}
	if part := number.Key.Part; part == schema.PartFraction || part == schema.PartText {
		return agreeWithText(f, number.Text)
	}
	exact, format := f.Value, f.Format()
	switch part := number.Key.Part; {
	case part == schema.PartN:
		exact, format = f.N, units.Format{Unit: units.Score}
	case part != schema.PartValue && f.CI == nil:
		exact = nil
	case part == schema.PartLo:
		exact = &f.CI[0]
	case part == schema.PartHi:
		exact = &f.CI[1]
	}
	if exact == nil {
		return "", false, false
	}
	// A small value has more decimals than its unit; hold the other side to those that it printed.
	_, digits, _ := strings.Cut(strconv.FormatFloat(number.Value, 'f', -1, 64), ".")
	decimals := max(format.StoredDecimals(math.MaxInt32), min(len(digits), format.StoredDecimals(*exact)))
	printed := units.Printed{HasNumber: true, Value: number.Value, Decimals: decimals}
	agrees = printed.Holds(*exact, f.Unit) || units.Round(number.Value, decimals) == units.Round(*exact, decimals)
	return strconv.FormatFloat(format.Stored(*exact), 'f', -1, 64), agrees && (number.Key.Part == schema.PartN || sameUnit(f.Unit, number.Unit)), true
}

// printedCells lists the text cells that print a figure or an interval, such as "90%" or "20% to 64%".
func printedCells(doc *schema.Document) (numbers []schema.Number) {
	for _, table := range doc.Study.Tables {
		for i, row := range table.Rows {
			for _, column := range table.Columns[min(1, len(table.Columns)):] {
				text, _ := row[column.Key].(string)
				if printed := readCell(text); len(printed) > 0 && !printed[0].HasFraction {
					numbers = append(numbers, schema.Number{
						Key: schema.Key{Kind: schema.InTable, ID: table.ID, Column: column.Key, Part: schema.PartText}, Row: i + 1, Text: text,
						Name: fmt.Sprintf("table %s, %v, %s", table.ID, row[table.Columns[0].Key], column.Label),
					})
				}
			}
		}
	}
	return numbers
}

// readCell gives the one figure or the two bounds that a text prints, or nothing.
func readCell(text string) (figures []units.Printed) {
	for _, part := range strings.SplitN(text, " to ", 2) {
		printed, err := units.Parse(part)
		if err != nil {
			return nil
		}
		figures = append(figures, printed)
	}
	return figures
}

// sameUnit is generous with the units that say only "a number".
func sameUnit(ours, theirs string) bool {
	vague := []string{"", units.Text, units.Score, units.Count}
	return ours == theirs || slices.Contains(vague, ours) || slices.Contains(vague, theirs)
}

func printedWithUnit(f *Figure, number schema.Number) string {
	if sameUnit(f.Unit, number.Unit) {
		return number.Text
	}
	return fmt.Sprintf("%s in %s, not %s,", number.Text, number.Unit, f.Unit)
}

// agreeWithText compares a cell that prints a fraction, a value or an interval.
func agreeWithText(f *Figure, text string) (ours string, agrees, checkable bool) {
	switch printed := readCell(text); {
	case len(printed) == 2:
		ours, checkable = f.Part(evidence.PartCI)
		return ours, checkable && printed[0].Holds(f.CI[0], f.Unit) && printed[1].Holds(f.CI[1], f.Unit), checkable
	case len(printed) == 0:
		return "", false, false
	case f.Show == evidence.PartP:
		ours, checkable = f.Part(evidence.PartP)
		return ours, checkable && printed[0].Holds(*f.P, units.Score), checkable
	case printed[0].HasFraction:
		ours, checkable = f.Part(evidence.PartFraction)
		return ours, checkable && printed[0].HoldsFraction(*f.K, *f.N) && (!printed[0].HasNumber || printed[0].Holds(*f.K / *f.N, units.Score)), checkable
	default:
		return f.Printed(), printed[0].Holds(*f.Value, f.Unit), true
	}
}
