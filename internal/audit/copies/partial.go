package copies

import (
	"math"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
)

// leastCopiedRows is the fewest that make a partial copy.
const leastCopiedRows = 5

// partialCopies finds runs that agree on some tasks down to the time taken, which not even a deterministic model does.
func (s *Split) partialCopies(known []Pair, limit float64) (copies []Pair) {
	isKnown := map[int32]bool{} // by the first row of a copy
	for _, pair := range known {
		isKnown[pair.Copy[0]] = true
	}
	coincidence := math.Pow(likenessOfFineField, float64(min(len(s.prints.fine), mostFineFields)))

	for _, twins := range lists.GroupBy(s.timedTwins(), func(runs [2]int32) [2]int32 { return runs }) {
		pair := newPair(s.runs[twins[0][0]], s.runs[twins[0][1]])
		if len(twins) < leastCopiedRows || isKnown[pair.Copy[0]] {
			continue
		}
		if stats.BinomialTail(len(twins), len(pair.Copy), coincidence) <= limit {
			isKnown[pair.Copy[0]] = true
			copies = append(copies, pair)
		}
	}
	return copies
}

// timedTwins gives the runs of each two rows in one slot that have a duration and the same values. Values that recur
// in other slots, such as those of a time-out, do not count.
func (s *Split) timedTwins() (runs [][2]int32) {
	twins := s.twinRows()
	if len(twins) < leastCopiedRows {
		return nil
	}
	runOf := make([]int32, len(s.slotOf))
	for i, run := range s.runs {
		for _, row := range run {
			runOf[row] = int32(i)
		}
	}

	for _, alike := range lists.GroupBy(twins, func(rows [2]int32) uint64 { return s.prints.hashes[rows[0]] }) {
		if s.slotOf[alike[0][0]] != s.slotOf[alike[len(alike)-1][0]] {
			continue
		}
		for _, rows := range alike {
			a, b := runOf[rows[0]], runOf[rows[1]]
			runs = append(runs, [2]int32{min(a, b), max(a, b)})
		}
	}
	return runs
}

// twinRows pairs each row that has a duration with the last before it in its slot that has the same values.
func (s *Split) twinRows() (twins [][2]int32) {
	if len(s.prints.elapsed) == 0 {
		return nil
	}
	const places = 1 << 14 // far more than a slot has rows, so that few are overwritten
	latest := make([]int32, places)
	for _, row := range s.bySlot {
		place := &latest[s.prints.hashes[row]%places]
		earlier := *place - 1
		*place = row + 1
		isTwin := earlier >= 0 && s.slotOf[earlier] == s.slotOf[row] && s.prints.agree(earlier, row)
		if isTwin && countUsed(s.prints.elapsed, row) > 0 {
			twins = append(twins, [2]int32{earlier, row})
		}
	}
	return twins
}
