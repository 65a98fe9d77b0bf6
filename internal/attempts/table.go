package attempts

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/recount/recount/internal/bulk"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// Table holds rows by column. It does not change, and is safe for concurrent use.
type Table struct {
	columns map[string]*Column
	origins origins

	counts  sync.Map // of CountKeys, by the names of the fields
	allOnce sync.Once
	all     []int32
}

// NewTable makes a table of values as they are. Origins may be nil.
func NewTable(names []string, rows [][]scalar.Value, origins []Origin) *Table {
	table := &Table{columns: make(map[string]*Column, len(names))}
	for row := range rows {
		var origin Origin
		if row < len(origins) {
			origin = origins[row]
		}
		table.origins.add(origin)
	}
	for i, name := range names {
		codes, levels := encode(len(rows), func(row int) scalar.Value { return rows[row][i] })
		table.columns[name] = &Column{codes: codes, levels: levels}
	}
	return table
}

// Column is the field of that name, or nil if it was not loaded.
func (t *Table) Column(name string) *Column { return t.columns[name] }

// Len is the number of rows.
func (t *Table) Len() int { return t.origins.len() }

// All lists every row. The slice is shared, and must not be changed.
func (t *Table) All() []int32 {
	t.allOnce.Do(func() { t.all = firstRows(t.Len()) })
	return t.all
}

// CountKeys is CountGroups of every row, done once for any order of the fields.
func (t *Table) CountKeys(fields ...string) int {
	name := strings.Join(slices.Sorted(slices.Values(fields)), "\x00")
	if count, isKnown := t.counts.Load(name); isKnown {
		return count.(int)
	}
	count := CountGroups(t.All(), lists.Map(fields, t.Column)...)
	t.counts.Store(name, count)
	return count
}

func firstRows(count int) []int32 {
	rows := bulk.Make[int32](count, count)
	for i := range rows {
		rows[i] = int32(i)
	}
	return rows
}

// Origin is where a row was read.
func (t *Table) Origin(row int) Origin { return t.origins.at(row) }

// Files lists the rows of each file, in the order read.
func (t *Table) Files() []FileSpan { return t.origins.spans() }

// FileSpan is the rows from Start up to End, which are from one file.
type FileSpan struct {
	File       string
	Start, End int
}

// Origin is where a row was read. File is inside the study's folder, with slashes.
type Origin struct {
	File string
	Line int
}

// IsZero reports that the row was read from no file, since `fill` added it.
func (o Origin) IsZero() bool { return o == Origin{} }

// origins keeps a line for each row, and a name for each run of rows from one file.
type origins struct {
	lines []uint32
	runs  []fileRun
}

type fileRun struct {
	file     string
	firstRow int
}

func (o *origins) len() int { return len(o.lines) }

func (o *origins) at(row int) Origin {
	next := sort.Search(len(o.runs), func(i int) bool { return o.runs[i].firstRow > row })
	return Origin{File: o.runs[next-1].file, Line: int(o.lines[row])}
}

func (o *origins) spans() []FileSpan {
	spans := make([]FileSpan, len(o.runs))
	end := o.len()
	for i, run := range slices.Backward(o.runs) {
		spans[i] = FileSpan{File: run.file, Start: run.firstRow, End: end}
		end = run.firstRow
	}
	return spans
}

func (o *origins) add(origin Origin) {
	o.startRun(origin.File, o.len())
	o.lines = append(o.lines, uint32(origin.Line))
}

// startRun notes that a row is from a file, unless the one before it is too.
func (o *origins) startRun(file string, row int) {
	if len(o.runs) == 0 || o.runs[len(o.runs)-1].file != file {
		o.runs = append(o.runs, fileRun{file: file, firstRow: row})
	}
}

// extend appends the rows of other. expected is a guess at the final number of rows.
func (o *origins) extend(other *origins, expected int) {
	for _, run := range other.runs {
		o.startRun(run.file, o.len()+run.firstRow)
	}
	o.lines = reserve(o.lines, o.len()+other.len(), expected)
	o.lines = append(o.lines, other.lines...)
}

// selection is some rows of a table, in order.
type selection struct {
	count int
	rows  []uint32 // nil for the first count
}

func (s selection) at(i int) int {
	if s.rows == nil {
		return i
	}
	return int(s.rows[i])
}

func (s selection) contains(row int) bool {
	_, found := s.placeOf(row)
	return found
}

// placeOf is the inverse of at, for rows that were added as they were read.
func (s selection) placeOf(row int) (place int, found bool) {
	if s.rows == nil {
		return row, row < s.count
	}
	return slices.BinarySearch(s.rows, uint32(row))
}

func (s *selection) add(row int) {
	s.count++
	s.rows = append(s.rows, uint32(row))
}
