package main

import (
	"testing"
	"time"
)

func TestOnlyALongRunThatKeepsLittleGetsAFixedRoom(t *testing.T) {
	const megabyte = 1 << 20
	for name, c := range map[string]struct {
		gap     time.Duration
		live    int64
		hasRoom bool
	}{
		"a build of many studies":     {30 * time.Millisecond, 20 * megabyte, true},
		"a preview with many edits":   {10 * time.Second, 20 * megabyte, false},
		"a check of millions of rows": {30 * time.Millisecond, 600 * megabyte, false},
	} {
		var p pacer
		var limit int64
		for i := range 200 {
			_, limit = p.next(time.Unix(0, 0).Add(time.Duration(i)*c.gap), c.live, 0)
		}
		if hasRoom := limit < 500*megabyte; hasRoom != c.hasRoom {
			t.Errorf("%s has a limit of %d bytes", name, limit)
		}
	}
}

func TestOnlyWhatIsNotInColumnsMayDouble(t *testing.T) {
	// 20 MB more is a tenth of 200 MB, and 1 is added so that it is never 0.
	if percent := percentToGrow(200<<20, 180<<20); percent != 11 {
		t.Errorf("the heap may grow by %d%%", percent)
	}
}
