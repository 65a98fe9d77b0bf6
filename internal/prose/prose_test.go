package prose

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
)

func newLive() *Live {
	rate := &evidence.Figure{ID: "s-ok", Unit: "rate", Display: "40% (6/15)", Recipe: &recipe.Figure{}}
	rate.Estimate = evidence.Estimate{Value: new(0.4), K: new(6.0), N: new(15.0), CI: &[2]float64{0.1982, 0.6425}}
	change := &evidence.Figure{ID: "t-c-2-5", Unit: "change", Display: "-63.8%", Recipe: &recipe.Figure{}}
	change.Value = new(-0.638)
	return &Live{Figures: map[string]*evidence.Figure{"ok": rate, "c.change": change}, Charts: []string{"rates"}}
}

func TestLiveText(t *testing.T) {
	for text, want := range map[string]string{
		"{{ok}}; {{ ok.value }}, {{ok.fraction}} of {{ok.n}}": "40% (6/15); 40%, 6/15 of 15",
		"{{ok.ci}}":                            "20% to 64%",
		"{{c.change}} is {{c.change.size}}":    "-63.8% is 63.8%",
		`{{"{{ok}}"}} and {{"1.25%"}} { } }} `: "{{ok}} and 1.25% { } }} ",
	} {
		live := newLive()
		got := live.Text(recipe.Word{Text: text}).String()
		if got != want || len(live.Diags)+len(live.Typed) > 0 {
			t.Errorf("%q: got %q, %v", text, got, live.Typed)
		}
	}
}

func TestAFaultyReferenceGetsAHint(t *testing.T) {
	for text, want := range map[string]string{
		"{{okk}}":         `did you mean "ok"`,
		"{{ok.fractoin}}": `did you mean "fraction"`,
		"{{c.change.ci}}": "it is -63.8%",
		"{{chart rates}}": "notes.md",
	} {
		live := newLive()
		live.Text(recipe.Word{Text: text})
		if len(live.Diags) != 1 || !strings.Contains(live.Diags[0].Hint, want) {
			t.Errorf("%q: got %#v", text, live.Diags)
		}
	}
}

func TestTypedNumbers(t *testing.T) {
	for text, want := range map[string][]string{
		"It passed 6/15, or 40%, for $1,200.50 and 1.6× (2x) the cost.": {"6/15", "40%", "$1,200.50", "1.6×", "2x"},
		"7 of 9 asked; 3 out of 4; 12 percent; 10-20%; a change of -3.5%": {
			"7 of 9", "3 out of 4", "12 percent", "20%", "-3.5%",
		},
		"成功率は40%でした": {"40%"},
		"On 10/06/2026, v1/2 of 1920x1080, 5 × 3, GPT-4x, 95% intervals, a 90% CI, 0x": {"0x"},
	} {
		live := newLive()
		live.Text(recipe.Word{Text: text})
		var got []string
		for _, typed := range live.Typed {
			got = append(got, typed.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func parse(t *testing.T, article *Article) *goquery.Document {
	var html string
	for _, block := range article.Blocks {
		html += block.HTML
	}
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(html))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

const hostile = "Vec<T> <!-- private -->\n\n<script>alert(1)</script>\n\n<img src=x onerror=alert(1)>\n\n" +
	"[a](javascript:alert(1)) [b](JaVa&#x53;cript:x) <javascript:x> [c](data:text/html,x) " +
	"![d](https://example.org/x.png) [e][r] [f](<java\tscript:x>)\n\n" +
	"[r]: vbscript:x\n\n| a |\n|--:|\n| 1 |\n"

var (
	remoteAddress = regexp.MustCompile(`^([/\\]{2}|[a-zA-Z][\w+.-]*:)`)
	scriptAddress = regexp.MustCompile(`(?i)^(javascript|data|vbscript):`)
)

func assertInert(t *testing.T, doc *goquery.Document) {
	if doc.Find("script, iframe, style, [style], [onerror]").Length() > 0 {
		t.Error("markup became live")
	}
	doc.Find("img").Each(func(_ int, img *goquery.Selection) {
		if src := img.AttrOr("src", ""); remoteAddress.MatchString(src) {
			t.Errorf("an image from %s", src)
		}
	})
	doc.Find("a").Each(func(_ int, a *goquery.Selection) {
		if href := a.AttrOr("href", ""); scriptAddress.MatchString(href) {
			t.Errorf("a link to %s", href)
		}
	})
}

func TestMarkdownStaysInert(t *testing.T) {
	var diags diag.List
	doc := parse(t, Page(Source{Text: hostile}, &diags))
	assertInert(t, doc)
	kept := []string{"Vec<T>", "<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "a b javascript:x c d e"}
	for _, want := range kept {
		if !strings.Contains(doc.Text(), want) {
			t.Errorf("%q was lost from %q", want, doc.Text())
		}
	}
	if strings.Contains(doc.Text(), "private") || doc.Find("img").Length() > 0 || diags.Count(diag.Warning) < 6 {
		t.Errorf("%d warnings for %q", diags.Count(diag.Warning), doc.Text())
	}
}

func TestLinksWithinTheSiteAreRelative(t *testing.T) {
	for link, want := range map[string]string{
		"/":                      "../../index.html",
		"/about":                 "../../about/index.html",
		"/benchmarks/a/#x":       "../../benchmarks/a/index.html#x",
		"/a.png":                 "../../a.png",
		"other.md#top":           "../../guide/other/index.html#top",
		"../index.md":            "../../index.html",
		"#here":                  "#here",
		"https://example.org/a/": "https://example.org/a/",
	} {
		doc := parse(t, Page(Source{Text: "[x](" + link + ")", Dir: "guide", Root: "../../"}, &diag.List{}))
		if got := doc.Find("a").AttrOr("href", ""); got != want {
			t.Errorf("%s: got %s", link, got)
		}
	}
}

func TestNotes(t *testing.T) {
	const notes = "# Why\n\nIt passed {{ok.value}}[^1], not `{{ok}} 9%`.\n\n{{chart rates}}\n\n" +
		"### Why\n\nBut *41%*.\n\n[^1]: Or [{{ok.n}}](#why).\n"
	live := newLive()
	article := live.Notes(Source{File: "notes.md", Text: notes})
	doc := parse(t, article)
	if len(live.Diags) > 0 || len(article.Blocks) != 3 || article.Blocks[1].Chart != "rates" {
		t.Fatalf("%#v %#v", live.Diags, article.Blocks)
	}
	for selector, want := range map[string]string{
		`a.n[href="figures/index.html#s-ok"][data-part=value]`: "40%",
		"code":                              "{{ok}} 9%",
		`li[id="fn:1"] a span[data-figure]`: "15",
		`h2#why a[href="#why"]`:             "#",
		`h3#why-1 a`:                        "#",
	} {
		if got := doc.Find(selector).Text(); got != want {
			t.Errorf("%s: got %q", selector, got)
		}
	}
	if len(live.Typed) != 1 || live.Typed[0].Text != "41%" || live.Typed[0].Pos.Line != 9 {
		t.Errorf("typed: %+v", live.Typed)
	}
}

func TestAMisplacedFigureIsReportedAtItsLine(t *testing.T) {
	live := newLive()
	live.Notes(Source{Text: "one\n\n{{chart rats}}\n\nsee {{table x}}"})
	if len(live.Diags) != 2 || live.Diags[0].Line != 3 || live.Diags[1].Line != 5 {
		t.Errorf("%#v", live.Diags)
	}
}

func TestADoubtfulNumberIsFlaggedInNotes(t *testing.T) {
	live := newLive()
	live.Figures["ok"].Directional = true
	live.Figures["c.change"].Disputed = true
	doc := parse(t, live.Notes(Source{Text: "{{ok.value}} of {{ok.n}}, {{c.change}}"}))
	if got := doc.Find("p").Text(); got != "40%† of 15, -63.8%‡" {
		t.Error(got)
	}
}

func FuzzLive(f *testing.F) {
	f.Add(hostile)
	f.Add("{{ok}} {{ok.n}} {{\"{{x}}\"}} 6/15")
	f.Add("{{chart rates}}")
	f.Add("# {{ok}}\n\n[![a](//b)](c)")
	f.Add("{{{{ . }}}}")
	f.Add("![a](///example.org/x.png)")
	f.Fuzz(func(t *testing.T, text string) {
		got := newLive().Text(recipe.Word{Text: text}).String()
		if !strings.Contains(text, "{{") && got != text {
			t.Fatalf("plain text changed to %q", got)
		}
		if len(text) < 2000 { // the HTML parser refuses deep nesting
			assertInert(t, parse(t, newLive().Notes(Source{Text: text})))
		}
	})
}
