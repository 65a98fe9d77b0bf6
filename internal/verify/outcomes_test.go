package verify

import (
	"os"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// wantCaught makes each change to a copy of a sound site, and looks for what `site verify` should say of it.
func wantCaught(t *testing.T, sound string, changes []change) {
	t.Helper()
	if _, problems := verifySite(t, sound, ample); problems != "" {
		t.Fatal(problems)
	}
	for _, c := range changes {
		t.Run(c.name, func(t *testing.T) {
			site := t.TempDir()
			must(t, os.CopyFS(site, os.DirFS(sound)))
			c.apply(t, site)
			_, problems := verifySite(t, site, ample)
			wantAll(t, problems, c.inGo...)
		})
	}
}

func TestAnOutcomeMustFollowFromItsTest(t *testing.T) {
	site := buildSite(t, testenv.Files(t, map[string]string{
		"studies/s/runs.csv": "side,ok\n" + strings.Repeat("a,1\nb,0\n", 10),
		"studies/s/study.yaml": `title: Made-up rows
date: 2026-12-01
data: {runs: {files: runs.csv}}
comparisons: [{id: c, title: C, measure: {rate: ok, polarity: higher}, where: {side: a}, versus: {side: b}}]`,
	}))
	inEvidence := func(name, old, replacement, said string) change {
		return change{name: name, edit: textEdit{evidencePath, old, replacement}, inGo: []string{said}}
	}
	wantCaught(t, site, []change{
		inEvidence("outcome", `"outcome":"higher"`, `"outcome":"lower"`, `the outcome is "lower"`),
		inEvidence("better", `"better":"side"`, `"better":"baseline"`, `the better side is "baseline"`),
		inEvidence("corrected p", `"studyP":`, `"studyP":0.5,"was":`, "all comparisons is 0.5"),
		inEvidence("direction", "a is higher than", "a is lower than", `should start with "a is higher than b"`),
		inEvidence("winner", "so a does better", "so b does better", "so a does better"),
	})
}

func TestAMarginInTokensNamesItsUnitAndVerifiesWithoutIt(t *testing.T) {
	site := buildSite(t, testenv.Files(t, map[string]string{
		"studies/s/runs.csv": "side,used\n" + strings.Repeat("a,100\na,110\nb,102\nb,109\n", 3),
		"studies/s/study.yaml": `title: Made-up rows
date: 2026-12-01
data: {runs: {files: runs.csv}}
comparisons:
  - {id: c, title: C, measure: {mean: used, unit: tokens}, where: {side: a}, versus: {side: b},
     claim: equivalent, margin: 50}`,
	}))

	edit(t, site, evidencePath, "to within 50 tokens:", "to within 50:") // as the first release worded it
	if _, problems := verifySite(t, site, ample); problems != "" {
		t.Error(problems)
	}
}
