package pages_test

import (
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/recount/recount/internal/testenv/browser"
)

const contextFiles = "benchmarks/context-files/"

func TestOpeningANumberFetchesLittleBesidesItsRows(t *testing.T) {
	s := shipped(t)
	root := s.serve(t)
	page := browser.Open(t)
	page.Goto(root + contextFiles)
	before := len(page.Requests())
	page.Click(".hero a")
	page.WaitFor(dialogHasRows)

	fetched := map[string]int{}
	total := 0
	for _, address := range page.Requests()[before:] {
		path := strings.TrimPrefix(address, root)
		if !strings.Contains(path, "/rows/") {
			fetched[path] = len(s.read(t, path))
			total += fetched[path]
		}
	}
	const most = 40_000 // the page of all accounts has 500,000
	if total == 0 || total > most {
		t.Errorf("%d bytes were fetched: %v", total, fetched)
	}
}

func TestEveryNumbersDialogHasItsOwnAccount(t *testing.T) {
	s := shipped(t)
	page := browser.Open(t)
	page.Goto(s.serve(t) + contextFiles)
	titles := browser.Eval[map[string]string](page, `(async () => {
		const { describe } = await import(new URL("account.js", document.querySelector("script[src]").src));
		const { figures } = await (await fetch("evidence.json")).json();
		const titles = {};
		for (const { id } of figures) titles[id] = (await describe("figures/index.html#" + id)).title;
		return titles;
	})()`)

	accounts := s.page(t, contextFiles+"figures/index.html").Find(".account")
	if len(titles) == 0 || len(titles) != accounts.Length() {
		t.Errorf("%d dialogs for %d accounts", len(titles), accounts.Length())
	}
	accounts.Each(func(_ int, account *goquery.Selection) {
		id := account.AttrOr("id", "")
		if want := account.Find("h3").Text(); titles[id] != want {
			t.Errorf("the dialog of %s has the title %q, want %q", id, titles[id], want)
		}
	})
}
