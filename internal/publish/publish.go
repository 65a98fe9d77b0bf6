// Package publish replaces an output folder with a new set of files, all at once or not at all.
//
// Files are written to a folder beside the output, which then changes places with it. Whenever a build fails or
// is killed, the output is the whole old site or the whole new one, and the next build clears up. An output that
// cannot be moved has its contents replaced instead, and its home page says so for as long as it is neither.
package publish

import (
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"sync"
)

// File is one file of the site. Path is relative to the output, with slashes.
type File struct {
	Path  string
	Write func(io.Writer) error
}

// Staging is a site being written. It holds the output's lock until Commit or Abort.
type Staging struct {
	ctx    context.Context
	out    output
	lock   *lock
	folder folder // where the files are written

	mu      sync.Mutex
	paths   pathSet
	failure error // the first; a site with a file missing must not be committed
}

// Begin starts a site that is to replace out. It refuses an out that overlaps contentDir or holds files that no
// build wrote, and waits for another build of the same out to end.
func Begin(ctx context.Context, out, contentDir string) (*Staging, error) {
	target, err := locate(out, contentDir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(target.dir), 0o777); err != nil {
		return nil, target.cannotWrite(err)
	}
	held, err := acquire(ctx, target)
	if err != nil {
		return nil, err
	}
	if err := target.prepare(); err != nil {
		held.release()
		return nil, err
	}
	folder, err := openFolder(target.beside(newSuffix))
	if err != nil {
		held.release()
		return nil, target.cannotWrite(err)
	}
	return &Staging{ctx: ctx, out: target, lock: held, folder: folder, paths: pathSet{}}, nil
}

// Add writes one file. It is safe for concurrent use. An error of file.Write's own is returned as it is.
func (s *Staging) Add(file File) error {
	err := s.reserve(file.Path)
	if err == nil {
		err = s.write(file)
	}
	if err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.failure == nil {
			s.failure = err
		}
	}
	return err
}

var errEnded = errors.New("the site was already committed or given up")

// reserve takes a path for one file. It does not touch the disk, so no other file waits for it.
func (s *Staging) reserve(name string) error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lock == nil {
		return errEnded
	}
	if refusal := s.paths.add(name); refusal != nil {
		refusal.Path = path.Join(filepath.ToSlash(s.out.typed), name)
		return refusal
	}
	return nil
}

// Commit puts the new site, which must have a home page, in the output's place, once every Add has returned.
// On an error the old site stays, unless IsUnfinished says otherwise.
func (s *Staging) Commit() error {
	defer s.Abort()
	if s.lock == nil {
		return errEnded
	}
	if s.failure != nil {
		return s.failure
	}
	if err := s.write(File{Path: manifestName, Write: s.paths.writeManifest}); err != nil {
		return err
	}
	if err := s.out.refuseForeignFiles(); err != nil { // one may have come while we were writing
		return err
	}
	if err := s.ctx.Err(); err != nil {
		return err
	}
	if err := s.out.swap(s.ctx); err != nil {
		return s.out.cannotWrite(err)
	}
	return nil
}

// Abort gives up the new site. After Commit it does nothing, so it can be deferred.
func (s *Staging) Abort() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lock != nil {
		s.folder.close()
		_ = s.out.clearLeftovers() // what cannot go now, the next build removes or reports
		s.lock.release()
		s.lock = nil
	}
}
