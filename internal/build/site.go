package build

import (
	"context"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/pages"
	"github.com/recount/recount/internal/report"
)

// Site is a checked site whose files are rendered when they are asked for. It is safe for concurrent use.
type Site struct {
	ctx      context.Context // of the command, whose end stops a study that is being run again
	content  *content.Site
	studies  []*study // those without errors
	reports  *reportCache
	renderer *pages.Renderer

	slugs  []string // of every study in the content, sorted
	bySlug map[string]*study
	rest   *inventory // of the files that belong to no study
	// onlyStudies is set where some studies were asked for by name, and the links of pages are left alone.
	onlyStudies bool
}

func newSite(
	ctx context.Context, site *content.Site, attachments []content.Attachment,
	slugs []string, studies []*study, reports *reportCache,
) *Site {
	s := &Site{ctx: ctx, content: site, studies: studies, reports: reports, slugs: slugs, bySlug: map[string]*study{}}
	for _, st := range studies {
		s.bySlug[st.slug] = st
	}
	s.renderer = pages.New(site, lists.Map(studies, func(st *study) *pages.Entry { return st.entry }))
	s.rest = s.inventoryOfRest(attachments)
	return s
}

// BasePath is the path of the base URL, ending in a slash: "/" or "/repo/".
func (s *Site) BasePath() string {
	base, err := url.Parse(s.content.BaseURL)
	if err != nil || base.Path == "" {
		return "/"
	}
	return base.Path
}

// File finds a file by its path from the site's root.
func (s *Site) File(path string) (write func(io.Writer) error, ok bool) {
	st := s.bySlug[s.slugOf(path)]
	if st == nil {
		return findFile(s.filesOfRest(), path)
	}
	if st.inventory.files[path] == nil {
		return nil, false
	}
	return func(w io.Writer) error { return s.writeFileOf(st, path, w) }, true
}

func (s *Site) writeFileOf(st *study, path string, w io.Writer) error {
	rep, err := s.reports.get(s.ctx, st)
	if err != nil {
		return err
	}
	files := withAttachments(s.renderer.StudyFiles(rep), st.inventory)
	for _, file := range rep.Files {
		files = append(files, pages.File{Path: file.Path, Write: file.Write})
	}
	write, found := findFile(files, path)
	if !found {
		return &report.ChangedError{Path: st.dir}
	}
	return write(w)
}

func findFile(files []pages.File, path string) (write func(io.Writer) error, ok bool) {
	at := slices.IndexFunc(files, func(file pages.File) bool { return file.Path == path })
	if at < 0 {
		return nil, false
	}
	return files[at].Write, true
}

// filesOfRest lists the files that belong to no study.
func (s *Site) filesOfRest() []pages.File { return withAttachments(s.renderer.SiteFiles(), s.rest) }

func withAttachments(files []pages.File, inv *inventory) []pages.File {
	for _, attachment := range inv.attachments {
		files = append(files, pages.File{Path: attachment.Path, Write: attachment.Write})
	}
	return files
}

// slugOf names the study that a path is in, or gives "".
func (s *Site) slugOf(path string) string {
	inStudies, isInStudies := strings.CutPrefix(path, address.StudiesFolder+"/")
	slug, _, _ := strings.Cut(strings.TrimPrefix(inStudies, address.RawFolder+"/"), "/")
	if _, exists := slices.BinarySearch(s.slugs, slug); isInStudies && exists {
		return slug
	}
	return ""
}

// inventoryOf takes "" for the rest of the site. It is nil for a study that was not run, or that has errors.
func (s *Site) inventoryOf(slug string) *inventory {
	if slug == "" {
		return s.rest
	}
	if st := s.bySlug[slug]; st != nil {
		return st.inventory
	}
	return nil
}

func (s *Site) inventories() []*inventory {
	all := []*inventory{s.rest}
	for _, st := range s.studies {
		all = append(all, st.inventory)
	}
	return all
}
