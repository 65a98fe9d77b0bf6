package main

import (
	"math"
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
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(firstPercent)
	paceAfterEachCollection()
}

func paceAfterEachCollection() {
	garbage := new(*byte) // with a pointer, so that it shares its memory with nothing
	runtime.AddCleanup(garbage, func(struct{}) {
		paceAfterEachCollection() // first, so that no collection passes unseen
		measureHeap().pace()
	}, struct{}{})
}

// heap is what the last collection found, in bytes.
type heap struct {
	live        int64
	inColumns   int64 // of what is live
	collections int64 // so far
}

func measureHeap() heap {
	read := func(name string) int64 {
		sample := []metrics.Sample{{Name: name}}
		metrics.Read(sample)
		return int64(sample[0].Value.Uint64())
	}
	return heap{
		live:        read("/gc/heap/live:bytes"),
		inColumns:   bulk.InUse(),
		collections: read("/gc/cycles/total:gc-cycles"),
	}
}

// pace says when the next collection is due.
//
// A run that has collected many times and keeps little, such as a build of many studies, is given a fixed room in which
// to collect seldom. A percentage would overshoot, since what such a run keeps can double from one moment to the next.
func (h heap) pace() {
	const manyCollections, roomOfLongRun = 50, 400 << 20
	const noPercent, noLimit = -1, math.MaxInt64
	if h.collections > manyCollections && h.live < roomOfLongRun/2 {
		debug.SetMemoryLimit(roomOfLongRun)
		debug.SetGCPercent(noPercent)
		return
	}
	debug.SetGCPercent(h.percentToGrow())
	debug.SetMemoryLimit(noLimit)
}

// percentToGrow is how far the heap may grow before the next collection. The usual 100 spreads the cost of following
// pointers. Columns have none and cost nothing to keep, so only the rest of the heap may double.
func (h heap) percentToGrow() int {
	const usualPercent, leastGarbage = 100, 8 << 20
	live := max(h.live, leastHeap)
	garbage := min(live, max(leastGarbage, live-h.inColumns))
	return int(1 + usualPercent*garbage/live)
}
