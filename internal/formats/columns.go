package formats

import (
	"hash/maphash"
	"math"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats/jsonscan"
)

// Columns makes Rows for a format whose rows are values under fixed names:
//
//	columns := formats.NewColumns(job, []string{"task", "score"})
//	columns.Emit(sink, file, line, []expression.Value{expression.OfText("parse"), expression.OfNumber(1)})
//
// It finds the wanted paths, hashes the row, or gives it whole, as the Job asks. Each thread needs its own.
type Columns struct {
	job     *Job
	columns []column
	row     Row
}

// column says where the value under one name goes.
type column struct {
	name       string
	path       int               // the index in Job.Paths of the column itself, or -1
	innerPaths []int             // the indexes of the paths that lie inside it
	scanner    *jsonscan.Scanner // finds those; nil if the Job does not want the column
}

// NewColumns prepares for rows that have these names, in this order.
func NewColumns(job *Job, names []string) *Columns {
	c := &Columns{job: job, columns: make([]column, len(names))}
	c.row.Values = make([]expression.Value, len(job.Paths))
	for i, name := range names {
		c.columns[i] = newColumn(job, name)
	}
	return c
}

func newColumn(job *Job, name string) column {
	c := column{name: name, path: -1}
	if !job.Wants(name) {
		return c
	}

	var innerNames []string
	for i, path := range job.Paths {
		if path.Name == name {
			c.path = i
		} else if inner, ok := strings.CutPrefix(path.Name, name+"."); ok {
			c.innerPaths = append(c.innerPaths, i)
			innerNames = append(innerNames, inner)
		}
	}
	c.scanner = jsonscan.NewPaths(innerNames).NewScanner()
	c.scanner.Depth = 1 // the row itself
	return c
}

// InUse reports whether Emit looks at a column. One that is not in use need not be read.
func (c *Columns) InUse(column int) bool {
	return c.job.WholeRows || c.job.RowHashes || c.columns[column].scanner != nil
}

// Emit gives the sink a row that has a value for each name. The zero Value is a field that the row lacks, and a List
// or Object has its JSON in Text.
func (c *Columns) Emit(sink Sink, file *File, line int, values []expression.Value) {
	if sink.Stopped() {
		return
	}

	clear(c.row.Values)
	for i := range c.columns {
		column := &c.columns[i]
		if column.scanner == nil {
			continue
		}
		ok := c.pick(column, values[i])
		if !ok {
			sink.Report(file.Fault(line, diag.CodeBadJSON, "not valid JSON: "+column.scanner.Fault.Message, ""))
			return
		}
	}

	c.row.File = file
	c.row.Line = line
	if c.job.RowHashes {
		c.row.Hash = hashValues(values)
	}
	if c.job.WholeRows {
		c.row.Whole = c.whole(values)
	}
	sink.Add(&c.row)
}

// pick fills in the paths that a column holds. It fails if the value's JSON is not valid.
func (c *Columns) pick(column *column, value expression.Value) (ok bool) {
	if column.path >= 0 {
		c.row.Values[column.path] = c.job.Paths[column.path].fromValue(value)
	}
	if !value.IsCollection() {
		return true
	}

	if column.scanner.Pick(value.Text, 0) == jsonscan.Failed {
		return false
	}
	for i, path := range column.innerPaths {
		if found := column.scanner.Found[i]; found != "" {
			c.row.Values[path] = c.job.Paths[path].FromJSON(found)
		}
	}
	return true
}

func (c *Columns) whole(values []expression.Value) map[string]any {
	row := make(map[string]any, len(values))
	for i, value := range values {
		if value.IsCollection() {
			row[c.columns[i].name] = expression.Native(value.Text)
		} else if value.Kind != expression.Absent {
			row[c.columns[i].name] = value.Native()
		}
	}
	return row
}

func hashValues(values []expression.Value) (hash uint64) {
	for _, value := range values {
		hash = hash*31 + maphash.Comparable(rowSeed, value)
	}
	return hash
}

// FromJSON is the value of the path, given the JSON that stands there, or "" if nothing does.
func (p Path) FromJSON(text string) expression.Value {
	value := expression.OfJSON(text)
	if p.Verbatim && value.Kind == expression.Number {
		return expression.OfText(text)
	}
	return value
}

// fromValue gives a number as it would be read from JSON, so that no result depends on the format: as text if its
// spelling is wanted, or if it is too large to be exact and so is likely an id.
func (p Path) fromValue(value expression.Value) expression.Value {
	const largestExact = 1 << 53
	if value.Kind != expression.Number {
		return value
	}
	if !p.Verbatim && math.Abs(value.Num) < largestExact {
		if value.Num == 0 {
			value.Num = 0 // drops the sign of -0
		}
		return value
	}
	if value.Places > 0 {
		return p.FromJSON(value.Spelling())
	}
	return p.FromJSON(jsontext.Float(value.Num).String())
}
