package measure

import (
	"encoding/binary"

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
	ids, count := make([]int32, len(rows)), 1
	for _, field := range fields {
		codes, levels := f.Column(field).Levels()
		count = refine(ids, count, rows, codes, len(levels))
	}
	sizes := make([]int, count)
	for _, id := range ids {
		sizes[id]++
	}
	groups, arranged := make([]Group, count), make([]int32, len(rows))
	for id, size := range sizes {
		groups[id].Rows, arranged = arranged[:0:size], arranged[size:]
	}
	for i, id := range ids {
		groups[id].Rows = append(groups[id].Rows, rows[i])
	}
	values := make([]scalar.Value, count*len(fields))
	for id := range groups {
		groups[id].Values, values = values[:len(fields):len(fields)], values[len(fields):]
		for i, field := range fields {
			groups[id].Values[i] = f.Column(field).Value(int(groups[id].Rows[0]))
		}
	}
	return groups
}

// refine splits the groups in ids by one more field, and returns how many there are now.
func refine(ids []int32, count int, rows []int32, codes []uint32, levels int) int {
	next := int32(0)
	// A table is several times faster than a map, but must not outgrow the rows, or many small splits turn quadratic.
	if count*levels <= 4*len(rows)+64 {
		table := make([]int32, count*levels)
		for i, row := range rows {
			slot := &table[int(ids[i])*levels+int(codes[row])]
			if *slot == 0 {
				next++
				*slot = next
			}
			ids[i] = *slot - 1
		}
		return int(next)
	}
	seen := map[uint64]int32{}
	for i, row := range rows {
		key := uint64(ids[i])<<32 | uint64(codes[row])
		id, ok := seen[key]
		if !ok {
			id, seen[key] = next, next
			next++
		}
		ids[i] = id
	}
	return int(next)
}

// Pair is one group on each of two sides. A side that lacks the group has no rows.
type Pair struct {
	Values []scalar.Value
	A, B   []int32
}

// Match groups two sides by the same fields: first the groups of a, then those that only b has.
func (f *Frame) Match(a, b []int32, fields ...string) []Pair {
	var key []byte
	keyOf := func(group Group) []byte {
		key = key[:0]
		for _, field := range fields {
			codes, _ := f.Column(field).Levels()
			key = binary.LittleEndian.AppendUint32(key, codes[group.Rows[0]])
		}
		return key
	}
	groups := f.Split(a, fields...)
	pairs, places := make([]Pair, len(groups)), make(map[string]int, len(groups))
	for i, group := range groups {
		pairs[i], places[string(keyOf(group))] = Pair{Values: group.Values, A: group.Rows}, i
	}
	for _, group := range f.Split(b, fields...) {
		if i, ok := places[string(keyOf(group))]; ok {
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
	var recent [64]uint32 // spares the map for the few values that most fields have
	for _, row := range rows {
		code := codes[row]
		if slot := &recent[code%64]; *slot != code+1 {
			*slot = code + 1
			if !seen[code] {
				seen[code] = true
				if values = append(values, levels[code]); len(values) == len(levels) {
					break
				}
			}
		}
	}
	return values
}
