package build

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/pages"
	"github.com/recount/recount/internal/publish"
	"github.com/recount/recount/internal/report"
)

// Netlify advises against larger files, and GitHub Pages refuses a site over 1 GB.
const (
	largeFile = 10_000_000
	largeSite = 900_000_000
)

// Summary counts what a build wrote.
type Summary struct {
	Reports []*report.Report
	BaseURL string
	Files   int
	Bytes   int64
}

// Write builds the site and puts it in the place of out.
// If the diagnostics stop the build, the summary is nil and out is as it was.
func Write(ctx context.Context, opts Options, out string) (*Summary, diag.List) {
	// The lock comes before reading, so that of two builds at once the later content wins.
	staging, err := publish.Begin(ctx, out, opts.Content)
	if err != nil {
		return nil, explain(err, out)
	}
	defer staging.Abort()

	w := &writer{staging: staging, out: out}
	session := NewSession(opts)
	session.onReport = w.writeDownloads
	site, diags := session.Update(ctx, nil)
	if site == nil {
		return nil, diags
	}

	w.site = site
	w.links = site.renderer.LinkChecker()
	if err := w.writePages(ctx, opts); err != nil {
		return nil, append(diags, explain(err, out)...)
	}
	w.warnOfLargeSite()
	w.reportBrokenLinks()
	diags.Add(w.diags)
	if opts.Fails(diags) {
		return nil, diags
	}

	if err := staging.Commit(); err != nil {
		return nil, append(diags, explain(err, out)...)
	}
	return &Summary{Reports: site.reports, BaseURL: site.content.BaseURL, Files: w.files, Bytes: w.bytes}, diags
}

// writer fills the folder that will take the place of the output.
type writer struct {
	site    *Site
	staging *publish.Staging
	out     string
	links   *pages.LinkChecker

	mu          sync.Mutex // guards what follows
	files       int
	bytes       int64
	diags       diag.List
	downloadErr error // the first
}

// writeDownloads runs before the site is whole, so that the rows and evidence of a thousand studies
// are never in memory together.
func (w *writer) writeDownloads(rep *report.Report) {
	for i, file := range rep.Files {
		err := w.staging.Add(publish.File{Path: file.Path, Write: file.Write})
		rep.Files[i].Write = nil // frees the bytes
		w.count(file.Path, file.Bytes)
		if err != nil {
			w.mu.Lock()
			w.downloadErr = cmp.Or(w.downloadErr, err)
			w.mu.Unlock()
			return
		}
	}
}

// writePages writes all but the downloads, a study to a core.
func (w *writer) writePages(ctx context.Context, opts Options) error {
	if w.downloadErr != nil {
		return w.downloadErr
	}
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	meter := newMeter(opts.Progress, "Writing", len(w.site.reports))

	workers.Go(func() error { return w.writeFiles(ctx, w.site.renderer.SiteFiles()) })
	for i, rep := range w.site.reports {
		workers.Go(func() error {
			defer meter.set(i, 1)
			for _, file := range rep.Files {
				w.links.Exists(file.Path)
			}
			return w.writeFiles(ctx, w.site.renderer.StudyFiles(rep))
		})
	}
	return workers.Wait()
}

func (w *writer) writeFiles(ctx context.Context, files []pages.File) error {
	var page bytes.Buffer // shared by the files, to save allocating
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !w.isOurPage(file.Path) {
			if err := w.writeFile(file, io.Discard); err != nil {
				return err
			}
			w.links.Exists(file.Path)
			continue
		}

		page.Reset()
		if err := w.writeFile(file, &page); err != nil {
			return err
		}
		w.links.Observe(file.Path, page.Bytes())
	}
	return nil
}

// writeFile writes a file to disk and to copyTo.
func (w *writer) writeFile(file pages.File, copyTo io.Writer) error {
	var size byteCounter
	write := func(disk io.Writer) error { return file.Write(io.MultiWriter(disk, &size, copyTo)) }
	if err := w.staging.Add(publish.File{Path: file.Path, Write: write}); err != nil {
		return err
	}
	w.count(file.Path, int64(size))
	return nil
}

// isOurPage is false of HTML in static/, whose links are not checked.
func (w *writer) isOurPage(path string) bool {
	hasPath := func(file content.StaticFile) bool { return file.Path == path }
	return strings.HasSuffix(path, ".html") && !slices.ContainsFunc(w.site.content.Static, hasPath)
}

type byteCounter int64

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}

func (w *writer) count(path string, size int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.files++
	w.bytes += size
	if size > largeFile {
		message := fmt.Sprintf("the file is %.1f MB, and hosts serve files over 10 MB badly", float64(size)/1e6)
		hint := "gzip or split raw files, or set `publish` to fields or none"
		w.diags.Warn(w.outputPos(path), diag.CodeLargeFile, message, hint)
	}
}

func (w *writer) warnOfLargeSite() {
	if w.bytes > largeSite {
		message := fmt.Sprintf("the site is %d MB, and GitHub Pages takes at most 1 GB", w.bytes/1e6)
		w.diags.Warn(diag.Pos{File: w.out}, diag.CodeLargeSite, message, "publish fields instead of raw files")
	}
}

func (w *writer) outputPos(path string) diag.Pos {
	return diag.Pos{File: filepath.Join(w.out, filepath.FromSlash(path))}
}

// explain turns an error in writing the site into a diagnostic.
func explain(err error, out string) (diags diag.List) {
	if refusal, ok := errors.AsType[*publish.Error](err); ok {
		diags.Error(diag.Pos{File: refusal.Path}, refusal.Code, refusal.Message, refusal.Hint)
		return diags
	}
	if changed, ok := errors.AsType[*report.ChangedError](err); ok {
		diags.Error(diag.Pos{File: changed.Path, Line: 1}, diag.CodeFileChanged,
			"the file changed while the site was being built", "build again once nothing is rewriting it")
		return diags
	}
	if errors.Is(err, context.Canceled) {
		return interrupted()
	}
	diags.Error(diag.Pos{File: out}, diag.CodeWriteFailed, err.Error(), "the site that was there is unchanged")
	return diags
}
