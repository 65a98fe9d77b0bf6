package endtoend

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/recount/recount/internal/testenv/studytest"
)

func TestWarningsAreFindingsOnThePage(t *testing.T) {
	s := studyCase(t, "warnings-stay-in-terminal")
	s.wantFinding("similar-labels", "“a” and “A”").wantFinding("not-an-attempt", "is counted as an attempt")
	wantPhrases(t, s.file("index.html"), "yet count as two", "is counted as an attempt")
}

func TestTypedNumbersAreFoundAndNeverVouchedFor(t *testing.T) {
	s := studyCase(t, "typed-numbers").wantFinding("typed-number", "says 0.95,", "says 65 points,", "says p = 0.001,")
	if found := s.findings("typed-number"); len(found) != 3 || s.problems.FailsStrict() {
		t.Errorf("want three findings that fail no strict build of edition 1:\n%s", s.printed())
	}
	s.wantOnPage("2 typed numbers each equal some number that the study computes, but no check can tell")
}

func TestEveryCaseIsToldInAReadersWords(t *testing.T) {
	builders := map[string]func(*testing.T, string) site{"audit": auditCase, "studies": studyCase}
	for folder, build := range builders {
		cases, err := os.ReadDir(filepath.Join("testdata", "cases", folder))
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			t.Run(c.Name(), func(t *testing.T) {
				// A case whose right result is to stop has no page.
				if s := build(t, c.Name()); s.evidence != nil {
					studytest.WantReadersWords(t, s.evidence)
				}
			})
		}
	}
}

func TestRerunsDoNotMakeTheOtherTasksShort(t *testing.T) {
	for _, name := range []string{"resumed-run", "retry-until-pass"} {
		auditCase(t, name).wantNoFinding("short-cell")
	}
}

func TestOneCauseGivesOneFinding(t *testing.T) {
	auditCase(t, "fewer-tasks").wantFinding("uneven-tasks").wantNoFinding("short-cell").wantNoFinding("mixed-pool")
	auditCase(t, "unpriced-model").wantFinding("zero-cost").wantNoFinding("outlier")
}
