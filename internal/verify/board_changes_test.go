package verify

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// boardChange is one way to tamper with the study "ranked". Several edits keep its files in step with each other.
type boardChange struct {
	name  string
	edits []textEdit
	said  string // by recount.js
}

const (
	rankedEvidence = "benchmarks/ranked/evidence.json"
	rankedDocument = "benchmarks/ranked/data.json"
	rankedPage     = "benchmarks/ranked/index.html"
)

func oneEdit(name, path, old, replacement, said string) boardChange {
	return boardChange{name, []textEdit{{path, old, replacement}}, said}
}

var boardChanges = []boardChange{
	oneEdit("a rank", rankedEvidence, `"rank":2`, `"rank":1`, "Birch: evidence.json: rank has 1"),
	{
		name: "a range, in every file",
		edits: []textEdit{
			{rankedEvidence, `"rankWorst":2`, `"rankWorst":1`},
			{rankedDocument, `"rank-worst":2`, `"rank-worst":1`},
			{rankedPage, `<small>1–2</small>`, `<small>1</small>`},
		},
		said: "Ash: evidence.json: rankWorst has 1",
	},
	oneEdit("a status", rankedEvidence, `"status":"unranked"`, `"status":"reported"`, "Elm: evidence.json: status"),
	oneEdit("the ranges", rankedEvidence, `"ranges":true`, `"ranges":false`, "evidence.json: ranges"),
	oneEdit("the polarity", rankedEvidence, `"polarity":"higher"`, `"polarity":"lower"`, "its place"),
	oneEdit("a filter", rankedEvidence, `"org":"south"}`, `"org":"north"}`, "the filter org"),
	oneEdit("a phrase", rankedEvidence, `"first":"Ash"`, `"first":"Birch"`, "the phrase first"),
	oneEdit("a score's rows", rankedEvidence, `{"model":["ash"]}`, `{"model":["ash"],"org":["north"]}`, "recipe of its"),
	{
		name: "a dropped entrant",
		edits: []textEdit{
			{rankedEvidence, `,{"value":"elm","status":"unranked","tasks":3,"name":"Elm","filters":{"org":"south"}}`, ""},
			{rankedDocument, `,{"model":"Elm",`, `],"gone":[{"model":"Elm",`},
		},
		said: "entrants has nothing; the recount gives Elm",
	},
	oneEdit("a name", rankedDocument, `"model":"fir"`, `"model":"oak"`, "fir: data.json: model"),
	oneEdit("the frontier", rankedDocument, `"frontier":"no"`, `"frontier":"yes"`, "whether Elm is on the frontier"),
	oneEdit("a place on a line", rankedEvidence, `"20":20`, `"20":30`, "its place on the axis"),
	oneEdit("a phrase on the home page", "index.html", "either Ash or Birch", "either Ash or Cedar", "../../index.html"),
	oneEdit("a status on the page", rankedPage, `<small>Reported</small>`, ``, "fir: the page"),
	oneEdit("a leader on the page", rankedPage, ` data-leader>`, `>`, "a possible leader"),
	oneEdit("a best value", rankedPage, `class="num best"`, `class="num"`, "the mark of the best"),
	oneEdit("a score's dot", rankedPage, `cx="87.5%"`, `cx="97.5%"`, "a mark at 87.5%"),
	oneEdit("the frontier on the page", rankedPage, ` (on the frontier)</title>`, `</title>`, "on the frontier"),
	oneEdit("the frontier in a CSV", "benchmarks/ranked/charts/value.csv", ",no", ",yes", "charts/value.csv"),
	oneEdit("the frontier in Explore", "benchmarks/ranked/explore.js", `"frontier":true,`, "", "explore.js"),
}

func TestTheRecountNamesChangesToBoardsAndPlots(t *testing.T) {
	sound := everythingSite(t)
	for _, c := range boardChanges {
		t.Run(c.name, func(t *testing.T) {
			site := t.TempDir()
			must(t, os.CopyFS(site, os.DirFS(sound)))
			for _, each := range c.edits {
				edit(t, site, each.path, each.old, each.replacement)
			}
			output, status := runNode(t, filepath.Join(site, "benchmarks", "ranked"))
			wantAll(t, fmt.Sprintf("%sexit %d", output, status), c.said, "exit 1")
		})
	}
}
