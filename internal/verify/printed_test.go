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

// everythingSite has a correction, findings, a dispute, comparisons, a listing, withheld rows and a reported study.
func everythingSite(t *testing.T) string {
	t.Helper()
	return buildSite(t, filepath.Join("testdata", "everything"))
}

func TestEachPrintedNumberIsCaughtOrOfAKindNotCovered(t *testing.T) {
	site := everythingSite(t)
	files := testenv.Tree(t, site)
	var numbers []printedNumber
	for _, path := range slices.Sorted(maps.Keys(files)) {
		numbers = append(numbers, numbersIn(t, path, files[path])...)
	}
	unchanged, caught := changeEach(t, site, numbers)

	missed := map[string]int{} // by kind
	for i, number := range numbers {
		if caught[i] {
			continue
		}
		missed[number.kind]++
		isListed := !slices.ContainsFunc(unchanged, func(r recounted) bool { return !r.leavesOut(number.kind) })
		if !isListed {
			text := files[number.Path]
			around := text[max(0, number.Offset-80):min(len(text), number.Offset+20)]
			t.Errorf("%s: a change is not caught, and its kind is %q: …%s…", number.Path, number.kind, around)
		}
	}

	t.Logf("of %d numbers, those not caught were: %v", len(numbers), missed)
	const fewestExpected = 1000
	if len(numbers) < fewestExpected {
		t.Errorf("only %d numbers were found", len(numbers))
	}
}

// changeEach recounts a site as it is, and then with each number changed in turn, in one process.
func changeEach(t *testing.T, site string, numbers []printedNumber) (unchanged []recounted, caught []bool) {
	t.Helper()
	changes := filepath.Join(testenv.Files(t, map[string]string{"changes.json": toJSON(t, numbers)}), "changes.json")
	driver := filepath.Join("testdata", "change-each.mjs")
	script := filepath.Join(site, "assets", "recount.mjs")
	command := exec.CommandContext(t.Context(), testenv.Tool(t, "node"), driver, script, site, changes)
	command.Stderr = t.Output()
	output, err := command.Output()
	must(t, err)

	var answer struct {
		Unchanged []recounted
		Caught    []bool
	}
	must(t, json.Unmarshal(output, &answer))
	for _, result := range answer.Unchanged {
		if len(result.Different)+len(result.Files) > 0 {
			t.Fatalf("the site differs before any change: %+v %+v", result.Files, result.Different)
		}
	}
	return answer.Unchanged, answer.Caught
}
