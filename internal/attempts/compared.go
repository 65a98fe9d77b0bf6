package attempts

import (
	"slices"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
)

// Compared says among which counted rows identical ones were sought.
type Compared struct {
	Rows int // none, where a row is pieced together from a harness's output
	// IsPartlyRead says that any other rows are of a table whose columns were not all read.
	IsPartlyRead bool
	// WithPlaces says that rows also differ by the names that they are filed under: those captured from their file's
	// path, or those around them in a nested file.
	WithPlaces bool
}

// compareRows finds the identical rows, among those that have a hash.
func (l *loader) compareRows() {
	l.set.Compared = Compared{IsPartlyRead: !l.isHarness()}
	if len(l.read.hashes) == 0 {
		return
	}
	l.read.hashes = lists.Pad(l.read.hashes, l.read.len(), 0)
	l.set.Identical = identical(l.read.hashes, l.counted)
	l.countCompared()
	l.read.hashes = nil
}

func (l *loader) countCompared() {
	hasCaptures := func(file *formats.File) bool { return len(file.Captures) > 0 }
	compared := &l.set.Compared
	compared.WithPlaces = !l.data.Rows.IsZero() || slices.ContainsFunc(l.files, hasCaptures)
	for i := range l.counted.count {
		if l.read.hashes[l.counted.at(i)] != 0 {
			compared.Rows++
		}
	}
}
