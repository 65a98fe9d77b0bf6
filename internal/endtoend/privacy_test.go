package endtoend

import (
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/verify"
)

// wantNowhere looks for a pattern in the path and the content of every file of the site, gzipped or not.
func (s site) wantNowhere(pattern string) site {
	s.t.Helper()
	inContext := regexp.MustCompile(`(?s).{0,80}(?:` + pattern + `).{0,40}`)
	anywhere := regexp.MustCompile(pattern)
	for name, text := range testenv.Tree(s.t, s.built().out) {
		if strings.HasSuffix(name, ".gz") {
			text = gunzipped(s.t, text)
		}
		text = name + "\n" + text
		if at := anywhere.FindStringIndex(text); at != nil {
			s.t.Errorf("%s has %q", name, inContext.FindString(text[max(0, at[0]-80):]))
		}
	}
	return s
}

func gunzipped(t *testing.T, packed string) string {
	t.Helper()
	reader, err := gzip.NewReader(strings.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// wantToReplay does what `site verify` and the recount in Node do.
func (s site) wantToReplay() {
	s.t.Helper()
	verified := 0
	limits := verify.Limits{Timeout: time.Minute, Bytes: 1 << 30}
	faults := verify.Site(s.t.Context(), s.out, limits, func(outcome verify.Study) {
		verified++
		if len(outcome.Problems) > 0 {
			s.t.Errorf("verifying found %v", outcome.Problems)
		}
	})
	if verified != 1 || len(faults) > 0 {
		s.t.Errorf("%d studies were verified: %v", verified, faults)
	}

	script := filepath.Join(testenv.Root(s.t), "templates", "assets", "recount.js")
	if output, err := exec.Command(testenv.Tool(s.t, "node"), script, s.out).CombinedOutput(); err != nil {
		s.t.Errorf("the recount failed: %v\n%s", err, output)
	}
}

func TestExcludedYetNamed(t *testing.T) {
	s := studyCase(t, "excluded-yet-named").wantStats("50% (4/8)", "67% (2/3)")
	s.wantNowhere(`UNRELEASED-MODEL|staff@corp|SECRET-TASK|held/`)
	s.wantOnPage("Not public", "Staff", "raw/r.csv", "withheld-file-3", hashOf(`{"ok": false}`))
	s.wantToReplay()
}

func hashOf(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// Whatever is private in this made-up site has PRIVATE, or the number 48213, in it.
const plantedStudy = `title: Planted # PRIVATE title
date: 2026-12-01
description: "Made-up rows."
answer: It is {{a}}.
method: [Counted.]
labels: {model: {small: Small, PRIVATE-model: PRIVATE label}}
sources: [{id: run, title: Run, note: Made up}]
data:
  runs:
    files: ["raw/runs/{model}/*.csv", raw/PRIVATE-pilot.csv]
    join: {data: users, on: [user]}
    fields:
      banned: '["PRIVATE-team", "PRIVATE-nobody"]'
      is_banned: team in banned // PRIVATE remark
      timed: 'user != "PRIVATE-bot" && seconds < 100'
      scaled: 'seconds * ({"PRIVATE-model": 2}[model] ?? 1)'
    exclude:
      - {when: '!(model in ["small", "large"])', reason: Not released}
      - {when: 'user == "PRIVATE@corp.example" || account == 48213', reason: Test accounts}
      - {when: is_banned || is_staff, reason: Our own runs}
      - {when: '!timed', reason: Not timed}
    require: ['user != "PRIVATE-required"']
    design: {task: task, condition: model, repeat: rep, within: [suite]}
  users:
    files: raw/users/*.csv
    fields: {is_staff: team == "PRIVATE-staff"}
  held:
    files: raw/PRIVATE-held/*.jsonl
    publish: none
    cutShort: skip
    join: {data: grades, on: [task]}
    design: {task: task, condition: arm, within: [grader], repeats: {PRIVATE-grader: 2}}
  grades: {files: raw/grades/*.csv}
  tasks:
    files: raw/PRIVATE-tasks.csv
    publish: none
    group: {by: [task], fields: {share: {rate: ok}}}
  many:
    files: [raw/many-PRIVATE-model.csv]
stats:
  - {id: a, label: A, measure: {rate: ok}}
  - {id: b, label: B, measure: {count: timed}}
  - {id: c, label: C, measure: {mean: scaled}}
  - {id: d, label: D, data: held, measure: {rate: ok}}
  - {id: e, label: E, data: tasks, measure: {mean: share}}
  - {id: f, label: F, data: many, measure: {distinct: filler}}
charts: [{id: rates, title: Rates, kind: bar, by: model, measure: {rate: ok}}]
comparisons: [{id: arms, title: Arms, data: held, measure: {rate: ok}, where: {arm: new}, versus: {arm: old}}]
`

func plantedFiles() map[string]string {
	const comment = "<!-- PRIVATE\n\n# PRIVATE\n\n- PRIVATE {{gone}}\n-->\n\n"
	const markdown = comment + "Shown " + comment + "> too " + comment + "- and " + comment + "<!-- PRIVATE\n\nPRIVATE"
	const header = "task,rep,suite,user,account,seconds,ok,error\n"
	files := map[string]string{
		"site.yaml":            "description: Made up # PRIVATE",
		"index.md":             markdown,
		"about.md":             "---\ntitle: About # PRIVATE\n---\n" + markdown,
		"studies/s/notes.md":   markdown,
		"studies/s/study.yaml": plantedStudy,
	}
	raw := func(name, text string) { files["studies/s/raw/"+name] += text }

	raw("PRIVATE-pilot.csv", "model,"+header+"PRIVATE-pilot,PRIVATE-task,1,PRIVATE-suite,ada,1,5,true,\n")
	raw("users/all.csv", "user,team\nada,guests\nbob,PRIVATE-team\neve,PRIVATE-staff\nPRIVATE@corp.example,guests\n")
	raw("PRIVATE-tasks.csv", "task,ok\nPRIVATE-a,true\nPRIVATE-a ,false\nPRIVATE-b,true\ntotal,true\n")
	raw("many-PRIVATE-model.csv", "filler,x\n"+strings.Repeat(strings.Repeat("m", 3000)+",1\n", 2000)) // gzipped
	for _, model := range []string{"small", "large", "PRIVATE-model"} {
		name := "runs/" + model + "/rows.csv"
		raw(name, header+header)
		for task := range 12 {
			raw(name, fmt.Sprintf("t%d,1,main,ada,1,%d,%t,\n", task, task+len(model), task%len(model) > 1))
		}
		for _, user := range []string{"bob,2", "eve,3", "PRIVATE@corp.example,4", "ada,48213"} {
			raw(name, "PRIVATE-task,2,main,"+user+",5,false,PRIVATE failure\n")
		}
	}
	for task := range 8 {
		name := fmt.Sprintf("PRIVATE-%d", task)
		row := `{"task": %q, "arm": %q, "ok": %t, "error": %q}` + "\n"
		failed := fmt.Sprintf(row, name, "old", false, "PRIVATE failure")
		raw("PRIVATE-held/"+name+".jsonl", fmt.Sprintf(row, name, "new", true, "")+failed+failed+`{"task": "PRIV`)
		raw("grades/"+name+".csv", "task,grader\n"+name+",PRIVATE-grader\n")
	}
	return files
}

func TestNothingPrivateIsPublished(t *testing.T) {
	s := buildContent(t, testenv.Files(t, plantedFiles())).wantNowhere(`PRIVATE|\b48213\b`)

	// The places that could leak are all there.
	s.wantFinding("duplicate-rows").wantOnPage("Shown", "torn line", "Not released", "raw/runs/small/rows.csv")
	wantPhrases(t, s.file("evidence.json"), `user == \"(withheld)\"`, `seconds \u003c 100`, "rows/many.csv.gz")
	wantPhrases(t, s.printed(), "PRIVATE-held") // for the author
	s.wantToReplay()
}

func TestTextInYAMLIsNotMarkdown(t *testing.T) {
	const definition = `answer: Prompts with <!-- hints --> or a stray <!-- did well.
data: {runs: {files: raw/r.csv}}`
	buildStudy(t, definition, "r.csv", "ok\n1\n").wantOnPage("Prompts with <!-- hints --> or a stray <!-- did well.")
}

func TestARawDataSetKeepsItsWholeRecipe(t *testing.T) {
	const definition = `data:
  runs: {files: "raw/{name}.csv", publish: raw, exclude: {when: model == "old-model", reason: Retired}}
stats: [{id: a, label: A, measure: {rate: ok}}]`
	s := buildStudy(t, definition, "r.csv", "model,ok\nold-model,true\nnew-model,false\n")
	wantPhrases(t, s.file("evidence.json"), `model == \"old-model\"`, "raw/{name}.csv")
	s.wantToReplay()
}

func TestAHarnessNamesNoPrivateRun(t *testing.T) {
	log := func(harness, name string) string { return readFile(t, testenv.Shared(t, "harnesses", harness, name)) }
	promptfoo := log("promptfoo", "generated-v0.121.20-repeat3.json")
	inspect := log("inspect", "v0.3.138-arc-qwen.json")
	logs := map[string]string{
		"promptfoo/both.json":  strings.ReplaceAll(promptfoo, "flaky", "PRIVATE"),
		"inspect/kept.json":    inspect,
		"inspect/PRIVATE.json": strings.NewReplacer("qwen", "PRIVATE", `_id": "`, `_id": "2`).Replace(inspect),
	}

	for _, data := range []string{
		`{files: promptfoo/*, exclude: {when: 'model != "steady"', reason: Not public}}`,
		`{files: promptfoo/*, publish: none}`,
		`{files: inspect/*, exclude: {when: '!(model contains "qwen")', reason: Not public}}`,
		`{files: inspect/*, publish: none}`,
	} {
		files := map[string]string{"studies/s/study.yaml": "title: A test\ndate: 2026-12-01\n" +
			"stats: [{id: a, label: A, measure: {count: passed}}]\ndata: {runs: " + data + "}"}
		for name, text := range logs {
			files["studies/s/"+name] = text
		}
		s := buildContent(t, testenv.Files(t, files)).wantNowhere("PRIVATE")
		if len(s.evidence.Claims) == 0 {
			t.Errorf("%s: no totals were checked", data)
		}
		s.wantToReplay()
	}
}
