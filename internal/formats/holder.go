package formats

import (
	"slices"
	"sync"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
)

// MostHeld keeps the held rows, and their values, in the processor's nearest cache.
const MostHeld = 128

// Holder gathers rows of a Text as they are written, to be typed and stored a column at a time, which is far quicker
// than by rows. It stands before the text's sink, and gives it the held rows before anything else that has a place.
type Holder struct {
	Sink // behind it; nil unless it is holding
	// Type fills the Columns of a stretch from the held ones.
	Type func(stretch *Stretch, columns []HeldColumn)

	text *Text
	room *heldRoom
}

// HeldColumn is one path of the held rows as it is written, and room for its Cells.
type HeldColumn struct {
	Written [MostHeld]string

	Numbers [MostHeld]float64
	Truths  [MostHeld]int64
	Texts   [MostHeld]string
	Values  [MostHeld]expression.Value
}

type heldRoom struct {
	stretch Stretch
	columns []HeldColumn
}

var heldRooms = sync.Pool{New: func() any { return &heldRoom{} }}

// Begin starts holding, until End, if the text's sink would gain by it.
func (h *Holder) Begin(text *Text) {
	if _, takesStretches := text.Sink.(StretchSink); !takesStretches || text.Job.WholeRows {
		return
	}
	room, paths := heldRooms.Get().(*heldRoom), len(text.Job.Paths)
	room.columns = slices.Grow(room.columns[:0], paths)[:paths]
	room.stretch.Columns = slices.Grow(room.stretch.Columns[:0], paths)[:paths]
	room.stretch.File = text.File

	h.Sink, h.text, h.room = text.Sink, text, room
	text.Sink = h
}

// End gives the last rows to the sink, and the sink back to the text.
func (h *Holder) End() {
	if !h.IsHolding() {
		return
	}
	h.flush()
	heldRooms.Put(h.room)
	h.text.Sink = h.Sink
	h.Sink, h.text, h.room = nil, nil, nil
}

// IsHolding reports whether Hold may be called.
func (h *Holder) IsHolding() bool { return h.room != nil }

// Hold takes a row that has no captures of its own. The caller sets its place in the Written of each column.
func (h *Holder) Hold(line int, hash uint64) (columns []HeldColumn, place int) {
	stretch := &h.room.stretch
	if stretch.Rows == MostHeld {
		h.flush()
	}
	stretch.Lines = append(stretch.Lines, line)
	if h.text.Job.RowHashes {
		stretch.Hashes = append(stretch.Hashes, hash)
	}
	stretch.Rows++
	return h.room.columns, stretch.Rows - 1
}

func (h *Holder) flush() {
	stretch := &h.room.stretch
	if stretch.Rows == 0 {
		return
	}
	h.Type(stretch, h.room.columns)
	stretch.Coming = stretch.Rows
	stretch.AddTo(h.Sink)

	stretch.Rows = 0
	stretch.Lines = stretch.Lines[:0]
	stretch.Hashes = stretch.Hashes[:0]
}

// Add passes a row on, after the held ones.
func (h *Holder) Add(row *Row) {
	h.flush()
	h.Sink.Add(row)
}

// Report passes a fault on, after those of the held rows.
func (h *Holder) Report(fault diag.Diagnostic) {
	h.flush()
	h.Sink.Report(fault)
}

// Mark passes a mark on, after the held rows.
func (h *Holder) Mark(mark Mark) {
	h.flush()
	h.Sink.Mark(mark)
}

// Describe passes a look on, after the held rows.
func (h *Holder) Describe(back int, look Look) {
	h.flush()
	h.Sink.Describe(back, look)
}

// ReadTruths reports whether each written value is true, false or the way to write null, and then gives them.
func (c *HeldColumn) ReadTruths(rows int, null string) (cells Cells, ok bool) {
	for i, written := range c.Written[:rows] {
		switch written {
		case "true":
			c.Truths[i] = 1
		case "false":
			c.Truths[i] = 0
		case null:
			c.Truths[i] = Null
		default:
			return cells, false
		}
	}
	return Cells{Truths: c.Truths[:rows]}, true
}
