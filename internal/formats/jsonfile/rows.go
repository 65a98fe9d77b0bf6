package jsonfile

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/jsonscan"
)

// route is the way from a value to the rows in it.
type route struct {
	steps       []formats.Step
	arrayIsRows bool // an array at the end of the steps stands for its elements
	setsApart   bool // the value is one of many, and rows under different ones are never identical
}

// enclosing is what a row takes from the objects and arrays around it.
type enclosing struct {
	outerValues []string // by plan.outers
	captures    []formats.Capture
	hash        uint64
	hashedFrom  int    // the offset of the value that hash is of
	key         string // of the row itself, where the rows are the members of an object

	isInTable bool
	tableLine int // of the table's row
}

// readValue checks the value at offset i, gives the rows that are in it, and returns the offset after it.
func (p *parser) readValue(i int, to route) int {
	if p.survey != nil {
		return p.skipValue(i)
	}

	content := p.text.Content
	isRow := len(to.steps) == 0 && p.byteAt(i) == '{' && !p.plan.tables.areSought
	if isRow { // most rows come this way, and are scanned once
		end := p.scanner.Pick(content, i)
		if end != jsonscan.Failed {
			p.emitPicked(content[i:end], i)
		}
		return end
	}

	end := p.skipValue(i)
	if end == jsonscan.Failed {
		return end
	}
	if p.plan.tables.mayBeOnTop && content[i] == '{' && p.followTableOnTop(content[i:end], i) {
		return end
	}
	if p.plan.takesValues() {
		p.followToValues(content[i:end], i, to)
	} else {
		p.follow(content[i:end], i, to)
	}
	return end
}

// follow walks the `rows` path through a value that has been checked, and that stands at offset.
func (p *parser) follow(value string, offset int, to route) {
	if p.text.Sink.Stopped() {
		return
	}
	if len(to.steps) == 0 {
		p.arrive(value, offset, to)
		return
	}
	if value[0] != '{' && value[0] != '[' {
		p.text.Sink.DeadEnd()
		return
	}

	saved := p.around
	if to.setsApart {
		p.setApart(value, offset)
	}
	if value[0] == '{' && len(p.plan.outers) > 0 {
		p.enterObject(value)
	}
	p.mark(formats.Enter)
	p.followChildren(value, offset, to.steps)
	p.mark(formats.Leave)
	p.around = saved
}

// setApart makes the rows inside a value differ from those inside any other that is not the same.
func (p *parser) setApart(value string, offset int) {
	if p.plan.job.RowHashes {
		p.around.hash = formats.HashText(0, value)
		p.around.hashedFrom = offset
	}
}

// arrive takes a value at the end of the `rows` path.
func (p *parser) arrive(value string, offset int, to route) {
	switch {
	case value[0] == '{':
		mayBeTable := p.plan.tables.areSought && to.arrayIsRows && !p.around.isInTable
		if mayBeTable && p.followTable(value, offset) {
			return
		}
		p.scanner.Pick(value, 0)
		p.emitPicked(value, offset)
	case value[0] == '[' && to.arrayIsRows:
		for c := jsonscan.Children(value); c.Next(); {
			p.follow(c.Value, offset+c.Start, route{})
		}
	case value[0] != '[' && p.plan.takesValues():
		p.emitValue(value, offset)
	case value[0] == '[' || len(p.plan.steps) == 0:
		message := "a row must be an object, and this is " + expression.OfJSON(value).Describe()
		hint := `each row is {"field": value, ...}; for arrays inside an array, end the data set's "rows" with *`
		p.text.Fail(p.lineAt(offset), diag.CodeBadRow, message, hint)
	default:
		p.text.Sink.DeadEnd()
	}
}

// followChildren takes the first of the steps, into an array or object.
func (p *parser) followChildren(value string, offset int, steps []formats.Step) {
	step := steps[0]
	onward := route{steps: steps[1:], arrayIsRows: true, setsApart: step.Every}
	isArray := value[0] == '['
	captures := slices.Clip(p.around.captures)

	found := false
	for c, index := jsonscan.Children(value), 0; c.Next(); index++ {
		isNamed := (isArray && index == step.Index) || (!isArray && c.Key == step.Key)
		if !step.Every && !isNamed {
			p.passOver(c.Key, c.Value, offset+c.Start)
			continue
		}
		if !step.Every && found {
			p.reportRepeatedStep(offset+c.Start, step.Key)
			return
		}
		found = true

		p.around.key = ""
		if step.Every && len(onward.steps) == 0 && c.Value[0] != '[' {
			p.around.key = c.Key
		}
		if step.Capture != "" {
			capture := formats.Capture{Name: step.Capture, Text: c.Key}
			if isArray {
				capture.Text = strconv.Itoa(index)
			}
			p.around.captures = append(captures, capture)
		}
		rowsBefore := p.rowsGiven
		p.follow(c.Value, offset+c.Start, onward)
		if p.rowsGiven == rowsBefore && step.Every && !isArray {
			p.passOver(c.Key, c.Value, offset+c.Start)
		}
	}
	if !found && !step.Every {
		p.text.Sink.DeadEnd()
	}
}

// enterObject lets an object answer for each outer path whose first key it has.
func (p *parser) enterObject(object string) {
	p.outerScanner.Pick(object, 0)
	found := p.outerScanner.Found

	p.around.outerValues = slices.Clone(p.around.outerValues)
	for i, outer := range p.plan.outers {
		if found[outer.first] != "" || found[outer.whole] != "" {
			p.around.outerValues[i] = found[outer.whole]
		}
	}
}

// emitPicked gives the sink the object that the scanner has just picked from, which stands at offset.
func (p *parser) emitPicked(object string, offset int) {
	job := p.plan.job
	row := &p.row
	row.File = p.text.File
	row.Line = p.lineAt(offset)
	row.Captures = p.around.captures

	if p.scanner.Repeated != "" {
		p.warnOfRepeatedKey(p.scanner.Repeated, row.Line)
	}
	if job.MeetFields {
		p.meetFields(object)
	}
	if job.WholeRows {
		row.Whole = expression.Native(object).(map[string]any)
	}
	if job.RowHashes {
		row.Hash = formats.HashText(p.around.hash, object)
		for _, value := range p.around.outerValues {
			row.Hash = formats.HashText(row.Hash, value)
		}
	}
	p.rowsGiven++
	if p.canHold() {
		p.hold(row.Line, row.Hash)
	} else {
		p.fillValues()
		p.text.Sink.Add(row)
	}
	p.tail.Keep(formats.Record{Key: p.around.key, Text: object})
}

func (p *parser) fillValues() {
	values := p.row.Values
	for i, found := range p.scanner.Found {
		values[i] = expression.OfJSON(found)
	}

	paths := p.plan.job.Paths
	for _, i := range p.plan.verbatim {
		values[i] = paths[i].FromJSON(p.scanner.Found[i])
	}
	for i, outer := range p.plan.outers {
		values[outer.path] = paths[outer.path].FromJSON(p.around.outerValues[i])
	}
}

func (p *parser) warnOfRepeatedKey(key string, line int) {
	p.text.Sink.Report(diag.Diagnostic{
		Severity: diag.Warning,
		Pos:      p.text.File.At(line),
		Code:     diag.CodeRepeatedJSONKey,
		Message:  fmt.Sprintf("the key %q comes twice in one object; the last was read", key),
		Hint:     "mend what wrote the file, as other tools may read the first",
		Doubt:    &diag.Doubt{Message: "A row gives one key twice. The later value was read."},
	})
}
