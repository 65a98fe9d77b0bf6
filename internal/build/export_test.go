package build

import (
	"io"
	"sync"
	"testing"

	"github.com/recount/recount/internal/publish"
)

// KeepOneReport makes the sessions of a test behave as those of a very large site do.
func KeepOneReport(t *testing.T) {
	usual := usualCacheLimit
	usualCacheLimit = cacheLimit{reports: 1}
	t.Cleanup(func() { usualCacheLimit = usual })
}

// RunInOrder has the studies of a test run one at a time, by slug.
func RunInOrder(t *testing.T) {
	usual := studiesAtOnce
	studiesAtOnce = 1
	t.Cleanup(func() { studiesAtOnce = usual })
}

// ReportsKept counts the reports that are in memory.
func (s *Session) ReportsKept() int { return len(s.reports.kept) }

// WriteStudies takes a build as far as the end of its studies. It gives the paths that were written by then, and the
// bytes that the cache counts.
func WriteStudies(t *testing.T, opts Options) (paths []string, cached int64) {
	var mu sync.Mutex
	session := NewSession(opts)
	w := newWriter(session, func(file publish.File) error {
		mu.Lock()
		defer mu.Unlock()
		paths = append(paths, file.Path)
		return file.Write(io.Discard)
	})
	session.onStudy = w.writeStudy
	session.run(t.Context(), nil)
	return paths, session.reports.bytes
}
