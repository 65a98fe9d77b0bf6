package jsonfile

import (
	"math"
	"strings"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/jsonscan"
)

// canHold reports whether the row that was just picked takes nothing from around it, and lies in the text itself.
func (p *parser) canHold() bool {
	return p.held.IsHolding() && len(p.around.captures) == 0 && len(p.plan.outers) == 0 && !p.around.isInTable
}

func (p *parser) hold(line int, hash uint64) {
	columns, place := p.held.Hold(line, hash)
	for path, found := range p.scanner.Found {
		columns[path].Written[place] = found
	}
}

// typeHeld gives each path the plainest form that suits all its values.
func (p *parser) typeHeld(stretch *formats.Stretch, columns []formats.HeldColumn) {
	for i, path := range p.plan.job.Paths {
		column, rows := &columns[i], stretch.Rows
		cells, ok := column.ReadTruths(rows, "null")
		if !ok {
			cells, ok = readTexts(column, rows)
		}
		if !ok && !path.Verbatim {
			cells, ok = readNumbers(column, rows)
		}
		if !ok {
			for row, json := range column.Written[:rows] {
				column.Values[row] = path.FromJSON(json)
			}
			cells = formats.Cells{Values: column.Values[:rows]}
		}
		stretch.Columns[i] = cells
	}
}

// readTexts takes null, and strings that are not empty and have no escapes.
func readTexts(column *formats.HeldColumn, rows int) (cells formats.Cells, ok bool) {
	for i, json := range column.Written[:rows] {
		switch {
		case len(json) > len(`""`) && json[0] == '"' && strings.IndexByte(json, '\\') < 0:
			column.Texts[i] = json[1 : len(json)-1]
		case json == "null":
			column.Texts[i] = ""
		default:
			return cells, false
		}
	}
	return formats.Cells{Texts: column.Texts[:rows]}, true
}

// readNumbers takes null and numbers.
func readNumbers(column *formats.HeldColumn, rows int) (cells formats.Cells, ok bool) {
	for i, json := range column.Written[:rows] {
		column.Numbers[i], _, ok = jsonscan.ShortNumber(json)
		if ok {
			continue
		}
		switch value := expression.OfJSON(json); value.Kind {
		case expression.Number:
			column.Numbers[i] = value.Num
		case expression.Null:
			column.Numbers[i] = math.NaN()
		default:
			return cells, false
		}
	}
	return formats.Cells{Numbers: column.Numbers[:rows]}, true
}
