package measure

import (
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
)

// ValuesBy gives the numbers that a valid measure reads from some rows, after its limits and its rule for missing
// values, for each value of a field that has any. With Of, a number is the row's own share.
func (f *Frame) ValuesBy(m recipe.Measure, rows []int32, field string) (byGroup [][]float64) {
	m.Per, m.Weight = recipe.Word{}, recipe.Word{}
	e := f.estimator(m)
	if len(rows) == 0 {
		return nil
	}
	room := sampleRooms.Get().(*sampleRoom)
	defer sampleRooms.Put(room)
	s, _ := e.readInto(room, rows)
	for i, weight := range s.weights {
		s.values[i] /= weight
	}

	ids, count := room.numberGroups(rows, f.Column(field))
	arranged := arrangeBy(s.values, idsOfKept(ids, rows, s.rows), count)
	for id := range count {
		if known := lists.DeleteNaN(arranged.group(id)); len(known) > 0 {
			byGroup = append(byGroup, known)
		}
	}
	return byGroup
}

// idsOfKept drops the ids of the rows that were not kept, in place. The kept rows are in the order of all.
func idsOfKept(ids, rows, kept []int32) []int32 {
	if len(kept) == len(rows) {
		return ids
	}
	count := 0
	for i, row := range rows {
		if count < len(kept) && kept[count] == row {
			ids[count] = ids[i]
			count++
		}
	}
	return ids[:count]
}
