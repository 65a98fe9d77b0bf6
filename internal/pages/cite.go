package pages

import (
	"fmt"
	"io"
	"regexp"
	"strings"
)

var texEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`,
	`{`, `\textbraceleft{}`,
	`}`, `\textbraceright{}`,
	`~`, `\textasciitilde{}`,
	`^`, `\textasciicircum{}`,
	`<`, `\textless{}`,
	`>`, `\textgreater{}`,
	`$`, `\$`,
	`&`, `\&`,
	`#`, `\#`,
	`%`, `\%`,
	`_`, `\_`,
	"\n", " ",
)

var notInBibKey = regexp.MustCompile(`[^A-Za-z0-9-]+`)

func (s *studyPages) year() string {
	year, _, _ := strings.Cut(s.report.Document.Study.Date, "-")
	return year
}

func (s *studyPages) citation() string {
	r := s.renderer
	cited := fmt.Sprintf("%s (%s). “%s”. %s.", r.author(), s.year(), s.report.Document.Study.Title, r.site.Title)
	return joined(" ", cited, r.canonical(s.dir))
}

func (s *studyPages) bibTeX() string {
	var entry strings.Builder
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&entry, "  %s = {%s},\n", name, value)
		}
	}

	fmt.Fprintf(&entry, "@misc{%s-%s,\n", notInBibKey.ReplaceAllString(s.report.Slug, "-"), s.year())
	field("author", "{"+texEscapes.Replace(s.renderer.author())+"}")
	field("title", "{"+texEscapes.Replace(s.report.Document.Study.Title)+"}")
	field("year", s.year())
	field("howpublished", texEscapes.Replace(s.renderer.site.Title))
	field("url", s.renderer.canonical(s.dir))
	if s.report.Evidence.Notice != "" {
		field("note", "Computed from a reconstruction, not the original rows")
	}
	return entry.String() + "}\n"
}

func (s *studyPages) writeBibTeX(w io.Writer) error {
	_, err := io.WriteString(w, s.bibTeX())
	return err
}
