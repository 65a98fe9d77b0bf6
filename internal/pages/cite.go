package pages

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/recount/recount/internal/caption"
	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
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

var notInBibKey = lazy.Compile(`[^A-Za-z0-9-]+`)

func (s *studyPages) year() string {
	year, _, _ := strings.Cut(s.report.Document.Study.Date, "-")
	return year
}

func (s *studyPages) citation() string {
	r := s.renderer
	cited := fmt.Sprintf("%s (%s). %s", r.author(), s.year(), closingTitle(s.report.Document.Study.Title))
	return joined(" ", cited, caption.Sentence(r.site.Title), r.canonical(s.dir), sourcesInWords(s.report.Document))
}

// closingTitle quotes a title at the end of a sentence.
func closingTitle(title string) string {
	return "“" + title + "”" + caption.StopAfter(title)
}

func (s *studyPages) bibTeX() string {
	var entry strings.Builder
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&entry, "  %s = {%s},\n", name, value)
		}
	}

	fmt.Fprintf(&entry, "@misc{%s-%s,\n", notInBibKey.ReplaceAllString(s.report.Slug, "-"), s.year())
	field("author", lists.Join(s.renderer.authors(), " and ", bibAuthor))
	field("title", "{"+texEscapes.Replace(s.report.Document.Study.Title)+"}")
	field("year", s.year())
	field("howpublished", texEscapes.Replace(s.renderer.site.Title))
	field("url", s.renderer.canonical(s.dir))
	var reconstructed string
	if s.report.Evidence.Notice != "" {
		reconstructed = "Computed from a reconstruction, not the original rows."
	}
	note := joined(" ", reconstructed, sourcesInWords(s.report.Document))
	field("note", texEscapes.Replace(strings.TrimSuffix(note, "."))) // a bibliography style adds the full stop
	return entry.String() + "}\n"
}

// bibAuthor puts braces around a name that BibTeX must not take apart. It would part one at "and", and it refuses one
// with more than two commas.
func bibAuthor(author content.Author) string {
	name := texEscapes.Replace(author.Name)
	hasAnd := slices.Contains(strings.Fields(strings.ToLower(name)), "and")
	if author.IsPerson && !hasAnd && strings.Count(name, ",") <= 2 {
		return name
	}
	return "{" + name + "}"
}

func (s *studyPages) writeBibTeX(w io.Writer) error {
	_, err := io.WriteString(w, s.bibTeX())
	return err
}
