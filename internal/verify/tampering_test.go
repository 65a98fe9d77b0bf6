package verify

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// The files of the main study of everythingSite.
const (
	trial         = "benchmarks/trial/"
	trialPage     = trial + "index.html"
	trialDocument = trial + "data.json"
	trialEvidence = trial + "evidence.json"
)

// tampering changes words, where a change to a number would be caught by its recipe.
type tampering struct {
	name       string
	rewrites   []rewrite
	inGo, inJS string // inGo is "" where only pages change
}

// rewrite replaces words within each match of a pattern in a file.
type rewrite struct {
	path, within string
	replacer     *strings.Replacer
}

func swap(a, b string) *strings.Replacer { return strings.NewReplacer(a, b, b, a) }

func (r rewrite) apply(t *testing.T, site string) {
	t.Helper()
	before := string(readFile(t, site, r.path))
	after := regexp.MustCompile(r.within).ReplaceAllStringFunc(before, r.replacer.Replace)
	if after == before {
		t.Fatalf("%s has nothing to change within %s", r.path, r.within)
	}
	writeFile(t, site, r.path, []byte(after))
}

func copyOf(t *testing.T, site string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(site)))
	return dir
}

const wholeFile = `(?s).+`

var (
	models       = swap("Old", "New")
	direction    = strings.NewReplacer("Old is lower than", "Old is higher than")
	falseWinner  = strings.NewReplacer("No clear difference between New and Old.", "New is higher than Old, by far.")
	betterModel  = strings.NewReplacer("so Old does better", "so New does better")
	shownAsWrong = strings.NewReplacer("14%", "41%")
)

var tamperings = []tampering{
	{
		name:     "the labels of a chart's rows",
		rewrites: []rewrite{{trialPage, `class="rc-label">\w+`, models}},
		inJS:     "Pass rate: Old (c-passed-1-1): the page has New; the recount gives Old",
	},
	{
		name:     "a legend",
		rewrites: []rewrite{{trialPage, `<span>(true|false)</span>`, swap("true", "false")}},
		inJS:     "Outcomes: the page has",
	},
	{
		name:     "the headings of a table's columns",
		rewrites: []rewrite{{trialPage, `scope="col"[^>]*>\w+`, models}},
		inJS:     "Passes by task: the page has New; the recount gives Old",
	},
	{
		name:     "the headings of a table's rows",
		rewrites: []rewrite{{trialPage, `scope="row">[ab]<`, swap(">a<", ">b<")}},
		inJS:     "Passes by task, row 1: the page has b; the recount gives a",
	},
	{
		name:     "the labels of headlines",
		rewrites: []rewrite{{"index.html", `<dt>[^<]+`, swap("Attempts", "Passed with the new model")}},
		inJS:     "../../index.html has Attempts",
	},
	{
		name:     "the labels of a picture",
		rewrites: []rewrite{{trial + "charts/passed.svg", `>\w+</text>`, models}},
		inJS:     "charts/passed.svg has New",
	},
	{
		name:     "the labels of a chart's CSV",
		rewrites: []rewrite{{trial + "charts/passed.csv", wholeFile, models}},
		inJS:     "charts/passed.csv has",
	},
	{
		name:     "two figures with their links",
		rewrites: []rewrite{{trialPage, `<a [^>]*"t-grid-1-[34]"[^>]*>[^<]*`, swap("1-3", "1-4")}},
		inJS:     "of t-grid-1-4",
	},
	{
		name:     "the labels in data.json",
		rewrites: []rewrite{{trialDocument, `"label": "(Old|New)"`, models}},
		inGo:     `Passes by task: a, Old (t-grid-1-3): it is labelled "New"`,
		inJS:     "Passes by task: a, Old (t-grid-1-3): data.json: its label has New",
	},
	{
		name:     "the labels in evidence.json",
		rewrites: []rewrite{{trialEvidence, `"labels":.*?\]\}`, models}},
		inGo:     `it is labelled "Old", and its recipe takes the rows where model is "New"`,
		inJS:     "its label for model has Old; the recount gives New",
	},
	{
		name: "the places and names of figures, and all their copies",
		rewrites: []rewrite{
			{trialEvidence, `"place":\{.*?\}|"(name|side|baseline|verdict)":"[^"]*"`, models},
			{trialDocument, wholeFile, models},
			{trialPage, wholeFile, models},
		},
		inGo: `it is labelled "New", and its recipe takes the rows where model is "Old"`,
		inJS: "its label for model has New; the recount gives Old",
	},
	{
		name:     "the sides of a comparison",
		rewrites: []rewrite{{trialEvidence, `"(side|baseline|verdict)":"[^"]*"`, models}},
		inGo:     `the side that it calls "Old" has the rows where model is "New"`,
		inJS:     "evidence.json: side has Old; the recount gives New",
	},
	{
		name:     "a verdict on the page",
		rewrites: []rewrite{{trialPage, wholeFile, direction}},
		inJS:     "the page has Old is higher than New",
	},
	{
		name:     "a verdict in a picture",
		rewrites: []rewrite{{trial + "comparisons/costs.svg", wholeFile, direction}},
		inJS:     "the recount gives Old is lower than New",
	},
	{
		name:     "a verdict's direction everywhere",
		rewrites: []rewrite{{trialPage, wholeFile, direction}, {trialEvidence, wholeFile, direction}},
		inGo:     `its verdict should start with "Old is lower than New`,
		inJS:     "evidence.json: verdict has Old is higher than New",
	},
	{
		name: "a winner where there is none",
		rewrites: []rewrite{
			{trialPage, wholeFile, falseWinner},
			{trialEvidence, wholeFile, falseWinner},
			{trialEvidence, `"outcome":"unclear"`, swap("unclear", "higher")},
		},
		inGo: `the outcome is "higher", and should be "unclear"`,
		inJS: "outcome has higher; the recount gives unclear",
	},
	{
		name:     "the better side",
		rewrites: []rewrite{{trialPage, wholeFile, betterModel}, {trialEvidence, wholeFile, betterModel}},
		inGo:     "so Old does better",
		inJS:     "the recount gives Lower is better here, so Old does better.",
	},
	{
		name:     "a correction's old value, on the page and in evidence.json",
		rewrites: []rewrite{{trialPage, `>14%</del>`, shownAsWrong}, {trialEvidence, `"shown":"14%"`, shownAsWrong}},
		inJS:     "a correction's value in releases/2026-03-01.json has 41%",
	},
	{
		name: "a claim's recomputed value, on the page and in evidence.json",
		rewrites: []rewrite{
			{trialPage, wholeFile, swap("83.3%", "73.3%")},
			{trialEvidence, wholeFile, swap("83.3%", "73.3%")},
		},
		inJS: "a claim's recomputed value has 73.3% (5/6)",
	},
	{
		name:     "the link of a number in the notes",
		rewrites: []rewrite{{trialPage, `model passed <a [^>]*"fraction">`, swap("data-figure", "data-gone")}},
		inJS:     "a link to it in the notes",
	},
	{
		name:     "the link of a cell",
		rewrites: []rewrite{{trialPage, `data-figure="t-grid-1-3"`, swap("data-figure", "data-gone")}},
		inJS:     "with its link",
	},
}

func TestTamperingWithWordsAndLinksIsNamed(t *testing.T) {
	honest := everythingSite(t)
	for _, each := range tamperings {
		t.Run(each.name, func(t *testing.T) {
			site := copyOf(t, honest)
			for _, r := range each.rewrites {
				r.apply(t, site)
			}
			if each.inGo != "" {
				_, problems := verifySite(t, site, ample)
				wantAll(t, problems, each.inGo)
			}
			wantExit(t, 1, []string{filepath.Join(site, trial)}, each.inJS)
		})
	}
}

func wantExit(t *testing.T, want int, args []string, says ...string) {
	t.Helper()
	output, status := runNode(t, args...)
	if status != want {
		t.Errorf("exit %d, want %d:\n%.2000s", status, want, output)
	}
	wantAll(t, string(output), says...)
}

func TestASiteThatLacksAFileDoesNotAgree(t *testing.T) {
	honest := everythingSite(t)
	for _, path := range []string{
		trialPage, trial + "figures/index.html", "index.html", trial + "rows/runs.jsonl", "benchmarks/kept",
	} {
		site := copyOf(t, honest)
		must(t, os.RemoveAll(filepath.Join(site, path)))
		wantExit(t, 1, []string{site}, filepath.Base(path)+": ")
	}
}

func TestDownloadsAloneAreEnoughAndTheRestIsNamed(t *testing.T) {
	site := everythingSite(t)
	files := map[string]string{}
	for _, name := range []string{"evidence.json", "data.json", "rows/runs.jsonl"} {
		files[name] = string(readFile(t, site, trial, name))
	}
	wantExit(t, 0, []string{testenv.Files(t, files)},
		"read (3): data.json, evidence.json, rows/runs.jsonl\n",
		"Files that were not available: ", "rows/runs.csv", "figures/index.html",
		"The home page, the list of studies and the feed", "the marks that say disputed",
	)
}

func TestASiteOfTheFirstReleaseRecountsAndSaysWhatItLacks(t *testing.T) {
	site := filepath.Join(testenv.Root(t), "cmd", "site", "testdata", "compatibility", "v1", "site")
	wantExit(t, 0, []string{site}, "trial: 110 matched, 0 different", "figures/index.html", "an older one")
}

func TestAChangedRowOfAGzippedCSVIsCaught(t *testing.T) {
	var rows strings.Builder
	rows.WriteString("task,ok\n")
	for i := range 6000 {
		fmt.Fprintf(&rows, "%d%s,true\n", i, strings.Repeat("x", 1000))
	}
	site := buildSite(t, testenv.Files(t, map[string]string{
		"studies/s/runs.csv": rows.String(),
		"studies/s/study.yaml": "title: Made up\ndate: 2026-01-01\ndata: {runs: {files: runs.csv}}\n" +
			"stats: [{id: ok, label: Passed, measure: {rate: ok, cluster: task}}]",
	}))
	before := readFile(t, site, csvPath+".gz")

	writeFile(t, site, csvPath+".gz", before[:len(before)/2])
	wantExit(t, 1, []string{site}, "rows/runs.csv.gz: It could not be read: it stops short of its end")

	after := rezipped(t, before, "true", "false")
	writeFile(t, site, csvPath+".gz", after)
	edit(t, site, evidencePath, sizeAndHash(before), sizeAndHash(after))
	wantExit(t, 1, []string{site}, `rows/runs.csv.gz: It is not the same as rows/runs.jsonl.gz. Line 2 has "false"`)
}

func unzipped(t *testing.T, zipped []byte) string {
	t.Helper()
	reader, err := gzip.NewReader(bytes.NewReader(zipped))
	must(t, err)
	plain, err := io.ReadAll(reader)
	must(t, err)
	return string(plain)
}

// rezipped replaces the first old in gzipped text.
func rezipped(t *testing.T, zipped []byte, old, replacement string) []byte {
	t.Helper()
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, err := io.WriteString(writer, strings.Replace(unzipped(t, zipped), old, replacement, 1))
	must(t, err)
	must(t, writer.Close())
	return out.Bytes()
}
