package measure

import "github.com/recount/recount/internal/attempts"

// So many rows are enough to meet each group several times, and next to nothing among a million.
const leastProbedRows, probedRowsPerGroup = 4096, 64

// Probe is SplitRows on a few rows that are spread evenly over many. It gives nil unless those have every combination
// of the columns' values, so each group of all the rows has its part in the result, though not in the same place.
func Probe(rows []int32, columns ...*attempts.Column) [][]int32 {
	const leastStride = 4 // with fewer rows, little would be saved
	mostProbedRows := len(rows) / leastStride
	if mostProbedRows < leastProbedRows {
		return nil
	}
	combinations := 1
	for _, column := range columns {
		_, levels := column.Levels()
		combinations *= len(levels)
		if combinations > leastProbedRows {
			return nil
		}
	}
	probedRows := min(max(leastProbedRows, probedRowsPerGroup*combinations), mostProbedRows)
	stride := len(rows) / probedRows

	// Rows often cycle through their groups, so the place within each stride is scattered.
	const scatter = 2654435761 // 2^32 over the golden ratio
	probed := make([]int32, probedRows)
	for i := range probed {
		place := uint64(uint32(i)*scatter) * uint64(stride) >> 32
		start := uint64(i) * uint64(len(rows)) / uint64(probedRows)
		probed[i] = rows[start+place]
	}
	if groups := SplitRows(probed, columns...); len(groups) == combinations {
		return groups
	}
	return nil
}
