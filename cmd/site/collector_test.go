package main

import "testing"

func TestOnlyAHeapOfColumnsIsCollectedSooner(t *testing.T) {
	const mebibyte = 1 << 20
	for _, c := range []struct{ live, inColumns, want int64 }{
		{0, 0, 100}, {4, 3, 100}, {400, 0, 100}, {400, 200, 51}, {100, 95, 13}, {100, 130, 13},
	} {
		if got := percentToGrow(c.live*mebibyte, c.inColumns*mebibyte); int64(got) != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
