package verify

import (
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// The first release had no `multiline`, and read such a cell as one.
func TestACellLikeRowsIsReplayedAsItWasBuilt(t *testing.T) {
	site := buildSite(t, testenv.Files(t, map[string]string{
		"studies/s/runs.csv": "task,ok,answer\nt1,true,\"Here it is:\nbob,true,x\nann,false,y\"\nt2,false,x\n",
		"studies/s/study.yaml": `title: Made-up rows
date: 2026-12-01
data: {runs: {files: runs.csv, publish: raw, multiline: true}}
stats: [{id: passed, label: Passed, measure: {rate: ok}}]`,
	}))
	edit(t, site, evidencePath, `"multiline":true,`, "")

	if _, problems := verifySite(t, site, ample); problems != "" {
		t.Error(problems)
	}
}
