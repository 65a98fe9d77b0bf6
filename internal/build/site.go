package build

import (
	"io"
	"net/url"
	"strings"

	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/pages"
	"github.com/recount/recount/internal/report"
)

// Site is a checked site whose files are rendered when they are asked for. It is safe for concurrent use.
type Site struct {
	content  *content.Site
	reports  []*report.Report
	renderer *pages.Renderer
}

func newSite(site *content.Site, reports []*report.Report) *Site {
	return &Site{content: site, reports: reports, renderer: pages.New(site, reports)}
}

// BasePath is the path of the base URL, ending in a slash: "/" or "/repo/".
func (s *Site) BasePath() string {
	if address, err := url.Parse(s.content.BaseURL); err == nil && address.Path != "" {
		return address.Path
	}
	return "/"
}

// File finds a file by its path from the site's root.
func (s *Site) File(path string) (write func(io.Writer) error, ok bool) {
	files := s.renderer.SiteFiles
	if inside, ok := strings.CutPrefix(path, "benchmarks/"); ok {
		slug, _, _ := strings.Cut(strings.TrimPrefix(inside, "raw/"), "/")
		for _, rep := range s.reports {
			if rep.Slug == slug {
				files = func() []pages.File { return s.studyFiles(rep) }
			}
		}
	}
	for _, file := range files() {
		if file.Path == path {
			return file.Write, true
		}
	}
	return nil, false
}

func (s *Site) studyFiles(rep *report.Report) []pages.File {
	files := s.renderer.StudyFiles(rep)
	for _, file := range rep.Files {
		files = append(files, pages.File{Path: file.Path, Write: file.Write})
	}
	return files
}
