package pages_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/recount/recount/internal/testenv/browser"
	"github.com/recount/recount/internal/testenv/studytest"
)

const (
	memoryPage    = "benchmarks/memory/"
	dialogHasRows = `document.querySelector("dialog[open] tbody tr")`
	noDialog      = `!document.querySelector("dialog")`
)

// memorySite has seven made-up rows, whose labels have spaces and begin alike.
func memorySite(t *testing.T) site {
	t.Helper()
	return siteOf(t, map[string]string{
		"studies/memory/runs.csv": `condition,task,rep,ok
without,fix the bug,1,true
without,fix the bug,10,false
without,add a test,1,false
bare,fix the bug,1,true
bare,add a test,1,false
with,fix the bug,1,true
with,add a test,1,true
`,
		"studies/memory/study.yaml": studytest.Head + `hero: [all, none]
data: {runs: {files: runs.csv, design: {task: task, condition: condition, repeat: rep}}}
labels: {condition: {without: No memory, bare: No memory or tools, with: Memory}}
stats:
  - {id: all, label: Passed, measure: {rate: ok}}
  - {id: none, label: Passed without, measure: {rate: ok}, where: {condition: without}}`,
	})
}

func TestARecipeGivesTheRawValueBesideItsLabel(t *testing.T) {
	html := memorySite(t).text(t, memoryPage+"figures/index.html")
	page, err := goquery.NewDocumentFromReader(strings.NewReader(html))
	if err != nil {
		t.Fatal(err)
	}
	wantWithin(t, "the account", page.Find(".account").Text(), "condition is “No memory” (“without” in the rows)")
}

func TestTheDialogFiltersItsRows(t *testing.T) {
	page := browser.Open(t)
	page.Goto(memorySite(t).serve(t) + memoryPage)
	page.Click(".hero a")
	page.WaitFor(dialogHasRows)
	wantWithin(t, "the syntax", textOf(page, id("rows.syntax")), "task=fix the bug")

	for filter, lines := range map[string]string{
		"condition=No memory":                 "2 3 4",
		"Condition = no memory or tools":      "5 6",
		`condition="No memory"`:               "2 3 4",
		"condition=without":                   "2 3 4",
		"condition=Memory":                    "7 8",
		"condition!=No memory":                "5 6 7 8",
		"condition=No memory task=add a test": "4",
		"condition=No memory bug":             "2 3",
		"bug rep=1 condition=No memory":       "2",
		`"a test" ok=true`:                    "8",
		"condition=":                          "2 3 4 5 6 7 8",
		"condition=No":                        "",
	} {
		page.Exec(element("dialog input") + ".select()")
		page.Press(filter)
		got := strings.NewReplacer("runs.csv:", "", "|", " ").Replace(textOf(page, "dialog td:first-child"))
		if got != lines {
			t.Errorf("%s keeps the lines %q, want %q", filter, got, lines)
		}
	}
	wantNoProblems(t, page, "the filter")
}

func TestANumberInAListOpensItsRows(t *testing.T) {
	root := memorySite(t).serve(t)
	page := browser.Open(t)
	for _, list := range []string{root, root + "benchmarks/"} {
		page.Goto(list)
		page.Click(`.teaser a[href*="figures/"]`)
		page.WaitFor(dialogHasRows)
		wantShown(t, page, "dialog [role=status]", "1 to 7 of 7 rows")
		wantNoProblems(t, page, list)

		page.Click("dialog [data-set]")
		page.WaitFor(`location.pathname.includes("/memory/figures/") && document.querySelector(":target")`)
	}
}

func TestBackClosesTheDialog(t *testing.T) {
	root := memorySite(t).serve(t)
	page := browser.Open(t)
	page.Goto(root)
	page.Goto(root + memoryPage)
	onStudy := `location.pathname.endsWith("/memory/")`

	page.Click(".hero a")
	page.WaitFor(dialogHasRows)
	page.Exec("history.back()")
	page.WaitFor(noDialog + " && " + onStudy)
	page.Exec("history.forward()")
	page.WaitFor(dialogHasRows)

	// A link to a part of the page takes the dialog's place in the history.
	page.Click("dialog [data-set]")
	page.WaitFor(noDialog + ` && document.querySelector(":target")`)
	page.Exec("history.back()")
	page.WaitFor(noDialog + ` && location.hash === ""`)

	// Close leaves no entry behind, so Back then leaves the study.
	page.Click(".hero a")
	page.WaitFor(dialogHasRows)
	page.Click("dialog .top button")
	page.WaitFor(noDialog + " && history.state === null")
	page.Exec("history.back()")
	page.WaitFor(`location.pathname === "/repo/"`)
}

func TestASlowDialogSaysThatItIsLoading(t *testing.T) {
	files := http.FileServer(http.Dir(string(memorySite(t))))
	release := make(chan struct{})
	var rowsFailed atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/account.js") {
			select {
			case <-release:
			case <-r.Context().Done():
			}
		}
		if strings.HasSuffix(r.URL.Path, ".jsonl") && !rowsFailed.Swap(true) {
			http.Error(w, "busy", http.StatusServiceUnavailable)
			return
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)

	page := browser.Open(t)
	page.Goto(server.URL + "/" + memoryPage)
	page.Click(".hero a")
	page.WaitFor(`document.querySelector("dialog[open] [role=status]")?.textContent === "Loading…"`)

	close(release)
	page.WaitFor(`document.querySelector(".rows > button")?.textContent === "Try again"`)
	wantShown(t, page, "dialog h2", "Passed")
	page.Click(".rows > button")
	page.WaitFor(dialogHasRows)
}
