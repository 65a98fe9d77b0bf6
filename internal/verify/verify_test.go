package verify

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv"
)

var ample = Limits{Timeout: 5 * time.Minute, Bytes: 1 << 30}

func buildSite(t *testing.T, content string) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "public")
	if summary, found := build.Write(t.Context(), build.Options{Content: content}, out); summary == nil {
		t.Fatalf("the build failed:\n%.3000s", listed(errorsOf(found)))
	}
	return out
}

func verified(t *testing.T, target string, limits Limits) (studies []Study, problems string) {
	t.Helper()
	var found diag.List
	found.Add(Site(t.Context(), target, limits, func(study Study) {
		studies = append(studies, study)
	}))
	for _, study := range studies {
		found.Add(study.Problems)
	}
	return studies, listed(found)
}

func listed(found diag.List) string {
	var lines []string
	for _, d := range found {
		lines = append(lines, filepath.ToSlash(fmt.Sprintf("%s: %s %v", d.Pos, d.Message, d.Related)))
	}
	return strings.Join(lines, "\n")
}

// wantWholeSiteHolds has both Go and JavaScript replay a site, and counts the methods of its figures.
func wantWholeSiteHolds(t *testing.T, site string, count int) (methods map[string]int) {
	t.Helper()
	studies, problems := verified(t, site, ample)
	if problems != "" || len(studies) != count {
		t.Errorf("verified %d of %d studies:\n%.3000s", len(studies), count, problems)
	}
	results, status := recountInNode(t, site)
	if status != 0 {
		t.Errorf("recount.js exits %d", status)
	}
	methods = map[string]int{}
	figures := 0
	for _, study := range studies {
		var published evidence.Evidence
		must(t, json.Unmarshal(readFile(t, site, "benchmarks", study.Slug, evidenceName), &published))
		var computed, resampled int
		for _, figure := range published.Figures {
			methods[figure.Method]++
			if figure.Recipe != nil {
				computed++
			}
			if figure.Method == evidence.Bootstrap {
				resampled++
			}
		}
		figures += computed
		js := results[study.Slug]
		if study.Matched != computed || js.Matched != computed-resampled || len(js.Different)+len(js.Files) > 0 {
			t.Errorf("%s: of %d figures Go matched %d and JavaScript %d; %+v %+v", study.Slug, computed, study.Matched, js.Matched, js.Files, js.Different[:min(4, len(js.Different))])
		}
	}
	t.Logf("%d figures in %d studies, %d of them with a bootstrap", figures, len(studies), methods[evidence.Bootstrap])
	return methods
}

// Verifying also holds each evidence.json to its JSON Schema.
func TestShippedStudiesHold(t *testing.T) {
	content := filepath.Join(testenv.Root(t), "content")
	studies, err := os.ReadDir(filepath.Join(content, "studies"))
	must(t, err)
	wantWholeSiteHolds(t, buildSite(t, content), len(slices.DeleteFunc(studies, func(e os.DirEntry) bool { return !e.IsDir() })))
}

const (
	rawPath      = "benchmarks/raw/s/runs.jsonl"
	rowsPath     = "benchmarks/s/rows/runs.jsonl"
	csvPath      = "benchmarks/s/rows/runs.csv"
	documentPath = "benchmarks/s/data.json"
	evidencePath = "benchmarks/s/evidence.json"
	pagePath     = "benchmarks/s/index.html"
)

// smallSite has 2 of 3 passes with the prompt "long" and 1 of 3 with "short".
func smallSite(t *testing.T, publish string) string {
	t.Helper()
	listing := `  - {id: list, title: Attempts, columns: [{key: cost, label: Cost, field: cost, unit: usd}]}`
	if publish == "none" {
		listing = ""
	}
	return buildSite(t, testenv.Files(t, map[string]string{
		"studies/s/raw/runs.jsonl": `{"prompt":"long","task":1,"ok":true,"cost":11}
{"prompt":"long","task":2,"ok":true,"cost":12}
{"prompt":"long","task":3,"ok":false,"cost":19}
{"prompt":"short","task":1,"ok":true,"cost":7}
{"prompt":"short","task":2,"ok":false,"cost":13}
{"prompt":"short","task":3,"ok":false,"cost":6}
`,
		"studies/s/study.yaml": `title: Made-up rows
date: 2026-12-01
data:
  runs: {files: raw/runs.jsonl, publish: ` + publish + `, design: {repeat: task}}
stats:
  - {id: passed, label: Long passes, measure: {rate: ok}, where: {prompt: long}}
  - {id: cited, label: Cited, quoted: 0.383}
charts:
  - {id: cost, title: Total cost, kind: bar, measure: {sum: cost}, by: prompt}
comparisons:
  - {id: dearer, title: Dearer, measure: {mean: cost}, where: {prompt: long}, versus: {prompt: short}}
tables:
  - {id: passes, title: Passes, by: prompt, columns: [{key: ok, label: Passed, measure: {rate: ok}, show: fraction}]}
` + listing,
	}))
}

func copyOf(t *testing.T, site string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(site)))
	return dir
}

// edit replaces the first old in a file. JSON documents are made compact first.
func edit(t *testing.T, site, path, old, replacement string) {
	t.Helper()
	data := readFile(t, site, path)
	if strings.HasSuffix(path, ".json") {
		var compact bytes.Buffer
		must(t, json.Compact(&compact, data))
		data = compact.Bytes()
	}
	if !bytes.Contains(data, []byte(old)) {
		t.Fatalf("%s has no %s:\n%.3000s", path, old, data)
	}
	must(t, os.WriteFile(filepath.Join(site, path), bytes.Replace(data, []byte(old), []byte(replacement), 1), 0o644))
}

func recorded(data []byte) string {
	return fmt.Sprintf(`"bytes":%d,"sha256":"%x"`, len(data), sha256.Sum256(data))
}

func TestChangesAreNamed(t *testing.T) {
	sites := map[string]string{"raw": smallSite(t, "raw"), "fields": smallSite(t, "fields")}
	for _, c := range []struct {
		name, publish, path, old, replacement string
		mendHash                              bool
		inGo, inJS                            []string // what each says; nothing where it does not read the file
	}{
		{"a row", "fields", rowsPath, "true", "false", false, []string{"runs.jsonl: the file has changed", "Long passes"}, []string{"SHA-256", "Long passes"}},
		{"a row and its hash", "fields", rowsPath, "true", "false", true, []string{"Long passes", "k is 2, and should be 1"}, []string{"Long passes", "k has 2; the recount gives 1"}},
		{"a row's origin", "raw", rowsPath, `"_line":2`, `"_line":9`, true, []string{"rows/runs.jsonl:2: the row is said to be from raw/runs.jsonl:9"}, nil},
		{"a broken row", "fields", rowsPath, `"_line":2`, `"_line":`, true, []string{"runs.jsonl:2: this is not a row"}, []string{"line 2"}},
		{"a row of the wrong type", "fields", rowsPath, "true", `"maybe"`, true, []string{"Long passes", "does not run"}, []string{"Long passes", "maybe"}},
		{"the CSV", "fields", csvPath, "true", "false", false, []string{"runs.csv: the file has changed"}, nil},
		{"the CSV and its hash", "fields", csvPath, "true", "false", true, []string{"runs.csv:2: "}, nil},
		{"a raw file", "raw", rawPath, "\n", " \n", false, []string{rawPath + ": the file has changed"}, nil},
		{"a raw file and its hash", "raw", rawPath, "19", "18", true, []string{"cost is 19 here, and 18 from the raw file", rawPath + ":3", "Total cost"}, nil},
		{"a broken raw file", "raw", rawPath, "19", "1 9", true, []string{rawPath + ":3", "do not replay"}, nil},
		{"a value", "fields", documentPath, `"value":0.6667`, `"value":0.6668`, false, []string{"Long passes", "0.6668"}, []string{"Long passes", "0.6668"}},
		{"a bound", "fields", documentPath, `0.2077`, `0.2078`, false, []string{"lower bound"}, []string{"lower bound"}},
		{"a display", "fields", documentPath, `67% (2/3)`, `68% (2/3)`, false, []string{"Long passes"}, []string{"Long passes"}},
		{"a point", "fields", documentPath, `"value":42`, `"value":41`, false, []string{"Total cost"}, []string{"Total cost"}},
		{"a unit", "fields", documentPath, `"kind":"bar","unit":"score"`, `"kind":"bar","unit":"usd"`, false, []string{"the unit"}, []string{"unit"}},
		{"a text cell", "fields", documentPath, `"1/3"`, `"2/3"`, false, []string{"Passes"}, []string{"Passes"}},
		{"a listed cell", "fields", documentPath, `"cost":19`, `"cost":13`, false, []string{"table list"}, []string{"table list"}},
		{"a quoted value", "fields", documentPath, `"value":0.383`, `"value":0.3831`, false, []string{"Cited"}, []string{"Cited"}},
		{"an added point", "fields", documentPath, `"points":[`, `"points":[{"label":"new","value":1},`, false, []string{"new has no figure"}, []string{"new: data.json has 1"}},
		{"an estimate", "fields", evidencePath, `"value":42`, `"value":41`, false, []string{"Total cost"}, []string{"Total cost"}},
		{"a pair count", "fields", evidencePath, `"tied":0`, `"tied":1`, false, []string{"tied pairs"}, []string{"tied"}},
		{"a row's name", "fields", documentPath, `"prompt":"long"`, `"prompt":"short"`, false, []string{"its row's prompt"}, []string{"its row's prompt"}},
		{"a claim", "fields", evidencePath, `"tied":0`, `"tied":0,"claim":"equivalent","margin":1`, false, []string{"do not support"}, []string{"no support"}},
		{"a margin on the page", "fields", pagePath, `data-part="margin">1`, `data-part="margin">`, false, nil, []string{"the page: margin"}},
		{"a dropped recipe", "fields", evidencePath, `"recipe":{"data"`, `"gone":{"data"`, false, []string{"has no recipe"}, []string{"provenance"}},
		{"the version", "fields", evidencePath, `evidence@1`, `evidence@2`, false, []string{"evidence@2"}, []string{"evidence@2"}},
		{"the shape", "fields", evidencePath, `"kind":"rate"`, `"kind":"ratio"`, false, []string{"/recipe/measure/kind"}, []string{"ratio"}},
		{"a path to rows", "fields", evidencePath, `rows/runs.jsonl`, `../../../runs.jsonl`, false, []string{"leads outside"}, []string{"leads outside"}},
		{"a raw file's path", "raw", evidencePath, `"path":"raw/runs.jsonl"`, `"path":"../runs.jsonl"`, false, []string{"leads outside"}, nil},
		{"a pattern", "raw", evidencePath, `"files":["raw/runs.jsonl"]`, `"files":["../*"]`, false, []string{"leads outside"}, nil},
		{"a slug", "raw", indexPath, `"slug":"s"`, `"slug":".."`, false, []string{"not the name of a study"}, nil},
		{"the page", "fields", pagePath, `data-part="value">42`, `data-part="value">43`, false, nil, []string{"Total cost", "the page"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			site := copyOf(t, sites[c.publish])
			before := readFile(t, site, c.path)
			edit(t, site, c.path, c.old, c.replacement)
			if c.mendHash {
				edit(t, site, evidencePath, recorded(before), recorded(readFile(t, site, c.path)))
			}
			_, problems := verified(t, site, ample)
			wantAll(t, problems, c.inGo...)
			if c.inJS != nil {
				output, status := runNode(t, site)
				wantAll(t, fmt.Sprintf("%sexit %d", output, status), append(c.inJS, "exit 1")...)
			}
		})
	}
}

func wantAll(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestAnHonestFinishedDocumentHolds(t *testing.T) {
	wantWholeSiteHolds(t, buildSite(t, testenv.Files(t, map[string]string{"studies/renamed/study.json": `{
"schema": "agent-public-bench@1", "generatedAt": "2026-01-01T00:00:00Z", "url": "https://example.org/", "sources": [{"id": "r", "title": "Made up", "kind": "run"}],
"study": {"slug": "theirs", "title": "Made up", "date": "2026-01-01", "sourceIds": ["r"], "charts": [],
"stats": [{"id": "s", "label": "S", "unit": "rate", "display": "40% (6/15)", "value": 0.4}],
"tables": [{"id": "t", "title": "T", "columns": [{"key": "m", "label": "M", "unit": "text"}, {"key": "k", "label": "K", "unit": "text"}],
"rows": [{"m": "a", "k": "9/15"}, {"m": "b", "k": "n/a"}]}]}}`})), 1)
}

func TestItSaysWhereItStarted(t *testing.T) {
	for publish, want := range map[string]string{
		"raw":    "raw [runs], rows [], matched true, not checked [1 figure (reported, with no rows)]",
		"fields": "raw [], rows [runs], matched true, not checked [how the rows of runs came from raw files (they are not published) 1 figure",
		"none":   "raw [], rows [], matched false, not checked [1 figure (reported, with no rows) ",
	} {
		site := smallSite(t, publish)
		studies, problems := verified(t, site, ample)
		if problems != "" || len(studies) != 1 {
			t.Fatalf("%s: %s", publish, problems)
		}
		s := studies[0]
		wantAll(t, fmt.Sprintf("raw %v, rows %v, matched %v, not checked %v", s.FromRaw, s.FromRows, s.Matched > 0, s.NotChecked), want)
		if output, status := runNode(t, filepath.Join(site, "benchmarks", "s")); status != 0 || bytes.Contains(output, []byte("withheld")) != (publish == "none") {
			t.Errorf("%s: exit %d: %s", publish, status, output)
		}
	}
}

func gzipRows(t *testing.T, site string, extra []byte) {
	t.Helper()
	plain := readFile(t, site, rowsPath)
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err := w.Write(slices.Concat(plain, extra))
	must(t, err)
	must(t, w.Close())
	must(t, os.WriteFile(filepath.Join(site, rowsPath+".gz"), zipped.Bytes(), 0o644))
	must(t, os.Remove(filepath.Join(site, rowsPath)))
	edit(t, site, evidencePath, `runs.jsonl",`+recorded(plain), `runs.jsonl.gz",`+recorded(zipped.Bytes()))
}

func TestOverHTTP(t *testing.T) {
	site := smallSite(t, "raw")
	gzipRows(t, site, nil)
	var strays atomic.Int32
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strays.Add(1) }))
	defer elsewhere.Close()
	redirect := func(to string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", to)
			w.WriteHeader(http.StatusFound)
		}
	}
	for _, c := range []struct {
		name, target string
		document     http.HandlerFunc // serves data.json in place of the file
		limits       Limits
		want         string
	}{
		{"the site", "/repo", nil, ample, ""},
		{"one study", "/repo/benchmarks/s/index.html", nil, ample, ""},
		{"a redirect inside", "/repo/", redirect("data.json?moved"), ample, ""},
		{"no site", "/repo/nothing/", nil, ample, "not a Recount site"},
		{"another server", "/repo/", redirect(elsewhere.URL + "/repo/data.json"), ample, "outside the given site"},
		{"a sibling", "/repo/", redirect("/repository/data.json"), ample, "outside the given site"},
		{"encoded dots", "/repo/", redirect("/repo/%2e%2e/data.json"), ample, "outside the given site"},
		{"a circle", "/repo/", redirect("data.json"), ample, "more than 5 times"},
		{"an error", "/repo/", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }, ample, "502 Bad Gateway"},
		{"no answer", "/repo/", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, Limits{200 * time.Millisecond, ample.Bytes}, "took too long"},
		{"no end", "/repo/", func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = w.Write(make([]byte, 1<<16))
			}
		}, Limits{ample.Timeout, 1 << 20}, "too large"},
	} {
		t.Run(c.name, func(t *testing.T) {
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				path, under := strings.CutPrefix(r.URL.Path, "/repo/")
				switch {
				case !under || !inside(path):
					strays.Add(1)
				case path == documentPath && c.document != nil && r.URL.RawQuery == "":
					c.document(w, r)
				default:
					if strings.HasSuffix(path, ".gz") {
						w.Header().Set("Content-Encoding", "gzip")
					}
					http.ServeFile(w, r, filepath.Join(site, path))
				}
			}))
			defer server.Close()
			studies, problems := verified(t, server.URL+c.target, c.limits)
			wantAll(t, problems, c.want)
			if c.want == "" && (problems != "" || studies[0].Slug != "s" || studies[0].Matched == 0) {
				t.Errorf("%+v", studies)
			}
			if strays.Swap(0) > 0 {
				t.Error("a request left the site")
			}
		})
	}
	if output, status := runNode(t, site); status != 0 {
		t.Errorf("gzipped rows under Node: %s", output)
	}
}

func TestUnzippedRowsCountTowardsTheLimit(t *testing.T) {
	site := smallSite(t, "fields")
	gzipRows(t, site, make([]byte, 2<<20))
	_, problems := verified(t, site, Limits{ample.Timeout, 1 << 20})
	wantAll(t, problems, "runs.jsonl.gz: cannot read the file: it is too large")
}

func TestALinkOutOfTheFolderIsNotFollowed(t *testing.T) {
	site := smallSite(t, "fields")
	outside := filepath.Join(t.TempDir(), "runs.jsonl")
	must(t, os.Rename(filepath.Join(site, rowsPath), outside))
	if err := os.Symlink(outside, filepath.Join(site, rowsPath)); err != nil {
		t.Skip("cannot make a symbolic link:", err)
	}
	_, problems := verified(t, site, ample)
	wantAll(t, problems, "runs.jsonl: cannot read the file")
}
