package verify

import (
	"testing"

	"github.com/recount/recount/internal/testenv"
)

func TestTheRecountHoldsTheBannerToTheFindings(t *testing.T) {
	site := buildSite(t, testenv.Files(t, map[string]string{
		"studies/s/runs.csv": "task,ok\nt1,true\nt2,true\nt3,false\n",
		"studies/s/study.yaml": `title: Made up
date: 2026-01-01
data: {runs: {files: runs.csv}}
stats: [{id: passed, label: Passed, measure: {rate: ok}}]
unconfirmed: {outcome: {choice: ok, rivals: [x2], why: They disagree on 2 of 3 rows.}}
`,
	}))
	wantExit(t, 0, []string{site})

	edit(t, site, pagePath, `<p class="point">`, `<p>`)
	wantExit(t, 1, []string{site}, "Unconfirmed choices")
}
