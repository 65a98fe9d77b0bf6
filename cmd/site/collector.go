package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/recount/recount/internal/bulk"
)

// leastHeap is what Go lets the heap grow to for each 100 percent, however little is live.
const leastHeap = 4 << 20

// delayCollection puts off the next garbage collection until the heap has about 32 MB. Otherwise there is one each time
// that it doubles from 4 MB, while columns are allocated and there is next to nothing to free.
func delayCollection() {
	const firstPercent = 800
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(firstPercent)
	paceAfterEachCollection()
}

func paceAfterEachCollection() {
	garbage := new(*byte) // with a pointer, so that it shares its memory with nothing
	runtime.AddCleanup(garbage, func(struct{}) {
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/cycles/total:gc-cycles"}}
		metrics.Read(samples)
		live, collections := int64(samples[0].Value.Uint64()), samples[1].Value.Uint64()
		debug.SetGCPercent(percentToGrow(live, bulk.InUse(), collections))
		paceAfterEachCollection()
	}, struct{}{})
}

// percentToGrow is how far the heap may grow before the next collection. The usual 100 spreads the cost of following
// pointers. Columns have none and cost nothing to keep, so only the rest of the heap may double.
//
// A run that has collected many times is a long one, such as a build of many studies. It keeps little and discards
// much, and is given room to collect seldom.
func percentToGrow(live, inColumns int64, collections uint64) int {
	const usualPercent, leastGarbage = 100, 8 << 20
	const manyCollections, heapOfLongRun = 50, 360 << 20
	live = max(live, leastHeap)
	garbage := min(live, max(leastGarbage, live-inColumns))
	if collections > manyCollections {
		garbage = max(garbage, heapOfLongRun-live)
	}
	return int(1 + usualPercent*garbage/live)
}
