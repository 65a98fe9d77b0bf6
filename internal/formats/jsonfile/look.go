package jsonfile

import (
	"math"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/jsonscan"
)

// longestTotal spares a second scan of rows that are whole transcripts.
const longestTotal = 4 << 10

// lookAt goes by the members of a row, and not by what is inside those.
func lookAt(row formats.Record) formats.Look {
	if len(row.Text) > longestTotal {
		return formats.Look{Filled: math.MaxUint8, Words: math.MaxUint8}
	}

	var look formats.Look
	look.AddName(row.Key)
	for member := jsonscan.Children(row.Text); member.Next(); {
		value := expression.OfJSON(member.Value)
		if value.Kind == expression.Text {
			look.AddCell(value.Text)
		} else if !value.IsMissing() {
			look.AddCell("0")
		}
	}
	return look
}
