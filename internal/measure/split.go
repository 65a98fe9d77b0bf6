package measure

import (
	"iter"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/bulk"
	"github.com/recount/recount/internal/lists"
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
		values = appendValues(values, columns, members[0])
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

// CountGroups is the number of groups that SplitRows would give. It reads every row only if a probe cannot tell.
func CountGroups(rows []int32, columns ...*attempts.Column) int {
	if groups := Probe(rows, columns...); groups != nil {
		return len(groups)
	}
	return attempts.CountGroups(rows, columns...)
}

// differ reports whether some rows have two values in a column.
func differ(rows []int32, column *attempts.Column) bool { return column.FirstUnlike(rows) >= 0 }

// arrangement is some rows, or a number for each, with those of each group next to one another.
type arrangement[T int32 | float64] struct {
	items []T
	ends  []int // where each group's items end, and the next one's start
}

func arrange(rows []int32, columns []*attempts.Column) arrangement[int32] {
	ids, count := attempts.NumberGroups(rows, columns...)
	return arrangeBy(rows, ids, count)
}

// arrangeBy is a counting sort of items by the numbers of their groups.
func arrangeBy[T int32 | float64](items []T, ids []int32, groups int) arrangement[T] {
	return arrangeInto(bulk.Make[T](len(items), len(items)), items, ids, groups)
}

// arrangeInto is arrangeBy, in memory that is as long as the items.
func arrangeInto[T int32 | float64](sorted, items []T, ids []int32, groups int) arrangement[T] {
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

// Pair is one group on each of two sides. A side that lacks the group has no rows.
type Pair struct {
	Values []scalar.Value
	A, B   []int32
}

// Match groups two sides by the same fields: first the groups of a, then those that only b has.
func (f *Frame) Match(a, b []int32, fields ...string) []Pair {
	columns := lists.Map(fields, f.Column)
	count, matched := match(a, b, columns)
	pairs := make([]Pair, 0, count)
	values := make([]scalar.Value, 0, count*len(columns))
	for pair := range matched {
		rows := pair.A
		if len(rows) == 0 {
			rows = pair.B
		}
		values = appendValues(values, columns, rows[0])
		pair.Values = slices.Clip(values[len(values)-len(columns):])
		pairs = append(pairs, pair)
	}
	return pairs
}

// match gives the pairs of Match without their values, and counts them.
func match(a, b []int32, columns []*attempts.Column) (count int, pairs iter.Seq[Pair]) {
	both := slices.Concat(a, b)
	if len(both) == 0 {
		return 0, slices.Values([]Pair{})
	}
	ids, count := attempts.NumberGroups(both, columns...)
	sizesInA := make([]int32, count)
	for _, id := range ids[:len(a)] {
		sizesInA[id]++
	}

	arranged := arrangeBy(both, ids, count)
	return count, func(yield func(Pair) bool) {
		for id, inA := range sizesInA {
			rows := arranged.group(id)
			if !yield(Pair{A: rows[:inA:inA], B: rows[inA:]}) {
				return
			}
		}
	}
}

func appendValues(values []scalar.Value, columns []*attempts.Column, row int32) []scalar.Value {
	for _, column := range columns {
		values = append(values, column.Value(int(row)))
	}
	return values
}

// Distinct lists the values that a field has in some rows, as first read.
func (f *Frame) Distinct(rows []int32, field string) []scalar.Value {
	if len(rows) == 0 {
		return nil
	}
	codes, levels := f.Column(field).Levels()
	const levelsPerRow = 64 // past this, a mark for each level would cost more than a map of those in the rows
	if len(levels) > levelsPerRow*len(rows) {
		return lists.Distinct(lists.Map(rows, func(row int32) scalar.Value { return levels[codes[row]] }))
	}

	var found []uint32
	seen := make([]bool, len(levels))
	for _, row := range rows {
		code := codes[row]
		if seen[code] {
			continue
		}
		seen[code] = true
		found = append(found, code)
		if len(found) == len(levels) {
			break
		}
	}
	return lists.Map(found, func(code uint32) scalar.Value { return levels[code] })
}
