package verify

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv"
)

// wantWholeSiteHolds has both Go and JavaScript replay a site, and counts the methods of its figures.
func wantWholeSiteHolds(t *testing.T, site string, studyCount int) (methods map[string]int) {
	t.Helper()
	studies, problems := verifySite(t, site, ample)
	if problems != "" || len(studies) != studyCount {
		t.Errorf("verified %d of %d studies:\n%.3000s", len(studies), studyCount, problems)
	}
	results, status := recountInNode(t, site)
	if status != 0 {
		t.Errorf("recount.js exits %d", status)
	}

	methods = map[string]int{}
	for _, study := range studies {
		var published evidence.Evidence
		must(t, json.Unmarshal(readFile(t, site, address.Study(study.Slug), address.EvidenceFile), &published))
		wantAllMatched(t, published.Figures, study, results[study.Slug])
		for _, figure := range published.Figures {
			methods[figure.Method]++
		}
	}
	t.Logf("the figures of %d studies, by method: %v", len(studies), methods)
	return methods
}

// wantAllMatched wants every computed figure matched in Go, and all but the bootstraps in JavaScript.
func wantAllMatched(t *testing.T, figures []evidence.Figure, inGo Study, inJS recounted) {
	t.Helper()
	var computed, resampled int
	for _, figure := range figures {
		if figure.Recipe != nil {
			computed++
		}
		if figure.Method == evidence.Bootstrap {
			resampled++
		}
	}

	jsFoundFaults := len(inJS.Different)+len(inJS.Files) > 0
	if inGo.Matched != computed || inJS.Matched != computed-resampled || jsFoundFaults {
		firstDifferences := inJS.Different[:min(4, len(inJS.Different))]
		t.Errorf("%s: of %d figures Go matched %d and JavaScript %d; %+v %+v",
			inGo.Slug, computed, inGo.Matched, inJS.Matched, inJS.Files, firstDifferences)
	}
}

// Verifying also holds each evidence.json to its JSON Schema.
func TestShippedStudiesHold(t *testing.T) {
	content := filepath.Join(testenv.Root(t), "content")
	entries, err := os.ReadDir(filepath.Join(content, "studies"))
	must(t, err)
	studyCount := 0
	for _, entry := range entries {
		if entry.IsDir() {
			studyCount++
		}
	}
	wantWholeSiteHolds(t, buildSite(t, content), studyCount)
}

func TestAnHonestFinishedDocumentHolds(t *testing.T) {
	content := testenv.Files(t, map[string]string{"studies/renamed/study.json": `{
  "schema": "agent-public-bench@1", "generatedAt": "2026-01-01T00:00:00Z", "url": "https://example.org/",
  "sources": [{"id": "r", "title": "Made up", "kind": "run"}],
  "study": {
    "slug": "theirs", "title": "Made up", "date": "2026-01-01", "sourceIds": ["r"], "charts": [],
    "stats": [{"id": "s", "label": "S", "unit": "rate", "display": "40% (6/15)", "value": 0.4}],
    "tables": [{
      "id": "t", "title": "T",
      "columns": [{"key": "m", "label": "M", "unit": "text"}, {"key": "k", "label": "K", "unit": "text"}],
      "rows": [{"m": "a", "k": "9/15"}, {"m": "b", "k": "n/a"}]
    }]
  }
}`})
	wantWholeSiteHolds(t, buildSite(t, content), 1)
}

func TestItSaysWhereItStarted(t *testing.T) {
	for publish, want := range map[string]string{
		"raw": "raw [runs], rows [], matched true, not checked [1 number (reported, with no rows)]",
		"fields": "raw [], rows [runs], matched true, " +
			"not checked [how the rows of runs came from raw files (they are not published) 1 number",
		"none": "raw [], rows [], matched false, not checked [1 number (reported, with no rows) ",
	} {
		site := smallSite(t, publish)
		studies, problems := verifySite(t, site, ample)
		if problems != "" || len(studies) != 1 {
			t.Fatalf("%s: %s", publish, problems)
		}
		study := studies[0]
		got := fmt.Sprintf("raw %v, rows %v, matched %v, not checked %v",
			study.FromRaw, study.FromRows, study.Matched > 0, study.NotChecked)
		wantAll(t, got, want)

		output, status := runNode(t, filepath.Join(site, "benchmarks", "s"))
		saysWithheld := bytes.Contains(output, []byte("withheld"))
		if status != 0 || saysWithheld != (publish == "none") {
			t.Errorf("%s: exit %d: %s", publish, status, output)
		}
	}
}

// study.yaml refuses this measure, so only edited evidence can hold it.
func TestAPassAtRecipeWithAPerIsRefused(t *testing.T) {
	site := smallSite(t, "fields")
	edit(t, site, evidencePath, `"kind":"rate"`, `"kind":"passAt","k":1,"task":"task","per":"cost"`)

	_, problems := verifySite(t, site, ample)
	wantAll(t, problems, "Long passes (s-passed): its recipe does not run on the rows", "`per`")
}
