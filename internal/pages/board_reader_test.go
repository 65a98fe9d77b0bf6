package pages_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/testenv/browser"
)

// The rows of these tests are those of leave-one-out.json, and so are the values for all tasks. The values for some
// of the tasks were found from the same rows by brute force in Python, with SciPy's t.
const groveStudy = `edition: 2
title: Made-up trees
date: 2026-01-01
answer: "{{board.summary}}"
data:
  runs: {files: runs.jsonl, design: {task: task, condition: model}}
  entries: {files: entries.jsonl}
labels:
  model: {ash: Ash, birch: Birch, cedar: Cèdre, elm: Elm, fir: Fir, oak: "<b>Oak</b>", yew: Yew}
measures:
  cost: {mean: cost, unit: usd, polarity: lower}
leaderboards:
  - id: board
    title: Solved
    by: model
    rank: {rate: ok}
    coverage: 0.9
    columns: [cost, {label: Maker, field: maker}]
    filters: [maker, tier]
    breakdown: [domain, heavy]
    reported: {data: entries, value: score}
  - {id: cheap, title: Cheapest, data: runs, by: model, rank: cost, breakdown: [domain]}
  - {id: middle, title: Median cost, data: runs, by: model, rank: {median: cost}}
`

const (
	grovePage = "benchmarks/grove/index.html"

	solved   = `[data-leaderboard=board] `
	cheapest = `[data-leaderboard=cheap] `

	publishedStandings = "1 1–2 Ash 87%|2 1–3 Birch 75%|Yew Reported 60%|3 2–4 Cèdre 53%|4 3–4 Elm 47%|" +
		"5 5 Fir 10%|<b>Oak</b> Unranked: 1 of 30 tasks 100%†"
	standingsInB = "1 1–4 Ash 88%|2 1–4 Birch 82%|3 1–4 Elm 53%|4 1–4 Cèdre 47%|5 5 Fir 12%|" +
		"<b>Oak</b> Unranked: ran none of these"
)

// groveRows adds Oak, which ran one task, and a field of text that reads like other types.
func groveRows(t *testing.T) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(testenv.Root(t), "internal", "stats", "testdata", "leave-one-out.json"))
	if err != nil {
		t.Fatal(err)
	}
	var reference struct{ Rows []map[string]any }
	decodeJSON(t, string(data), &reference)
	oak := map[string]any{"model": "oak", "task": "t29", "domain": "c", "ok": 1, "cost": 9}

	makers := map[any]any{"ash": "North", "birch": "South", "cedar": "North", "elm": "South", "fir": "West"}
	tiers := map[any]any{"ash": "2", "birch": "a&b=c", "cedar": "true", "elm": "null", "fir": "2"}
	var lines strings.Builder
	for _, row := range append(reference.Rows, oak) {
		row["maker"], row["tier"] = makers[row["model"]], tiers[row["model"]]
		row["heavy"] = row["task"] == "t00"
		if err := json.NewEncoder(&lines).Encode(row); err != nil {
			t.Fatal(err)
		}
	}
	return lines.String()
}

func groveBy(t *testing.T, definition string) site {
	t.Helper()
	return siteOf(t, map[string]string{
		"site.yaml":                   "title: Trees\n",
		"studies/grove/study.yaml":    definition,
		"studies/grove/runs.jsonl":    groveRows(t),
		"studies/grove/entries.jsonl": `{"model": "yew", "maker": "West", "score": 0.6}` + "\n",
	})
}

func grove(t *testing.T) site { return groveBy(t, groveStudy) }

// openBoards loads an address, and waits until its boards show what it asks for.
func openBoards(page *browser.Page, address string) {
	page.Goto(address)
	page.WaitFor(`!document.querySelector(".board-controls[inert]")`)
	settle(page)
}

func settle(page *browser.Page) { page.WaitFor(`!document.querySelector(".is-board.working")`) }

// inView is the text of some cells of each row that can be seen.
func inView(page *browser.Page, board, cells string) string {
	return browser.Eval[string](page, fmt.Sprintf(`[...document.querySelectorAll(%q)]
		.filter((row) => row.checkVisibility())
		.map((row) => [...row.querySelectorAll(%q)].map((cell) => cell.textContent).join(" "))
		.map((text) => text.replace(/\s+/g, " ").trim()).join("|")`, board+"tr[data-entrant]", cells))
}

func wantInView(t *testing.T, page *browser.Page, board, cells, want string) {
	t.Helper()
	if got := inView(page, board, cells); got != want {
		t.Errorf("%sshows in %s\n     %q\nwant %q", board, cells, got, want)
	}
}

func wantNames(t *testing.T, page *browser.Page, want string) {
	t.Helper()
	wantInView(t, page, solved, "th > span", want)
}

func wantStandings(t *testing.T, page *browser.Page, want string) {
	t.Helper()
	wantInView(t, page, solved, ".rank, th, .score", want)
}

// wantSaid looks for words in what a reader can see of an element.
func wantSaid(t *testing.T, page *browser.Page, selector string, parts ...string) {
	t.Helper()
	script := fmt.Sprintf(`%[1]s.checkVisibility() ? %[1]s.innerText : ""`, element(selector))
	wantWithin(t, selector, browser.Eval[string](page, script), parts...)
}

func wantFocus(t *testing.T, page *browser.Page, selector string) {
	t.Helper()
	if !browser.Eval[bool](page, "document.activeElement === "+element(selector)) {
		focused := browser.Eval[string](page, "document.activeElement.outerHTML")
		t.Errorf("the focus is on %.120s, want %s", focused, selector)
	}
}

func wantQuery(t *testing.T, page *browser.Page, want string) {
	t.Helper()
	if got := browser.Eval[string](page, "decodeURIComponent(location.search)"); got != want {
		t.Errorf("the address has %q, want %q", got, want)
	}
}

func goBack(page *browser.Page) {
	page.Exec(`new Promise((resolve) => { addEventListener("popstate", () => resolve()); history.back(); })`)
	settle(page)
}
