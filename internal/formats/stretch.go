package formats

import "github.com/recount/recount/internal/expression"

// Stretch is some consecutive rows by column. They have no captures but their file's. As in a Row, their text may lie
// in a read buffer.
type Stretch struct {
	File      *File
	FirstLine int
	Rows      int
	Columns   []Cells // by Job.Paths

	Lines  []int    // of each row, unless they count up from FirstLine
	Hashes []uint64 // of each row, if the format has them

	// Coming is how many rows the sink is yet to get before it is committed, with these, so that it can make room.
	Coming int
}

// Line is the line of one row.
func (s *Stretch) Line(row int) int {
	if len(s.Lines) > 0 {
		return s.Lines[row]
	}
	return s.FirstLine + row
}

// Cells is the values of one path in a Stretch. It has Numbers, Truths, Texts, Places or Values, or none of them if
// the rows lack the path.
type Cells struct {
	Numbers []float64 // finite and never -0, with NaN for null
	Truths  []int64   // 0, 1 or Null
	Texts   []string  // with "" for null
	Places  []int64   // in the Dictionary, or Null
	Values  []expression.Value

	// Dictionary is the same pointer for as long as it has the same texts.
	Dictionary *[]string
}

// Null stands for no value among Truths and Places.
const Null = -1

// At is the value in one row of the Stretch.
func (c *Cells) At(row int) expression.Value {
	switch {
	case c.Numbers != nil:
		return expression.OfNumber(c.Numbers[row])
	case c.Values != nil:
		return c.Values[row]
	case c.Truths != nil && c.Truths[row] != Null:
		return expression.Value{Kind: expression.Bool, Num: float64(c.Truths[row])}
	case c.Places != nil && c.Places[row] != Null:
		return expression.OfText((*c.Dictionary)[c.Places[row]])
	case c.Texts != nil && c.Texts[row] != "":
		return expression.OfText(c.Texts[row])
	case c.Truths != nil, c.Texts != nil, c.Places != nil:
		return expression.Value{Kind: expression.Null}
	}
	return expression.Value{}
}

// StretchSink is a Sink that has a quicker way to take a Stretch than a row at a time.
type StretchSink interface {
	AddStretch(stretch *Stretch)
}

// AddTo gives the rows to a sink, in the quickest way that it has.
func (s *Stretch) AddTo(sink Sink) {
	if quick, isQuick := sink.(StretchSink); isQuick {
		quick.AddStretch(s)
	} else {
		s.AddEachTo(sink)
	}
}

// AddEachTo gives the rows to a sink one by one.
func (s *Stretch) AddEachTo(sink Sink) {
	row := Row{File: s.File, Values: make([]expression.Value, len(s.Columns))}
	for i := 0; i < s.Rows && !sink.Stopped(); i++ {
		row.Line = s.Line(i)
		if len(s.Hashes) > 0 {
			row.Hash = s.Hashes[i]
		}
		for path := range s.Columns {
			row.Values[path] = s.Columns[path].At(i)
		}
		sink.Add(&row)
	}
}
