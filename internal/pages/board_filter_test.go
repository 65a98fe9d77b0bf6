package pages_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/recount/recount/internal/testenv/browser"
)

const byRank = "Ash|Birch|Yew|Cèdre|Elm|Fir|<b>Oak</b>"

func TestBoardSearchesAndFiltersByKeyboard(t *testing.T) {
	page := browser.Open(t)
	openBoards(page, grove(t).serve(t)+grovePage)
	wantStandings(t, page, publishedStandings)

	focus(page, solved+"[type=search]")
	page.Press("CEDRE, sou el")
	wantStandings(t, page, "3 2–4 Cèdre 53%|4 3–4 Elm 47%")
	wantSaid(t, page, solved+".board-count", "2 of 7 shown", "does not change the ranks")
	wantWithin(t, "the announcement", textOf(page, solved+"[role=status]"), "2 of 7 shown")
	goBack(page)
	wantNames(t, page, byRank)
	wantQuery(t, page, "")

	page.Press(kb.Tab + kb.Enter + kb.Tab + " " + kb.Tab + kb.Tab + " ")
	wantShown(t, page, solved+".menu[open] label", "North 2|South 2|West 2|(missing) 1")
	wantNames(t, page, "Ash|Yew|Cèdre|Fir")
	wantQuery(t, page, "?board.only.maker=North&board.only.maker=West")
	page.Press(kb.Escape)
	wantFocus(t, page, solved+".menu:not([open]) > summary")

	page.Press(kb.Tab + kb.Enter + kb.Tab + " ")
	wantNames(t, page, "Ash|Fir")
	focus(page, solved+".board-count button")
	page.Press(kb.Enter)
	wantNames(t, page, byRank)
	wantFocus(t, page, solved+"[type=search]")

	wantNoProblems(t, page, "filtering")
	if slices.ContainsFunc(page.Requests(), func(path string) bool { return strings.Contains(path, ".json") }) {
		t.Errorf("filtering downloaded data: %q", page.Requests())
	}
}

func TestBoardSortsByAnyColumnWithMissingLast(t *testing.T) {
	page := browser.Open(t)
	openBoards(page, grove(t).serve(t)+grovePage)
	for column, orders := range map[string][2]string{
		"cost":     {"Fir|Cèdre|Elm|Birch|Ash|<b>Oak</b>|Yew", "<b>Oak</b>|Ash|Birch|Elm|Cèdre|Fir|Yew"},
		"rank":     {"Ash|Birch|Cèdre|Elm|Fir|Yew|<b>Oak</b>", "Fir|Elm|Cèdre|Birch|Ash|Yew|<b>Oak</b>"},
		"score":    {"<b>Oak</b>|Ash|Birch|Yew|Cèdre|Elm|Fir", "Fir|Elm|Cèdre|Yew|Birch|Ash|<b>Oak</b>"},
		"maker":    {"Ash|Cèdre|Birch|Elm|Yew|Fir|<b>Oak</b>", "Yew|Fir|Birch|Elm|Ash|Cèdre|<b>Oak</b>"},
		"score.ci": {"Ash|Birch|Cèdre|Elm|<b>Oak</b>|Fir|Yew", "Fir|<b>Oak</b>|Elm|Cèdre|Birch|Ash|Yew"},
	} {
		button := solved + `[data-column="` + column + `"] button`
		focus(page, button)
		for _, want := range []string{orders[0], orders[1], byRank} {
			page.Press(kb.Enter)
			wantNames(t, page, want)
			wantFocus(t, page, button)
		}
	}
	wantStandings(t, page, publishedStandings)
}

func TestBoardsAddressKeepsTheTypeOfAValue(t *testing.T) {
	address := grove(t).serve(t) + grovePage
	page := browser.Open(t)
	for spelt, want := range map[string]string{
		`"2"`: "Ash|Fir", `a&b=c`: "Birch", `"true"`: "Cèdre", `"null"`: "Elm", `null`: "Yew|<b>Oak</b>",
	} {
		const key = "?board.only.tier="
		openBoards(page, address+key+url.QueryEscape(spelt))
		wantNames(t, page, want)

		page.Exec(`{ const box = ` + element(solved+".menu :checked") + `; box.click(); box.click(); }`)
		wantQuery(t, page, key+spelt)
	}
}

func TestBoardIgnoresWhatAnAddressGetsWrong(t *testing.T) {
	address := grove(t).serve(t) + grovePage
	page := browser.Open(t)
	for query, note := range map[string]string{
		"board.only.maker=East":                     "a filter",
		"board.only.tier=2":                         "a filter",
		"board.only.__proto__=x":                    "a filter",
		`board.only.tier={"a":1}`:                   "a filter",
		"board.ascending=constructor":               "an order",
		"board.ascending=cost&board.descending=ok":  "an order",
		"board.tasks.domain=<img src=x>":            "a choice of tasks",
		"board.tasks.ok=1":                          "a choice of tasks",
		`board.tasks.heavy="true"`:                  "a choice of tasks",
		"board.a=ash&board.b=ash":                   "a pair",
		"board.a=ash&board.b=larch":                 "a pair",
		"board.a=ash":                               "a pair",
		"board.colour=%FF&board.a=ash&board.a=fir&": "a pair to compare and a setting",
	} {
		openBoards(page, address+"?"+query)
		wantSaid(t, page, solved+".board-problem", note)
		wantStandings(t, page, publishedStandings)
		wantNoProblems(t, page, query)
	}

	openBoards(page, address+"?board.tasks.domain=b&board.tasks.domain=z")
	wantSaid(t, page, solved+".board-problem", "a choice of tasks")
	wantSaid(t, page, solved+".selection", "8 of 30 tasks, where domain is b.")
	wantStandings(t, page, standingsInB)
}

func TestBoardSortsFromDiskAndSaysWhatNeedsAServer(t *testing.T) {
	page := browser.Open(t)
	page.Goto(browser.FileURL(string(grove(t))) + "/" + grovePage + "?board.tasks.domain=b")
	wantSaid(t, page, solved+".board-problem", "need a server")
	wantStandings(t, page, publishedStandings)
	page.Click(solved + "[data-column=cost] button")
	wantNames(t, page, "<b>Oak</b>|Ash|Birch|Elm|Cèdre|Fir|Yew")
	wantNoProblems(t, page, "a board on disk")
}

func TestOnlyAPageWithABoardLoadsItsScriptsAndStyle(t *testing.T) {
	page := browser.Open(t)
	page.Goto(fixture(t).serve(t) + toolPage)
	if slices.ContainsFunc(page.Requests(), func(path string) bool { return strings.Contains(path, "/board") }) {
		t.Errorf("a page without a board loaded %q", page.Requests())
	}

	address := grove(t).serve(t) + grovePage
	for _, width := range []int64{1280, 390} {
		page.Viewport(width, 900)
		openBoards(page, address)
		if shift := browser.Eval[float64](page, layoutShift); shift > 0 {
			t.Errorf("at %d px the page shifts by %g as its boards start", width, shift)
		}
	}
}
