package measure

import (
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
)

// RepeatsBy gives the numbers that a valid measure reads from some rows, after its limits and its rule for missing
// values, for each value of a field that has any. With Of, a number is the row's own share. It gives none if no two
// rows agree on the field.
func (f *Frame) RepeatsBy(m recipe.Measure, rows []int32, field string) (byGroup [][]float64) {
	m.Per, m.Weight = recipe.Word{}, recipe.Word{}
	e := f.estimator(m)
	room := sampleRooms.Get().(*sampleRoom)
	defer sampleRooms.Put(room)
	ids, count := room.numberGroups(rows, f.Column(field))
	if count >= len(rows) {
		return nil
	}

	s, _ := e.readInto(room, rows)
	for i, weight := range s.weights {
		s.values[i] /= weight
	}

	byGroup = make([][]float64, 0, count)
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
