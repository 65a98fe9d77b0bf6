package pages_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/testenv/browser"
	"github.com/recount/recount/internal/testenv/faulty"
)

const domainMenu = solved + "[data-menu=breakdown] "

func TestBoardIsRecomputedOnChosenTasksByKeyboard(t *testing.T) {
	page := browser.Open(t)
	openBoards(page, grove(t).serve(t)+grovePage)
	focus(page, domainMenu+"summary")
	page.Press(kb.Enter)
	page.WaitFor(element(domainMenu + "label"))
	wantShown(t, page, solved+".menu[open] label", "a 4|b 8|c 18")

	page.Press(kb.Tab + kb.Tab + " ")
	settle(page)
	wantFocus(t, page, domainMenu+":checked")
	wantQuery(t, page, "?board.tasks.domain=b")
	wantStandings(t, page, standingsInB)
	wantInView(t, page, solved, ".ci + .num", "$0.517|$0.389|$0.174|$0.150|$0.066|")
	wantInView(t, page, solved, ".best", "||||$0.066|")
	wantSaid(t, page, solved+".selection", "Your own selection: 8 of 30 tasks, where domain is b.", "1 reported")
	wantWithin(t, "the announcement", textOf(page, solved+"[role=status]"), "Recomputed on 8 of 30 tasks")
	wantInView(t, page, solved, "[data-figure], .flag", "|||||")

	page.Press(kb.Tab + " ")
	settle(page)
	wantStandings(t, page, "1 1–2 Ash 85%|2 1–3 Birch 75%|3 2–4 Cèdre 53%|4 3–4 Elm 51%|5 5 Fir 9%|"+
		"<b>Oak</b> Unranked: 1 of 26 tasks 100%")
	goBack(page)
	wantStandings(t, page, standingsInB)

	focus(page, solved+".selection button")
	page.Press(kb.Enter)
	wantStandings(t, page, publishedStandings)
	wantFocus(t, page, solved+"[type=search]")
	wantQuery(t, page, "")
	wantNoProblems(t, page, "choosing tasks")
}

func TestSelectionDecidesAgainWhoIsRanked(t *testing.T) {
	address := grove(t).serve(t) + grovePage
	page := browser.Open(t)
	openBoards(page, address+"?board.tasks.domain=a")
	wantInView(t, page, solved, ".rank b, th", "1 Ash|2 Birch|3 Cèdre|4 Fir|Elm Unranked: 3 of 4 tasks|"+
		"<b>Oak</b> Unranked: ran none of these")

	openBoards(page, address+"?board.tasks.domain=b&board.tasks.heavy=true")
	wantSaid(t, page, solved+".selection", "0 of 30 tasks, where domain is b and heavy is true", "nothing to rank")
	wantNames(t, page, "")
}

func TestSharedLinkShowsTwoBoardsAndLeavesTheRecountRight(t *testing.T) {
	const query = "?board.ascending=cost&board.only.maker=South&board.tasks.domain=b&cheap.tasks.domain=c"
	page := browser.Open(t)
	openBoards(page, grove(t).serve(t)+grovePage+query+"#study.data")
	wantStandings(t, page, "3 1–4 Elm 53%|2 1–4 Birch 82%")
	wantInView(t, page, cheapest, ".rank, th > span", "1 1 Fir|2 2–3 Elm|3 2–3 Cèdre|4 4 Birch|5 5 Ash|<b>Oak</b>")
	wantShown(t, page, ":target > h2", "Sources and data")
	if outcome := recount(page); outcome != "holds" {
		t.Errorf("beside a selection, the recount %s: %.600s", outcome, textOf(page, ".recount"))
	}

	page.Click(cheapest + ".selection button")
	wantQuery(t, page, "?board.ascending=cost&board.only.maker=South&board.tasks.domain=b")
	page.Click(cheapest + "td.score a")
	page.WaitFor(`document.querySelector("dialog[open] tbody tr")`)
	wantShown(t, page, "dialog [role=status]", "1 to 10 of 60 rows")
	goBack(page)
	wantStandings(t, page, "3 1–4 Elm 53%|2 1–4 Birch 82%")
	wantNoProblems(t, page, "a shared link")
}

func TestBoardSaysWhenRowsFailAndTriesAgain(t *testing.T) {
	s := grove(t)
	page := browser.Open(t)
	for file, faults := range map[string][]string{
		"rows/runs.jsonl":  {"not found", "cut off", "cut off unannounced"},
		"evidence.json":    {"dropped", "a sign-in page"},
		"board-ranking.js": {"refused"},
	} {
		for _, name := range faults {
			t.Run(file+" "+name, func(t *testing.T) {
				page := page.For(t)
				server := faulty.Serve(t, string(s)) // of its own, so that the browser has nothing cached
				server.Break(file, faulty.Faults[name])
				openBoards(page, server.URL+grovePage+"?board.tasks.domain=b")
				wantSaid(t, page, solved+".board-progress", "could not", "shows the published results")
				wantStandings(t, page, publishedStandings)

				server.Break(file, nil)
				page.Click(solved + ".board-progress button")
				settle(page)
				wantStandings(t, page, standingsInB)
			})
		}
	}
}

func TestMenuOfTasksSaysWhenRowsFailAndTriesAgain(t *testing.T) {
	server := faulty.Serve(t, string(grove(t)))
	server.Break("rows/runs.jsonl", faulty.Faults["not found"])
	page := browser.Open(t)
	openBoards(page, server.URL+grovePage)
	page.Click(domainMenu + "summary")
	page.WaitFor(element(domainMenu + "[role=alert]"))
	wantSaid(t, page, domainMenu, "could not be loaded: the server answered 404")

	server.Break("", nil)
	page.Click(domainMenu + "button")
	page.WaitFor(element(domainMenu + "label"))
	wantFocus(t, page, domainMenu+"summary")
}

func TestLateAnswerDoesNotReplaceANewerChoice(t *testing.T) {
	server := faulty.Serve(t, string(grove(t)))
	released := make(chan struct{})
	server.Break("rows/runs.jsonl", func(w http.ResponseWriter, _ *http.Request, content []byte) {
		<-released
		_, _ = w.Write(content)
	})
	page := browser.Open(t)
	openBoards(page, server.URL+grovePage)
	page.Click(solved + ".compare")
	page.WaitFor(element(solved+".board-progress") + `.innerText.includes("Working from the rows")`)
	goBack(page)

	// The worker answers in order, so once the other board has its answer, the first has had its own.
	page.Click(cheapest + ".compare")
	close(released)
	settle(page)
	wantShown(t, page, solved+".pair-result", "")
	wantSaid(t, page, cheapest+".headline", "Fir is clearly better than Cèdre.")
}

func TestBoardWithWithheldRowsStillSearches(t *testing.T) {
	page := browser.Open(t)
	withheld := strings.NewReplacer(
		"files: runs.jsonl", "files: runs.jsonl, publish: none",
		", {label: Maker, field: maker}", "",
		"filters: [maker, tier]", "",
	)
	address := groveBy(t, withheld.Replace(groveStudy)).serve(t) + grovePage
	openBoards(page, address+"?board.tasks.domain=b&board.a=ash&board.b=elm&board.search=ash,ced")
	wantSaid(t, page, solved+".board-controls", "The rows are withheld, so you cannot choose tasks or compare")
	wantSaid(t, page, solved+".board-problem", "a pair to compare and a choice of tasks")
	wantStandings(t, page, "1 1–2 Ash 87%|3 2–4 Cèdre 53%")
	wantNoProblems(t, page, "withheld rows")
}

func TestEveryViewOfABoardIsAccessibleAndFits(t *testing.T) {
	axe := axeScript(t)
	address := grove(t).serve(t) + grovePage
	page := browser.Open(t)
	for query, toOpen := range map[string][]string{
		"": nil,
		"board.only.maker=North&board.descending=cost&board.x=1": {".menu"},
		"board.tasks.domain=b":                         {"[data-menu=breakdown]"},
		"board.tasks.domain=a&board.a=ash&board.b=elm": {".task-group", ".task"},
	} {
		page.Viewport(1280, 900)
		openBoards(page, address+"?"+query)
		for _, details := range toOpen {
			page.Click(solved + details + " > summary")
			page.WaitFor(element(solved + details + " > summary + *"))
		}
		page.Exec(axe)
		wantNoViolations(t, page, query)

		page.Viewport(320, 700)
		page.WaitFor("document.documentElement.scrollWidth <= 320")
	}

	openBoards(page, address+"?board.tasks.domain=b&board.a=ash&board.b=elm&board.search=a")
	page.Media("print", "light")
	wantSaid(t, page, solved+".selection", "Your own selection")
	const controls = `[...document.querySelectorAll(".board-controls, .is-board .plain")]`
	if browser.Eval[bool](page, controls+".some((control) => control.checkVisibility())") {
		t.Error("a board's controls are printed")
	}
}

// The Go code made the published table, so this holds every kind of cell that the script fills to another's work.
func TestChoosingEveryTaskGivesThePublishedTable(t *testing.T) {
	const cells = `[...document.querySelectorAll("[data-leaderboard] table:not([hidden]) tr > *")].map((cell) =>
		[cell.className, cell.textContent.replace(/[†\s]/g, ""), Number(cell.dataset.sort).toPrecision(9),
		...[...cell.querySelectorAll("svg *")].flatMap((mark) => [...mark.attributes].map((a) => parseFloat(a.value)))
		].join(" "))`
	varied := strings.NewReplacer(
		"rank: {rate: ok}", "rank: {rate: ok, macro: domain}",
		"    reported: {data: entries, value: score}\n", "",
		"  entries: {files: entries.jsonl}\n", "",
		", yew: Yew", "",
		"rank: cost,", "rank: cost, where: {model: [ash, birch, fir]},", // for a scale in tenths of a dollar
		"columns: [cost,", `columns: [cost, {across: domain},
      {key: se, label: SE, measure: cost, show: se},
      {key: rate-se, label: Error, measure: {rate: ok}, show: se},
      {key: ci, label: Bounds, measure: cost, show: ci},
      {key: kn, label: Of, measure: {rate: ok}, show: fraction},
      {key: usual, label: Median, measure: {median: cost}},`,
	)
	address := groveBy(t, varied.Replace(groveStudy)).serve(t) + grovePage
	page := browser.Open(t)
	openBoards(page, address)
	published := browser.Eval[[]string](page, cells)

	const everyDomain = "cheap.tasks.domain=a&cheap.tasks.domain=b&cheap.tasks.domain=c"
	openBoards(page, address+"?board.tasks.heavy=true&board.tasks.heavy=false&"+everyDomain)
	wantSaid(t, page, solved+".selection", "30 of 30 tasks")
	wantSaid(t, page, cheapest+".selection", "30 of 30 tasks")
	for i, cell := range browser.Eval[[]string](page, cells) {
		if cell != published[i] {
			t.Errorf("cell %d is %q, and was published as %q", i, cell, published[i])
		}
	}

	openBoards(page, address+"?board.tasks.domain=b")
	wantShown(t, page, solved+"th[hidden]", "a|c") // the columns of other tasks
}

func TestEachSizeOfNonogramGivesWhatItsSourcePublished(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "datasets", "nonobench", "expected.json"))
	if err != nil {
		t.Fatal(err)
	}
	var expected struct {
		Published map[string]struct {
			BySize map[string]struct{ Correct int }
		}
	}
	decodeJSON(t, string(data), &expected)

	const puzzlesOfASize = 10
	const scores = `Object.fromEntries([...document.querySelectorAll(".selected table + table tbody tr")].map((row) =>
		[JSON.parse(row.closest("figure").querySelector("script").text).entrants[row.dataset.entrant].value,
		row.querySelector(".score").textContent]))`
	address := shipped(t).serve(t) + "benchmarks/nonobench/?board.tasks.size="
	page := browser.Open(t)
	for _, size := range []string{"5x5", "10x10", "15x15"} {
		openBoards(page, address+size)
		got := browser.Eval[map[string]string](page, scores)
		for model, published := range expected.Published {
			want := fmt.Sprintf("%d%%", 100*published.BySize[size].Correct/puzzlesOfASize)
			if got[model] != want {
				t.Errorf("%s solves %q of the %s puzzles, want %s", model, got[model], size, want)
			}
		}
	}
}
