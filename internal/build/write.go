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
	"github.com/recount/recount/internal/prose"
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

// Write builds the site and puts it in the place of out. The summary is nil, and out as it was, if the diagnostics stop the build.
func Write(ctx context.Context, opts Options, out string) (*Summary, diag.List) {
	// The lock comes before reading, so that of two builds at once the later content wins.
	staging, err := publish.Begin(ctx, out, opts.Content)
	if err != nil {
		return nil, explain(err, out)
	}
	defer staging.Abort()
	w, session := &writer{staging: staging, out: out}, NewSession(opts)
	session.onReport = w.writeDownloads
	site, diags := session.Update(ctx, nil)
	if site == nil {
		return nil, diags
	}
	w.site, w.links, w.Reports, w.BaseURL = site, site.renderer.LinkChecker(), site.reports, site.content.BaseURL
	if err := w.writeAll(ctx, opts); err != nil {
		return nil, append(diags, explain(err, out)...)
	}
	if w.Bytes > largeSite {
		w.diags.Warn(diag.Pos{File: out}, diag.CodeLargeSite, fmt.Sprintf("the site is %d MB, and GitHub Pages takes at most 1 GB", w.Bytes/1e6), "publish fields instead of raw files")
	}
	w.reportBrokenLinks()
	if diags.Add(w.diags); opts.Fails(diags) {
		return nil, diags
	}
	if err := staging.Commit(); err != nil {
		return nil, append(diags, explain(err, out)...)
	}
	return &w.Summary, diags
}

type writer struct {
	site    *Site
	staging *publish.Staging
	out     string
	links   *pages.LinkChecker

	mu sync.Mutex // guards what follows
	Summary
	diags diag.List
	fault error // the first in writing downloads
}

// writeDownloads runs before the site is whole, so that the rows and evidence of a thousand studies are never in memory together.
func (w *writer) writeDownloads(rep *report.Report) {
	for i, file := range rep.Files {
		err := w.staging.Add(publish.File{Path: file.Path, Write: file.Write})
		rep.Files[i].Write = nil
		w.count(file.Path, file.Bytes)
		if err != nil {
			w.mu.Lock()
			w.fault = cmp.Or(w.fault, err)
			w.mu.Unlock()
			return
		}
	}
}

func (w *writer) writeAll(ctx context.Context, opts Options) error {
	if w.fault != nil {
		return w.fault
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
	var page bytes.Buffer
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		var size byteCounter
		isPage := w.isOurPage(file.Path)
		page.Reset()
		err := w.staging.Add(publish.File{Path: file.Path, Write: func(disk io.Writer) error {
			if isPage {
				return file.Write(io.MultiWriter(disk, &size, &page))
			}
			return file.Write(io.MultiWriter(disk, &size))
		}})
		if err != nil {
			return err
		}
		if isPage {
			w.links.Observe(file.Path, page.Bytes())
		} else {
			w.links.Exists(file.Path)
		}
		w.count(file.Path, int64(size))
	}
	return nil
}

func (w *writer) isOurPage(path string) bool {
	return strings.HasSuffix(path, ".html") &&
		!slices.ContainsFunc(w.site.content.Static, func(file content.StaticFile) bool { return file.Path == path })
}

type byteCounter int64

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}

func (w *writer) count(path string, size int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.Files, w.Bytes = w.Files+1, w.Bytes+size
	if size > largeFile {
		w.diags.Warn(diag.Pos{File: filepath.Join(w.out, filepath.FromSlash(path))}, diag.CodeLargeFile, fmt.Sprintf("the file is %.1f MB, and hosts serve files over 10 MB badly", float64(size)/1e6),
			"gzip or split raw files, or set `publish` to fields or none")
	}
}

func (w *writer) reportBrokenLinks() {
	articles := map[string]*prose.Article{"index.html": w.site.content.Home}
	for _, page := range w.site.content.Pages {
		articles[page.Slug+"/index.html"] = page.Article
	}
	for _, rep := range w.site.reports {
		articles["benchmarks/"+rep.Slug+"/index.html"] = rep.Prose.Notes
	}
	for _, link := range w.links.Broken() {
		pos := diag.Pos{File: filepath.Join(w.out, filepath.FromSlash(link.Page))}
		if article := articles[link.Page]; article != nil && article.Links[link.Href].File != "" {
			pos = article.Links[link.Href]
		}
		w.diags.Error(pos, diag.CodeBrokenLink, fmt.Sprintf("the link to %s leads nowhere", link.Href),
			"link to a page as /about/ or about.md, to a study as /benchmarks/<slug>/, and to a file of static/ as /name.png")
	}
}

func explain(err error, out string) (diags diag.List) {
	if refusal, ok := errors.AsType[*publish.Error](err); ok {
		diags.Error(diag.Pos{File: refusal.Path}, refusal.Code, refusal.Message, refusal.Hint)
	} else if changed, ok := errors.AsType[*report.ChangedError](err); ok {
		diags.Error(diag.Pos{File: changed.Path, Line: 1}, diag.CodeFileChanged, "the file changed while the site was being built", "build again once nothing is rewriting it")
	} else if errors.Is(err, context.Canceled) {
		return interrupted()
	} else {
		diags.Error(diag.Pos{File: out}, diag.CodeWriteFailed, err.Error(), "the site that was there is unchanged")
	}
	return diags
}
