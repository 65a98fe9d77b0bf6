package audit

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
)

// printedAs is how a figure would read with another estimate: "76% (38/50)".
func printedAs(f *figures.Figure, estimate evidence.Estimate) string {
	other := f.Figure
	other.Estimate = estimate
	return other.Printed()
}

// reread is how a figure would read on those of its rows that keep accepts. ok is false where they give no value.
func (d *dataSet) reread(f *figures.Figure, keep func(row int32) bool) (text string, ok bool) {
	rows := slices.Clone(d.set.Frame.Select(f.Recipe.Where))
	rows = slices.DeleteFunc(rows, func(row int32) bool { return !keep(row) })
	estimate, ok := d.set.Frame.ValueOn(f.Recipe.Measure, rows)
	if !ok {
		return "", false
	}
	return printedAs(f, estimate), true
}

// without accepts every row but some.
func (d *dataSet) without(rows []int32) (keep func(row int32) bool) {
	isDropped := make([]bool, d.set.Frame.Len())
	for _, row := range rows {
		isDropped[row] = true
	}
	return func(row int32) bool { return !isDropped[row] }
}

// firstChanged finds the first estimate that reads otherwise on the rows that keep accepts. It gives nil for none.
func (d *dataSet) firstChanged(keep func(row int32) bool) (changed *figures.Figure, text string) {
	for _, f := range d.figures {
		if f.Recipe.As != "" || f.Value == nil || figures.IsTally(f.Recipe) {
			continue
		}
		losesRows := slices.ContainsFunc(d.set.Frame.Select(f.Recipe.Where), func(row int32) bool { return !keep(row) })
		if !losesRows {
			continue
		}
		if text, ok := d.reread(f, keep); ok && text != f.Printed() {
			return f, text
		}
	}
	return nil, ""
}

// figureName is a figure's title, and where it is one of many, which: “Pass rate by model” (Sonnet).
func (a *auditor) figureName(f *figures.Figure) string {
	if len(f.Coordinates) == 0 {
		return a.titleOf(f)
	}
	return a.titleOf(f) + " (" + strings.Join(f.Coordinates, ", ") + ")"
}
