package bulk

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages gives advice on each huge page that some memory lies in. It changes no content, and a system that
// refuses it is only slower.
func preferHugePages(memory unsafe.Pointer, bytes uintptr) {
	start := uintptr(memory) &^ (hugePage - 1)
	end := (uintptr(memory) + bytes + hugePage - 1) &^ (hugePage - 1)
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_HUGEPAGE)
}
