package main

import "testing"

func TestOnlyALargeSiteThatKeepsLittleGetsAFixedRoom(t *testing.T) {
	const megabyte = 1 << 20
	for name, c := range map[string]struct {
		isLargeSite bool
		live        int64
		hasRoom     bool
	}{
		"a build of many studies":            {true, 20 * megabyte, true},
		"a build of a few":                   {false, 20 * megabyte, false},
		"many studies with millions of rows": {true, 600 * megabyte, false},
	} {
		p := pacer{isLargeSite: c.isLargeSite}
		_, limit := p.next(c.live, 0)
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
