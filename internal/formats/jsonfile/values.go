package jsonfile

import (
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/formats"
)

// planValues prepares for a data set with `value`, in which each single value at the end of the path is a row.
func (p *plan) planValues() {
	name := p.job.Data.Value
	if name.IsZero() {
		return
	}
	key, _ := jsontext.AppendQuote(nil, name.Text) // it mends bad UTF-8, which is all that it can fail on
	p.beforeValue = "{" + string(key) + ":"
	p.valueRemark = "holds single values, and each was read as a row with the field “" + name.Text + "”"

	// A value is known by its place in what holds it, so an array of values is read whole.
	if len(p.rest) <= 1 {
		p.readWhole()
	}
}

func (p *plan) takesValues() bool { return p.beforeValue != "" }

// followToValues is follow for a document, or an element of the array that is streamed.
func (p *parser) followToValues(value string, offset int, to route) {
	saved := p.around
	p.setApart(value, offset)
	p.follow(value, offset, to)
	p.around = saved
}

// emitValue makes a row of a single value. One true is like any other, so two such rows are identical only if they
// have the same place in entries that are identical.
func (p *parser) emitValue(value string, offset int) {
	around := p.around.hash
	if p.plan.job.RowHashes {
		p.around.hash = formats.HashText(around, strconv.Itoa(offset-p.around.hashedFrom))
	}
	p.text.Sink.Remark(p.text.File, p.plan.valueRemark)
	row := p.plan.beforeValue + value + "}"
	p.scanner.Pick(row, 0)
	p.emitPicked(row, offset)
	p.around.hash = around
}
