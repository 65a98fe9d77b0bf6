package publish

import (
	"path/filepath"

	"golang.org/x/sys/unix"
)

// isMountedOn is false where the system cannot tell.
func isMountedOn(path string) bool {
	var own, parent unix.Stat_t
	if unix.Lstat(path, &own) != nil || unix.Lstat(filepath.Dir(path), &parent) != nil {
		return false
	}
	return own.Dev != parent.Dev
}
