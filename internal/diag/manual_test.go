package diag

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

var (
	// listedCode matches a row of one of the manual's tables, and takes its code and its other cells.
	listedCode       = regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\|(.*\\|.*)\\|\\r?$")
	meaningAndRemedy = regexp.MustCompile(`^ [^|]+\. \| [^|]+\. $`)
)

func TestTheManualListsEachCodeOnceWithARemedy(t *testing.T) {
	const manual = "docs/reference/diagnostics.md"
	page, err := os.ReadFile(filepath.Join(testenv.Root(t), manual))
	if err != nil {
		t.Fatal(err)
	}
	timesListed := map[string]int{}
	for _, row := range listedCode.FindAllStringSubmatch(string(page), -1) {
		code, cells := row[1], row[2]
		timesListed[code]++
		if !meaningAndRemedy.MatchString(cells) {
			t.Errorf("%s needs a sentence of meaning and one of remedy for %s", manual, code)
		}
	}

	codes, _ := sources(t)
	for _, declaration := range codeDeclaration.FindAllStringSubmatch(codes, -1) {
		code := declaration[2]
		if timesListed[code] != 1 {
			t.Errorf("%s lists %s %d times, want once", manual, code, timesListed[code])
		}
		delete(timesListed, code)
	}
	for code := range timesListed {
		t.Errorf("%s lists %s, which is no code", manual, code)
	}
}
