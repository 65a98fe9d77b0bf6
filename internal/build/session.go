// Package build runs a whole site: a content folder goes in, and checked reports and the site's files come out.
package build

import (
	"cmp"
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/recount/recount/internal/address"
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
	// ForReview is as in report.Options. It is for Check alone.
	ForReview bool
	// VerifyLimit is as in report.Options. It is for tests.
	VerifyLimit int64
	// FiguresOnly has Check leave links, paths and sizes alone, for a caller that wants only the reports.
	FiguresOnly bool
	// BeforeStudies hears how many studies are about to be run. It may be nil.
	BeforeStudies func(count int)
	// Progress hears of each stage of the work, with the share of it that is done.
	// It may be nil, and is never called concurrently.
	Progress func(stage string, share float64)
}

// Fails reports whether diagnostics stop a build with these options.
func (o Options) Fails(diags diag.List) bool {
	return diags.HasErrors() || (o.Strict && diags.FailsStrict())
}

// Session builds one site again and again, and recomputes only the studies that changed.
// It is not safe for concurrent use.
type Session struct {
	opts        Options
	downloads   bool // false where only their names are needed
	samples     bool // of the text that would be public
	content     *content.Site
	slugs       []string             // of all its studies, also those that a check leaves out
	filled      *content.Site        // content with the live numbers of the last run
	attachments []content.Attachment // of its pages
	siteDiags   diag.List
	studies     map[string]studyResult // by slug; a study that is absent must be run again
	reports     *reportCache
	// hasErrors is set as soon as the site or a study that is being run has one.
	hasErrors atomic.Bool
	// onStudy, if set, takes each study without errors as soon as it has been run, concurrently.
	onStudy func(context.Context, *study, *report.Report)
}

type studyResult struct {
	study *study // nil after an error
	diags diag.List
}

// NewSession starts with nothing built.
func NewSession(opts Options) *Session {
	return &Session{
		opts:      opts,
		downloads: true,
		studies:   map[string]studyResult{},
		reports:   &reportCache{limit: usualCacheLimit},
	}
}

// Update builds the site after changes to some paths; nil stands for all. The site is nil if the diagnostics leave none
// to show. A dead link, or any other fault of the files, leaves one, though it would fail a build.
// The site can render its files for as long as ctx lasts.
func (s *Session) Update(ctx context.Context, changed []string) (*Site, diag.List) {
	site, diags := s.run(ctx, changed)
	if site == nil {
		return nil, diags
	}
	all := slices.Concat(diags, site.faults())
	if s.opts.Fails(diags) {
		return nil, all
	}
	s.reports.keepOnly(site.studies)
	return site, all
}

// run brings the content and its studies up to date. The site lacks the studies that have errors.
func (s *Session) run(ctx context.Context, changed []string) (*Site, diag.List) {
	siteChanged := s.forget(changed)
	if siteChanged {
		s.loadContent()
	}
	if s.content == nil {
		return nil, s.siteDiags
	}
	studies, diags := s.runStudies(ctx)
	return s.site(ctx, studies), diags
}

// site is nil after an interruption, and where pages or static files may be missing, since the links to those would
// look dead.
func (s *Session) site(ctx context.Context, studies []*study) *Site {
	if ctx.Err() != nil || s.siteDiags.HasErrors() {
		return nil
	}
	return newSite(ctx, s.filled, s.attachments, s.slugs, studies, s.reports)
}

// forget drops the studies that changed, and reports whether anything else may have.
func (s *Session) forget(changed []string) (siteChanged bool) {
	const separator = string(filepath.Separator)
	studiesDir, err := filepath.Abs(filepath.Join(s.opts.Content, address.ContentStudies))
	if changed == nil || err != nil || s.content == nil {
		clear(s.studies)
		return true
	}

	for _, path := range changed {
		path, _ = filepath.Abs(path) // it worked just above
		holdsEveryStudy := strings.HasPrefix(studiesDir+separator, path+separator)
		if holdsEveryStudy {
			clear(s.studies)
		}
		inStudies, isInStudies := strings.CutPrefix(path, studiesDir+separator)
		if !isInStudies {
			siteChanged = true
			continue
		}

		slug, inStudy, _ := strings.Cut(inStudies, separator)
		delete(s.studies, slug)
		mayHaveComeOrGone := inStudy == "" || !slices.Contains(s.content.Studies, slug)
		if mayHaveComeOrGone {
			siteChanged = true
		}
	}
	return siteChanged
}

func (s *Session) loadContent() {
	before := s.content
	s.content, s.siteDiags = content.Load(s.opts.Content)
	if s.content == nil {
		return
	}
	attachments, diags := s.content.FindAttachments()
	s.attachments = attachments
	s.siteDiags = content.WithoutStrays(append(s.siteDiags, diags...), attachments)
	s.slugs = slices.Clone(s.content.Studies)
	s.content.BaseURL = cmp.Or(s.opts.BaseURL, s.content.BaseURL)
	if before == nil {
		return
	}
	if before.BaseURL != s.content.BaseURL || !slices.Equal(before.Allowances, s.content.Allowances) {
		clear(s.studies) // documents hold their own addresses, and were scanned with those allowances
	}
}

// runStudies brings every study up to date, and gathers the results.
func (s *Session) runStudies(ctx context.Context) ([]*study, diag.List) {
	if err := s.runStale(ctx); err != nil {
		return nil, interrupted()
	}

	var studies []*study
	diags := slices.Clone(s.siteDiags)
	for _, slug := range s.content.Studies {
		result := s.studies[slug]
		diags.Add(result.diags)
		if result.study != nil {
			studies = append(studies, result.study)
		}
	}
	filled, faults := s.joinStudies(studies)
	s.filled = filled
	diags.Add(faults)
	if !diags.HasErrors() {
		diags.Add(content.ReportUnused(s.unusedAllowances(studies)))
	}
	return studies, diags
}

// unusedAllowances lists those of site.yaml that neither the site nor any study needed.
func (s *Session) unusedAllowances(studies []*study) []content.Allowance {
	unused := slices.Clone(s.content.UnusedAllowances)
	for _, st := range studies {
		isUsed := func(a content.Allowance) bool { return !slices.Contains(st.ties.UnusedAllowances, a) }
		unused = slices.DeleteFunc(unused, isUsed)
	}
	return unused
}

// studiesAtOnce is one more than the cores, for the time in which another waits on the disk.
var studiesAtOnce = runtime.GOMAXPROCS(0) + 1

// runStale runs the studies that have no result. It fails only if it is interrupted.
func (s *Session) runStale(ctx context.Context) error {
	var stale []string
	for _, slug := range s.content.Studies {
		if _, fresh := s.studies[slug]; !fresh {
			stale = append(stale, slug)
		}
	}

	if s.opts.BeforeStudies != nil {
		s.opts.BeforeStudies(len(stale))
	}
	s.hasErrors.Store(s.siteDiags.HasErrors())
	results := make([]studyResult, len(stale))
	meter := newMeter(s.opts.Progress, "Recounting", len(stale))
	var workers errgroup.Group
	workers.SetLimit(studiesAtOnce)
	for i, slug := range stale {
		workers.Go(func() error {
			results[i] = s.runStudy(ctx, slug, func(done, total int64) {
				meter.set(i, float64(done)/float64(max(total, 1)))
			})
			if results[i].diags.HasErrors() {
				s.hasErrors.Store(true)
			}
			meter.set(i, 1)
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}

	for i, slug := range stale {
		s.studies[slug] = results[i]
	}
	return nil
}

func (s *Session) runStudy(ctx context.Context, slug string, progress func(done, total int64)) (result studyResult) {
	if ctx.Err() != nil {
		return result
	}
	dir := s.content.StudyDir(slug)
	defer func() {
		// A fault of ours in one study must not hide the others' diagnostics, or end a preview.
		if cause := recover(); cause != nil {
			result.study = nil
			result.diags.Add(ourFault(dir, cause))
		}
	}()

	options := report.Options{
		BaseURL:     s.content.BaseURL,
		GeneratedAt: s.opts.GeneratedAt,
		Downloads:   s.downloads,
		Samples:     s.samples,
		ForReview:   s.opts.ForReview,
		VerifyLimit: s.opts.VerifyLimit,
		Allowances:  s.content.Allowances,
		Progress:    progress,
	}
	rep, diags := report.Run(ctx, dir, options)
	result.diags = diags
	if rep == nil {
		return result
	}
	result.study = newStudy(s.content, rep, options)
	s.reports.put(result.study, rep)
	if s.onStudy != nil {
		s.onStudy(ctx, result.study, rep)
	}
	return result
}

func interrupted() (diags diag.List) {
	diags.Error(diag.Pos{}, diag.CodeInterrupted, "interrupted; nothing was changed", "")
	return diags
}
