package attempts

import (
	"context"
	"runtime"
	"sync"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
)

// mostThreads is about where the one thread that reads a file can feed no more.
const mostThreads = 8

// After manyRows, what reading no longer needs is collected at once, for the figures to reuse. Left to itself the
// collector waits until the heap has doubled. Columns hold no pointers, so a collection is quick.
const manyRows = 500_000

func defaultLimits() formats.Limits {
	return formats.Limits{
		Threads: min(runtime.GOMAXPROCS(0), mostThreads),
		Head:    formats.HeadSize,
		Chunk:   512 << 10,
		Row:     256 << 20,
	}
}

// Load reads the data sets of a study. A set with errors is Faulty, or absent if it is not known which of its rows
// count.
func Load(ctx context.Context, req Request) (map[string]*Set, diag.List) {
	return load(ctx, req, defaultLimits())
}

func load(ctx context.Context, req Request, limits formats.Limits) (map[string]*Set, diag.List) {
	loaded := map[string]*Set{}
	if len(req.Data) == 0 {
		return loaded, nil
	}
	dir, faults := openFolder(req.Dir)
	if faults.HasErrors() {
		return loaded, faults
	}
	defer dir.close()

	loaders := make([]*loader, len(req.Data))
	for i, data := range req.Data {
		loaders[i] = newLoader(dir, newPlan(data, req.Needs[data.Name], req.Optional[data.Name]))
		loaders[i].planSideFields(ctx, req.Wants)
	}
	progress := newProgress(req.Progress, loaders)

	for _, l := range planJoins(loaders) {
		if l.isReady() {
			l.run(ctx, formats.Job{HashFiles: req.Hash, Progress: progress, Limits: limits})
		}
		if l.finished {
			loaded[l.data.Name] = l.set
		}
		faults.Add(l.problems)
		if l.counted.count > manyRows {
			runtime.GC()
		}
	}
	return loaded, faults
}

// newProgress turns the bytes that any thread has read into reports on the whole study.
func newProgress(report func(done, total int64), loaders []*loader) func(bytes int64) {
	if report == nil {
		return nil
	}
	var total int64
	for _, l := range loaders {
		for _, file := range l.files {
			total += file.Size
		}
	}

	var mutex sync.Mutex
	var done int64
	return func(bytes int64) {
		mutex.Lock()
		defer mutex.Unlock()
		done += bytes
		report(done, total)
	}
}
