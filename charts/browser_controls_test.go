package charts

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/recount/recount/internal/testenv/browser"
)

func testHeatmapScrolls(t *testing.T, page *browser.Page) {
	page.Viewport(320, 900)
	got := browser.Eval[string](page, `{
		const scroller = document.querySelector("#wide-heatmap .rc-heatmap");
		scroller.scrollLeft = scroller.scrollWidth;
		const frame = scroller.getBoundingClientRect();
		const cells = [...scroller.querySelector("tr:has(td)").cells].map((cell) => cell.getBoundingClientRect());
		const [name, last] = [cells[0], cells.at(-1)];
		const pageFits = document.documentElement.scrollWidth <= innerWidth;
		[name.left === frame.left, name.right <= last.left, last.right <= frame.right + 1, pageFits].join()
	}`)
	if got != "true,true,true,true" {
		t.Errorf("name in view, last cell beside it, last cell in view, page fits = %s", got)
	}
}

// In the first column of the made-up map, Model 1 has +50 points and Model 5 the least.
func testHeatmapSorts(t *testing.T, page *browser.Page) {
	page.Exec(mountScript)
	for _, each := range heatmapExhibits() {
		page.Exec(fmt.Sprintf(`mountIn(document.getElementById(%q)).dispose()`, each.ID))
	}

	page.Exec(`mountIn(document.getElementById("signs-heatmap"))`)
	wantFirstTooltip(t, page, "Model 1|Subject of study 1|+50")
	page.Exec(`document.querySelector("select").focus()`)
	page.Press(kb.ArrowDown + kb.ArrowDown)
	wantFirstTooltip(t, page, "Model 5|Subject of study 1|")
}

func testNumberLineExplores(t *testing.T, page *browser.Page) {
	page.Exec(mountScript)
	for _, each := range numberLineExhibits() {
		page.Exec(fmt.Sprintf(`{
			const section = document.getElementById(%q);
			const mounted = mountIn(section);
			press(section, "Home");
			press(section, "End");
			mounted.dispose();
		}`, each.ID))
	}

	page.Exec(`mountIn(document.getElementById("plain-log"))`)
	wantFirstTooltip(t, page, "10|Large model|43%|n=15")
}

func wantFirstTooltip(t *testing.T, page *browser.Page, start string) {
	t.Helper()
	page.Exec(`document.querySelector(".rc-canvas").focus()`)
	page.Press(kb.Home)
	if got := browser.Eval[string](page, "tooltip()"); !strings.HasPrefix(got, start) {
		t.Errorf("the first mark is %q, want it to start %q", got, start)
	}
}
