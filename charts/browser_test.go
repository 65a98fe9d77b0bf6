package charts

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/testenv/browser"
)

func TestInBrowser(t *testing.T) {
	site := browser.Serve(t, writeGallery(t), "/")
	shared := browser.Open(t)
	run := func(name, path string, test func(*testing.T, *browser.Page)) {
		t.Run(name, func(t *testing.T) {
			page := shared.For(t)
			page.Viewport(1280, 900)
			page.Media("screen", "light")
			page.Goto(site + path)
			test(t, page)
			if problems := page.Problems(); len(problems) > 0 {
				t.Errorf("the page logged %q", problems)
			}
		})
	}
	run("nothing collides", "index.html", func(t *testing.T, page *browser.Page) {
		// The page's margins are 32 px, so 320 gives the narrowest chart, and 623 and 624 lie either side of the
		// change of layout.
		for _, width := range []int64{320, 390, 623, 624, 1280} {
			page.Viewport(width, 900)
			wantNoCollisions(t, page, 1000, fmt.Sprintf("at %d px", width))
		}
	})
	run("nothing collides in pictures", "pictures.html", func(t *testing.T, page *browser.Page) {
		wantNoCollisions(t, page, 1000, "in Helvetica")
		page.Exec(`document.querySelectorAll("svg")
			.forEach((svg) => svg.setAttribute("font-family", "DejaVu Sans, Verdana"))`)
		wantNoCollisions(t, page, 1000, "in a wide font")
	})
	run("axe finds nothing", "index.html", testAccessibility)
	run("explore mounts", "explore.html", testExploreMounts)
	run("a heat map's names stay in view", "index.html", testHeatmapScrolls)
	run("a heat map sorts in explore", "explore.html", testHeatmapSorts)
	run("explore has each point of a number line", "explore.html", testNumberLineExplores)
	run("a scatter's names suit each width", "index.html", testScatterWidths)
	run("a scatter in explore", "explore.html", testScatterExplores)
	run("explore's controls", "explore.html", testExploreControls)
}

// wantNoCollisions also fails if it finds fewer pieces of text than leastText.
func wantNoCollisions(t *testing.T, page *browser.Page, leastText int, where string) {
	t.Helper()
	script, err := os.ReadFile("testdata/collisions.js")
	must(t, err)
	found := browser.Eval[struct {
		Faults   []string `json:"faults"`
		Measured int      `json:"measured"`
	}](page, string(script))
	if len(found.Faults) > 0 || found.Measured < leastText {
		firstFaults := found.Faults[:min(20, len(found.Faults))]
		t.Errorf("%s, of %d pieces of text:\n%s", where, found.Measured, strings.Join(firstFaults, "\n"))
	}
}

const axeScript = `axe.run({preload: false, resultTypes: ["violations"], rules: {"target-size": {enabled: true}}})
	.then((result) => result.violations.map((v) => v.id + " " + v.nodes[0].html.slice(0, 200)))`

func testAccessibility(t *testing.T, page *browser.Page) {
	axe, err := os.ReadFile(testenv.Root(t) + "/node_modules/axe-core/axe.min.js")
	if err != nil {
		testenv.Absent(t, "axe-core (npm ci)")
	}
	page.Exec(string(axe))
	page.Exec(`document.querySelectorAll("section:not([id^=plain], [id^=gaps], [id^=signs])")
		.forEach((section) => section.remove())`)
	for _, scheme := range []string{"light", "dark"} {
		page.Media("screen", scheme)
		violations := browser.Eval[[]string](page, axeScript)
		if len(violations) > 0 {
			t.Errorf("%s: %q", scheme, violations)
		}
	}
}

const mountScript = `
window.mountIn = (section) => recountExplore.mount(section, JSON.parse(section.querySelector("script").text));
window.press = (section, key) => section.querySelector(".rc-canvas").dispatchEvent(new KeyboardEvent("keydown", {key}));
window.tooltip = () => [...document.querySelectorAll(".rc-tooltip > div")].map((line) => line.textContent).join("|");`

func testExploreMounts(t *testing.T, page *browser.Page) {
	page.Exec(mountScript)
	for _, chart := range gallery() {
		if len(chart.Series[0].Points) == 0 || strings.HasPrefix(chart.ID, "gaps") {
			page.Exec(fmt.Sprintf(`mountIn(document.getElementById(%q)).dispose()`, chart.ID))
			continue
		}
		got := browser.Eval[string](page, fmt.Sprintf(`{
			const section = document.getElementById(%q);
			const mounted = mountIn(section);
			press(section, "Home");
			const count = (selector) => section.querySelectorAll(selector).length;
			const seen = [count("canvas") > 0, count("img"), tooltip()];
			mounted.dispose();
			[count("div"), ...seen].join("|")
		}`, chart.ID))
		want := fmt.Sprintf("0|true|0|%s|%s|", chart.Series[0].Points[0].Label, chart.Series[0].Name)
		if !strings.HasPrefix(got, want) || !strings.Contains(got, "|n=1") {
			t.Errorf("%s: left behind|drawn|images|tooltip = %q, want it to start %q and give n", chart.ID, got, want)
		}
	}
}

// The made-up chart has 92%, 95%, 2% and 23% in its first series, and 12%, 2%, 99% and 71% in its second.
func testExploreControls(t *testing.T, page *browser.Page) {
	page.Exec(mountScript + `mountIn(document.getElementById("plain-dot-range"))`)
	wantFirst := func(after, want string) {
		t.Helper()
		page.Exec(`document.querySelector(".rc-canvas").focus()`)
		page.Press(kb.Home)
		if got := browser.Eval[string](page, "tooltip()"); got != want {
			t.Errorf("after %s the first mark is %q, want %q", after, got, want)
		}
	}
	wantFirst("mounting", "No memory|Large model|92%|n=15, 95% interval 72% to 100%")
	page.Exec(`document.querySelector("select").focus()`)
	page.Press(kb.ArrowDown + kb.ArrowDown)
	wantFirst("sorting", "Handbook|Large model|2%|n=15, 95% interval 0% to 17%")
	page.Exec(`document.querySelector("input").focus()`)
	page.Press(" ")
	wantFirst("hiding a series", "Handbook|Small model|99%|n=15, 95% interval 79% to 100%")

	page.Media("screen", "dark")
	page.Viewport(390, 800)
	page.WaitFor(`document.querySelector("canvas").clientWidth === 390 - 64`)
	page.Exec(`document.querySelectorAll("input")[1].click(); press(document, "End")`)
}
