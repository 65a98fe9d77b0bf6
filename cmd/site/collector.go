package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/recount/recount/internal/bulk"
)

const (
	// leastHeap is what Go lets the heap grow to for each 100 percent, however little is live.
	leastHeap = 4 << 20

	// A long run has collected this many times with no pause between. It may then fill this much memory.
	collectionsOfLongRun = 50
	roomOfLongRun        = 400 << 20
	leastPause           = 2 * time.Second
)

// delayCollection puts off the next garbage collection until the heap has about 32 MB. Otherwise there is one each time
// that it doubles from 4 MB, while columns are allocated and there is next to nothing to free.
func delayCollection() {
	const firstPercent = 800
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(firstPercent)
	new(pacer).awaitCollection()
}

// pacer says after each collection when the next is due.
type pacer struct {
	mu     sync.Mutex
	last   time.Time
	streak int // collections since the last pause
}

func (p *pacer) awaitCollection() {
	garbage := new(*byte) // with a pointer, so that it shares its memory with nothing
	runtime.AddCleanup(garbage, (*pacer).afterCollection, p)
}

func (p *pacer) afterCollection() {
	p.awaitCollection() // first, so that no collection passes unseen
	p.mu.Lock()
	defer p.mu.Unlock()

	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent, limit := p.next(time.Now(), int64(live[0].Value.Uint64()), bulk.InUse())
	debug.SetMemoryLimit(limit)
	debug.SetGCPercent(percent)
}

// next counts a collection, and gives how far the heap may now grow: by a percentage, and up to a limit in bytes.
//
// A long run that keeps little, such as a build of many studies, is given a fixed room in which to collect seldom. A
// percentage would overshoot, since what such a run keeps can double from one collection to the next.
func (p *pacer) next(now time.Time, live, inColumns int64) (percent int, limit int64) {
	if now.Sub(p.last) >= leastPause {
		p.streak = 0
	}
	p.last = now
	p.streak++

	if p.streak > collectionsOfLongRun && live < roomOfLongRun/2 {
		const pastTheRoom = 100 * roomOfLongRun / leastHeap // and not off, so that an idle preview is still collected
		return pastTheRoom, roomOfLongRun
	}
	return percentToGrow(live, inColumns), math.MaxInt64
}

// percentToGrow is usually 100, which spreads the cost of following pointers. Columns have none and cost nothing to
// keep, so only the rest of the heap may double.
func percentToGrow(live, inColumns int64) int {
	const usualPercent, leastGarbage = 100, 8 << 20
	live = max(live, leastHeap)
	garbage := min(live, max(leastGarbage, live-inColumns))
	return int(1 + usualPercent*garbage/live)
}
