package formats

// A file's totals are among its last TailRows rows, and have at least two rows above them.
const (
	TailRows        = 8
	FewestWithTotal = 3
)

// Tail remembers the last rows of a piece of text, so that no other row need be looked at whole.
type Tail struct {
	records [TailRows]Record
	count   int
}

// Record is the text of a row, and the key that it stands under, if any.
type Record struct{ Key, Text string }

// Keep notes a row that the sink was given.
func (t *Tail) Keep(record Record) {
	t.records[t.count%TailRows] = record
	t.count++
}

// Flush describes the rows to the text's sink, and forgets them. A piece does not know whether later ones hold rows.
func (t *Tail) Flush(text *Text, look func(Record) Look) {
	isWholeFile := text.Final && text.Start == Place{Line: 1}
	if !isWholeFile || t.count >= FewestWithTotal {
		for back := min(t.count, TailRows); back > 0; back-- {
			text.Sink.Describe(back, look(t.records[(t.count-back)%TailRows]))
		}
	}
	*t = Tail{}
}
