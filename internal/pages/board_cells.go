package pages

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

const bestClass = "num best"

// wrappedText is the length from which a copied text may take two lines, so that more columns stay in view.
const wrappedText = 20

// finishColumn adds to the cells of one column what a plain table lacks: links, one precision for copied numbers,
// wrapping, and the mark of the best value.
func (b board) finishColumn(column schema.Column, cells []view.Cell) {
	if b.Fields[column.Key] != "" && column.Unit != units.Text {
		b.shareCopiedPlaces(column, cells)
	}
	if slices.Contains(b.Links, column.Key) {
		for i, cell := range cells {
			cells[i] = linkCell(cell)
		}
	}
	for i, cell := range cells {
		if cell.Class == "" && utf8.RuneCountInString(cell.Text) >= wrappedText {
			cells[i].Class = "wraps"
		}
	}
	for _, i := range b.bestIn(column.Key) {
		cells[i].Class = bestClass
	}
}

// shareCopiedPlaces does for copied numbers what evidence.SharePlaces did for figures.
func (b board) shareCopiedPlaces(column schema.Column, cells []view.Cell) {
	var values []float64
	for _, row := range b.table.Rows {
		if value, isNumber := row[column.Key].(float64); isNumber {
			values = append(values, value)
		}
	}
	format := b.numbers.report.Evidence.CopiedIn(b.table).Decimals.Format(column).ForColumn(values, nil)
	for i, row := range b.table.Rows {
		cells[i] = plainCell(row[column.Key], format)
	}
}

// linkCell shows an address by its host, which tells a reader where it leads. Any other text stays as it is.
func linkCell(cell view.Cell) view.Cell {
	target, isWeb := address.ParseWeb(cell.Text)
	if !isWeb {
		return cell
	}
	return view.Cell{Span: view.Span{Text: strings.TrimPrefix(target.Host, "www."), Href: cell.Text}}
}

// bestIn lists the ranked entrants that have a column's best value. It is nil where a mark would say nothing,
// being on all of them, or would praise a value that is in doubt.
func (b board) bestIn(column string) []int {
	polarity := b.Polarity[column]
	if polarity == "" {
		return nil
	}
	entrants, values := b.rankedValues(column)
	if len(values) == 0 {
		return nil
	}
	best := slices.Max(values)
	if polarity == recipe.Lower {
		best = slices.Min(values)
	}

	var marked []int
	for at, value := range values {
		if stats.Difference(value, best) == 0 {
			marked = append(marked, entrants[at])
		}
	}
	figures := b.figures(column)
	isInDoubt := func(entrant int) bool { return b.numbers.standsOutInDoubt(figures[entrant], figures) }
	if len(marked) == len(values) || slices.ContainsFunc(marked, isInDoubt) {
		return nil
	}
	return marked
}

// standsOutInDoubt reports whether a figure, which may be nil, is disputed or has a finding that some others of its
// column lack. A finding on the whole column says nothing against one of its values.
func (n *numbers) standsOutInDoubt(f *evidence.Figure, column []*evidence.Figure) bool {
	if f == nil {
		return false
	}
	sparesSome := func(finding int) bool {
		return slices.ContainsFunc(column, func(other *evidence.Figure) bool {
			return hasValue(other) && !slices.Contains(n.findings[other.ID], finding)
		})
	}
	return f.Disputed || slices.ContainsFunc(n.findings[f.ID], sparesSome)
}

// rankedValues are a column's exact numbers for the ranked entrants that have one, and those entrants' indexes.
func (b board) rankedValues(column string) (entrants []int, values []float64) {
	for i, f := range b.figures(column) {
		value, isNumber := b.table.Rows[i][column].(float64)
		if hasValue(f) {
			value, isNumber = *f.Value, true
		}
		if isNumber && b.Entrants[i].Status == evidence.EntrantRanked {
			entrants = append(entrants, i)
			values = append(values, value)
		}
	}
	return entrants, values
}
