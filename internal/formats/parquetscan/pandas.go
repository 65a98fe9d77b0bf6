package parquetscan

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/format"
)

// counter is an index that counts in even steps, of which pandas stores only this.
type counter struct {
	Kind              string
	Name              string
	Start, Stop, Step int64
}

// restoreIndex marks the indexes that only number the rows, and adds a named one that pandas did not store:
// set_index("task") of the tasks 0 to 99 leaves no column.
func (f *File) restoreIndex() {
	for _, field := range f.Fields {
		field.IsRowLabel = strings.HasPrefix(field.Name, "__index_level_") && field.Kind() == Integer
	}

	at := slices.IndexFunc(f.notes, func(note format.KeyValue) bool { return note.Key == "pandas" })
	if at < 0 {
		return
	}
	var note struct {
		Indexes []counter `json:"index_columns"`
	}
	if err := json.Unmarshal([]byte(f.notes[at].Value), &note); err != nil || len(note.Indexes) != 1 {
		return // an index that is stored is given by its name alone
	}

	index := note.Indexes[0]
	isTaken := slices.ContainsFunc(f.Fields, func(field *Field) bool { return field.Name == index.Name })
	if index.Kind == "range" && index.Name != "" && !isTaken && index.counts(f.Rows) {
		field := newField(index.Name, 0)
		field.shape = counterShape
		field.counter = index
		f.Fields = slices.Insert(f.Fields, 0, field)
	}
}

// counts is false where a tool has dropped some rows, and kept the note.
func (c counter) counts(rows int64) bool {
	if c.Step == 0 {
		return false
	}
	steps := float64(c.Stop-c.Start) / float64(c.Step)
	return steps > float64(rows-1) && steps <= float64(rows)
}
