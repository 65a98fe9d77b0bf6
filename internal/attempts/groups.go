package attempts

import (
	"math"
	"math/bits"
	"slices"

	"github.com/recount/recount/internal/bulk"
)

// A row's combination of values is a number, whose digits are its codes in some columns. Looking that up in a table is
// several times faster than in a map. But a table must not outgrow the rows, or many small splits would take quadratic
// time.
const (
	slotsPerRow = 4
	bitsPerRow  = 128
	spareSlots  = 64
)

// NumberGroups gives each row the number of its combination of values. Those are numbered from 0, as first read.
func NumberGroups(rows []int32, columns ...*Column) (ids []int32, count int) {
	ids = bulk.Make[int32](len(rows), len(rows))
	return ids, NumberGroupsInto(ids, rows, columns...)
}

// NumberGroupsInto is NumberGroups for a caller that has room for the number of each row.
func NumberGroupsInto(ids, rows []int32, columns ...*Column) (count int) {
	clear(ids)
	mostSlots := slotsPerRow*int64(len(rows)) + spareSlots
	count = 1
	for len(columns) > 0 {
		fitting, slots := fitColumns(columns, count, mostSlots)
		if fitting == 0 {
			count = refineByMap(ids, rows, columns[0])
			columns = columns[1:]
			continue
		}
		addDigits(ids, rows, columns[:fitting])
		count = renumber(ids, slots)
		columns = columns[fitting:]
	}
	return count
}

// CountGroups is the count of NumberGroups, and mostly needs no memory for each row.
func CountGroups(rows []int32, columns ...*Column) (count int) {
	if len(rows) == 0 {
		return 0
	}
	fitting, slots := fitColumns(columns, 1, min(bitsPerRow*int64(len(rows))+spareSlots, math.MaxInt32))
	if fitting < len(columns) {
		_, count = NumberGroups(rows, columns...)
		return count
	}

	const blockRows = 512
	var block [blockRows]int32
	seen := newBitSet(slots)
	for some := range slices.Chunk(rows, blockRows) {
		combinations := block[:len(some)]
		clear(combinations)
		addDigits(combinations, some, columns)
		for _, combination := range combinations {
			seen.add(uint32(combination))
		}
	}
	for _, word := range seen {
		count += bits.OnesCount64(word)
	}
	return count
}

// fitColumns counts the first columns whose combinations with so many groups fit a table, and the slots that they take.
func fitColumns(columns []*Column, groups int, mostSlots int64) (fitting, slots int) {
	slots = groups
	for _, column := range columns {
		_, levels := column.Levels()
		if int64(slots)*int64(len(levels)) > mostSlots {
			break
		}
		slots *= len(levels)
		fitting++
	}
	return fitting, slots
}

// addDigits writes each row's codes at the end of its number.
func addDigits(numbers, rows []int32, columns []*Column) {
	numbers = numbers[:len(rows)]
	for _, column := range columns {
		codes, levels := column.Levels()
		base := int32(len(levels))
		for i, row := range rows {
			numbers[i] = numbers[i]*base + int32(codes[row])
		}
	}
}

// renumber gives numbers under a bound new ones from 0, as first read, and counts them.
func renumber(numbers []int32, bound int) int {
	table := make([]int32, bound) // one more than the new number, so that 0 is unseen
	count := int32(0)
	for i, number := range numbers {
		slot := &table[number]
		if *slot == 0 {
			count++
			*slot = count
		}
		numbers[i] = *slot - 1
	}
	return int(count)
}

// refineByMap splits the groups in ids by one more column, in space that does not depend on its number of values.
func refineByMap(ids, rows []int32, column *Column) int {
	codes, _ := column.Levels()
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
