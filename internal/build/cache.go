package build

import (
	"context"
	"slices"
	"sync"

	"github.com/recount/recount/internal/report"
)

// cacheLimit says when a cache is full: once it has more than both of these.
type cacheLimit struct {
	reports int // so that a few large studies, which are the slowest to run, are never run twice
	bytes   int64
}

var usualCacheLimit = cacheLimit{reports: 16, bytes: 64 << 20}

// reportCache keeps the reports that were last used. It is safe for concurrent use.
type reportCache struct {
	limit    cacheLimit
	keepsAll bool

	mu    sync.Mutex
	kept  []cachedReport // the last used comes last
	bytes int64
}

type cachedReport struct {
	of     *study
	report *report.Report
	bytes  int64
}

// get gives a study's report, and runs the study again if that was let go.
func (c *reportCache) get(ctx context.Context, st *study) (*report.Report, error) {
	if rep := c.find(st); rep != nil {
		return rep, nil
	}
	rep, err := st.runAgain(ctx)
	if err != nil {
		return nil, err
	}
	c.put(st, rep)
	return rep, nil
}

func (c *reportCache) find(st *study) *report.Report {
	c.mu.Lock()
	defer c.mu.Unlock()
	found := c.takeOut(st)
	if found.report != nil {
		c.add(found)
	}
	return found.report
}

func (c *reportCache) put(st *study, rep *report.Report) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.takeOut(st) // two requests may have run it at once
	c.add(cachedReport{of: st, report: rep, bytes: rep.Footprint()})
	for !c.keepsAll && len(c.kept) > c.limit.reports && c.bytes > c.limit.bytes {
		c.takeOut(c.kept[0].of)
	}
}

// drop lets go of a report that will not be needed again.
func (c *reportCache) drop(st *study) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.keepsAll {
		c.takeOut(st)
	}
}

// keepOnly lets go of the reports of all other studies, such as those from before an edit.
func (c *reportCache) keepOnly(studies []*study) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, kept := range slices.Clone(c.kept) {
		if !slices.Contains(studies, kept.of) {
			c.takeOut(kept.of)
		}
	}
}

func (c *reportCache) add(item cachedReport) {
	c.kept = append(c.kept, item)
	c.bytes += item.bytes
}

func (c *reportCache) takeOut(st *study) cachedReport {
	at := slices.IndexFunc(c.kept, func(kept cachedReport) bool { return kept.of == st })
	if at < 0 {
		return cachedReport{}
	}
	found := c.kept[at]
	c.kept = slices.Delete(c.kept, at, at+1)
	c.bytes -= found.bytes
	return found
}
