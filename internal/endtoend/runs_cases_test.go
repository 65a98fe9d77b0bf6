package endtoend

import (
	"path/filepath"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/testenv"
)

var codesOfRuns = []string{
	diag.CodeRepeatedAttempt, diag.CodeCopiedRun, diag.CodeSelectiveRetry, diag.CodeUnevenTasks, diag.CodeWeighting,
}

// wantOnlyOfRuns fails on each other finding of how runs fit together.
func (s site) wantOnlyOfRuns(wanted string) {
	s.t.Helper()
	for _, code := range codesOfRuns {
		if code != wanted {
			s.wantNoFinding(code)
		}
	}
}

func TestDraftsFindFaultsInHowRunsFitTogether(t *testing.T) {
	cases := []struct {
		name, code string
		says       []string
	}{
		{"one-run-two-names", diag.CodeCopiedRun, []string{"team-a and team-b agree on every value of all 20 tasks"}},
		{"resumed-run", diag.CodeSelectiveRetry, []string{"(4/10) at the first try", "(8/10) at the last", "8/16"}},
		{"retry-until-pass", diag.CodeSelectiveRetry, []string{"(10/20) at the first try", "16/20", "16/36"}},
		{"fewer-tasks", diag.CodeUnevenTasks, []string{"of 20 tasks, partial ran 8", "full has 100% (8/8)"}},
		{"macro-against-micro", diag.CodeWeighting, []string{"a leads b by 60% to 56%", "b leads by 70.0% to 36.7%"}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			auditCase(t, c.name).wantFinding(c.code, c.says...).wantOnlyOfRuns(c.code)
		})
	}
}

func TestStudiesThatCountAttemptsTwice(t *testing.T) {
	twoBoards := studyCase(t, "listed-on-two-boards")
	twoBoards.wantFinding(diag.CodeCopiedRun, "76/100", "38/50").wantOnlyOfRuns(diag.CodeCopiedRun)

	rerun := studyCase(t, "rerun-same-id")
	rerun.wantFinding(diag.CodeRepeatedAttempt, "12/13", "(12/12) by the last").wantOnlyOfRuns(diag.CodeRepeatedAttempt)
}

func TestPublicRunsFitTogether(t *testing.T) {
	for _, file := range []string{
		"tau-bench/gpt-4o-airline.json", "nonobench/runs.csv", "axi/results.jsonl", "k8s-ai-bench/results.jsonl",
	} {
		t.Run(file, func(t *testing.T) {
			buildDraft(t, testenv.Shared(t, "datasets", filepath.FromSlash(file))).wantOnlyOfRuns("")
		})
	}
}
