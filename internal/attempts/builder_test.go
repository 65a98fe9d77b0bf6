package attempts

import (
	"fmt"
	"slices"
	"testing"

	"github.com/recount/recount/internal/scalar"
)

func TestColumnBuilder(t *testing.T) {
	var builder ColumnBuilder
	builder.Set(1, scalar.OfText("b"))
	builder.Set(2, scalar.OfNumber(1))
	builder.Set(4, scalar.OfText("b"))

	if got := fmt.Sprint(builder.Values(), builder.Value(4), builder.Value(9)); got != "[b 1] b (missing)" {
		t.Errorf("got %s", got)
	}
	if !builder.Has(scalar.OfNumber(1)) || builder.Has(scalar.OfText("1")) || builder.Has(scalar.Value{}) {
		t.Error("Has is wrong")
	}
	if got := fmt.Sprint(builder.Column(6).Levels()); got != "[0 1 2 0 1 0] [(missing) b 1]" {
		t.Errorf("the column is %s", got)
	}
}

func TestKeepLast(t *testing.T) {
	var keys ColumnBuilder
	for row, key := range []string{"b", "a", "b", "a", "c"} {
		keys.Set(row, scalar.OfText(key))
	}
	by := []*Column{keys.Column(5)}
	rows := []int32{0, 1, 2, 3}

	if got := KeepLast(rows, by, nil); !slices.Equal(got, []int32{2, 3}) {
		t.Errorf("as read, it keeps %v", got)
	}
	times := []int{9, 5, 1, 5}
	inTime := func(a, b int32) int { return times[a] - times[b] }
	if got := KeepLast(rows, by, inTime); !slices.Equal(got, []int32{0, 3}) {
		t.Errorf("by time, it keeps %v", got)
	}
}
