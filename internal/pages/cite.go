package pages

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"unicode/utf8"

	"github.com/recount/recount/internal/evidence"
)

// Google's Dataset Search takes descriptions of these lengths.
const (
	shortestDescription = 50
	longestDescription  = 5000
)

var (
	texEscapes = strings.NewReplacer(
		`\`, `\textbackslash{}`, `{`, `\textbraceleft{}`, `}`, `\textbraceright{}`, `~`, `\textasciitilde{}`, `^`, `\textasciicircum{}`,
		`<`, `\textless{}`, `>`, `\textgreater{}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`, "\n", " ",
	)
	notInBibKey = regexp.MustCompile(`[^A-Za-z0-9-]+`)
	spdxID      = regexp.MustCompile(`^[A-Za-z0-9.+-]+$`)
)

func (r *Renderer) author() string { return cmp.Or(r.site.Author, r.site.Title) }

func (s *studyPages) year() string {
	year, _, _ := strings.Cut(s.Document.Study.Date, "-")
	return year
}

func (s *studyPages) citation() string {
	cited := fmt.Sprintf("%s (%s). “%s”. %s.", s.renderer.author(), s.year(), s.Document.Study.Title, s.renderer.site.Title)
	return joined(" ", cited, s.renderer.canonical(s.dir))
}

func (s *studyPages) bibTeX() string {
	var entry strings.Builder
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&entry, "  %s = {%s},\n", name, value)
		}
	}
	fmt.Fprintf(&entry, "@misc{%s-%s,\n", notInBibKey.ReplaceAllString(s.Slug, "-"), s.year())
	field("author", "{"+texEscapes.Replace(s.renderer.author())+"}")
	field("title", "{"+texEscapes.Replace(s.Document.Study.Title)+"}")
	field("year", s.year())
	field("howpublished", texEscapes.Replace(s.renderer.site.Title))
	field("url", s.renderer.canonical(s.dir))
	if s.notice != "" {
		field("note", "Computed from a reconstruction, not the original rows")
	}
	return entry.String() + "}\n"
}

func (s *studyPages) writeBibTeX(w io.Writer) error {
	_, err := io.WriteString(w, s.bibTeX())
	return err
}

// dataset is the study as a schema.org Dataset.
func (s *studyPages) dataset() map[string]any {
	study, r := &s.Document.Study, s.renderer
	description := blurb(s.Report)
	if utf8.RuneCountInString(description) < shortestDescription {
		description = joined(" ", description, "The figures of the benchmark study “"+study.Title+"”, with how each came about.")
	}
	if runes := []rune(description); len(runes) > longestDescription {
		description = string(runes[:longestDescription-1]) + "…"
	}
	dataset := map[string]any{
		"@context": "https://schema.org", "@type": "Dataset", "name": study.Title, "description": description,
		"url": r.absolute(s.dir), "creator": map[string]string{"@type": "Organization", "name": r.author()},
		"datePublished": day(study.Date), "dateModified": lastChanged(s.Report), "isAccessibleForFree": true,
		"distribution": s.distribution(),
	}
	if len(study.Tags) > 0 {
		dataset["keywords"] = study.Tags
	}
	if license := s.license(); spdxID.MatchString(license) {
		dataset["license"] = "https://spdx.org/licenses/" + license
	} else if webAddress(license) != "" {
		dataset["license"] = license
	} else if license != "" {
		dataset["license"] = map[string]string{"@type": "CreativeWork", "name": license}
	}
	return dataset
}

// license is that of the study's rows where their source gives one, and otherwise the site's. A source that is only cited does not count.
func (s *studyPages) license() string {
	for _, source := range s.Document.Sources {
		hasRows := slices.ContainsFunc(s.Evidence.Data, func(d evidence.DataSet) bool { return d.Source == source.ID })
		if source.License != "" && (hasRows || len(s.Evidence.Data) == 0) {
			return source.License
		}
	}
	return s.renderer.site.License
}

func (s *studyPages) distribution() []map[string]string {
	var downloads []map[string]string
	add := func(path, format string) {
		if strings.HasSuffix(path, ".gz") {
			format = "application/gzip"
		}
		downloads = append(downloads, map[string]string{"@type": "DataDownload", "name": path, "encodingFormat": format, "contentUrl": s.renderer.absolute(s.dir + path)})
	}
	add(documentFile, "application/json")
	add(evidenceFile, "application/json")
	for _, d := range s.Evidence.Data {
		if d.Rows != nil {
			add(d.Rows.CSV.Path, "text/csv")
			add(d.Rows.JSONL.Path, "application/jsonl")
		}
	}
	return downloads
}
