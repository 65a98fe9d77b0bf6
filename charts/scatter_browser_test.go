package charts

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv/browser"
)

// Names come closest to each other at the ends of the range of widths for which they were placed.
func testScatterWidths(t *testing.T, page *browser.Page) {
	page.Viewport(1400, 900)
	page.Exec(`document.querySelectorAll("section:not([id$=-scatter])").forEach((section) => section.remove())`)
	for i, narrowest := range scatterWidths[:len(scatterWidths)-1] {
		for _, width := range []float64{narrowest, scatterWidths[i+1] - 1} {
			page.Exec(fmt.Sprintf(`document.querySelector("main").style.width = "%vpx"`, width))
			wantNoCollisions(t, page, 200, fmt.Sprintf("%v px wide", width))

			shown := browser.Eval[[]string](page, `[...document.querySelectorAll("#plain-scatter svg[class^=rc-from]")]
				.filter((layer) => layer.getClientRects().length > 0).map((layer) => layer.getAttribute("class"))`)
			wantList(t, fmt.Sprintf("the names shown at %v px", width), shown, layerClass(i))
		}
	}
}

func testScatterExplores(t *testing.T, page *browser.Page) {
	page.Exec(mountScript)
	for _, chart := range scatterExhibits() {
		page.Exec(fmt.Sprintf(`mountIn(document.getElementById(%q)).dispose()`, chart.ID))
	}

	page.Exec(`window.section = document.getElementById("four-scatter"); mountIn(section)`)
	wantFirst := func(after, want string) {
		t.Helper()
		if got := browser.Eval[string](page, `press(section, "Home"); tooltip()`); got != want {
			t.Errorf("after %s the first point is %q, want %q", after, got, want)
		}
	}
	wantFirst("mounting", "Model A|Acme|On the frontier|Cost $0.12|n=30, 95% interval $0.10 to $0.14|"+
		"Solved 40%|n=30, 95% interval 25% to 58%")
	page.Exec(`section.querySelector("input").click()`)
	wantFirst("hiding a series", "=B|Bolt||Cost $2‡||Solved 30%|")

	if text := browser.Eval[string](page, "section.innerText"); !strings.Contains(text, "no value: Model D.") {
		t.Errorf("a point that is not drawn is not named in %q", text)
	}
}
