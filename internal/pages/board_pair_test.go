package pages_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/recount/recount/internal/testenv/browser"
)

func TestTwoEntrantsAreComparedDownToTheirRowsByKeyboard(t *testing.T) {
	page := browser.Open(t)
	openBoards(page, grove(t).serve(t)+grovePage)
	focus(page, solved+".compare")
	page.Press(kb.Enter)
	settle(page)
	wantQuery(t, page, "?board.a=ash&board.b=birch")
	wantFocus(t, page, solved+".pair select")
	wantSaid(t, page, solved+".pair", "No clear difference.",
		"Ash could be better by up to 24.5 points, or Birch by up to 1.2")

	page.Press(kb.Tab + strings.Repeat(kb.ArrowDown, 3))
	settle(page)
	wantShown(t, page, solved+".pair dd", "87% and 47%|+39.2 points|+21.6 points to +56.8 points|<0.001")
	wantShown(t, page, solved+".task-group > summary",
		"Ash won 17 tasks|They tied on 10 tasks|Elm won 2 tasks|Only Ash ran 1 task")
	wantWithin(t, "the announcement", textOf(page, solved+"[role=status]"), "Ash is clearly better than Elm.")

	page.Press(kb.ArrowUp)
	settle(page)
	page.Press(strings.Repeat(kb.Tab, 3) + kb.Enter) // past Close and the tasks that Ash won
	page.WaitFor(element(solved + ".task"))
	page.Press(kb.Tab + kb.Enter)
	page.WaitFor(element(solved + ".task table"))
	wantShown(t, page, solved+".task[open] > summary", "t00 A 100% B 100%")
	wantShown(t, page, solved+".task td:nth-child(-n+2)", "runs.jsonl:1|1|runs.jsonl:121|1")

	focus(page, solved+".pair-sides button")
	page.Press(kb.Enter)
	wantFocus(t, page, solved+".compare[aria-expanded=false]")
	wantQuery(t, page, "")
	wantNoProblems(t, page, "a pair")
}

func TestVerdictOnAPairAgreesWithTheRanges(t *testing.T) {
	address := grove(t).serve(t) + grovePage
	page := browser.Open(t)
	for query, words := range map[string][]string{
		"board.a=cedar&board.b=ash": {"Ash is clearly better than Cèdre.", "4 comparisons", "-33.3 points"},
		"board.a=birch&board.b=cedar": {
			"Birch is ahead of Cèdre", "this pair alone", "rank ranges do not count it", "0.031",
		},
		"board.a=ash&board.b=cedar&board.tasks.domain=b": {
			"this pair alone", "+41.2 points", "0.022", "Ash won 5 tasks", "your selection of 8 of 30 tasks",
		},
		"board.a=elm&board.b=fir&board.tasks.domain=a&board.tasks.domain=b": {
			"the lead is borderline", "is clear for Fir", "but not for Elm",
		},
		"board.a=ash&board.b=elm&board.tasks.domain=a":   {"this pair alone", "With Elm unranked", "0.027"},
		"board.a=ash&board.b=fir&board.tasks.heavy=true": {"cannot be tested", "too few"},
		"board.a=ash&board.b=yew":                        {"cannot be tested", "give a score for Yew"},
		"board.a=oak&board.b=ash&board.tasks.domain=b":   {"cannot be tested", "score for <b>Oak</b>"},
		"middle.a=ash&middle.b=fir":                      {"cannot be tested", "gives no test"},
		"cheap.a=ash&cheap.b=cedar":                      {"Cèdre is clearly better than Ash.", "Cèdre won 29 tasks"},
		"cheap.a=ash&cheap.b=birch":                      {"Ash could be better by up to $0.003", "up to $0.185"},
	} {
		openBoards(page, address+"?"+query)
		wantSaid(t, page, ".pair:not([hidden])", words...)
		wantNoProblems(t, page, query)
	}
}
