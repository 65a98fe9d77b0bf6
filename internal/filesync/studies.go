package filesync

import (
	"sync"

	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/pages"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/report"
)

// Studies are those that some files' markers name.
type Studies struct {
	baseURL string
	bySlug  map[string]*study
}

// study makes each kind of region when one is first asked for.
type study struct {
	report   *report.Report
	exports  func() pages.Exports
	pictures func() []pages.Picture
	live     func() *prose.Live
}

// NewStudies takes a checked report for each study that a marker names.
func NewStudies(site *content.Site, reports []*report.Report) *Studies {
	s := &Studies{baseURL: site.BaseURL, bySlug: map[string]*study{}}
	for _, rep := range reports {
		s.bySlug[rep.Slug] = &study{
			report:   rep,
			exports:  sync.OnceValue(func() pages.Exports { return pages.ExportsOf(rep) }),
			pictures: sync.OnceValue(func() []pages.Picture { return pages.Pictures(site, rep) }),
			live:     sync.OnceValue(rep.Ties.Live),
		}
	}
	return s
}
