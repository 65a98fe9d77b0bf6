package endtoend

import (
	"testing"

	"github.com/recount/recount/internal/testenv"
)

var valueCodes = []string{"mixed-scale", "zero-cost", "running-total", "ignored-errors", "own-total"}

// wantOnly looks for one of valueCodes, and for none of the others.
func (s site) wantOnly(code string, phrases ...string) {
	s.t.Helper()
	for _, other := range valueCodes {
		if other != code {
			s.wantNoFinding(other)
		}
	}
	s.wantFinding(code, phrases...)
}

func TestPercentBesideFraction(t *testing.T) {
	auditCase(t, "percent-beside-fraction").
		wantOnly("mixed-scale", "0 to 100 for “old”", "would be 0.480", "+0.200", "best mean is then that of “new”")
}

func TestUnpricedModel(t *testing.T) {
	auditCase(t, "unpriced-model").wantOnly("zero-cost", "10 of 20 rows", "“unpriced”")
}

func TestRunningTotalOfCost(t *testing.T) {
	auditCase(t, "running-total").wantOnly("running-total", "each attempt added $0.50")
}

func TestJudgeFailed(t *testing.T) {
	auditCase(t, "judge-failed").wantOnly("ignored-errors", "90% (18/20)", "p = 0.016")
}

func TestOwnTotalOfAFile(t *testing.T) {
	auditCase(t, "own-total").wantOnly("own-total", "25 tests", "48.0%", "20 rows")
}

func TestOutageOfPromptfoosGrader(t *testing.T) {
	buildDraft(t, testenv.Shared(t, "cases", "harness", "promptfoo-grader-outage")).
		wantOnly("ignored-errors", "5 of 10 rows", "80% (4/5)")
}

func TestNonobenchHasRowsWithoutACost(t *testing.T) {
	buildDraft(t, testenv.Shared(t, "datasets", "nonobench", "runs.csv")).wantOnly("zero-cost", "71 of 1,140 rows")
}

func TestTauBenchRaisesNothingNew(t *testing.T) {
	built := buildDraft(t, testenv.Shared(t, "datasets", "tau-bench", "gpt-4o-airline.json")).built()
	others := []string{
		"repeated-attempt", "copied-run", "selective-retry", "uneven-tasks", "weighting", "unmatched-value",
	}
	for _, code := range append(others, valueCodes...) {
		built.wantNoFinding(code)
	}
}
