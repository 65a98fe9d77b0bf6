package pages_test

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/testenv/studytest"
)

// The expected numbers follow by hand from testdata/content/studies/tool: 6 of 24 and 15 of 24.

func TestStudyLeadsWithItsAnswer(t *testing.T) {
	page := fixture(t).page(t, toolPage)
	wantTexts(t, page, "h1", "Does the tool help?")
	wantTexts(t, page, ".opening span:has(time), .opening .credit",
		"Updated 9 March 2026", "Sources: Runs of the tool; A post about the tool")
	wantTexts(t, page, ".question", "Do more attempts pass with the tool?")
	wantTexts(t, page, ".answer", "With it 63% (15/24)‡ passed, and without it 25%.")
	wantTexts(t, page, ".hero .value", "25% 6/24", "63%‡ 15/24")
	wantTexts(t, page, `.hero [data-part="ci"]`, "12% to 45%", "43% to 79%")
	wantTexts(t, page, ".stats .provenance", "Recomputed", "Recomputed", "Recomputed", "Recomputed", "Reported")
	wantTexts(t, page, ".stats span.caution", "disputed", "directional")
	wantWithin(t, "the standing", page.Find(".standing").Text(),
		"One number was reported", ". The checks raised", "1 disputed number")
	wantTexts(t, page, id("study.related")+" h3 a", "Two prompts, reconstructed")
	wantAttr(t, page, ".source h3 a", "href", "https://example.org/runs")
	wantTexts(t, page, ".steps td", "", "50 rows", "−2", "48 rows")
}

func TestNotesPlaceFigures(t *testing.T) {
	page := fixture(t).page(t, toolPage)
	wantTexts(t, page, ".notes figcaption h3", "Pass rate", "Passes by task")
	wantTexts(t, page, id("study.charts")+" figcaption h3",
		"Median tokens", "Pass rate by task", "Outcomes", "Pass rate by repeat")
	wantTexts(t, page, id("study.tables")+" figcaption h3", "Both sides")
	wantTexts(t, page, `.contents a[href="#method"], .contents a[href="#study.method"]`, "Method", "Method")
}

func TestChartHasItsDataAndDownloads(t *testing.T) {
	chart := fixture(t).page(t, toolPage).Find(id("chart.passed"))
	wantTexts(t, chart, "details thead th", "Category", "Value", "95% interval", "n")
	wantTexts(t, chart, "details tbody tr:first-child > *", "No tool", "25%", "12% to 45%", "24")
	wantAttr(t, chart, "h3 a", "href", "#chart.passed")
	wantAttr(t, chart, `[download="tool-passed.svg"]`, "href", "charts/passed.svg")
	wantTexts(t, chart, ".credits .meta span", "Source: Runs of the tool", "Recomputed from published rows")
}

func TestOnlyGridsAreShaded(t *testing.T) {
	page := fixture(t).page(t, toolPage)
	grid := page.Find(id("table.grid"))
	wantTexts(t, grid, "td.shade-0", "0", "0")
	wantTexts(t, grid, "td.shade-5", "4")
	wantTexts(t, grid, "tfoot tr > :not([class*=shade])", "Total", "6", "15")
	wantCount(t, page, id("table.summary")+" [class*=shade]", 0)
}

func TestComparisonShowsVerdictAndTasks(t *testing.T) {
	c := fixture(t).page(t, toolPage).Find(id("comparison.helps"))
	wantWithin(t, "the verdict", c.Find(".verdict").Text(), "The tool is higher than No tool, by 37.5 points")
	wantTexts(t, c, `.rc-chart [data-part="value"]`,
		"+37.5 points", "+50 points", "+25 points", "+50 points", "+25 points", "+50 points", "+25 points")
	wantTexts(t, c, "tbody.pinned th", "Mean over tasks", "All attempts, pooled")
	wantCount(t, c, "tbody:not(.pinned) tr", 6)
}

func TestChecksAndCorrections(t *testing.T) {
	page := fixture(t).page(t, toolPage)
	wantWithin(t, "the findings", page.Find(".findings").Text(), "short-cell", "The fifth round was stopped early.")
	href := page.Find(".stats a.caution").AttrOr("href", "")
	wantTexts(t, page, id(strings.TrimPrefix(href, "#"))+" .message code", "small-n")
	wantWithin(t, "the hero's dispute", page.Find(".hero .dispute").Text(),
		"printed as 70%", "recomputed as 6", "The post left out a task.")
	wantWithin(t, "the disputed claim", page.Find(`[aria-label="Disputed numbers"] tbody`).Text(),
		"Passed with the tool", "70%")
	wantTexts(t, page, id("study.checks")+` details [aria-label="1 printed number matched"] td`, "48", "48")
	if page.Find(".checklist.passed li").Length() == 0 {
		t.Error("no check is listed as passed")
	}
	wantTexts(t, page, ".changes tbody tr:first-child td", "50", "48")
	wantTexts(t, page, id("study.corrections")+" > p") // which would say that nothing was corrected
	wantTexts(t, page, ".withdrawn s", "The tool saves tokens.")
	wantTexts(t, page, id("study.planned")+" li", "A second model.")
	wantAttr(t, page, id("study.corrections")+" .downloads a", "href", "releases/2026-03-01.json")
}

func TestAccountTellsHowANumberCameAbout(t *testing.T) {
	s := fixture(t)
	href, _ := s.page(t, toolPage).Find(".hero a").Attr("href")
	file, figure, _ := strings.Cut(href, "#")
	account := s.page(t, "benchmarks/tool/"+file).Find(id(figure))
	wantWithin(t, "the account", account.Text(),
		"share of rows in which “passed” is true",
		"k = 6, n = 24",
		"12% to 45%",
		"Wilson",
		"2 left out (The attempt ended in an error)",
	)
	wantAttr(t, account, `a[href$=".csv"]`, "href", "../rows/runs.csv")
}

func TestEveryFigureIsOnItsPage(t *testing.T) {
	// These columns of a comparison repeat the tested difference.
	repeating := []string{"interval", "interval90", "p"}

	for _, s := range []site{fixture(t), shipped(t)} {
		for _, path := range s.paths(t, "/evidence.json") {
			var evidence struct {
				Figures []struct {
					ID    string
					Value *float64
					Place struct{ Column string }
				}
			}
			decodeJSON(t, s.text(t, path), &evidence)

			page := s.page(t, strings.Replace(path, "evidence.json", "index.html", 1))
			shown := map[string]bool{}
			page.Find("a[data-figure], a [data-figure]").Each(func(_ int, number *goquery.Selection) {
				shown[number.AttrOr("data-figure", "")] = true
			})
			for _, f := range evidence.Figures {
				if !shown[f.ID] && f.Value != nil && !slices.Contains(repeating, f.Place.Column) {
					t.Errorf("%s: %s is not on the page as a link", path, f.ID)
				}
			}
		}
	}
}

func TestPagesHaveUniqueIDsAndNoInlineCode(t *testing.T) {
	s := fixture(t)
	for _, path := range s.paths(t, ".html") {
		page := s.page(t, path)
		seen := map[string]bool{}
		page.Find("[id]").Each(func(_ int, element *goquery.Selection) {
			name := element.AttrOr("id", "")
			if seen[name] {
				t.Errorf("%s has the id %q twice", path, name)
			}
			seen[name] = true
		})

		wantCount(t, page, `style, [style], [onerror], img[src="x"], [href^="javascript:"]`, 0)
		wantCount(t, page, `script:not([src]):not([type="application/ld+json"])`, 0)
		policy := page.Find(`meta[http-equiv="Content-Security-Policy"]`).AttrOr("content", "")
		wantWithin(t, path+"'s policy", policy, "default-src 'self'")
	}
}

func TestReconstructionSaysSoEverywhere(t *testing.T) {
	const dir = "benchmarks/made-up/"
	s := fixture(t)
	page := s.page(t, dir+"index.html")
	for what, text := range map[string]string{
		"the page":        page.Find(".opening .notice").Text(),
		"the chart":       page.Find("figure .provenance").Text(),
		"the stat":        page.Find(".hero .provenance").Text(),
		"the description": page.Find(`meta[property="og:description"]`).AttrOr("content", ""),
		"the Dataset":     schemaOrgMarkup(page),
		"the accounts":    s.page(t, dir+"figures/index.html").Find(".notice").Text(),
		"the home page":   s.page(t, "index.html").Find(`.teaser:has(a[href^="` + dir + `"]) .provenance`).Text(),
		"the SVG":         s.text(t, dir+"charts/by-prompt.svg"),
		"the CSV":         s.text(t, dir+"charts/by-prompt.csv"),
		"the BibTeX":      s.text(t, dir+"citation.bib"),
	} {
		wantWithin(t, what, text, "econstruction")
	}
	wantCount(t, s.page(t, toolPage), ".opening .notice", 0)
}

func TestThinAndUncheckedAreSaid(t *testing.T) {
	page := siteOf(t, map[string]string{
		"studies/thin/runs.csv": "id,prompt,ok\n1,a,true\n2,b,true\n3,b,false\n4,b,true\n",
		"studies/thin/study.yaml": studytest.Head + `data: {runs: {files: runs.csv}}
charts: [{id: passed, title: Passed, kind: bar, measure: {rate: ok}, by: prompt}]`,
	}).page(t, "benchmarks/thin/index.html")
	wantTexts(t, page, "td:has(.flag)", "100%†")
	wantWithin(t, "the chart's foot", page.Find(".credits").Text(), "stand behind 1 of these values", "Finding 1")
	wantWithin(t, "what could not be checked", page.Find(".not-checked li").Text(), "Order of running")
}

func TestMissingOutcomesShowTheOtherReading(t *testing.T) {
	page := siteOf(t, map[string]string{
		"studies/gaps/runs.csv": "id,prompt,ok\n" +
			"1,a,true\n2,a,true\n3,a,false\n4,a,\n" +
			"5,b,true\n6,b,false\n7,b,false\n",
		"studies/gaps/study.yaml": studytest.Head + `data: {runs: {files: runs.csv}}
measures: {m: {rate: ok, missing: fail}}
stats: [{id: all, label: All, measure: m}]
charts: [{id: passed, title: Passed, kind: bar, measure: m, by: prompt}]`,
	}).page(t, "benchmarks/gaps/index.html")
	wantWithin(t, "the stat's note", page.Find(".stats .note").Text(), "50% (3/6)")
	wantWithin(t, "the chart's foot", page.Find(".credits").Text(), "Passed: a.", "67% (2/3)")
}

func TestWithheldRowsAreNotOffered(t *testing.T) {
	page := fixture(t).page(t, "benchmarks/withheld/index.html")
	wantTexts(t, page, ".stats .provenance", "Recomputed, rows withheld")
	wantCount(t, page, `[data-recount], a[href*="rows/"], a[href*="raw/"]`, 0)
}

func TestLabelsStayText(t *testing.T) {
	const title = "</script><img src=x onerror=alert(1)> % {of} $ & a_title_with_no_space_in_which_to_break"
	const dir = "benchmarks/labels/"
	labels := []string{
		"</script><script>alert(1)</script>",
		"<img src=x onerror=alert(1)>",
		"__f__alert(1)__f__",
		"{{x}}",
		"=SUM(A1)",
	}
	s := fixture(t)

	page := s.page(t, dir+"index.html")
	wantTexts(t, page, "h1", title)
	chart := id("chart.names")
	for _, selector := range []string{chart + " .rc-chart", chart + " table", id("table.names"), id("table.rows")} {
		wantWithin(t, selector, page.Find(selector).Text(), labels...)
	}
	var dataset struct{ Name string }
	decodeJSON(t, schemaOrgMarkup(page), &dataset)
	if dataset.Name != title {
		t.Errorf("the Dataset's name is %q", dataset.Name)
	}
	wantAttr(t, page, ".files a", "href", "../../benchmarks/raw/labels/a%20b%231.jsonl")

	wantWithin(t, "the SVG's text", xmlText(t, s.read(t, dir+"charts/names.svg")), labels[1:]...)
	wantWithin(t, "the feed's text", xmlText(t, s.read(t, "feed.xml")), title)
	wantWithin(t, "the BibTeX", s.text(t, dir+"citation.bib"),
		`\% \textbraceleft{}of\textbraceright{} \$ \& a\_title`)
	if strings.Contains(s.text(t, dir+"explore.js"), "</script") {
		t.Error("explore.js holds markup")
	}
	records, err := csv.NewReader(bytes.NewReader(s.read(t, dir+"charts/names.csv"))).ReadAll()
	cells := slices.Concat(records...)
	if err != nil || !slices.Contains(cells, "'=SUM(A1)") || slices.Contains(cells, "=SUM(A1)") {
		t.Errorf("the CSV has %q (%v)", cells, err)
	}
}

// xmlText is the character data of a document, which must be well formed and hold no script.
func xmlText(t *testing.T, data []byte) string {
	t.Helper()
	var text strings.Builder
	decoder := xml.NewDecoder(bytes.NewReader(data))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return text.String()
		}
		if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			if token.Name.Local == "script" || token.Name.Local == "img" {
				t.Errorf("a label became <%s>", token.Name.Local)
			}
		}
	}
}

func TestFinishedDocumentLinksOnlyToWhatExists(t *testing.T) {
	page := siteOf(t, map[string]string{"studies/done/study.json": `{
		"schema": "agent-public-bench@1", "generatedAt": "2026-01-01T00:00:00.000Z", "url": "https://example.org/done",
		"study": {"slug": "done", "title": "Done", "date": "2026-01-01", "sourceIds": ["s"], "related": ["absent"],
			"charts": [], "tables": [],
			"stats": [{"id": "a", "label": "A", "value": 0.4, "unit": "rate", "display": "6/15", "n": 15}]},
		"sources": [{"id": "s", "title": "S", "kind": "run", "data": ["/benchmarks/raw/done/absent.json"]}]}`,
	}).page(t, "benchmarks/done/index.html")
	wantTexts(t, page, ".stats .value", "6/15")
	wantCount(t, page, `.source a, [data-recount], `+id("study.related"), 0)
	wantWithin(t, "the source", page.Find(".source").Text(), "absent.json")
}

// A build fails on a dead link, so this one has none.
func TestConformanceDocumentRendersInFull(t *testing.T) {
	document, err := os.ReadFile(testenv.Shared(t, "conformance", "agent-memory.original.json"))
	if err != nil {
		t.Fatal(err)
	}
	s := siteOf(t, map[string]string{"studies/agent-memory/study.json": string(document)})
	page := s.page(t, "benchmarks/agent-memory/index.html")
	wantCount(t, page, ".stats .stat", 12)
	wantCount(t, page, "figure.is-chart .rc-chart", 10)
	wantCount(t, page, "figure.is-table", 4)
	wantCount(t, page, id("table.memory-raw-notes")+" tbody tr", 56)
	wantCount(t, page, `[data-provenance="reported"]`, 2+12+10+4)
	wantCount(t, page, `.provenance:not([data-provenance="reported"])`, 0)
}

func TestDeliveryPageShowsItsSteps(t *testing.T) {
	page := shipped(t).page(t, "benchmarks/memory-delivery/index.html")
	wantTexts(t, page.Find(".steps").First(), "td:last-child", "5,508 rows", "3,327 rows", "1,454 rows")
	wantTexts(t, page.Find(".hero .stat").First(), ".value", "24.6% 357/1,454")
}
