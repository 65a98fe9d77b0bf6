package audit

import "testing"

// UseThreads makes the audits of a test share out their checks, as those of many rows do.
func UseThreads(t *testing.T) {
	usual := leastRowsForThreads
	leastRowsForThreads = 0
	t.Cleanup(func() { leastRowsForThreads = usual })
}
