package verify

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/testenv"
)

var ample = Limits{Timeout: 5 * time.Minute, Bytes: 1 << 30}

type object = map[string]any

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, parts ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(parts...))
	must(t, err)
	return data
}

func writeFile(t testing.TB, site, path string, data []byte) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(site, path), data, 0o644))
}

func toJSON(t testing.TB, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	must(t, err)
	return string(data)
}

func wantAll(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func buildSite(t *testing.T, content string) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "public")
	summary, found := build.Write(t.Context(), build.Options{Content: content}, out)
	if summary == nil {
		t.Fatalf("the build failed:\n%.3000s", asLines(errorsOf(found)))
	}
	return out
}

// The files of smallSite.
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
	writeFile(t, site, path, bytes.Replace(data, []byte(old), []byte(replacement), 1))
}

// sizeAndHash is what a compact evidence.json records of a file.
func sizeAndHash(data []byte) string {
	return fmt.Sprintf(`"bytes":%d,"sha256":"%x"`, len(data), sha256.Sum256(data))
}

// verifySite gives the outcome for each study, and every problem on a line.
func verifySite(t *testing.T, target string, limits Limits) (studies []Study, problems string) {
	t.Helper()
	found := Site(t.Context(), target, limits, func(study Study) {
		studies = append(studies, study)
	})
	for _, study := range studies {
		found.Add(study.Problems)
	}
	return studies, asLines(found)
}

func asLines(found diag.List) string {
	var lines []string
	for _, d := range found {
		lines = append(lines, filepath.ToSlash(fmt.Sprintf("%s: %s %v", d.Pos, d.Message, d.Related)))
	}
	return strings.Join(lines, "\n")
}

// runNode runs recount.js as a reader would, under its published name.
func runNode(t *testing.T, args ...string) (output []byte, status int) {
	t.Helper()
	source := readFile(t, testenv.Root(t), "templates", "assets", "recount.js")
	dir := testenv.Files(t, map[string]string{"recount.mjs": string(source)})

	args = append([]string{filepath.Join(dir, "recount.mjs")}, args...)
	output, err := exec.CommandContext(t.Context(), testenv.Tool(t, "node"), args...).CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return output, exit.ExitCode()
	}
	must(t, err)
	return output, 0
}

// recounted is what recount.js says of one study.
type recounted struct {
	Outcome      string
	Matched      int
	Different    []struct{ Figure, Name, Where, Expected, Found string }
	NotCheckable []struct{ Figure, Name, Reason string }
	Files        []struct{ Path, Problem string }
	Read         []string
	NotCovered   []struct{ Kind, What string }
}

func (r recounted) leavesOut(kind string) bool {
	return slices.ContainsFunc(r.NotCovered, func(gap struct{ Kind, What string }) bool { return gap.Kind == kind })
}

func recountInNode(t *testing.T, dir string) (results map[string]recounted, status int) {
	t.Helper()
	output, status := runNode(t, "--json", dir)
	if err := json.Unmarshal(output, &results); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return results, status
}
