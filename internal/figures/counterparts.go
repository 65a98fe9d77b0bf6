package figures

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/schema"
)

// counterparts finds, for a number of another document, our figure in the same place.
type counterparts struct {
	figures map[evidence.Place]*Figure
	ourRows map[string]map[int]int // by table, our number for each of their rows
}

func newCounterparts(ours *Result, theirs *schema.Document) counterparts {
	c := counterparts{
		figures: make(map[evidence.Place]*Figure, len(ours.Figures)),
		ourRows: map[string]map[int]int{},
	}
	for _, f := range ours.Figures {
		c.figures[f.Place] = f
	}
	for _, ourTable := range ours.Tables {
		for _, theirTable := range theirs.Study.Tables {
			if theirTable.ID == ourTable.ID {
				c.ourRows[ourTable.ID] = matchRows(theirTable, ourTable)
			}
		}
	}
	return c
}

// find gives nil where we have no figure in the number's place.
func (c counterparts) find(number schema.Number) *Figure {
	place := number.Place()
	if place.Kind == evidence.InTable {
		place.Row = c.ourRows[place.ID][place.Row]
	}
	return c.figures[place]
}

// matchRows maps the numbers of their rows to ours, by as many leading columns as tell our rows apart.
// Rows count from 1.
func matchRows(theirs, ours schema.Table) map[int]int {
	for width := 1; width <= len(ours.Columns); width++ {
		ourNumbers := make(map[string]int, len(ours.Rows))
		for i, row := range ours.Rows {
			ourNumbers[leadingCells(row, ours.Columns, width)] = i + 1
		}
		if len(ourNumbers) < len(ours.Rows) {
			continue
		}

		matches := map[int]int{}
		for i, row := range theirs.Rows {
			matches[i+1] = ourNumbers[leadingCells(row, theirs.Columns, width)]
		}
		return matches
	}
	return nil
}

// leadingCells makes a map key of the first cells of a row.
func leadingCells(row schema.Row, columns []schema.Column, width int) string {
	var cells []string
	for _, column := range columns[:min(width, len(columns))] {
		cells = append(cells, fmt.Sprint(row[column.Key]))
	}
	return strings.Join(cells, "\x00")
}
