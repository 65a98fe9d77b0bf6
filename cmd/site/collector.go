package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/recount/recount/internal/bulk"
)

// delayCollection puts off the next garbage collection until the heap has about 32 MB. Otherwise there is one each time
// that it doubles from 4 MB, while columns are allocated and there is next to nothing to free.
func delayCollection() {
	const firstPercent = 800 // the least heap is 4 MB for each 100
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(firstPercent)
	paceAfterEachCollection()
}

func paceAfterEachCollection() {
	garbage := new(*byte) // with a pointer, so that it shares its memory with nothing
	runtime.AddCleanup(garbage, func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(percentToGrow(int64(live[0].Value.Uint64()), bulk.InUse()))
		paceAfterEachCollection()
	}, struct{}{})
}

// percentToGrow is how far the heap may grow before the next collection. The usual 100 spreads the cost of following
// pointers. Columns have none and cost nothing to keep, so only the rest of the heap may double.
func percentToGrow(live, inColumns int64) int {
	const usualPercent, leastGarbage = 100, 12 << 20
	garbage := max(leastGarbage, live-inColumns)
	return int(min(usualPercent, 1+usualPercent*garbage/max(live, 1)))
}
