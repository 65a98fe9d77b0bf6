package pages_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/pages"
	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/testenv/studytest"
)

func TestListsPutTheNewestFirst(t *testing.T) {
	s := fixture(t)
	for _, path := range []string{"index.html", "benchmarks/index.html"} {
		wantTexts(t, s.page(t, path), ".teaser time",
			"1 March 2026", "1 February 2026", "1 January 2026", "1 December 2025")
	}

	var index struct {
		Studies []struct{ Slug, Data, Evidence string }
	}
	decodeJSON(t, s.text(t, "benchmarks/index.json"), &index)
	if len(index.Studies) != 4 {
		t.Fatalf("index.json: %+v", index)
	}
	first := index.Studies[0]
	if first.Slug != "tool" || first.Data != "tool/data.json" || first.Evidence != "tool/evidence.json" {
		t.Errorf("the first study is %+v", first)
	}
}

func TestHomeOfALargeSiteLinksToTheRest(t *testing.T) {
	const definition = studytest.Head + "stats: [{id: a, label: A, quoted: 1, unit: count}]\n"
	files := map[string]string{}
	for i := range 13 {
		files[fmt.Sprintf("studies/s%d/study.yaml", i)] = definition
	}
	s := siteOf(t, files)
	wantCount(t, s.page(t, "index.html"), ".teaser", 12)
	wantTexts(t, s.page(t, "index.html"), ".more a", "All 13 studies")
	wantCount(t, s.page(t, "benchmarks/index.html"), ".teaser", 13)
}

func TestAuthorsPagesAndFiles(t *testing.T) {
	s := fixture(t)
	page := s.page(t, "guide/reading/index.html")
	wantTexts(t, page, ".masthead nav a", "Studies", "About")
	wantAttr(t, page, ".brand img", "src", "../../logo.svg")
	wantAttr(t, page.Find("head"), `link[rel="stylesheet"]:last-of-type`, "href", "../../own.css")
	wantTexts(t, s.page(t, "about/index.html"), ".contents a", "Lists and quotations", "Tables", "Markup")
	wantAttr(t, s.page(t, "404.html"), ".brand", "href", "/repo/index.html")

	own := siteOf(t, map[string]string{"static/robots.txt": "mine"})
	if got := own.text(t, "robots.txt"); got != "mine" {
		t.Errorf("robots.txt = %q", got)
	}
}

func TestStudyCanBeFoundAndCited(t *testing.T) {
	const address = baseURL + "benchmarks/tool/"
	s := fixture(t)
	page := s.page(t, toolPage)
	wantAttr(t, page, `link[rel="canonical"]`, "href", address)
	wantAttr(t, page, `meta[property="og:image"]`, "content", address+"card.png")
	wantWithin(t, "the sitemap", xmlText(t, s.read(t, "sitemap.xml")),
		address, baseURL+"guide/reading/", "2026-03-09")
	wantWithin(t, "robots.txt", s.text(t, "robots.txt"), "Sitemap: "+baseURL+"sitemap.xml")
	wantWithin(t, "the BibTeX", s.text(t, "benchmarks/tool/citation.bib"),
		"@misc{tool-2026,", "author = {{The test suite}}", "url = {"+address+"}")

	var dataset struct {
		Type                       string `json:"@type"`
		Name, Description, License string
		Creator                    struct{ Name string }
		Distribution               []struct{ ContentURL string }
	}
	decodeJSON(t, schemaOrgMarkup(page), &dataset)
	described := dataset.Type == "Dataset" && len(dataset.Description) >= 50
	credited := dataset.Creator.Name == "The test suite" && dataset.License == "https://spdx.org/licenses/MIT"
	if !described || !credited || len(dataset.Distribution) != 4 {
		t.Errorf("the Dataset is %+v", dataset)
	}
	for _, download := range dataset.Distribution {
		s.read(t, strings.TrimPrefix(download.ContentURL, baseURL))
	}
}

func TestFeed(t *testing.T) {
	var feed struct {
		Updated string `xml:"updated"`
		Entries []struct {
			ID      string `xml:"id"`
			Summary string `xml:"summary"`
		} `xml:"http://www.w3.org/2005/Atom entry"`
	}
	err := xml.Unmarshal(fixture(t).read(t, "feed.xml"), &feed)
	if err != nil || len(feed.Entries) != 4 {
		t.Fatalf("%+v, %v", feed, err)
	}
	if feed.Updated != "2026-03-09T00:00:00Z" || feed.Entries[0].ID != baseURL+"benchmarks/tool/" {
		t.Errorf("the feed is %+v", feed)
	}
	wantWithin(t, "the entry of a reconstruction", feed.Entries[1].Summary, "reconstruction")
}

func TestCardWarnsOnlyOfAReconstruction(t *testing.T) {
	const throughFoot = 582 // a row of pixels
	for slug, want := range map[string]bool{"tool": false, "made-up": true} {
		card, err := png.Decode(bytes.NewReader(fixture(t).read(t, "benchmarks/"+slug+"/card.png")))
		if err != nil || card.Bounds().Dx() != 1200 || card.Bounds().Dy() != 630 {
			t.Fatalf("%s: no card of 1200 by 630 (%v)", slug, err)
		}
		amber := false
		for x := range 1200 {
			red, _, blue, _ := card.At(x, throughFoot).RGBA()
			amber = amber || red > blue
		}
		if amber != want {
			t.Errorf("%s: warning at the card's foot = %v", slug, amber)
		}
	}
}

func TestHeadersCacheOnlyWhatIsHashed(t *testing.T) {
	s := fixture(t)
	folder := path.Dir(s.page(t, "index.html").Find("script").AttrOr("src", ""))
	headers := s.text(t, "_headers")
	wantWithin(t, "_headers", headers,
		"/"+folder+"/*\n  Cache-Control: public, max-age=31536000, immutable",
		"/benchmarks/*\n  Access-Control-Allow-Origin: *",
		"nosniff",
		"default-src 'self'",
	)
	if folder == "assets" || strings.Count(headers, "Cache-Control") != 1 {
		t.Errorf("assets in %s, with headers:\n%s", folder, headers)
	}
	stable := s.read(t, "assets/recount.mjs")
	if len(stable) == 0 || !bytes.Equal(stable, s.read(t, folder+"/recount.js")) {
		t.Error("assets/recount.mjs is not the script that pages run")
	}
}

func TestScanningAPage(t *testing.T) {
	page := []byte(`<p id="café" data-id="absent" data-href="unseen">href=&#34;unseen&#34;</p>` +
		`<img id="a&amp;b" src="a.png"><a href="?tag=a&amp;b">`)
	links, anchors := pages.Scan(page)
	if got := slices.Collect(links.All()); !slices.Equal(got, []string{"a.png", "?tag=a&b"}) {
		t.Errorf("the links are %q", got)
	}
	for fragment, want := range map[string]bool{"caf%C3%A9": true, "a&b": true, "top": true, "absent": false} {
		if got := anchors.Has(fragment); got != want {
			t.Errorf("the page has #%s = %v", fragment, got)
		}
	}
}

func TestFollowingAnAddress(t *testing.T) {
	const elsewhere = "another site"
	renderer := pages.New(&content.Site{Settings: content.Settings{BaseURL: baseURL}}, nil)
	for href, want := range map[string]string{
		"":                           "a/index.html",
		"?tag=a":                     "a/index.html",
		"../b/":                      "b",
		"../":                        ".",
		"../file%20name.csv":         "file name.csv",
		"../../outside":              "../outside",
		"/repo/b/index.html":         "b/index.html",
		"/repo/":                     ".",
		"/b/index.html":              "",
		"bad%zz":                     "",
		"https://example.com/absent": elsewhere,
		"//example.com/absent":       elsewhere,
		"mailto:a@example.com":       elsewhere,
	} {
		got, isOurs := renderer.Follow("a/index.html", href)
		if !isOurs {
			got = elsewhere
		}
		if got != want {
			t.Errorf("%q leads to %q, want %q", href, got, want)
		}
	}
}

func BenchmarkStudyFiles(b *testing.B) {
	dir := filepath.Join(testenv.Root(b), "content")
	loaded, _ := content.Load(dir)
	reports, diags := build.Check(b.Context(), build.Options{Content: dir}, "agent-memory")
	if len(reports) != 1 {
		b.Fatal(diags)
	}
	b.ReportAllocs()
	for b.Loop() {
		for _, file := range pages.New(loaded, nil).StudyFiles(reports[0]) {
			if err := file.Write(io.Discard); err != nil {
				b.Fatal(err)
			}
		}
	}
}
