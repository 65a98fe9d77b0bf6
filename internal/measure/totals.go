package measure

import (
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
)

// totals are a sample added up within groups of its rows. The three lists are in step, and must not be changed.
type totals struct {
	firsts []int32 // the first row of each group
	sums   []float64
	sizes  []float64 // the sums of the weights, or without weights the numbers of rows
}

// totals groups a sample by some fields, in the order first read. The field "" tells every row apart.
func (e estimator) totals(s sample, fields ...string) totals {
	if slices.Contains(fields, "") {
		return s.eachRowAlone()
	}

	if len(s.rows) == 0 {
		return totals{}
	}

	room := sampleRooms.Get().(*sampleRoom)
	defer sampleRooms.Put(room)
	ids, count := room.numberGroups(s.rows, lists.Map(fields, e.frame.Column)...)
	if count == len(s.rows) { // as where every task has one attempt
		return s.eachRowAlone()
	}
	t := totals{firsts: firstOfEach(s.rows, ids), sums: room.sumEach(s.values, ids, count)}
	if s.weights != nil {
		t.sizes = room.sumEach(s.weights, ids, count)
		return t
	}
	t.sizes = make([]float64, count)
	for _, id := range ids {
		t.sizes[id]++
	}
	return t
}

// eachRowAlone is the totals of groups that have one row each. They share the sample's memory.
func (s sample) eachRowAlone() totals {
	if s.weights == nil {
		return totals{firsts: s.rows, sums: s.values, sizes: slices.Repeat([]float64{1}, len(s.rows))}
	}
	return totals{firsts: s.rows, sums: s.values, sizes: s.weights}
}

// withoutWeightless leaves out the groups whose size is 0.
func (t totals) withoutWeightless() totals {
	var kept totals
	for i, size := range t.sizes {
		if size != 0 {
			kept.firsts = append(kept.firsts, t.firsts[i])
			kept.sums = append(kept.sums, t.sums[i])
			kept.sizes = append(kept.sizes, size)
		}
	}
	return kept
}

// firstOfEach lists the first row of each group, where groups are numbered as first read.
func firstOfEach(rows, ids []int32) []int32 {
	var firsts []int32
	for i, id := range ids {
		if int(id) == len(firsts) {
			firsts = append(firsts, rows[i])
		}
	}
	return firsts
}

func (r *sampleRoom) sumEach(numbers []float64, ids []int32, groups int) []float64 {
	sums := make([]float64, groups)
	if allTruths(numbers) { // and so any sum is exact
		for i, id := range ids {
			sums[id] += numbers[i]
		}
		return sums
	}
	r.values = slices.Grow(r.values[:0], len(numbers))[:len(numbers)]
	arranged := arrangeInto(r.values, numbers, ids, groups)
	for id := range sums {
		sums[id] = stats.Sum(arranged.group(id))
	}
	return sums
}
