package endtoend

import (
	"path/filepath"
	"testing"
)

func TestTablesThatPandasSaves(t *testing.T) {
	const byHand = `data: {runs: {files: raw/*}}
stats:
  - {id: a, label: A, measure: {rate: passed}, where: {model: alpha}}
  - {id: b, label: B, measure: {rate: passed}, where: {model: beta}}`

	for _, name := range []string{"orient-columns.json", "orient-split.json"} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("testdata", "cases", "files", name)
			written := buildStudy(t, byHand, name, readFile(t, path)).wantStats("58% (7/12)", "25% (3/12)")
			written.wantOnPage("holds a table that was saved")
			if !written.evidence.Data[0].Recipe.Tables {
				t.Error("the recipe does not say that the file is a table")
			}
			buildDraft(t, path).wantOnPage("7/12", "3/12")
		})
	}
}
