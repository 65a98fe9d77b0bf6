package verify

import (
	"encoding/json"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// everythingSite has a correction, findings, a dispute, comparisons, a listing, withheld rows, a reported study, a
// leaderboard and plots.
func everythingSite(t *testing.T) string {
	t.Helper()
	return buildSite(t, filepath.Join("testdata", "everything"))
}

func TestEachPrintedNumberIsCaughtOrOfAKindNotCovered(t *testing.T) {
	site := everythingSite(t)
	files := testenv.Tree(t, site)
	var covered []printedNumber
	excused := map[string]int{} // by kind
	for _, path := range slices.Sorted(maps.Keys(files)) {
		for _, number := range numbersIn(t, path, files[path]) {
			if number.kind == "" {
				covered = append(covered, number)
			} else {
				excused[number.kind]++
			}
		}
	}
	t.Logf("%d numbers must be caught, and these need not: %v", len(covered), excused)
	const fewestExpected = 1000
	if len(covered) < fewestExpected {
		t.Errorf("only %d numbers were found", len(covered))
	}

	for _, result := range wantEachCaught(t, site, files, covered) {
		for kind := range excused {
			if !result.leavesOut(kind) {
				t.Errorf("a result does not list %q as not covered: %v", kind, result.NotCovered)
			}
		}
	}
}

// wantEachCaught wants the recount to fail for each change, and gives its results on the site as it is.
func wantEachCaught(t *testing.T, site string, files map[string]string, numbers []printedNumber) []recounted {
	t.Helper()
	unchanged, caught := changeEach(t, site, numbers)
	for i, number := range numbers {
		if !caught[i] {
			text := files[number.Path]
			before := text[max(0, number.Offset-80):number.Offset]
			after := text[number.Offset:min(len(text), number.Offset+20)]
			t.Errorf("%s: a change to %c is not caught in …%s▸%s…", number.Path, number.Digit, before, after)
		}
	}
	return unchanged
}

// runDriver runs a script of testdata under Node, and reads the JSON that it prints.
func runDriver(t *testing.T, answer any, script string, args ...string) {
	t.Helper()
	args = append([]string{filepath.Join("testdata", script)}, args...)
	command := exec.CommandContext(t.Context(), testenv.Tool(t, "node"), args...)
	command.Stderr = t.Output()
	output, err := command.Output()
	must(t, err)
	must(t, json.Unmarshal(output, answer))
}

// changeEach recounts a site as it is, and then with each number changed in turn, in one process.
func changeEach(t *testing.T, site string, numbers []printedNumber) (unchanged []recounted, caught []bool) {
	t.Helper()
	changes := filepath.Join(testenv.Files(t, map[string]string{"changes.json": toJSON(t, numbers)}), "changes.json")
	var answer struct {
		Unchanged []recounted
		Caught    []bool
	}
	runDriver(t, &answer, "change-each.mjs", filepath.Join(site, "assets", "recount.mjs"), site, changes)
	for _, result := range answer.Unchanged {
		if len(result.Different)+len(result.Files) > 0 {
			t.Fatalf("the site differs before any change: %+v %+v", result.Files, result.Different)
		}
	}
	return answer.Unchanged, answer.Caught
}
