package attempts

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
)

// mostThreads is about where the one thread that reads a file can feed no more.
const mostThreads = 8

// manyRows is where a data set's memory starts to matter.
const manyRows = 500_000

// Collect frees what a step over a large data set no longer needs, for the next to reuse. Left to itself the
// collector waits until the heap has doubled. Columns hold no pointers, so a collection is quick.
func (s *Set) Collect() {
	if s.Rows != nil && s.Rows.Len() > manyRows {
		runtime.GC()
	}
}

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
	sets, late, faults := loadOnce(ctx, req, limits)
	if len(late) == 0 || faults.HasErrors() {
		return sets, faults
	}

	optional := map[string][]string{}
	for _, data := range req.Data {
		optional[data.Name] = slices.Concat(req.Optional[data.Name], late[data.Name])
	}
	req.Optional = optional
	sets, _, faults = loadOnce(ctx, req, limits)
	return sets, faults
}

// loadOnce also gives, by data set, the side fields that were met too late to be loaded.
func loadOnce(
	ctx context.Context, req Request, limits formats.Limits,
) (loaded map[string]*Set, late map[string][]string, faults diag.List) {
	loaded = map[string]*Set{}
	if len(req.Data) == 0 {
		return loaded, nil, nil
	}
	dir, faults := openFolder(req.Dir)
	if faults.HasErrors() {
		return loaded, nil, faults
	}
	defer dir.close()

	loaders := make([]*loader, len(req.Data))
	for i, data := range req.Data {
		loaders[i] = newLoader(dir, newPlan(data, req.Needs[data.Name], req.Optional[data.Name]))
		loaders[i].planSideFields(ctx, req.Wants[data.Name])
	}
	job := formats.Job{
		MeetFields: len(req.Wants) > 0,
		Beside:     req.Beside,
		HashFiles:  req.Hash,
		Progress:   newProgress(req.Progress, loaders),
		Limits:     limits,
	}

	late = map[string][]string{}
	for _, l := range planJoins(loaders) {
		if l.isReady() {
			l.run(ctx, job)
		}
		if l.finished {
			loaded[l.data.Name] = l.set
		}
		if paths := l.lateFields(req.Wants[l.data.Name]); len(paths) > 0 {
			late[l.data.Name] = paths
		}
		faults.Add(l.problems)
		l.set.Collect()
	}
	return loaded, late, faults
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
