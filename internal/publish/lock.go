package publish

import (
	"context"
	"errors"
	"os"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"github.com/recount/recount/internal/diag"
)

const (
	longestWait = 2 * time.Minute
	retryEvery  = 20 * time.Millisecond
)

// lock keeps two builds from one output. The system lets go of it when its process dies.
type lock struct{ file *flock.Flock }

func acquire(ctx context.Context, o output) (*lock, error) {
	waiting, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	for {
		file := flock.New(o.beside(lockSuffix))
		_, err := file.TryLockContext(waiting, retryEvery)
		if errors.Is(err, context.DeadlineExceeded) {
			hint := "wait for it to end, or stop it"
			return nil, o.refuse(diag.CodeOutputBusy, "another build is writing this output", hint)
		}
		if err != nil {
			return nil, o.cannotWrite(err)
		}
		// The last holder removes the file. A lock on a removed file keeps nobody out.
		if isStillThere(file) {
			return &lock{file}, nil
		}
		_ = file.Unlock()
	}
}

func isStillThere(file *flock.Flock) bool {
	held, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(file.Path())
	return err == nil && os.SameFile(held, named)
}

// release ignores errors: a lock file that stays does no harm.
func (l *lock) release() {
	if runtime.GOOS == "windows" { // which removes no open file, and so none that another build has locked
		_ = l.file.Unlock()
	}
	_ = os.Remove(l.file.Path())
	_ = l.file.Unlock()
}
