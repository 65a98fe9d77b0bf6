package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/recount/recount/internal/bulk"
)

const (
	// leastHeap is what Go lets the heap grow to for each 100 percent, however little is live.
	leastHeap = 4 << 20

	// A site of this many studies may fill this much memory before each collection.
	studiesOfLargeSite = 150
	roomOfLargeSite    = 400 << 20
)

// collector paces the garbage collector of this process. It does nothing until it is started.
var collector pacer

// pacer says after each collection when the next is due.
type pacer struct {
	mu          sync.Mutex
	isStarted   bool
	isLargeSite bool
}

// start puts off the next garbage collection until the heap has about 32 MB. Otherwise there is one each time that it
// doubles from 4 MB, while columns are allocated and there is next to nothing to free.
func (p *pacer) start() {
	const firstPercent = 800
	// A busy program may hear of that collection late. The limit keeps the heap from growing ninefold meanwhile.
	const firstLimit = 96 << 20
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	p.isStarted = true
	debug.SetGCPercent(firstPercent)
	debug.SetMemoryLimit(firstLimit)
	p.awaitCollection()
}

// noteStudies hears that the site has at least so many, and gives a large one its room.
func (p *pacer) noteStudies(count int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.isStarted || p.isLargeSite || count < studiesOfLargeSite {
		return
	}
	p.isLargeSite = true
	debug.SetMemoryLimit(math.MaxInt64) // or taking the room would set off one collection after another
	bulk.PrepareHeap(roomOfLargeSite)
	p.setNext()
}

func (p *pacer) awaitCollection() {
	garbage := new(*byte) // with a pointer, so that it shares its memory with nothing
	runtime.AddCleanup(garbage, (*pacer).afterCollection, p)
}

func (p *pacer) afterCollection() {
	p.awaitCollection() // first, so that no collection passes unseen
	p.mu.Lock()
	defer p.mu.Unlock()
	p.setNext()
}

func (p *pacer) setNext() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent, limit := p.next(int64(live[0].Value.Uint64()), bulk.InUse())
	debug.SetMemoryLimit(limit)
	debug.SetGCPercent(percent)
}

// next gives how far the heap may now grow: by a percentage, and up to a limit in bytes.
//
// A large site makes much garbage and keeps little, so it is given a fixed room in which to collect seldom. A
// percentage would overshoot, since what it keeps can double from one collection to the next.
func (p *pacer) next(live, inColumns int64) (percent int, limit int64) {
	if p.isLargeSite && live < roomOfLargeSite/2 {
		const pastTheRoom = 100 * roomOfLargeSite / leastHeap // and not off, so that an idle preview is still collected
		return pastTheRoom, roomOfLargeSite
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
