package measure

import (
	"slices"
	"testing"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/scalar"
)

func TestAProbeHasEveryGroupOrNone(t *testing.T) {
	const count = 32 * leastProbedRows
	fields := []string{"cycling", "sorted", "nested", "rare"}
	rows := make([][]scalar.Value, count)
	for i := range rows {
		for _, value := range []int{i % 32, 4 * i / count, i % 2, i / (count - 1)} {
			rows[i] = append(rows[i], scalar.OfNumber(float64(value)))
		}
	}
	frame := NewFrame("", attempts.NewTable(fields, rows, nil))

	for _, c := range []struct {
		other          string
		probed, groups int
	}{{"sorted", 128, 128}, {"nested", 0, 32}, {"rare", 0, 33}} {
		columns := []*attempts.Column{frame.Column("cycling"), frame.Column(c.other)}
		probed := Probe(frame.All(), columns...)
		if groups := CountGroups(frame.All(), columns...); len(probed) != c.probed || groups != c.groups {
			t.Errorf("with %s: probed %d groups of %d, want %d of %d", c.other, len(probed), groups, c.probed, c.groups)
		}
		for _, group := range probed {
			if !slices.IsSorted(group) {
				t.Errorf("with %s: the rows %v are out of order", c.other, group)
			}
		}
	}
}
