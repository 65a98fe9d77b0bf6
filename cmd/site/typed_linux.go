package main

import (
	"os"

	"golang.org/x/sys/unix"
)

// discardTyped drops what has been typed and not yet read, if the terminal allows it.
func discardTyped(terminal *os.File) {
	_ = unix.IoctlSetInt(int(terminal.Fd()), unix.TCFLSH, unix.TCIFLUSH)
}
