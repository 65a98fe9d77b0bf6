package build

import (
	"io"
	"net/url"
	"strings"

	"github.com/recount/recount/internal/address"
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
	base, err := url.Parse(s.content.BaseURL)
	if err != nil || base.Path == "" {
		return "/"
	}
	return base.Path
}

// File finds a file by its path from the site's root.
func (s *Site) File(path string) (write func(io.Writer) error, ok bool) {
	for _, file := range s.filesBeside(path) {
		if file.Path == path {
			return file.Write, true
		}
	}
	return nil, false
}

// filesBeside lists the files of the study that a path is in, or else those that belong to no study.
func (s *Site) filesBeside(path string) []pages.File {
	for _, rep := range s.reports {
		if strings.HasPrefix(path, address.Study(rep.Slug)) || strings.HasPrefix(path, address.RawFiles(rep.Slug)) {
			return s.studyFiles(rep)
		}
	}
	return s.renderer.SiteFiles()
}

func (s *Site) studyFiles(rep *report.Report) []pages.File {
	files := s.renderer.StudyFiles(rep)
	for _, file := range rep.Files {
		files = append(files, pages.File{Path: file.Path, Write: file.Write})
	}
	return files
}
