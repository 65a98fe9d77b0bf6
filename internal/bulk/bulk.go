// Package bulk allocates slices that may take megabytes, such as columns.
//
// The system hands out fresh memory 4 KiB at a time, as it is first touched, and for a column that takes longer than
// filling it. Where it can, this package asks for pages of 2 MiB instead.
package bulk

import (
	"runtime"
	"sync/atomic"
	"unsafe"
)

const (
	hugePage = 2 << 20
	// leastBytes keeps small studies, which would not fill a huge page, from taking any.
	leastBytes = hugePage / 4
)

var inUse atomic.Int64

// InUse is the bytes of the large slices from Make that have not yet been collected.
func InUse() int64 { return inUse.Load() }

// Make is make([]T, length, capacity).
func Make[T any](length, capacity int) []T {
	items := make([]T, length, capacity)
	var item T
	if bytes := uintptr(capacity) * unsafe.Sizeof(item); bytes >= leastBytes {
		preferHugePages(unsafe.Pointer(unsafe.SliceData(items)), bytes)
		inUse.Add(int64(bytes))
		runtime.AddCleanup(unsafe.SliceData(items), func(bytes int64) { inUse.Add(-bytes) }, int64(bytes))
	}
	return items
}

// PrepareHeap asks for huge pages for the next bytes that the program allocates, in pieces of any size. That spares a
// heap which is filled again and again most of its misses in the page tables.
func PrepareHeap(bytes int) {
	// Go leaves fresh memory untouched, but clears the whole of a slice that has any used memory in it. So the room is
	// taken in small slices.
	room := make([][]byte, bytes/hugePage)
	for i := range room {
		room[i] = make([]byte, hugePage)
		preferHugePages(unsafe.Pointer(unsafe.SliceData(room[i])), hugePage)
	}
	runtime.KeepAlive(room)
	runtime.GC() // frees the room for what comes next
}
