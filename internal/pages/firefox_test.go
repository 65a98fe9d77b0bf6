package pages_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/recount/recount/internal/testenv/browser"
)

// The other tests go into every corner, in Chromium. This one takes a reader's main paths through a second engine.
func TestFirefox(t *testing.T) {
	page := browser.OpenFirefox(t)
	study, board := fixture(t).serve(t)+toolPage, grove(t).serve(t)+grovePage
	try := func(name, address string, steps func(*testing.T, *browser.Page)) {
		t.Run(name, func(t *testing.T) {
			page := page.For(t)
			openBoards(page, address)
			steps(t, page)
			wantNoProblems(t, page, name)
		})
	}

	try("a number opens", study, func(t *testing.T, page *browser.Page) {
		page.Click(".hero a")
		page.WaitFor(dialogHasRows)
		wantSaid(t, page, "dialog", "Passed without the tool", "of 24 rows")
		page.Press(kb.Escape)
		page.WaitFor(noDialog)
	})
	try("Explore draws", study, func(_ *testing.T, page *browser.Page) {
		page.Click("[data-explore]")
		page.WaitFor(element(".rc-explore canvas") + "?.height > 100")
	})
	try("the recount holds", study, wantRecount("holds"))
	changed := fixture(t).changed(t, "benchmarks/tool/rows/runs.csv", "true", "false")
	try("the recount finds a changed row", changed.serve(t)+toolPage, wantRecount("fails"))
	try("the recount of a leaderboard holds", board, wantRecount("holds"))

	try("a leaderboard is ranked again", board, func(t *testing.T, page *browser.Page) {
		wantStandings(t, page, publishedStandings)
		page.Click(domainMenu + "summary")
		page.Click(domainMenu + "label:nth-of-type(2)")
		settle(page)
		wantStandings(t, page, standingsInB)
		wantQuery(t, page, "?board.tasks.domain=b")
	})
	try("two entrants are compared", board, func(t *testing.T, page *browser.Page) {
		page.Click(solved + ".compare")
		settle(page)
		wantSaid(t, page, solved+".pair", "No clear difference.",
			"Ash could be better by up to 24.5 points, or Birch by up to 1.2")
	})

	page.Viewport(390, 400) // so low that the leaderboard has a scroll bar of its own
	try("a study fits a phone", study, wantNoSidewaysScroll)
	try("a leaderboard fits a phone", board, func(t *testing.T, page *browser.Page) {
		wantNoSidewaysScroll(t, page)
		box, scale := element(solved+".scroller"), element(solved+"th.bar svg")
		cutOff := browser.Eval[float64](page, scale+".getBoundingClientRect().right - "+
			box+".getBoundingClientRect().left - "+box+".clientWidth")
		if cutOff > 0 {
			t.Errorf("%.0f px of the scale are cut off", cutOff)
		}
	})
}

func wantNoSidewaysScroll(t *testing.T, page *browser.Page) {
	if extra := browser.Eval[int](page, "scrollMaxX"); extra > 0 {
		t.Errorf("the page is %d px too wide", extra)
	}
}

func wantRecount(want string) func(*testing.T, *browser.Page) {
	return func(t *testing.T, page *browser.Page) {
		if outcome := recount(page); outcome != want {
			t.Errorf("the recount %s: %.600s", outcome, textOf(page, ".recount"))
		}
	}
}
