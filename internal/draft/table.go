package draft

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/scalar"
)

const (
	mostRows         = 200_000 // surveyed; the check that follows reads them all
	rowsOfLaterFiles = 500     // surveyed past mostRows, since a file may be the only one of its model
	mostColumns      = 400
	deepest          = 4
	longestName      = 120 // longer text is a transcript, not the name of anything
)

// table is rows with their nested fields flattened, by column.
type table struct {
	columns []*column
	byKey   map[string]*column
	sources []*source // of each row
}

// column is one field. Level 0 is missing.
type column struct {
	path     []string
	name     string // as study.yaml names it
	formula  string // where `fields` has to define it
	captured bool
	prose    bool // some value is too long to be a name

	codes  []uint32
	levels []scalar.Value
	index  map[scalar.Value]uint32
}

func (t *table) len() int { return len(t.sources) }

func (t *table) add(from *source, row map[string]any) {
	t.sources = append(t.sources, from)
	t.addFields(nil, row)
}

func (t *table) addFields(parent []string, object map[string]any) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		path := append(slices.Clip(parent), key)
		switch value := object[key].(type) {
		case map[string]any:
			if len(path) < deepest {
				t.addFields(path, value)
			}
		case []any, nil:
		default:
			if c := t.columnAt(path); c != nil {
				c.set(t.len()-1, value)
			}
		}
	}
}

func (t *table) columnAt(path []string) *column {
	key := strings.Join(path, "\x00")
	if t.byKey[key] == nil && len(t.columns) < mostColumns {
		t.register(key, &column{path: path, name: strings.Join(path, ".")})
	}
	return t.byKey[key]
}

func (t *table) register(key string, c *column) {
	if t.byKey == nil {
		t.byKey = map[string]*column{}
	}
	c.levels, c.index = []scalar.Value{{}}, map[scalar.Value]uint32{{}: 0}
	t.byKey[key], t.columns = c, append(t.columns, c)
}

// derive adds a field of the draft's own, under a name that no other has.
func (t *table) derive(name, formula string, value func(row int) any) *column {
	free := name
	for n := 2; t.has(free); n++ {
		free = fmt.Sprint(name, n)
	}
	c := &column{path: []string{free}, name: free, formula: formula}
	t.register(free, c)
	for row := range t.len() {
		c.set(row, value(row))
	}
	return c
}

func (t *table) has(name string) bool {
	return slices.ContainsFunc(t.columns, func(c *column) bool { return c.path[0] == name || c.name == name })
}

func (t *table) get(name string) *column { return t.byKey[name] }

func (c *column) set(row int, value any) {
	var v scalar.Value
	switch value := value.(type) {
	case scalar.Value:
		v = value
	case bool:
		v = scalar.OfBool(value)
	case float64:
		v = scalar.OfNumber(value)
	case string:
		if len(value) > longestName {
			c.prose, value = true, "…"
		}
		v = scalar.OfText(value)
	}
	code, ok := c.index[v]
	if !ok {
		code = uint32(len(c.levels))
		c.index[v], c.levels = code, append(c.levels, v)
	}
	c.codes = append(c.codes, make([]uint32, row+1-len(c.codes))...)
	c.codes[row] = code
}

func (c *column) code(row int) uint32 {
	if row >= len(c.codes) {
		return 0
	}
	return c.codes[row]
}

func (c *column) at(row int) scalar.Value { return c.levels[c.code(row)] }

// values are the different values, less missing.
func (c *column) values() []scalar.Value { return c.levels[1:] }

func (c *column) every(holds func(scalar.Value) bool) bool {
	return len(c.values()) > 0 && !slices.ContainsFunc(c.values(), func(v scalar.Value) bool { return !holds(v) })
}

func (c *column) isNumber() bool {
	return c.every(func(v scalar.Value) bool {
		_, spelt := scalar.ParseNumber(v.Text)
		return v.Kind == scalar.Number || spelt
	})
}

func (c *column) isTruth() bool {
	return c.every(func(v scalar.Value) bool { _, ok := v.AsTruth(); return ok })
}

func (c *column) isZero() bool {
	return c.every(func(v scalar.Value) bool { n, ok := v.AsNumber(); return ok && n == 0 })
}

func (t *table) all() []int {
	rows := make([]int, t.len())
	for i := range rows {
		rows[i] = i
	}
	return rows
}

func missing(c *column, rows []int) (count int) {
	for _, row := range rows {
		if c.code(row) == 0 {
			count++
		}
	}
	return count
}

// split groups rows by their values in some columns, in the order first seen.
func split(rows []int, by ...*column) (groups [][]int) {
	place := map[string]int{}
	var key []byte
	for _, row := range rows {
		key = key[:0]
		for _, c := range by {
			key = binary.LittleEndian.AppendUint32(key, c.code(row))
		}
		i, ok := place[string(key)]
		if !ok {
			i = len(groups)
			place[string(key)], groups = i, append(groups, nil)
		}
		groups[i] = append(groups[i], row)
	}
	return groups
}

// determines reports whether the columns by leave c no choice of value.
func determines(rows []int, by []*column, c *column) bool {
	return len(split(rows, by...)) == len(split(rows, append(slices.Clip(by), c)...))
}

func given(columns ...*column) []*column {
	return slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return c == nil })
}

func names(columns []*column) []string {
	out := make([]string, len(columns))
	for i, c := range columns {
		out[i] = c.name
	}
	return out
}
