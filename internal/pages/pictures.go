package pages

import (
	"io"
	"strings"

	"github.com/recount/recount/internal/caption"
	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/report"
)

// Picture is a chart or a comparison, for showing away from its page.
type Picture struct {
	ID     string
	Path   string // of its SVG, from the site's root, and not escaped
	Anchor string // on the study's page, without the "#"
	// Description says in a sentence or two what it shows. It is plain text on one line, such as alt text.
	Description string
	// WriteSVG writes the bytes that the site has at Path.
	WriteSVG func(io.Writer) error
}

// Pictures lists a study's charts in the author's order, and then its comparisons.
func Pictures(site *content.Site, rep *report.Report) []Picture {
	s := newStudyPages(New(site, nil), rep)

	var pictures []Picture
	for _, d := range drawings(rep) {
		pictures = append(pictures, Picture{
			ID:          d.id,
			Path:        s.dir + d.path() + ".svg",
			Anchor:      d.anchor(),
			Description: strings.Join(strings.Fields(s.description(d)), " "),
			WriteSVG:    func(w io.Writer) error { return s.writeSVG(w, d) },
		})
	}
	return pictures
}

// description is for a reader who cannot see the picture. A comparison's subtitle is its verdict in short.
func (s *studyPages) description(d drawing) string {
	picture, _ := s.saved(d)
	shows := picture.Subtitle
	if measures := s.measures(d); shows == "" && len(measures) == 1 {
		shows = measures[0]
	}
	return joined(" ", caption.Sentence("Chart: "+d.title), caption.Sentence(shows))
}
