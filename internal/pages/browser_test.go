package pages_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/testenv/browser"
)

func (s site) serve(t *testing.T) string { return browser.Serve(t, string(s), "/repo/") }

func wantNoProblems(t *testing.T, page *browser.Page, what string) {
	t.Helper()
	if problems := page.Problems(); len(problems) > 0 {
		t.Errorf("%s logged %q", what, problems)
	}
}

func textOf(page *browser.Page, selector string) string {
	elements := "document.querySelectorAll(`" + selector + "`)"
	return browser.Eval[string](page, "Array.from("+elements+", (e) => e.textContent).join('|')")
}

func wantShown(t *testing.T, page *browser.Page, selector, want string) {
	t.Helper()
	if got := textOf(page, selector); got != want {
		t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func focus(page *browser.Page, selector string) {
	page.Exec(element(selector) + ".focus()")
}

// element is JavaScript for the first element that a selector matches.
func element(selector string) string { return "document.querySelector(`" + selector + "`)" }

func openAllDetails(page *browser.Page) {
	page.Exec(`document.querySelectorAll("details").forEach((d) => d.open = true)`)
}

func TestSiteWorksWhereverItIsPut(t *testing.T) {
	s := fixture(t)
	page := browser.Open(t)
	for _, root := range []string{browser.Serve(t, string(s), "/"), s.serve(t), browser.FileURL(string(s)) + "/"} {
		page.Goto(root + "index.html")
		page.Click(".teaser h3 a")
		page.WaitFor(`document.readyState === "complete" && document.querySelector("[data-sortable] button")`)
		style := browser.Eval[string](page, `getComputedStyle(document.querySelector(".columns")).display`)
		if style != "grid" {
			t.Errorf("%s: the stylesheet did not load", root)
		}
		page.Click("[data-explore]")
		page.WaitFor(`document.querySelector(".rc-explore canvas")`)
		wantNoProblems(t, page, root)
		for _, request := range page.Requests() {
			if !strings.HasPrefix(request, root) {
				t.Errorf("a request left %s: %s", root, request)
			}
		}
	}

	page.Click("[data-recount]")
	wantWithin(t, "the recount from disk", textOf(page, ".recount"), "needs a server")
	page.Click(".hero a")
	page.WaitFor(`document.querySelector(".account:target")`)
	wantShown(t, page, ".account:target h3", "Passed without the tool")
}

func TestPagesAreWholeWithoutJavaScript(t *testing.T) {
	page := browser.Open(t)
	const tableHeights = `[...document.querySelectorAll(".is-table table")].map((table) => table.offsetHeight).join()`
	address := fixture(t).serve(t) + toolPage
	page.Goto(address)
	sortable := browser.Eval[string](page, tableHeights)
	page.JavaScript(false)
	page.Goto(address)
	if plain := browser.Eval[string](page, tableHeights); plain != sortable {
		t.Errorf("the script moves the page: tables of %s px become %s px", plain, sortable)
	}

	drawn := browser.Eval[int](page, `[...document.querySelectorAll(".rc-chart")]
		.filter((chart) => chart.offsetHeight > 50 && chart.querySelector("svg a")).length`)
	if want := 5 + 2; drawn != want { // charts and comparisons
		t.Errorf("%d charts are drawn, want %d", drawn, want)
	}
	dead := browser.Eval[int](page, `[...document.querySelectorAll("button")]
		.filter((button) => button.checkVisibility()).length`)
	if dead > 0 {
		t.Errorf("%d buttons show that can do nothing", dead)
	}
}

// brokenWords lists the words of Markdown tables that lie on more than one line.
const brokenWords = `[...document.querySelectorAll(".prose td, .prose td *")]
	.flatMap((cell) => [...cell.childNodes])
	.flatMap((node) => [...(node.data ?? "").matchAll(/\w+/g)].filter((word) => {
		const range = new Range();
		range.setStart(node, word.index);
		range.setEnd(node, word.index + word[0].length);
		return range.getClientRects().length > 1;
	}).map((word) => word[0]))`

func TestNothingOverflowsANarrowScreen(t *testing.T) {
	page := browser.Open(t)
	page.Viewport(320, 700)
	for _, s := range []site{fixture(t), shipped(t)} {
		root := s.serve(t)
		for _, path := range s.paths(t, ".html") {
			if s == shipped(t) && strings.Contains(path, "/figures/") {
				continue // these are long, and the fixture's show as much
			}
			page.Goto(root + path)
			openAllDetails(page)
			if width := browser.Eval[int](page, "document.documentElement.scrollWidth"); width > 320 {
				t.Errorf("%s is %d px wide", path, width)
			}
			if words := browser.Eval[[]string](page, brokenWords); len(words) > 0 {
				t.Errorf("%s: a table breaks %q", path, words)
			}
			wantNoProblems(t, page, path)
		}
	}
}

// wantNoViolations runs axe, which the page must have loaded: every rule in light colours, and those of colour in dark.
func wantNoViolations(t *testing.T, page *browser.Page, what string) {
	t.Helper()
	const script = `axe.run({...%s, preload: false, resultTypes: ["violations"]}).then((r) =>
		r.violations.map((v) => v.id + ": " + v.nodes.slice(0, 3).map((n) => n.html + n.failureSummary).join("\n")))`
	rulesByScheme := map[string]string{"light": "{}", "dark": `{runOnly: ["color-contrast", "link-in-text-block"]}`}

	for scheme, rules := range rulesByScheme {
		page.Media("screen", scheme)
		for _, violation := range browser.Eval[[]string](page, fmt.Sprintf(script, rules)) {
			t.Errorf("%s, %s: %s", what, scheme, violation)
		}
	}
}

func axeScript(t *testing.T) string {
	t.Helper()
	axe, err := os.ReadFile(filepath.Join(testenv.Root(t), "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		testenv.Absent(t, "axe-core (run npm ci)")
	}
	return string(axe)
}

func TestAxeFindsNothing(t *testing.T) {
	axe := axeScript(t)
	root := fixture(t).serve(t)
	page := browser.Open(t)

	for _, path := range []string{
		"index.html",
		"404.html",
		"about/index.html",
		"benchmarks/index.html",
		"benchmarks/made-up/figures/index.html",
		"benchmarks/made-up/index.html",
		toolPage,
	} {
		page.Goto(root + path)
		page.Exec(axe)
		openAllDetails(page)
		if path == toolPage {
			recount(page)
			page.Click("[data-explore]")
			page.WaitFor(`document.querySelector(".rc-explore canvas")`)
		}
		wantNoViolations(t, page, path)
	}

	page.Click(".hero a")
	page.WaitFor(`document.querySelector("dialog tbody tr")`)
	wantNoViolations(t, page, "the dialog")
}

// layoutShift adds up how far the page has moved since it began to load.
const layoutShift = `new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => {
	const observer = new PerformanceObserver(() => {});
	observer.observe({type: "layout-shift", buffered: true});
	resolve(observer.takeRecords().reduce((sum, entry) => sum + entry.value, 0));
})))`

func TestLargestPageIsLightAndStill(t *testing.T) {
	const budget = 50_000
	s := shipped(t)
	page := browser.Open(t)
	root := s.serve(t)
	for _, width := range []int64{1280, 390} {
		page.Viewport(width, 900)
		page.Goto(root + "benchmarks/agent-memory/")
		if shift := browser.Eval[float64](page, layoutShift); shift > 0 {
			t.Errorf("at %d px the page shifts by %g as it loads", width, shift)
		}
	}

	loaded := map[string]bool{"favicon.svg": true}
	for _, request := range page.Requests() {
		path, _ := url.PathUnescape(strings.TrimPrefix(request, root))
		if strings.HasSuffix(path, "/") {
			path += "index.html"
		}
		loaded[path] = true
	}

	var packed bytes.Buffer
	for path := range loaded {
		zipper := gzip.NewWriter(&packed)
		if _, err := zipper.Write(s.read(t, path)); err != nil {
			t.Fatal(err)
		}
		if err := zipper.Close(); err != nil {
			t.Fatal(err)
		}
	}
	t.Logf("%d files, %d bytes gzipped", len(loaded), packed.Len())
	if len(loaded) < 4 || packed.Len() > budget {
		t.Errorf("the page loads %v: %d bytes gzipped, and the budget is %d", loaded, packed.Len(), budget)
	}
}
