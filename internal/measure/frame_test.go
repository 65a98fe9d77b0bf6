package measure

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

var drawnFields = []string{"a", "b", "c"}

// drawnRows is a random table, and the rows of it that a plain scan finds for a random filter.
type drawnRows struct {
	rows     [][]scalar.Value
	frame    *Frame
	filter   recipe.Filter
	selected []int32
}

func drawRows(t *rapid.T) drawnRows {
	// Few values are grouped by a table, and many by a map.
	largest := rapid.SampledFrom([]int{2, 90}).Draw(t, "values")
	value := rapid.Map(rapid.IntRange(0, largest), func(n int) scalar.Value {
		if n == 0 {
			return scalar.Value{}
		}
		return scalar.OfNumber(float64(n))
	})

	var d drawnRows
	d.rows = rapid.SliceOfN(rapid.SliceOfN(value, 3, 3), 1, 150).Draw(t, "rows")
	d.filter = rapid.MapOf(rapid.SampledFrom(drawnFields), rapid.SliceOfN(value, 0, 40)).Draw(t, "filter")
	d.frame = NewFrame("", attempts.NewTable(drawnFields, d.rows, nil))
	for i, row := range d.rows {
		if keeps(d.filter, row) {
			d.selected = append(d.selected, int32(i))
		}
	}
	return d
}

func keeps(filter recipe.Filter, row []scalar.Value) bool {
	for i, field := range drawnFields {
		allowed, named := filter[field]
		if named && !slices.Contains(allowed, row[i]) {
			return false
		}
	}
	return true
}

func TestSelectAgreesWithAPlainScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawRows(t)
		if got := d.frame.Select(d.filter); !slices.Equal(got, d.selected) {
			t.Fatalf("selected %v, want %v", got, d.selected)
		}
	})
}

func TestSplitAgreesWithAPlainScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawRows(t)
		var firstRead [][2]scalar.Value
		want := map[[2]scalar.Value][]int32{}
		for _, row := range d.selected {
			key := [2]scalar.Value(d.rows[row][:2])
			if want[key] == nil {
				firstRead = append(firstRead, key)
			}
			want[key] = append(want[key], row)
		}

		a, b := d.frame.Column("a"), d.frame.Column("b")
		groups := d.frame.Split(d.selected, "a", "b")
		rowsOnly := SplitRows(d.selected, a, b)
		count := CountGroups(d.selected, a, b)
		if len(groups) != len(want) || len(rowsOnly) != len(want) || count != len(want) {
			t.Fatalf("split into %d, %d and %d groups, want %d", len(groups), len(rowsOnly), count, len(want))
		}
		for i, key := range firstRead {
			if !slices.Equal(groups[i].Values, key[:]) || !slices.Equal(groups[i].Rows, want[key]) {
				t.Fatalf("group %d is %v, want %v with %v", i, groups[i], key, want[key])
			}
			if !slices.Equal(rowsOnly[i], want[key]) {
				t.Fatalf("group %d has the rows %v, want %v", i, rowsOnly[i], want[key])
			}
		}
	})
}

func TestDistinctAgreesWithAPlainScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawRows(t)
		var firstRead []scalar.Value
		for _, row := range d.selected {
			if value := d.rows[row][2]; !slices.Contains(firstRead, value) {
				firstRead = append(firstRead, value)
			}
		}
		if got := d.frame.Distinct(d.selected, "c"); !slices.Equal(got, firstRead) {
			t.Fatalf("distinct values %v, want %v", got, firstRead)
		}
	})
}

func TestTellApartAgreesWithAPlainScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawRows(t)
		keys := map[[2]scalar.Value]bool{}
		for _, row := range d.rows {
			keys[[2]scalar.Value(row[:2])] = true
		}
		if got := d.frame.TellApart("a", "b"); got != (len(keys) == len(d.rows)) {
			t.Fatalf("%t for %d keys in %d rows", got, len(keys), len(d.rows))
		}
	})
}

func TestDistinctOfAFewRowsAmongManyValues(t *testing.T) {
	var rows [][]scalar.Value
	for row := range 1000 {
		rows = append(rows, []scalar.Value{scalar.OfNumber(float64(row / 2))})
	}
	frame := NewFrame("", attempts.NewTable([]string{"a"}, rows, nil))
	want := []scalar.Value{scalar.OfNumber(450), scalar.OfNumber(1)}
	if got := frame.Distinct([]int32{900, 2, 901, 3}, "a"); !slices.Equal(got, want) {
		t.Errorf("distinct values %v, want %v", got, want)
	}
}
