// Package build runs a whole site: a content folder goes in, and checked reports and the site's files come out.
package build

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/report"
)

// Options says what to build.
type Options struct {
	Content     string    // the content folder
	BaseURL     string    // in place of site.yaml's, as content.ParseBaseURL gives it
	Strict      bool      // warnings stop the build too
	GeneratedAt time.Time // the zero time for each study's own date
	// Progress hears of each stage of the work, with the share of it that is done. It may be nil, and is never called concurrently.
	Progress func(stage string, share float64)
}

// Fails reports whether diagnostics stop a build with these options.
func (o Options) Fails(diags diag.List) bool {
	return diags.HasErrors() || (o.Strict && diags.Count(diag.Warning) > 0)
}

// Session builds one site again and again, and recomputes only the studies that changed. It is not safe for concurrent use.
type Session struct {
	opts      Options
	downloads bool
	content   *content.Site
	siteDiags diag.List
	studies   map[string]checked
	// onReport, if set, takes each sound report as soon as it is made, concurrently.
	onReport func(*report.Report)
}

type checked struct {
	report *report.Report
	diags  diag.List
}

// NewSession starts with nothing built.
func NewSession(opts Options) *Session {
	return &Session{opts: opts, downloads: true, studies: map[string]checked{}}
}

// Check recomputes and checks the studies named, or all of them, and writes nothing. It returns the reports of those without errors.
func Check(ctx context.Context, opts Options, slugs ...string) ([]*report.Report, diag.List) {
	s := NewSession(opts)
	s.downloads = false
	if s.loadContent(); s.content == nil {
		return nil, s.siteDiags
	}
	for _, slug := range slugs {
		if !slices.Contains(s.content.Studies, slug) {
			s.siteDiags.Error(diag.Pos{File: s.content.StudyDir(slug)}, diag.CodeUnknownStudy, fmt.Sprintf("there is no study %q", slug), diag.Suggest(slug, s.content.Studies))
		}
	}
	if len(slugs) > 0 {
		s.content.Studies = slices.DeleteFunc(s.content.Studies, func(slug string) bool { return !slices.Contains(slugs, slug) })
	}
	return s.runStudies(ctx)
}

// Update builds the site after changes to some paths; nil stands for all. The site is nil if the diagnostics stop the build.
func (s *Session) Update(ctx context.Context, changed []string) (*Site, diag.List) {
	if s.forget(changed) {
		s.loadContent()
	}
	if s.content == nil {
		return nil, s.siteDiags
	}
	reports, diags := s.runStudies(ctx)
	if s.opts.Fails(diags) {
		return nil, diags
	}
	return newSite(s.content, reports), diags
}

// forget drops the studies that changed, and reports whether anything else may have.
func (s *Session) forget(changed []string) (siteChanged bool) {
	studies, err := filepath.Abs(filepath.Join(s.opts.Content, content.StudiesFolder))
	if changed == nil || err != nil || s.content == nil {
		clear(s.studies)
		return true
	}
	for _, path := range changed {
		path, _ = filepath.Abs(path) // it worked just above
		if strings.HasPrefix(studies+string(filepath.Separator), path+string(filepath.Separator)) {
			clear(s.studies)
		}
		inside, isInside := strings.CutPrefix(path, studies+string(filepath.Separator))
		slug, rest, _ := strings.Cut(inside, string(filepath.Separator))
		if isInside {
			delete(s.studies, slug)
		}
		siteChanged = siteChanged || !isInside || rest == "" || !slices.Contains(s.content.Studies, slug)
	}
	return siteChanged
}

func (s *Session) loadContent() {
	before := s.content
	if s.content, s.siteDiags = content.Load(s.opts.Content); s.content == nil {
		return
	}
	s.content.BaseURL = cmp.Or(s.opts.BaseURL, s.content.BaseURL)
	if before != nil && before.BaseURL != s.content.BaseURL {
		clear(s.studies) // documents hold their own addresses
	}
}

func (s *Session) runStudies(ctx context.Context) ([]*report.Report, diag.List) {
	stale := slices.DeleteFunc(slices.Clone(s.content.Studies), func(slug string) bool {
		_, fresh := s.studies[slug]
		return fresh
	})
	results, meter := make([]checked, len(stale)), newMeter(s.opts.Progress, "Recounting", len(stale))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, slug := range stale {
		workers.Go(func() error {
			results[i] = s.runStudy(ctx, slug, func(done, total int64) { meter.set(i, float64(done)/float64(max(total, 1))) })
			meter.set(i, 1)
			return ctx.Err()
		})
	}
	if workers.Wait() != nil {
		return nil, interrupted()
	}
	for i, slug := range stale {
		s.studies[slug] = results[i]
	}
	var reports []*report.Report
	diags := slices.Clone(s.siteDiags)
	for _, slug := range s.content.Studies {
		if diags.Add(s.studies[slug].diags); s.studies[slug].report != nil {
			reports = append(reports, s.studies[slug].report)
		}
	}
	return reports, diags
}

func (s *Session) runStudy(ctx context.Context, slug string, progress func(done, total int64)) (result checked) {
	dir := s.content.StudyDir(slug)
	defer func() {
		// A fault of ours in one study must not hide the others' diagnostics, or end a preview.
		if cause := recover(); cause != nil {
			result.diags.Error(diag.Pos{File: dir}, diag.CodeInternalError, fmt.Sprintf("Recount failed on this study: %v", cause), "this is a fault in Recount; please report it with: "+string(debug.Stack()))
		}
	}()
	if ctx.Err() == nil {
		result.report, result.diags = report.Run(ctx, dir, report.Options{BaseURL: s.content.BaseURL, GeneratedAt: s.opts.GeneratedAt, Downloads: s.downloads, Progress: progress})
	}
	if result.report != nil && s.onReport != nil {
		s.onReport(result.report)
	}
	return result
}

func interrupted() (diags diag.List) {
	diags.Error(diag.Pos{}, diag.CodeInterrupted, "interrupted; nothing was changed", "")
	return diags
}
