package verify

import "testing"

func TestAChangeToWhatADialogShowsIsCaught(t *testing.T) {
	const part = trial + "figures/part-1.jsonl.gz"
	site := everythingSite(t)
	honest := readFile(t, site, part)
	for _, change := range []struct{ old, replacement, says string }{
		{"<b>", "<b>1", "figures/part-1.jsonl.gz has"},
		{`"where":{`, `"where":{"task":["a"],`, "figures/part-1.jsonl.gz has another; the recount gives its recipe"},
		{`"id":"`, `"id":"x`, "figures/part-1.jsonl.gz has 0 entries"},
	} {
		writeFile(t, site, part, rezipped(t, honest, change.old, change.replacement))
		wantExit(t, 1, []string{site}, change.says)
	}
}
