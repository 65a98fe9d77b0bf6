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

// largestRow is in bytes of text.
const largestRow = 256 << 20

func defaultLimits() formats.Limits {
	return formats.Limits{
		Threads: min(runtime.GOMAXPROCS(0), mostThreads),
		Head:    formats.HeadSize,
		Chunk:   512 << 10,
		Row:     largestRow,
	}
}

// Load reads the data sets of a study. A set with errors is Faulty, or absent if it is not known which of its rows
// count.
func Load(ctx context.Context, req Request) (map[string]*Set, diag.List) {
	return load(ctx, req, defaultLimits())
}

func load(ctx context.Context, req Request, limits formats.Limits) (map[string]*Set, diag.List) {
	req, read := loadWithTables(ctx, req, limits)
	if len(read.late) == 0 || read.faults.HasErrors() {
		return read.sets, read.faults
	}

	optional := map[string][]string{}
	for _, data := range req.Data {
		optional[data.Name] = slices.Concat(req.Optional[data.Name], read.late[data.Name])
	}
	req.Optional = optional
	read = loadOnce(ctx, req, limits)
	return read.sets, read.faults
}

// pass is what one reading of a study's files gives.
type pass struct {
	sets   map[string]*Set
	faults diag.List

	late          map[string][]string // by data set: the side fields that were met too late to be loaded
	mayHoldTables []string            // the data sets that may have errors only for that reason
}

func loadOnce(ctx context.Context, req Request, limits formats.Limits) pass {
	read := pass{sets: map[string]*Set{}, late: map[string][]string{}}
	if len(req.Data) == 0 {
		return read
	}
	dir, faults := openFolder(req.Dir)
	read.faults = faults
	if faults.HasErrors() {
		return read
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

	for _, l := range planJoins(loaders) {
		if l.isReady() {
			l.run(ctx, job)
		}
		if l.finished {
			read.sets[l.data.Name] = l.set
		}
		if paths := l.lateFields(req.Wants[l.data.Name]); len(paths) > 0 {
			read.late[l.data.Name] = paths
		}
		read.mayHoldTables = append(read.mayHoldTables, l.suspectTables()...)
		read.faults.Add(l.problems)
	}
	return read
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
