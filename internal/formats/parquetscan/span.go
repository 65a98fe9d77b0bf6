package parquetscan

// A large row group is cut into parts, so that threads can share it. Each part reads the dictionaries again.
const (
	partRows  = 1 << 17
	mostParts = 8
)

// Span is some consecutive rows that can be read apart from the others: a row group, or a part of one.
type Span struct {
	First int // the rows of the file that come before it
	Rows  int

	group *rowGroup
	skip  int // the rows of the group that do
}

// Spans cuts the file's rows for reading some fields. Only a column outside any list can be entered at a given row.
func (f *File) Spans(fields []*Field) (spans []Span) {
	canCut := true
	for column := range columnsOf(fields) {
		canCut = canCut && column.repetition == 0
	}

	first := 0
	for i := range f.groups {
		group := &f.groups[i]
		rows := int(group.Rows)
		parts := 1
		if canCut {
			parts = min(max(1, rows/partRows), mostParts)
		}
		for part := range parts {
			start, end := rows*part/parts, rows*(part+1)/parts
			spans = append(spans, Span{First: first + start, Rows: end - start, group: group, skip: start})
		}
		first += rows
	}
	return spans
}

// Reader reads the fields of one Span, on one thread.
type Reader struct {
	file      *File
	span      Span
	room      *Room
	cursors   []*Cursor
	textBytes int64 // that all the cursors have given
	elements  int   // in the lists of the JSON that is being made
}

// Room is the memory for pages, which passes from each Reader of a thread to its next. The zero Room is ready.
type Room struct{ byCursor []*buffers }

// NewReader starts on one of the file's Spans.
func (f *File) NewReader(span Span, room *Room) *Reader {
	return &Reader{file: f, span: span, room: room}
}

func (r *Room) buffersOf(cursor int) *buffers {
	if cursor == len(r.byCursor) {
		r.byCursor = append(r.byCursor, &buffers{})
	}
	b := r.byCursor[cursor]
	b.dictionary = Values{Numbers: b.dictionary.Numbers[:0]}
	return b
}

// Rows is the number in the Span.
func (r *Reader) Rows() int { return r.span.Rows }

// Cursor starts on a field that has a single value.
func (r *Reader) Cursor(field *Field) *Cursor {
	column := field.column
	stored := &r.span.group.Columns[column.index].Chunk
	c := &Cursor{
		reader: r,
		pages:  pages{file: r.file, column: column, chunk: stored, offset: stored.start(), entriesLeft: stored.Entries},
		skip:   r.span.skip,
		block:  Block{present: column.definition},
	}
	c.pages.buffers = r.room.buffersOf(len(r.cursors))
	r.cursors = append(r.cursors, c)
	return c
}

// Finish checks, after the last row, that no list has elements left over.
func (r *Reader) Finish() error {
	for _, c := range r.cursors {
		isNested := c.pages.column.repetition > 0
		if isNested && (c.at < c.block.Len() || c.hasMoreBlocks()) {
			return c.pages.column.blame(errLevels)
		}
	}
	return nil
}

// countText holds the texts of a row group to its share of what the file may grow to.
func (r *Reader) countText(bytes int) error {
	r.textBytes += int64(bytes)
	share := float64(r.span.group.Rows) / float64(r.file.Rows)
	if bytes > 0 && r.file.expandsTooFar(float64(r.textBytes)/share/textExpansion) {
		return errExpands
	}
	return nil
}
