package prose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
)

// Studies fills in the {{slug/name}} references of text that belongs to no study. Such text could hold any braces in
// the first release, so all its faults are advisory.
type Studies struct {
	Slugs []string
	// Live gives what a study's text can name, by its slug. It lacks one that has errors or was not asked for, and a
	// reference to that is not checked.
	Live  map[string]func() *Live
	Diags diag.List
}

// Page renders a Markdown page with its live numbers. Its other faults are left to the function Page.
func (s *Studies) Page(source Source) *Article {
	c := newConverter(source, new(diag.List))
	c.references = s
	return c.convert(liveInlines)
}

func (s *Studies) faults() *diag.List { return &s.Diags }

func (s *Studies) knows(name string) bool {
	slug, name, _ := strings.Cut(name, "/")
	live := s.Live[slug]
	return live != nil && live().knows(name)
}

func (s *Studies) resolve(whole string, pos diag.Pos) Span {
	name, literal, isLiteral := readReference(whole)
	if isLiteral {
		return Span{Text: literal}
	}

	slug, nameInStudy, namesStudy := strings.Cut(name, "/")
	switch {
	case placesFigure(name):
		s.Diags.Advise(pos, diag.CodeBadReference, fmt.Sprintf("%.80s cannot be used here", whole),
			"charts and tables are placed in a study's notes.md; link to one as /benchmarks/<slug>/#chart.<id>")
	case !namesStudy:
		message := fmt.Sprintf("%.80s names no study, so it is shown as typed", whole)
		s.Diags.Advise(pos, diag.CodeUnknownStudy, message, s.suggestStudy(name))
	case !slices.Contains(s.Slugs, slug):
		message := fmt.Sprintf("there is no study %.80q, so %.80s is shown as typed", slug, whole)
		s.Diags.Advise(pos, diag.CodeUnknownStudy, message, diag.Suggest(slug, s.Slugs))
	case s.Live[slug] != nil:
		live := s.Live[slug]()
		live.Diags = nil
		span := live.lookUp(nameInStudy, whole, pos)
		live.Diags.Soften()
		s.Diags.Add(live.Diags)
		if len(live.Diags) == 0 {
			span.Study = slug
			return span
		}
	}
	return Span{Text: whole}
}

// suggestStudy is the hint for a name without its study, or with another sign than a slash after it.
func (s *Studies) suggestStudy(name string) string {
	const mostNamed = 3
	var fitting []string
	for _, slug := range s.Slugs {
		whole := slug + "/" + strings.TrimLeft(strings.TrimPrefix(name, slug), ".: ")
		if s.knows(whole) {
			fitting = append(fitting, "{{"+whole+"}}")
		}
		if len(fitting) == mostNamed {
			break
		}
	}
	if len(fitting) == 0 {
		return "outside a study, write {{slug/id}}; " + showBraces
	}
	return "write " + strings.Join(fitting, " or ")
}
