package build

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/publish"
	"github.com/recount/recount/internal/report"
)

// Check recomputes and checks the studies named, or all of them, and writes nothing. It reports whatever in the content
// would fail their build, and returns the reports of the studies whose figures are sound, though a link be dead.
func Check(ctx context.Context, opts Options, slugs ...string) ([]*report.Report, diag.List) {
	s := NewSession(opts)
	s.samples = true
	s.reports.keepsAll = true // the caller wants them
	// A large file fails a strict build, and most sizes are known only once the files are made.
	s.downloads = opts.Strict && !opts.FiguresOnly
	rehearsal := newWriter(s, func(file publish.File) error { return file.Write(io.Discard) })
	if s.downloads {
		s.onStudy = rehearsal.writeStudy
	}

	s.loadContent()
	if s.content == nil {
		return nil, s.siteDiags
	}
	if len(slugs) > 0 {
		s.keepOnly(slugs)
	}
	studies, diags := s.runStudies(ctx)
	reports := lists.Map(studies, s.reports.find)
	site := s.site(ctx, studies)
	if site == nil || opts.FiguresOnly {
		return reports, diags
	}

	site.onlyStudies = len(slugs) > 0
	faults := rehearsal.faultsSoFar(site)
	if s.downloads && !diags.HasErrors() && !faults.HasErrors() {
		if err := rehearsal.finish(ctx, site); err != nil {
			return reports, append(diags, explain(err, opts.Content)...)
		}
		faults = site.faults()
	}
	return reports, append(diags, faults...)
}

func (s *Session) keepOnly(slugs []string) {
	s.content.UnusedAllowances = nil // the other studies may need them
	known := s.content.Studies
	for _, slug := range slugs {
		if !slices.Contains(known, slug) {
			pos := diag.Pos{File: s.content.StudyDir(slug)}
			message := fmt.Sprintf("there is no study %q", slug)
			s.siteDiags.Error(pos, diag.CodeUnknownStudy, message, diag.Suggest(slug, known))
		}
	}
	s.content.Studies = slices.DeleteFunc(known, func(slug string) bool { return !slices.Contains(slugs, slug) })
}
