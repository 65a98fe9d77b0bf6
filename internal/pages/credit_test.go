package pages_test

import (
	"encoding/xml"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/testenv/studytest"
)

const quotedStat = "stats: [{id: q, label: Q, quoted: 0.5, unit: rate}]\n"

func siteWithSettings(t *testing.T, settings string) site {
	t.Helper()
	return siteOf(t, map[string]string{"site.yaml": settings, "studies/s/study.yaml": studytest.Head + quotedStat})
}

func datasetOf(t *testing.T, s site) (dataset map[string]any) {
	t.Helper()
	decodeJSON(t, schemaOrgMarkup(s.page(t, "benchmarks/s/index.html")), &dataset)
	return dataset
}

func TestOnlyAnSPDXIDGetsAnSPDXAddress(t *testing.T) {
	for license, address := range map[string]string{
		"MIT":                           "https://spdx.org/licenses/MIT",
		"cc-by-4.0":                     "https://spdx.org/licenses/CC-BY-4.0",
		"GPL-3.0":                       "https://spdx.org/licenses/GPL-3.0", // deprecated, and still listed
		"https://example.org/terms.txt": "https://example.org/terms.txt",

		"Proprietary": "", "CC BY 4.0": "", "CC-BY": "", "BSD": "", "MIT OR Apache-2.0": "", "LicenseRef-Ours": "",
		"Apache-2.0 WITH LLVM-exception": "", "LLVM-exception": "", "example.org": "", "LICENSE.txt": "",
	} {
		var want any = address
		if address == "" {
			want = map[string]any{"@type": "CreativeWork", "name": license}
		}
		if got := datasetOf(t, siteWithSettings(t, "license: "+license))["license"]; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v", license, got)
		}
	}
}

func TestSeveralAuthorsStaySeveral(t *testing.T) {
	s := siteWithSettings(t, `author: [Ada Lovelace, "Doe, Jane", R&D and Safety Lab, {organisation: Hugging Face}]`)
	names := []string{"Ada Lovelace", "Doe, Jane", "R&D and Safety Lab", "Hugging Face"}

	wantWithin(t, "the BibTeX", s.text(t, "benchmarks/s/citation.bib"),
		`author = {Ada Lovelace and Doe, Jane and {R\&D and Safety Lab} and {Hugging Face}},`)

	var creators []any
	for i, kind := range []string{"Person", "Person", "Organization", "Organization"} {
		creators = append(creators, map[string]any{"@type": kind, "name": names[i]})
	}
	if got := datasetOf(t, s)["creator"]; !reflect.DeepEqual(got, creators) {
		t.Errorf("creator = %v", got)
	}

	page := s.page(t, "benchmarks/s/index.html")
	wantTexts(t, page, ".opening .author", strings.Join(names, "; "))
	inTags := page.Find(`meta[name="author"]`).Map(func(_ int, tag *goquery.Selection) string {
		return tag.AttrOr("content", "")
	})

	type atomAuthor struct {
		Name string `xml:"name"`
	}
	var feed struct {
		Authors []atomAuthor `xml:"author"`
	}
	if err := xml.Unmarshal(s.read(t, "feed.xml"), &feed); err != nil {
		t.Fatal(err)
	}
	inFeed := lists.Map(feed.Authors, func(author atomAuthor) string { return author.Name })
	if !slices.Equal(inTags, names) || !slices.Equal(inFeed, names) {
		t.Errorf("the meta tags have %q, and the feed %q", inTags, inFeed)
	}
}

func TestEverySourceIsNamedAndLinkedWhereverItIsCited(t *testing.T) {
	s := siteOf(t, map[string]string{"studies/s/study.yaml": studytest.Head + `sources:
  - {id: one, title: First article, kind: citation, url: "https://example.org/a_1", license: Proprietary}
  - {id: two, title: Second article, kind: citation, url: "https://example.org/b"}
  - {id: talk, title: A talk, kind: citation, note: Not recorded.}
charts:
  - {id: c, kind: bar, title: C, unit: rate,
     points: [{label: A, quoted: 0.5}, {label: B, quoted: 0.6, source: two}, {label: C, quoted: 0.7, source: talk}]}`})

	page := s.page(t, "benchmarks/s/index.html")
	for _, place := range []string{".opening .credit", id("chart.c") + " .credits .meta"} {
		wantWithin(t, place, page.Find(place).Text(), "First article; Second article; A talk")
		wantAttr(t, page, place+" a:nth-of-type(1)", "href", "https://example.org/a_1")
		wantAttr(t, page, place+" a:nth-of-type(2)", "href", "https://example.org/b")
		wantAttr(t, page, place+" a:nth-of-type(3)", "href", "#study.data")
	}

	for what, text := range map[string]string{
		"the citation": page.Find(id("study.cite") + " p").Text(),
		"the markup":   schemaOrgMarkup(page),
		"the picture":  s.pictureWords(t, "benchmarks/s/charts/c.svg"),
		"the CSV":      s.text(t, "benchmarks/s/charts/c.csv"),
		"the feed":     s.text(t, "feed.xml"),
		"the accounts": s.text(t, "benchmarks/s/figures/index.html"),
		"the BibTeX":   strings.ReplaceAll(s.text(t, "benchmarks/s/citation.bib"), `\_`, "_"),
	} {
		wantWithin(t, what, text,
			"First article", "https://example.org/a_1", "Second article", "https://example.org/b", "A talk")
	}
	if markup := schemaOrgMarkup(page); strings.Contains(markup, "spdx.org") {
		t.Errorf("a source's licence got an SPDX address: %s", markup)
	}
}

func TestATitleThatEndsASentenceGetsNoSecondStop(t *testing.T) {
	for title, want := range map[string]string{
		"Does it help?": "Ada (2026). “Does it help?” Ours.",
		"It helps":      "Ada (2026). “It helps”. Ours.",
	} {
		s := siteOf(t, map[string]string{
			"site.yaml":            "{title: Ours., author: Ada}",
			"studies/s/study.yaml": "title: " + title + "\ndate: 2026-01-01\n" + quotedStat,
		})
		if got := s.page(t, "benchmarks/s/index.html").Find(".citation").Text(); got != want {
			t.Errorf("the citation is %q, want %q", got, want)
		}
	}
}

func TestAStudyThatIsItsOwnSourceCitesNone(t *testing.T) {
	s := siteWithSettings(t, "title: Ours")
	if based := datasetOf(t, s)["isBasedOn"]; based != nil {
		t.Errorf("isBasedOn = %v", based)
	}
	if entry := s.text(t, "benchmarks/s/citation.bib"); strings.Contains(entry, "note") {
		t.Error(entry)
	}
}

func TestACitationThatCannotBeFoundGetsAWarning(t *testing.T) {
	for keys, want := range map[string]int{"": 1, ", note: In print.": 0, `, url: "https://example.org/"`: 0} {
		definition := "sources: [{id: post, title: A post, kind: citation" + keys + "}]\n" + quotedStat
		_, diags := studytest.Run(t, definition, "")
		if diags.Count(diag.Warning) != want || diags.FailsStrict() {
			t.Errorf("%q: %v", keys, diags)
		}
	}
}
