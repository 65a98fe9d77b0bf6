package publish

import (
	"path/filepath"

	"golang.org/x/sys/unix"
)

// isMountedOn is false where the system cannot tell.
func isMountedOn(path string) bool {
	own, err := statx(path)
	if err != nil {
		return false
	}
	// From Linux 5.8. It also knows a file or a folder that is bound from the same device.
	if own.Attributes_mask&unix.STATX_ATTR_MOUNT_ROOT != 0 {
		return own.Attributes&unix.STATX_ATTR_MOUNT_ROOT != 0
	}

	if own.Mode&unix.S_IFMT != unix.S_IFDIR {
		return false // an overlay may give a file the device of its layer
	}
	parent, err := statx(filepath.Dir(path))
	return err == nil && (own.Dev_major != parent.Dev_major || own.Dev_minor != parent.Dev_minor)
}

func statx(path string) (status unix.Statx_t, err error) {
	err = unix.Statx(unix.AT_FDCWD, path, unix.AT_SYMLINK_NOFOLLOW, unix.STATX_TYPE, &status)
	return status, err
}
