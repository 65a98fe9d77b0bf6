package build

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/pages"
	"github.com/recount/recount/internal/publish"
	"github.com/recount/recount/internal/report"
)

// writer renders a site's files, and tells its inventories what it learns of them. It writes each study as soon as it
// can, so that the reports of a thousand are never in memory together.
type writer struct {
	add     func(publish.File) error // takes each file, concurrently
	session *Session

	mu       sync.Mutex
	entries  map[string]*pages.Entry // of the studies that have been run, by slug
	waiting  []*study                // for the studies that their pages show as related
	firstErr error                   // kept for later, since a fault in the content explains more
}

func newWriter(session *Session, add func(publish.File) error) *writer {
	return &writer{add: add, session: session, entries: map[string]*pages.Entry{}}
}

// writeStudy writes a study's downloads, and then the pages of each study that has nothing left to wait for.
func (w *writer) writeStudy(ctx context.Context, st *study, rep *report.Report) {
	if !w.hasStopped() {
		w.note(w.writeDownloads(rep))
	}
	rep.FreeDownloads()
	if !w.session.content.MayQuoteStudies() {
		st.ties.ForgetNumbers()
	}
	w.session.reports.put(st, rep) // again, now that it is smaller
	for _, ready := range w.arrive(st) {
		if w.hasStopped() {
			return
		}
		w.note(w.writePages(ctx, ready, pages.New(w.session.content, w.relatedEntries(ready))))
	}
}

// hasStopped is true once the build is known to fail. Its studies are still run, for their diagnostics.
func (w *writer) hasStopped() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.firstErr != nil || w.session.hasErrors.Load()
}

// faultsSoFar are those of a site whose studies have all been run. How much was written before a stop depends on the
// order of the threads, so none of that counts.
func (w *writer) faultsSoFar(site *Site) diag.List {
	if w.hasStopped() {
		for _, st := range site.studies {
			st.inventory.forgetWriting()
		}
	}
	return site.faults()
}

func (w *writer) note(err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.firstErr = cmp.Or(w.firstErr, err)
}

func (w *writer) writeDownloads(rep *report.Report) error {
	for _, file := range rep.Files {
		if err := w.add(publish.File{Path: file.Path, Write: file.Write}); err != nil {
			return err
		}
	}
	return nil
}

// arrive adds a study to those that wait, and takes out the ones whose pages can now be written.
func (w *writer) arrive(st *study) (ready []*study) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.entries[st.slug] = st.entry
	w.waiting = append(w.waiting, st)
	if hasNumbersInNavigation(w.session.content) {
		return nil
	}

	isToCome := func(slug string) bool {
		_, exists := slices.BinarySearch(w.session.slugs, slug)
		return exists && w.entries[slug] == nil
	}
	mustWait := func(other *study) bool { return slices.ContainsFunc(other.ties.Related(), isToCome) }
	ready = lists.Without(w.waiting, mustWait)
	w.waiting = lists.Where(w.waiting, mustWait)
	return ready
}

// hasNumbersInNavigation is true where the navigation, which every page has, is known only once all studies are.
func hasNumbersInNavigation(site *content.Site) bool {
	hasBraces := func(page content.Page) bool { return strings.Contains(page.Article.Title, "{{") }
	return slices.ContainsFunc(lists.Where(site.Pages, content.Page.IsInNavigation), hasBraces)
}

func (w *writer) relatedEntries(st *study) []*pages.Entry {
	w.mu.Lock()
	defer w.mu.Unlock()
	entryOf := func(slug string) *pages.Entry { return w.entries[slug] }
	return lists.Given(lists.Map(st.ties.Related(), entryOf)...)
}

func (w *writer) writePages(ctx context.Context, st *study, renderer *pages.Renderer) error {
	rep, err := w.session.reports.get(ctx, st)
	if err != nil {
		return err
	}
	defer w.session.reports.drop(st)
	if err := w.writeFiles(ctx, withAttachments(renderer.StudyFiles(rep), st.inventory), st.inventory); err != nil {
		return err
	}
	st.inventory.forgetSoundLinks(renderer)
	return nil
}

// finish writes the files that belong to no study, and the pages of any study that still waits.
func (w *writer) finish(ctx context.Context, site *Site) error {
	if w.firstErr != nil {
		return w.firstErr
	}
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	meter := newMeter(w.session.opts.Progress, "Writing", len(w.waiting)+1)
	workers.Go(func() error {
		defer meter.set(len(w.waiting), 1)
		return w.writeFiles(ctx, site.filesOfRest(), site.rest)
	})
	for i, st := range w.waiting {
		workers.Go(func() error {
			defer meter.set(i, 1)
			return w.writePages(ctx, st, site.renderer)
		})
	}
	return workers.Wait()
}

// pageBuffers hold a copy of a page while its links are found.
var pageBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (w *writer) writeFiles(ctx context.Context, files []pages.File, inv *inventory) error {
	page := pageBuffers.Get().(*bytes.Buffer)
	defer pageBuffers.Put(page)
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		listed := inv.files[file.Path]
		copyTo := io.Discard
		if listed.page != nil {
			page.Reset()
			copyTo = page
		}

		var size byteCounter
		write := func(disk io.Writer) error { return file.Write(io.MultiWriter(disk, &size, copyTo)) }
		if err := w.add(publish.File{Path: file.Path, Write: write}); err != nil {
			return err
		}
		listed.written = int64(size)
		if listed.page != nil {
			listed.page.observe(page.Bytes())
		}
	}
	return nil
}

type byteCounter int64

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}
