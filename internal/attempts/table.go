package attempts

import (
	"math"
	"sort"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/recount/recount/internal/scalar"
)

// Origin is where a row was read. File is inside the study's folder, with slashes.
type Origin struct {
	File string
	Line int
}

// Table holds rows by column. It does not change, and is safe for concurrent use.
type Table struct {
	columns map[string]*Column
	origins
}

// origins keeps a line for each row, and a name for each run of rows from one file.
type origins struct {
	lines []uint32
	runs  []fileRun
}

type fileRun struct {
	file  string
	first int // row
}

// NewTable makes a table of values as they are. Origins may be nil.
func NewTable(names []string, rows [][]scalar.Value, origins []Origin) *Table {
	table := &Table{columns: make(map[string]*Column, len(names))}
	for row := range rows {
		var origin Origin
		if row < len(origins) {
			origin = origins[row]
		}
		table.add(origin)
	}
	for i, name := range names {
		column := &Column{}
		column.codes, column.levels = encode(len(rows), func(row int) scalar.Value { return rows[row][i] })
		table.columns[name] = column
	}
	return table
}

// Column is the field of that name, or nil if it was not loaded.
func (t *Table) Column(name string) *Column { return t.columns[name] }

// Len is the number of rows.
func (o *origins) Len() int { return len(o.lines) }

// Origin is where a row was read.
func (o *origins) Origin(row int) Origin {
	run := sort.Search(len(o.runs), func(i int) bool { return o.runs[i].first > row }) - 1
	return Origin{File: o.runs[run].file, Line: int(o.lines[row])}
}

func (o *origins) add(origin Origin) {
	o.enter(origin.File, len(o.lines))
	o.lines = append(o.lines, uint32(origin.Line))
}

func (o *origins) enter(file string, row int) {
	if len(o.runs) == 0 || o.runs[len(o.runs)-1].file != file {
		o.runs = append(o.runs, fileRun{file, row})
	}
}

// Column is one field of every row. Two rows belong to one group exactly when their values are ==.
// The slices that its methods return are shared, and must not be changed.
type Column struct {
	numeric bool // stored in numbers; otherwise in codes and levels

	numbersOnce sync.Once
	numbers     []float64
	bad         int

	levelsOnce sync.Once
	codes      []uint32
	levels     []scalar.Value

	matchOnce sync.Once
	byText    map[string]scalar.Value
	byNumber  map[float64]scalar.Value
}

// Value is the field of one row.
func (c *Column) Value(row int) scalar.Value {
	if c.numeric {
		return scalar.OfNumber(c.numbers[row])
	}
	return c.levels[c.codes[row]]
}

// Numbers reads each row by scalar.AsNumber, with NaN for missing. bad is the first row of a wrong type, or -1.
func (c *Column) Numbers() (values []float64, bad int) {
	if c.numeric {
		return c.numbers, -1
	}
	c.numbersOnce.Do(func() {
		byLevel, wrong := make([]float64, len(c.levels)), make([]bool, len(c.levels))
		for i, level := range c.levels {
			n, ok := level.AsNumber()
			if !ok {
				n, wrong[i] = math.NaN(), level.Kind != scalar.Missing
			}
			byLevel[i] = n
		}
		c.numbers, c.bad = make([]float64, len(c.codes)), -1
		for row, code := range c.codes {
			c.numbers[row] = byLevel[code]
			if wrong[code] && c.bad < 0 {
				c.bad = row
			}
		}
	})
	return c.numbers, c.bad
}

// Levels gives the different values as first read, missing among them, and for each row the index of its own.
func (c *Column) Levels() (codes []uint32, levels []scalar.Value) {
	if c.numeric {
		c.levelsOnce.Do(func() {
			var bits []uint64
			c.codes, bits = encode(len(c.numbers), func(row int) uint64 { return math.Float64bits(c.numbers[row]) })
			c.levels = make([]scalar.Value, len(bits))
			for i := range bits {
				c.levels[i] = scalar.OfNumber(math.Float64frombits(bits[i]))
			}
		})
	}
	return c.codes, c.levels
}

// Match finds the level that a YAML scalar names: the one spelt as typed, or else one that is equal as a number
// or truth value. Text whose spelling may matter, such as "4.10" or "007", is named only by that spelling.
func (c *Column) Match(typed string, value scalar.Value) (level scalar.Value, ok bool) {
	c.matchOnce.Do(c.indexLevels)
	if value.Kind == scalar.Missing {
		level, ok = c.byNumber[missingKey]
		if ok {
			return level, true
		}
	}
	for _, text := range [...]string{typed, norm.NFC.String(typed), norm.NFD.String(typed)} { // é has two encodings
		if level, ok = c.byText[text]; ok {
			return level, true
		}
	}
	n, isNumber := value.AsNumber()
	level, ok = c.byNumber[n]
	if !isNumber || math.Abs(n) >= largestExact || (isProtected(typed) && (value.Kind == scalar.Text || level.Kind == scalar.Text)) {
		return scalar.Value{}, false
	}
	return level, ok
}

// largestExact is where whole numbers stop being exact in a float64, so that two ids could pass for one.
const largestExact = 1 << 53

// missingKey stands for the missing level among numbers, which are all finite.
var missingKey = math.Inf(1)

func (c *Column) indexLevels() {
	_, levels := c.Levels()
	c.byText, c.byNumber = make(map[string]scalar.Value, len(levels)), map[float64]scalar.Value{}
	for i := len(levels) - 1; i >= 0; i-- { // backwards, so that the first read wins
		level := levels[i]
		if level.Kind == scalar.Missing {
			c.byNumber[missingKey] = level
			continue
		}
		c.byText[level.String()] = level
		if n, ok := level.AsNumber(); ok && !isProtected(level.Text) {
			c.byNumber[n] = level
		}
	}
}

// encode numbers the different values of n rows in the order in which they first come.
func encode[T comparable](n int, value func(row int) T) (codes []uint32, distinct []T) {
	codes, known := make([]uint32, n), map[T]uint32{}
	for row := range codes {
		v := value(row)
		code, ok := known[v]
		if !ok {
			code = uint32(len(distinct))
			known[v], distinct = code, append(distinct, v)
		}
		codes[row] = code
	}
	return codes, distinct
}
