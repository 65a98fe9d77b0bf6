package verify

import (
	"path/filepath"
	"testing"
)

const (
	grownPage     = "benchmarks/grown/index.html"
	grownEvidence = "benchmarks/grown/evidence.json"
	update        = "The update of 2026-03-08"
)

var updateChanges = []boardChange{
	oneEdit("who joined", grownPage, "joined: cedar-2.", "joined: ash.", update),
	oneEdit("who was first", grownPage, "First before: ash.", "First before: birch.", update),
	oneEdit("a dropped move", grownPage, "<li>First before: ash.</li>", "", update),
	oneEdit("a dropped update", grownPage, `<div class="update">`, "<div>", "Updates: the page has 0 entries"),
	oneEdit("the link at the top", grownPage, `updates">1 model`, `updates">2 models`, "Updates: the page"),
	oneEdit("who joined, in the feed", "feed.xml", "joined: cedar-2.", "joined: ash.", update+": ../../feed.xml"),
	oneEdit("how many, in the feed", "feed.xml", "<title>1 model", "<title>3 models", update+": ../../feed.xml"),
	oneEdit("what moved, in the evidence", grownEvidence, `"moved":4`, `"moved":0`, update),
}

func TestUpdatesOnThePageAndInTheFeedAreHeld(t *testing.T) {
	sound := everythingSite(t)
	results, _ := recountInNode(t, filepath.Join(sound, "benchmarks", "grown"))
	if grown := results["grown"]; grown.Outcome != "agrees" || !grown.leavesOut("updates") {
		t.Errorf("the recount should agree, and say that it did not work out the updates: %+v", results)
	}
	wantNamedInNode(t, sound, "grown", updateChanges)
}
