package pages_test

import (
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv/browser"
	"github.com/recount/recount/internal/testenv/faulty"
)

func TestRecountSaysWhatItReadAndLeftOut(t *testing.T) {
	page := browser.Open(t)
	page.Goto(fixture(t).serve(t) + toolPage)
	if outcome := recount(page); outcome != "holds" {
		t.Fatalf("the recount %s: %s", outcome, textOf(page, ".recount"))
	}
	wantWithin(t, "the recount", textOf(page, ".recount"),
		"agrees with the files that it read", "rows/runs.csv", "figures/index.html", "/benchmarks/index.html",
		"Not covered", "graded fairly", "axes",
	)
}

func TestRecountFailsOnAChangeToAnyFileOfItsStudy(t *testing.T) {
	page := browser.Open(t)
	const headline = `data-figure="s-without" data-part="value">2`
	for name, change := range map[string]struct{ file, from, to string }{
		"a row of the CSV": {"benchmarks/tool/rows/runs.csv", "true", "false"},
		"an account":       {"benchmarks/tool/figures/index.html", "k = 6, n = 24", "k = 7, n = 24"},
		"the home page":    {"index.html", headline + "5%", headline + "6%"},
		"the list":         {"benchmarks/index.html", headline + "5%", headline + "6%"},
		"a check":          {"benchmarks/tool/index.html", `<td class="num">70%`, `<td class="num">60%`},
		"a correction":     {"benchmarks/tool/index.html", "50</del>", "49</del>"},
		"a label":          {"benchmarks/tool/index.html", `class="rc-label">No tool`, `class="rc-label">The tool`},
		"a verdict":        {"benchmarks/tool/index.html", "is higher than", "is lower than"},
	} {
		t.Run(name, func(t *testing.T) {
			page := page.For(t)
			page.Goto(fixture(t).changed(t, change.file, change.from, change.to).serve(t) + toolPage)
			if outcome := recount(page); outcome != "fails" {
				t.Errorf("the recount %s", outcome)
			}
		})
	}
}

func TestAFailedDownloadCouldNotRunAndCanBeTriedAgain(t *testing.T) {
	page := browser.Open(t)
	try := func(file, name string, fault faulty.Fault) {
		t.Run(file+" "+name, func(t *testing.T) {
			page := page.For(t)
			server := faulty.Serve(t, string(fixture(t))) // a new one, of which the browser has cached nothing
			page.Goto(server.URL + toolPage)
			server.Break(file, fault)
			outcome := recount(page)
			said := textOf(page, ".recount")
			if outcome != "could-not-run" || strings.Contains(said, "agree") {
				t.Errorf("the recount %s: %s", outcome, said)
			}
			wantWithin(t, "the recount", said, "could not run")

			server.Break(file, nil)
			page.Click(".recount button")
			page.WaitFor(`document.querySelector(".recount").dataset.outcome === "holds"`)
		})
	}

	try("recount-report.js", "refused", faulty.Faults["refused"])
	try("recount.js", "refused", faulty.Faults["refused"])
	for name, fault := range faulty.Faults {
		try("rows/runs.jsonl", name, fault)
	}
	try("figures/index.html", "not found", faulty.Faults["not found"])
	try("evidence.json", "hung", faulty.Hang)
}
