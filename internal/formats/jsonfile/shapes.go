package jsonfile

import (
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats/jsonscan"
)

// mostShapes bounds the memory for rows whose keys are data, such as the names of tests.
const mostShapes = 4096

// mostMembers bounds the time for an object whose keys are data, as a column's are.
const mostMembers = 4096

// meetFields tells the sink the fields of the row that was just picked, unless an earlier row had the same keys.
func (p *parser) meetFields(object string) {
	shape := p.scanner.Shape
	if shape == 0 || p.shapes[shape] {
		return
	}
	if p.shapes == nil || len(p.shapes) == mostShapes {
		p.shapes = map[uint64]bool{}
	}
	p.shapes[shape] = true
	p.meetMembers("", object, jsonscan.ShapeDepth)
}

func (p *parser) meetMembers(prefix, object string, levels int) {
	for member, met := jsonscan.Children(object), 0; met < mostMembers && member.Next(); met++ {
		path := prefix + member.Key
		p.text.Sink.Meet(path, expression.OfJSON(member.Value))
		if levels > 1 && member.Value[0] == '{' {
			p.meetMembers(path+".", member.Value, levels-1)
		}
	}
}
