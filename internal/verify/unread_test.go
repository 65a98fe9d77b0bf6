package verify

import (
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv/faulty"
)

const exitCouldNotRun = 3

func TestAFailedDownloadUnderNodeIsNoDifference(t *testing.T) {
	server := faulty.Serve(t, everythingSite(t))
	study := server.URL + trial
	wantExit(t, 0, []string{server.URL}, "trial: ", "kept: ", "agrees in the files that were read")

	for name, fault := range faulty.Faults {
		server.Break("rows/runs.jsonl", fault)
		t.Run(name, func(t *testing.T) {
			wantExit(t, exitCouldNotRun, []string{study}, "could not run", "rows/runs.jsonl: It could not be read")
		})
	}

	for _, path := range []string{
		"evidence.json", "data.json", "rows/runs.csv", "releases/2026-03-01.json", "figures/index.html",
		"charts/passed.svg", "charts/passed.csv", "explore.js", "feed.xml",
	} {
		server.Break(path, faulty.Faults["cut off unannounced"])
		t.Run(path, func(t *testing.T) {
			wantExit(t, exitCouldNotRun, []string{study}, path+": It could not be read: it stops short of its end")
		})
	}

	server.Break("rows/runs.csv", faulty.Hang)
	wantExit(t, exitCouldNotRun, []string{"--patience=1", study}, "the server sent nothing for 1 s")
}

func TestAFileThatLacksWholeRowsIsADifference(t *testing.T) {
	site := smallSite(t, "fields")
	lines := strings.SplitAfter(string(readFile(t, site, csvPath)), "\n")
	writeFile(t, site, csvPath, []byte(strings.Join(lines[:len(lines)-2], "")))
	wantExit(t, 1, []string{site}, "It has 5 rows, and not 6.")
}

func TestADifferenceStandsThoughAnotherFileFails(t *testing.T) {
	site := smallSite(t, "fields")
	edit(t, site, rowsPath, "true", "false")
	server := faulty.Serve(t, site)
	server.Break("feed.xml", faulty.Faults["refused"])
	wantExit(t, 1, []string{server.URL}, "does not agree", "Long passes", "the server answered 502")
}
