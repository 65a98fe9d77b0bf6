package pages_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/recount/recount/internal/testenv/browser"
)

// edge is where one side of the first element that a selector matches is in the window, once the page is drawn.
func edge(page *browser.Page, selector, side string) float64 {
	const drawn = `new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))`
	measure := fmt.Sprintf("%s.then(() => %s.getBoundingClientRect().%s)", drawn, element(selector), side)
	return browser.Eval[float64](page, measure)
}

func TestABoardKeepsNamesAndHeadingsInView(t *testing.T) {
	const phone = 390
	root := siteOf(t, treeFiles(30)).serve(t)
	page := browser.Open(t)
	page.Viewport(phone, 800)

	for _, path := range []string{"index.html", treesPage} {
		page.Goto(root + path)
		if width := browser.Eval[int](page, "document.documentElement.scrollWidth"); width > phone {
			t.Errorf("%s is %d px wide", path, width)
		}
		if right := edge(page, "td.score", "right"); right > phone {
			t.Errorf("%s: the scores end at %g px", path, right)
		}
	}

	name, score := edge(page, firstBoard+"tbody th", "left"), edge(page, firstBoard+"td.score", "left")
	page.Exec(element(firstBoard) + ".scrollLeft = 200")
	if moved := score - edge(page, firstBoard+"td.score", "left"); moved != 200 {
		t.Fatalf("the board scrolled by %g px", moved)
	}
	if moved := name - edge(page, firstBoard+"tbody th", "left"); moved != 0 {
		t.Errorf("the names moved by %g px", moved)
	}

	page.Exec(element(firstBoard+`[data-entrant="15"]`) + ".scrollIntoView()")
	if top := edge(page, firstBoard+"thead", "top"); math.Abs(top) > 1 {
		t.Errorf("the headings are %g px from the top of the window", top)
	}
	wantNoProblems(t, page, treesPage)
}

func TestABoardFitsOnPaper(t *testing.T) {
	const a4 = 673 // px, between the margins
	page := browser.Open(t)
	page.Viewport(a4, 900)
	page.Goto(siteOf(t, treeFiles(3)).serve(t) + treesPage)
	page.Media("print", "light")
	if right := edge(page, firstBoard+"table", "right"); right > a4 {
		t.Errorf("the board ends at %g px", right)
	}
}

func TestAxeFindsNothingInABoard(t *testing.T) {
	axe := axeScript(t)
	root := siteOf(t, treeFiles(0)).serve(t)
	page := browser.Open(t)
	for _, path := range []string{"index.html", treesPage} {
		for _, width := range []int64{1280, 390} {
			page.Viewport(width, 900)
			page.Goto(root + path)
			page.Exec(axe)
			wantNoViolations(t, page, fmt.Sprintf("%s at %d px", path, width))
		}
	}
}
