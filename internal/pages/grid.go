package pages

import (
	"cmp"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates/view"
)

// mostNameColumns is as many as can stay in view on a phone. The stylesheet knows it too.
const mostNameColumns = 3

// finishGrid adds what only whole columns tell: which of them name the rows, and which texts sort as numbers.
func finishGrid(g view.Grid) view.Grid {
	g.NameColumns = nameColumns(g)
	for j := range g.Columns {
		if lists.All(g.Rows, func(row view.Row) bool { return row[j].Figure != "" || row[j].Text == "" }) {
			continue // figures bring their own keys
		}
		texts := lists.Map(g.Rows, func(row view.Row) string { return row[j].Text })
		for i, amount := range units.Amounts(texts) {
			if cell := &g.Rows[i][j]; cell.Figure == "" {
				cell.Sort = cmp.Or(cell.Sort, sortKey(amount))
			}
		}
	}
	return g
}

// nameColumns counts the leading columns up to the first of text, and then as many more of text as it takes to tell
// the rows apart.
func nameColumns(g view.Grid) int {
	count := 0
	names := make([]string, len(g.Rows))
	for j, column := range lists.First(g.Columns, mostNameColumns) {
		if column.Numeric && count > 0 {
			break
		}
		if column.Numeric {
			continue
		}
		count = j + 1
		for i, row := range g.Rows {
			names[i] += row[j].Text + "\n"
		}
		if len(lists.Distinct(names)) == len(names) {
			break
		}
	}
	return max(count, 1)
}
