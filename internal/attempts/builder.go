package attempts

import (
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// ColumnBuilder makes a column a value at a time. The zero ColumnBuilder is ready for use.
type ColumnBuilder struct {
	codes  []uint32
	levels []scalar.Value // the first is missing
	index  map[scalar.Value]uint32
}

func (b *ColumnBuilder) start() {
	if b.index == nil {
		b.levels = []scalar.Value{{}}
		b.index = map[scalar.Value]uint32{{}: 0}
	}
}

// Set gives a row its value. Rows that are never set are missing.
func (b *ColumnBuilder) Set(row int, value scalar.Value) {
	b.start()
	code, known := b.index[value]
	if !known {
		code = uint32(len(b.levels))
		b.index[value] = code
		b.levels = append(b.levels, value)
	}
	b.codes = lists.Pad(b.codes, row+1, 0)
	b.codes[row] = code
}

// Value is the value of one row.
func (b *ColumnBuilder) Value(row int) scalar.Value {
	if row >= len(b.codes) {
		return scalar.Value{}
	}
	return b.levels[b.codes[row]]
}

// Has reports whether some row was set to a value that is not missing.
func (b *ColumnBuilder) Has(value scalar.Value) bool { return b.index[value] != 0 }

// Values lists the different values, less missing, in the order in which they were first set.
func (b *ColumnBuilder) Values() []scalar.Value {
	b.start()
	return b.levels[1:]
}

// Column is the first so many rows. It may share the builder's memory. Its first level is missing, even if no row is.
func (b *ColumnBuilder) Column(rows int) *Column {
	b.start()
	codes := b.codes
	if len(codes) < rows { // a copy, so that a field of the first few rows does not stay as long as the table
		codes = make([]uint32, rows)
		copy(codes, b.codes)
	}
	return &Column{codes: codes[:rows], levels: b.levels}
}
