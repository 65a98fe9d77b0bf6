package pages_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/recount/recount/internal/testenv/browser"
	"github.com/recount/recount/internal/testenv/studytest"
)

// recount presses the button and returns "holds", "fails" or "unchecked".
func recount(page *browser.Page) string {
	focus(page, "[data-recount]")
	page.Press(kb.Enter)
	page.WaitFor(`document.querySelector(".recount[data-outcome]")`)
	return browser.Eval[string](page, `document.querySelector(".recount").dataset.outcome`)
}

// recountable counts the figures of an evidence.json that come from published rows.
func (s site) recountable(t *testing.T, path string) int {
	t.Helper()
	var evidence struct {
		Figures []struct{ Provenance string }
	}
	decodeJSON(t, s.text(t, path), &evidence)

	count := 0
	for _, f := range evidence.Figures {
		if f.Provenance == "recomputed" || f.Provenance == "reconstruction" {
			count++
		}
	}
	return count
}

func TestRecountMatchesEveryRecomputedFigure(t *testing.T) {
	page := browser.Open(t)
	for _, s := range []site{fixture(t), shipped(t)} {
		root := s.serve(t)
		for _, path := range s.paths(t, "/evidence.json") {
			recountable := s.recountable(t, path)
			if recountable == 0 {
				continue
			}

			page.Goto(root + strings.TrimSuffix(path, "evidence.json"))
			outcome := recount(page)
			said := strings.ReplaceAll(textOf(page, ".recount"), ",", "")
			want := fmt.Sprintf(".%d matched 0 different", recountable)
			if outcome != "holds" || !strings.Contains(said, want) {
				t.Errorf("%s: want %q, got %.1500s", path, want, said)
			}
			wantWithin(t, "the recount", said, "starts from the published rows")
			wantNoProblems(t, page, path)
		}
	}
}

// changed is a copy of the site in which one file has the text to in place of its first from.
func (s site) changed(t *testing.T, path, from, to string) site {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(string(s))); err != nil {
		t.Fatal(err)
	}

	before := s.text(t, path)
	wantWithin(t, path, before, from)
	after := strings.Replace(before, from, to, 1)
	if err := os.WriteFile(filepath.Join(dir, path), []byte(after), 0o644); err != nil {
		t.Fatal(err)
	}
	return site(dir)
}

func TestRecountNamesAFigureThatWasChanged(t *testing.T) {
	page := browser.Open(t)
	for _, change := range []struct{ file, from, to string }{
		{"rows/runs.jsonl", `"passed":true`, `"passed":false`}, // the first row, which has no tool
		{"data.json", `"value": 0.25,`, `"value": 0.26,`},
		{"index.html", `data-part="fraction">6/24<`, `data-part="fraction">7/24<`},
	} {
		t.Run(change.file, func(t *testing.T) {
			s := fixture(t).changed(t, "benchmarks/tool/"+change.file, change.from, change.to)
			page := page.For(t)
			page.Goto(s.serve(t) + toolPage)
			if outcome := recount(page); outcome != "fails" {
				t.Errorf("the recount %s", outcome)
			}
			named := textOf(page, ".recount li a")
			if !strings.Contains(named, "Passed without the tool") || strings.Contains(named, "Passed with the tool") {
				t.Errorf("the recount names %q", named)
			}
		})
	}
}

func TestNumberOpensItsRowsByKeyboard(t *testing.T) {
	root := fixture(t).serve(t)
	page := browser.Open(t)
	page.Goto(root + toolPage)
	focus(page, ".hero a")
	page.Press(kb.Enter)
	page.WaitFor(`document.querySelector("dialog[open] tbody tr")`)
	wantShown(t, page, "dialog h2", "Passed without the tool")
	wantWithin(t, "the dialog", textOf(page, "dialog .account"), "k = 6, n = 24", "Wilson", "2 left out")
	wantShown(t, page, "dialog tbody tr:first-child td:nth-child(-n+3)", "raw/runs.csv:2|true|No tool")
	wantShown(t, page, "dialog [role=status]", "1 to 10 of 24 rows")

	page.Press(strings.Repeat(kb.Tab, 4) + "passed=true") // past Close and the data set's two links
	wantShown(t, page, "dialog [role=status]", "1 to 6 of 6 matching, among 24 rows")
	page.Press(strings.Repeat(kb.Backspace, len("passed=true")) + kb.Tab + kb.Tab + strings.Repeat(kb.Enter, 3))
	wantShown(t, page, "dialog [role=status]", "21 to 24 of 24 rows")

	page.Press(kb.Escape)
	page.WaitFor(`!document.querySelector("dialog") && document.activeElement.matches(".hero a")`)

	for selector, rows := range map[string]string{
		".notes .prose a.n":                    "24 rows",
		id("chart.tokens") + " svg a":          "8 rows",
		id("table.grid") + " td a":             "4 rows",
		id("comparison.helps") + " .verdict a": "48 rows",
	} {
		focus(page, selector)
		page.Press(kb.Enter)
		page.WaitFor(`document.querySelector("dialog[open] tbody tr")`)
		wantWithin(t, selector, textOf(page, "dialog [role=status]"), " of "+rows)
		page.Press(kb.Tab + kb.Enter)
		page.WaitFor(`!document.querySelector("dialog")`)
	}
	wantNoProblems(t, page, "the dialog")

	page.Goto(root + "benchmarks/withheld/")
	page.Click(".stats a")
	page.WaitFor(`document.querySelector("dialog .rows")?.textContent.includes("has not published these rows")`)

	page.Goto(root + "benchmarks/labels/")
	page.Click(".hero a")
	page.WaitFor(`document.querySelector("dialog[open] tbody tr")`)
	wantWithin(t, "the rows", textOf(page, "dialog td"), "<img src=x onerror=alert(1)>")
	wantNoProblems(t, page, "the dialog of labels")
}

func TestLargeRowsLoadOnlyWhenAsked(t *testing.T) {
	var rows strings.Builder
	rows.WriteString("task,ok\n")
	for i := range 3000 {
		fmt.Fprintf(&rows, "%d%s,true\n", i, strings.Repeat("x", 700))
	}
	s := siteOf(t, map[string]string{
		"studies/large/runs.csv": rows.String(),
		"studies/large/study.yaml": studytest.Head + `data: {runs: {files: runs.csv}}
stats: [{id: tasks, label: Tasks, measure: {distinct: task}}]`,
	})
	page := browser.Open(t)
	page.Goto(s.serve(t) + "benchmarks/large/")
	page.Click(".stats a")
	page.WaitFor(`document.querySelector(".rows > button")`)
	if requests := strings.Join(page.Requests(), " "); strings.Contains(requests, "/rows/") {
		t.Errorf("rows were fetched unasked: %s", requests)
	}
	page.Click(".rows > button")
	page.WaitFor(`document.querySelector("dialog tbody tr")`)
	wantShown(t, page, "dialog [role=status]", "1 to 10 of 3,000 rows")
}

func TestExploreOpensOnEveryKindOfChart(t *testing.T) {
	root := fixture(t).serve(t)
	page := browser.Open(t)
	for study, figures := range map[string][]string{
		"tool": {
			"chart.passed", "chart.tokens", "chart.by-task", "chart.outcomes", "chart.by-repeat", "comparison.helps",
		},
		"labels": {"chart.names", "chart.series"},
	} {
		page.Goto(root + "benchmarks/" + study + "/")
		for _, figure := range figures {
			canvas := element(id(figure) + " canvas")
			button := id(figure) + " [data-explore]"
			focus(page, button)
			page.Press(kb.Enter)
			page.WaitFor(canvas + `?.height > 50 && document.activeElement.closest(".rc-explore")`)
			focus(page, id(figure)+" .rc-canvas")
			page.Press(kb.ArrowDown)
			wantWithin(t, figure+"'s status", textOf(page, id(figure)+" .rc-status"), "n")
			page.Click(button)
			page.WaitFor("!" + canvas + " && " + element(id(figure)+" .rc-chart") + ".checkVisibility()")
		}
		wantNoProblems(t, page, study)
	}
}

func TestPNGIsMadeInTheBrowser(t *testing.T) {
	page := browser.Open(t)
	page.Goto(fixture(t).serve(t) + toolPage)
	page.Exec(`URL.createObjectURL = (blob) => { window.saved = blob; return "#" };
		HTMLAnchorElement.prototype.click = function () { window.savedAs = this.download }`)
	page.Click("[data-png]")
	page.WaitFor("window.savedAs")
	got := browser.Eval[string](page, `createImageBitmap(saved).then((picture) => {
		const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
		context.drawImage(picture, 0, 0);
		const pixels = context.getImageData(0, 0, picture.width, picture.height).data;
		const inked = pixels.some((byte, i) => i % 4 === 0 && byte > 0 && byte < 100);
		return [savedAs, saved.type, picture.width, inked].join(" ");
	})`)
	if want := "tool-passed.png image/png 1600 true"; got != want {
		t.Errorf("saved %q, want %q", got, want)
	}
	wantNoProblems(t, page, "saving a PNG")
}

func TestTablesSortAndStudiesFilter(t *testing.T) {
	root := fixture(t).serve(t)
	page := browser.Open(t)
	page.Goto(root + toolPage)
	focus(page, id("table.grid")+" thead th:last-child button")
	for _, want := range []string{"4|3|3|2|2|1|15", "1|2|2|3|3|4|15", "3|3|2|2|4|1|15"} {
		page.Press(kb.Enter)
		wantShown(t, page, id("table.grid")+" td:last-child", want)
	}

	const shown = ".teaser:not([hidden]) h3"
	page.Click(`.opening a.tag:last-child`)
	page.WaitFor(`document.querySelector("[data-count]")?.textContent === "1 of 4 studies"`)
	wantShown(t, page, shown, "Does the tool help?")

	page.Goto(root + "benchmarks/index.html?tag=prompts")
	wantShown(t, page, shown, "Two prompts, reconstructed|Two prompts, rows withheld")
	focus(page, ".filter input")
	page.Press("WITHHELD two")
	wantShown(t, page, shown, "Two prompts, rows withheld")
}
