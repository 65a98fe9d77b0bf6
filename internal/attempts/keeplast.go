package attempts

import "slices"

// KeepLast gives, of the rows that agree on some columns, the last by compare, or else the last that is listed.
// compare may be nil. The rows that it keeps are in the order in which their keys first come.
func KeepLast(rows []int32, by []*Column, compare func(a, b int32) int) (kept []int32) {
	keys, count := identities(by)
	places := slices.Repeat([]int32{-1}, count) // by key: where in kept its row is
	for _, row := range rows {
		place := &places[keys[row]]
		if *place < 0 {
			*place = int32(len(kept))
			kept = append(kept, row)
		} else if compare == nil || compare(row, kept[*place]) >= 0 {
			kept[*place] = row
		}
	}
	return kept
}
