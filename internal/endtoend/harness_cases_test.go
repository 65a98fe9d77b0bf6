package endtoend

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
)

func harnessFolder(name string) string { return filepath.Join("testdata", "cases", "harness", name) }

// statsText is each stat's value as the page shows it, on a line of its own.
func (s site) statsText() string {
	var shown []string
	for _, figure := range s.built().evidence.Figures {
		if figure.Place.Kind == evidence.InStat {
			shown = append(shown, figure.Display)
		}
	}
	return strings.Join(shown, "\n")
}

func (s site) claimsThatAre(status string) []evidence.Claim {
	claims := slices.Clone(s.built().evidence.Claims)
	return slices.DeleteFunc(claims, func(c evidence.Claim) bool { return c.Status != status })
}

func TestHarnessCases(t *testing.T) {
	cases := map[string]struct {
		stats, page []string
		unchecked   int
	}{
		"harbor-with-agent-logs": {stats: []string{"(2/4)"}},
		"harbor-two-arms":        {stats: []string{"(1/4)", "(4/4)"}, page: []string{"reasoning_effort=high"}},
		"harbor-rerun-job":       {stats: []string{"(5/6)"}, page: []string{"replaces 1 attempt"}},
		"inspect-retry":          {stats: []string{"(3/6)"}, page: []string{"replaces 5 attempts"}},
		"inspect-no-reducer":     {stats: []string{"(9/18)"}},
		"inspect-threshold":      {unchecked: 1},
		"inspect-own-accuracy":   {stats: []string{"(3/6)"}, unchecked: 1},
		"inspect-none-in-dict":   {stats: []string{"(5/6)"}, unchecked: 4},
		"lm-eval-named-output":   {stats: []string{"(2/6)", "(5/6)"}, page: []string{"llama", "qwen"}},
		"lm-eval-bleu":           {stats: []string{"0.403"}},
	}
	for name, want := range cases {
		t.Run(name, func(t *testing.T) {
			s := buildDraft(t, harnessFolder(name))
			wantPhrases(t, s.statsText(), want.stats...)
			s.wantOnPage(want.page...)
			if disputed := s.claimsThatAre(evidence.Disputed); len(disputed) > 0 {
				t.Errorf("disputed: %+v", disputed)
			}
			if unchecked := s.claimsThatAre(evidence.Unchecked); len(unchecked) != want.unchecked {
				t.Errorf("got %+v, want %d unchecked", unchecked, want.unchecked)
			}
			s.wantNoFinding(diag.CodeUnconfirmed).wantNoFinding(diag.CodeInvalidated)
			s.wantNoFinding(diag.CodeChangedTask)
		})
	}
}

func TestContinuousScoresOfAHarnessGiveNoPassRate(t *testing.T) {
	for _, name := range []string{"lm-eval-bleu", "inspect-threshold"} {
		if stats := buildDraft(t, harnessFolder(name)).statsText(); strings.Contains(stats, "%") {
			t.Errorf("%s has a rate:\n%s", name, stats)
		}
	}
}

func TestHarnessCasesWithFindings(t *testing.T) {
	buildDraft(t, harnessFolder("inspect-invalidated")).wantFinding(diag.CodeInvalidated, "2 of 6", "0.667", "0.75")
	buildDraft(t, harnessFolder("lm-eval-doc-hash")).wantFinding(diag.CodeChangedTask, "8 of 8", "different documents")
	buildDraft(t, harnessFolder("promptfoo-grader-outage")).wantFinding(diag.CodeIgnoredErrors, "(4/5)")
}

func TestPooledErrorOfAnUnweightedGroupIsNoMatch(t *testing.T) {
	unchecked := buildDraft(t, harnessFolder("lm-eval-group-stderr")).claimsThatAre(evidence.Unchecked)
	if len(unchecked) != 1 {
		t.Fatalf("unchecked: %+v", unchecked)
	}
	wantPhrases(t, unchecked[0].Printed, "0.0465")
	wantPhrases(t, unchecked[0].Reason, "pooled", "0.0708") // 0.0709 to three digits
}

// editedHarnessCase copies a case, with one text in place of another in all its files.
func editedHarnessCase(t *testing.T, name, old, edited string) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(harnessFolder(name))); err != nil {
		t.Fatal(err)
	}
	err := filepath.WalkDir(folder, func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return os.WriteFile(path, []byte(strings.ReplaceAll(readFile(t, path), old, edited)), 0o600)
	})
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestGraderErrorThatOnlyItsMarkTells(t *testing.T) {
	const outage = `"error": "API error: 503 from the grading model"`
	folder := editedHarnessCase(t, "promptfoo-grader-outage", outage, `"metadata": {"graderError": true}`)
	buildDraft(t, folder).wantFinding(diag.CodeIgnoredErrors, "(4/5)")
}

func TestHarborUntrackedCostIsNoFinding(t *testing.T) {
	folder := editedHarnessCase(t, "harbor-rerun-job", `"cost_usd": 0.01`, `"cost_usd": 0`)
	buildDraft(t, folder).wantNoFinding(diag.CodeZeroCost).wantOnPage("does not track its cost")
}

func TestEditionOneCountsWhatWasLogged(t *testing.T) {
	content := t.TempDir()
	folder := filepath.Join(content, "studies", "s")
	if err := os.CopyFS(filepath.Join(folder, "raw"), os.DirFS(harnessFolder("inspect-retry"))); err != nil {
		t.Fatal(err)
	}
	const study = `title: T
date: 2026-12-01
data: {attempts: {files: raw/*.json}}
stats: [{id: a, label: A, measure: {rate: passed, missing: fail}}]
`
	if err := os.WriteFile(filepath.Join(folder, "study.yaml"), []byte(study), 0o600); err != nil {
		t.Fatal(err)
	}

	s := buildContent(t, content).wantStats("27% (3/11)").wantFinding(diag.CodeRetriesCounted, "5 attempts")
	if s.problems.FailsStrict() {
		t.Errorf("a strict build would fail:\n%s", s.printed())
	}
}

func TestDraftLeavesOutInvalidRewardsAsHarborDoes(t *testing.T) {
	const cancelled = `"verifier_result": null`
	folder := editedHarnessCase(t, "harbor-rerun-job", cancelled, cancelled+`, "reward_valid": false`)
	wantPhrases(t, buildDraft(t, filepath.Join(folder, "job1")).statsText(), "(3/4)")
}
