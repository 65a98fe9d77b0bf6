package jsonfile

import (
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/jsontable"
)

// Columns is JSON in which the author says that each object that would be a row is a table with named columns.
var Columns = &formats.Format{
	Name:  "json-columns",
	Title: "JSON by columns",
	NewParser: func(job *formats.Job) formats.Parser {
		plan := newPlan(job)
		plan.tables = tablePlan{areSought: true, areAssumed: true, wantsIndex: wantsIndex(job)}
		return newParser(plan)
	},
}

// tablePlan says which objects stand for the rows of a table, and not for one row.
type tablePlan struct {
	areSought  bool
	areAssumed bool     // every one does
	mayBeOnTop bool     // so may a document in which the `rows` path has yet to be followed
	wanted     []string // the fields that the study names
	wantsIndex bool
}

func (p *plan) planTables() {
	if !p.job.Data.Tables {
		return
	}
	p.tables = tablePlan{areSought: true, wantsIndex: wantsIndex(p.job)}
	for _, path := range p.job.Paths {
		if !path.Quiet {
			p.tables.wanted = append(p.tables.wanted, path.Name)
		}
	}

	p.tables.mayBeOnTop = len(p.steps) > 0 && !p.steps[0].Every && p.steps[0].Index < 0
	if p.tables.mayBeOnTop {
		p.readWhole()
	}
}

func wantsIndex(job *formats.Job) bool {
	return job.WholeRows || job.Wants(jsontable.IndexKey) || job.Wants(formats.OuterPrefix+jsontable.IndexKey)
}

// followTable takes an object at the end of the `rows` path, if it is a table.
func (p *parser) followTable(object string, offset int) (isTable bool) {
	var layout *jsontable.Layout
	if p.plan.tables.areAssumed {
		layout = jsontable.Assume(object)
	} else {
		layout = jsontable.Recognise(object, p.plan.tables.wanted)
	}
	if layout != nil {
		p.readTable(layout, object, offset, nil)
	}
	return layout != nil
}

// followTableOnTop takes a document that is plainly a table, and follows the `rows` path in each of its rows, as in
// each line of JSON Lines. A path that only names the table's data leads to the rows themselves.
func (p *parser) followTableOnTop(document string, offset int) (isTable bool) {
	layout := jsontable.Recognise(document, nil)
	if layout == nil {
		return false
	}
	steps := p.plan.steps
	if layout.HasData && strings.TrimSuffix(p.plan.job.Data.Rows.Text, ".*") == jsontable.DataKey {
		steps = nil
	}
	p.readTable(layout, document, offset, steps)
	return true
}

func (p *parser) readTable(layout *jsontable.Layout, table string, offset int, steps []formats.Step) {
	text := p.text
	text.Sink.Remark(text.File, "holds a table that was saved "+layout.Title)
	saved := p.around
	p.around.isInTable = true
	fault := layout.Rows(table, func(row jsontable.Row) bool {
		p.around.tableLine = text.LineAt(offset + row.At)
		p.around.key = strings.Trim(row.Index, `"`)
		// A row's number would make it differ from one that is otherwise identical.
		if p.plan.tables.wantsIndex || row.IsNamed() {
			row.Object = row.WithIndex()
		}
		p.follow(row.Object, 0, route{steps: steps, setsApart: true})
		return !text.Sink.Stopped()
	})
	p.around = saved

	if fault != nil {
		text.FailAt(text.PlaceAt(offset+fault.At), diag.CodeBadRow, fault.Message, fault.Hint)
	}
}

// lineAt is the line of an offset. A table's row is put together from many places, and all of it has one line.
func (p *parser) lineAt(offset int) int {
	if p.around.isInTable {
		return p.around.tableLine
	}
	return p.text.LineAt(offset)
}
