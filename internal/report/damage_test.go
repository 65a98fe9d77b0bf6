package report_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv"
)

var damagedStudies = flag.Int("damaged", 200, "how many damaged definitions to run")

// Bytes changed at random rarely get past the YAML parser. Whole words and entries reach every later step.
func TestADamagedDefinitionGivesAReportOrAPlacedError(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "trial")
	source := filepath.Join(testenv.Root(t), "cmd", "site", "testdata", "compatibility", "v1", "content", "studies", "trial")
	if err := os.CopyFS(dir, os.DirFS(source)); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, report.DefinitionFile)
	sound, err := os.ReadFile(path)
	if err != nil || os.RemoveAll(filepath.Join(dir, "releases")) != nil {
		t.Fatal(err)
	}
	word, entry := regexp.MustCompile(`[\w.-]+`), regexp.MustCompile(`\w+: (\{[^{}\n]*\}|\[[^\[\]\n]*\]|[\w.*-]+)`)
	words := append(word.FindAllString(string(sound), -1), "null", "[]", "{}", "[null]", `""`, "0", "-1", "1e308")
	entries, built := entry.FindAllString(string(sound), -1), 0
	for seed := range uint64(*damagedStudies) {
		random, text := rand.New(rand.NewPCG(seed, 0)), string(sound)
		for range 1 + random.IntN(2) {
			pattern, replacements := word, words
			if random.IntN(2) == 0 {
				pattern, replacements = entry, entries
			}
			places := pattern.FindAllStringIndex(text, -1)
			at := places[random.IntN(len(places))]
			text = text[:at[0]] + replacements[random.IntN(len(replacements))] + text[at[1]:]
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		rep, diags := report.Run(t.Context(), dir, report.Options{})
		if rep != nil {
			built++
		}
		for _, d := range diags {
			// A JSON path means that only the check of the finished document caught it. That is meant for stacks and rates alone.
			caughtLate := strings.HasPrefix(d.Message, "study.") && !slices.Contains([]string{"overfull-stack", "rate-range"}, d.Code)
			if d.Line < 1 || (d.Severity == diag.Error && d.Hint == "") || caughtLate {
				t.Errorf("seed %d: %s: %s", seed, d.Pos, d.Message)
			}
		}
	}
	if built == 0 || built == *damagedStudies {
		t.Errorf("%d of %d were built, so the damage tests nothing", built, *damagedStudies)
	}
}
