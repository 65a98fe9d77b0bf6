package publish

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// folder is where a site is written. It is held open, so that the system looks up only a file's own path.
type folder struct{ dir *os.File }

func openFolder(path string) (folder, error) {
	dir, err := os.Open(path)
	return folder{dir}, err
}

func (f folder) close() { _ = f.dir.Close() }

func (f folder) makeFolder(name string) error {
	_, err := call("mkdir", name, func() (int, error) { return 0, unix.Mkdirat(int(f.dir.Fd()), name, 0o777) })
	return err
}

func (f folder) create(name string) (openFile, error) {
	const flags = unix.O_WRONLY | unix.O_CREAT | unix.O_EXCL | unix.O_CLOEXEC
	fd, err := call("open", name, func() (int, error) { return unix.Openat(int(f.dir.Fd()), name, flags, 0o666) })
	return openFile{fd: fd, name: name}, err
}

// openFile is a bare descriptor. An os.File costs five more system calls, to learn that it cannot be polled.
type openFile struct {
	fd   int
	name string
}

func (f openFile) Write(data []byte) (written int, err error) {
	for written < len(data) {
		n, err := call("write", f.name, func() (int, error) { return unix.Write(f.fd, data[written:]) })
		if err != nil {
			return written, err
		}
		if n == 0 {
			return written, io.ErrShortWrite
		}
		written += n
	}
	return written, nil
}

func (f openFile) Close() error { return pathError("close", f.name, unix.Close(f.fd)) }

// call makes a system call again if a signal cut it short.
func call(op, name string, systemCall func() (int, error)) (int, error) {
	for {
		result, err := systemCall()
		if !errors.Is(err, unix.EINTR) {
			return result, pathError(op, name, err)
		}
	}
}

func pathError(op, name string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: op, Path: name, Err: err}
}
