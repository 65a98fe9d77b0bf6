package endtoend

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

func TestAnUnknownEditionIsRefused(t *testing.T) {
	for _, edition := range []string{"3", "0", "two", "[2]"} {
		got := buildStudy(t, "edition: "+edition+"\ndata: {runs: {files: raw/r.csv}}", "r.csv", "ok\n1\n")
		got.wantFailure("study.yaml:3", "an edition from 1 to 2", "write `edition: 2`")
	}
}

func TestEditionOneKeepsWordsThatNoFigureReaches(t *testing.T) {
	const (
		rows = "model,score\na,1\na,2\nb,NA\n"
		all  = "data: {runs: {files: raw/r.csv}}\nstats:\n- id: a\n  label: A\n  measure: {mean: score}\n"
		some = all + "  where: {model: a}"
	)
	for yaml, want := range map[string]string{
		some:                  `"score":"NA"`,
		all:                   `"score":2`,
		"edition: 2\n" + some: `"score":2`,
	} {
		s := buildStudy(t, yaml, "r.csv", rows)
		wantPhrases(t, s.file("rows/runs.jsonl"), want)
		if got := *s.stat("a").Value; got != 1.5 {
			t.Errorf("the mean is %v in:\n%s", got, yaml)
		}
		if isRead := len(s.evidence.Data[0].Recipe.Measured) > 0; isRead == strings.Contains(want, "NA") {
			t.Errorf("the recipe does not say how the rows were read in:\n%s", yaml)
		}
	}
}

func TestATitleInQuotesDoesNotMakeSpacesTheDelimiter(t *testing.T) {
	const yaml = "data: {runs: {files: raw/r.csv}}\nstats: [{id: a, label: A, measure: {count: ok}}]"
	buildStudy(t, yaml, "r.csv", "\"Run\" \"one\"\ntask,ok\na,true\nb,false\n").wantStats("1")
}

func TestOnlyAHarnessHasAReading(t *testing.T) {
	const yaml = "edition: 2\ndata: {runs: {files: raw/*}}\nstats: [{id: a, label: A, measure: {count: rows}}]"
	for rows, want := range map[string]string{"task,ok\na,true\n": "", harborTrial: "settled"} {
		if got := buildStudy(t, yaml, "r", rows).built().evidence.Data[0].Recipe.Reading; got != want {
			t.Errorf("the reading is %q, want %q", got, want)
		}
	}
}

// harborTrial is made up.
const harborTrial = `{"task_name": "t", "trial_name": "t__1", "agent_info": {"name": "a"},
	"verifier_result": {"rewards": {"reward": 1}}}`

func TestAJoinedTableKeepsItsOwnSettings(t *testing.T) {
	const yaml = `title: A test
date: 2026-12-01
data:
  runs: {files: raw/**/result.json, format: harbor, join: {data: arms, on: [run]}}
  arms: {files: arms.csv}
stats: [{id: a, label: A, data: runs, measure: {count: rows}, where: {settings: mine}}]`
	files := map[string]string{"studies/s/study.yaml": yaml, "studies/s/arms.csv": "run,settings\nhigh,mine\n"}
	for _, effort := range []string{"high", "low"} {
		config := `{"config": {"agent": {"kwargs": {"effort": "` + effort + `"}}}, `
		files[filepath.Join("studies/s/raw", effort, "t__1/result.json")] = config + harborTrial[1:]
	}
	buildContent(t, testenv.Files(t, files)).wantStats("1")
}
