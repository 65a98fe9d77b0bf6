package measure

import (
	"encoding/binary"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/bulk"
	"github.com/recount/recount/internal/scalar"
)

// Group is the rows that agree on some fields.
type Group struct {
	Values []scalar.Value
	Rows   []int32
}

// Split groups rows by fields in linear time. Groups come as first read, and keep the order of their rows.
func (f *Frame) Split(rows []int32, fields ...string) []Group {
	if len(rows) == 0 {
		return nil
	}
	const usualFields = 4 // a constant capacity keeps the list off the heap
	columns := make([]*attempts.Column, 0, usualFields)
	for _, field := range fields {
		columns = append(columns, f.Column(field))
	}

	arranged := arrange(rows, columns)
	groups := make([]Group, len(arranged.ends))
	values := make([]scalar.Value, 0, len(groups)*len(columns)) // one allocation for all the groups
	for id := range groups {
		members := arranged.group(id)
		start := len(values)
		for _, column := range columns {
			values = append(values, column.Value(int(members[0])))
		}
		groups[id] = Group{Values: slices.Clip(values[start:]), Rows: members}
	}
	return groups
}

// SplitRows is Split for a caller that has columns and no frame, and wants only the rows of each group.
func SplitRows(rows []int32, columns ...*attempts.Column) [][]int32 {
	if len(rows) == 0 {
		return nil
	}
	arranged := arrange(rows, columns)
	groups := make([][]int32, len(arranged.ends))
	for id := range groups {
		groups[id] = arranged.group(id)
	}
	return groups
}

// CountGroups is the number of groups that SplitRows would give.
func CountGroups(rows []int32, columns ...*attempts.Column) int {
	if len(rows) == 0 {
		return 0
	}
	if groups := Probe(rows, columns...); groups != nil {
		return len(groups)
	}
	_, count := NumberGroups(rows, columns...)
	return count
}

// arrangement is some rows, or a number for each, with those of each group next to one another.
type arrangement[T int32 | float64] struct {
	items []T
	ends  []int // where each group's items end, and the next one's start
}

func arrange(rows []int32, columns []*attempts.Column) arrangement[int32] {
	ids, count := NumberGroups(rows, columns...)
	return arrangeBy(rows, ids, count)
}

// arrangeBy is a counting sort of items by the numbers of their groups.
func arrangeBy[T int32 | float64](items []T, ids []int32, groups int) arrangement[T] {
	// next holds each group's size, and then where its next item goes. When all are placed, that is the group's end.
	next := make([]int, groups)
	for _, id := range ids {
		next[id]++
	}
	start := 0
	for id, size := range next {
		next[id] = start
		start += size
	}

	sorted := bulk.Make[T](len(items), len(items))
	for i, id := range ids {
		sorted[next[id]] = items[i]
		next[id]++
	}
	return arrangement[T]{items: sorted, ends: next}
}

func (a arrangement[T]) group(id int) []T {
	start := 0
	if id > 0 {
		start = a.ends[id-1]
	}
	return slices.Clip(a.items[start:a.ends[id]])
}

// NumberGroups gives each row the number of its group in SplitRows. Groups are numbered from 0, as first read.
func NumberGroups(rows []int32, columns ...*attempts.Column) (ids []int32, count int) {
	ids = bulk.Make[int32](len(rows), len(rows))
	count = 1
	for _, column := range columns {
		codes, levels := column.Levels()

		// A table is several times faster than a map. But it must not outgrow the rows, or many small splits
		// would take quadratic time.
		const slotsPerRow, spareSlots = 4, 64
		if count*len(levels) <= slotsPerRow*len(rows)+spareSlots {
			count = refineByTable(ids, rows, codes, count, len(levels))
		} else {
			count = refineByMap(ids, rows, codes)
		}
	}
	return ids, count
}

// refineByTable splits the groups in ids by the codes of one more column, and returns how many groups that makes.
func refineByTable(ids, rows []int32, codes []uint32, groups, levels int) int {
	table := make([]int32, groups*levels) // one more than the new id of each old id and code, so that 0 is unseen
	count := int32(0)
	for i, row := range rows {
		slot := &table[int(ids[i])*levels+int(codes[row])]
		if *slot == 0 {
			count++
			*slot = count
		}
		ids[i] = *slot - 1
	}
	return int(count)
}

// refineByMap does the same as refineByTable, in space that does not depend on the column's number of values.
func refineByMap(ids, rows []int32, codes []uint32) int {
	newIDs := map[uint64]int32{}
	for i, row := range rows {
		key := uint64(ids[i])<<32 | uint64(codes[row])
		id, seen := newIDs[key]
		if !seen {
			id = int32(len(newIDs))
			newIDs[key] = id
		}
		ids[i] = id
	}
	return len(newIDs)
}

// Pair is one group on each of two sides. A side that lacks the group has no rows.
type Pair struct {
	Values []scalar.Value
	A, B   []int32
}

// Match groups two sides by the same fields: first the groups of a, then those that only b has.
func (f *Frame) Match(a, b []int32, fields ...string) []Pair {
	var key []byte // reused, so that looking a group up allocates nothing
	keyOf := func(group Group) []byte {
		key = key[:0]
		for _, field := range fields {
			codes, _ := f.Column(field).Levels()
			key = binary.LittleEndian.AppendUint32(key, codes[group.Rows[0]])
		}
		return key
	}

	groups := f.Split(a, fields...)
	pairs := make([]Pair, len(groups))
	indexByKey := make(map[string]int, len(groups))
	for i, group := range groups {
		pairs[i] = Pair{Values: group.Values, A: group.Rows}
		indexByKey[string(keyOf(group))] = i
	}

	for _, group := range f.Split(b, fields...) {
		if i, ok := indexByKey[string(keyOf(group))]; ok {
			pairs[i].B = group.Rows
		} else {
			pairs = append(pairs, Pair{Values: group.Values, B: group.Rows})
		}
	}
	return pairs
}

// Distinct lists the values that a field has in some rows, as first read.
func (f *Frame) Distinct(rows []int32, field string) []scalar.Value {
	codes, levels := f.Column(field).Levels()
	var values []scalar.Value
	seen := map[uint32]bool{}

	// recent spares the map for the few values that most fields have. A slot holds one more than a code that was seen.
	const slots = 64
	var recent [slots]uint32
	for _, row := range rows {
		code := codes[row]
		slot := &recent[code%slots]
		if *slot == code+1 {
			continue
		}
		*slot = code + 1
		if seen[code] {
			continue
		}

		seen[code] = true
		values = append(values, levels[code])
		if len(values) == len(levels) {
			break
		}
	}
	return values
}
