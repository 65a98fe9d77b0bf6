package formats

// Mark tells a Sink what stands around the rows. From this file, with the `rows` path "results",
//
//	{"model": "a", "summary": {"total": 2}, "results": [{"ok": true}, {"ok": false}]}
//
// it gets Enter, the Beside of summary.total, the two rows, and Leave.
type Mark struct {
	Kind MarkKind

	// These are for Beside. An element of an array is keyed by its first text, as {"model": "a", "total": 2} is by "a".
	Keys []string
	Text string // the number as the file spells it, without any quotes: 48.0, 48% or 12/25
	Line int
}

// MarkKind is what a Mark says.
type MarkKind uint8

// The kinds of Mark.
const (
	Enter  MarkKind = iota // an object on the way to some rows begins
	Leave                  // it ends
	Beside                 // it has a number
	Unread                 // it holds more rows, to which the `rows` path does not lead
)
