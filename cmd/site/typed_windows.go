package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// discardTyped drops what has been typed and not yet read, if the terminal allows it.
func discardTyped(terminal *os.File) {
	_ = windows.FlushConsoleInputBuffer(windows.Handle(terminal.Fd()))
}
