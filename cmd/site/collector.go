package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// delayCollection puts off the next garbage collection until the heap has about 32 MB. Otherwise there is one each time
// that it doubles from 4 MB, while columns are allocated and there is next to nothing to free.
func delayCollection() {
	const firstPercent = 800 // the least heap is 4 MB for each 100
	if os.Getenv("GOGC") != "" {
		return
	}

	usualPercent := debug.SetGCPercent(firstPercent)
	garbage := new(*byte) // with a pointer, so that it shares its memory with nothing
	runtime.AddCleanup(garbage, func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
}
