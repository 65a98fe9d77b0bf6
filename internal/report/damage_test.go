package report_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv"
)

var damagedStudies = flag.Int("damaged", 200, "how many damaged definitions to run")

// damage replaces one match of a pattern with one of some texts.
type damage struct {
	pattern      *regexp.Regexp
	replacements []string
}

// newDamage takes its replacements from the sound text itself, besides any extra ones.
func newDamage(sound, pattern string, extra ...string) damage {
	compiled := regexp.MustCompile(pattern)
	return damage{pattern: compiled, replacements: append(compiled.FindAllString(sound, -1), extra...)}
}

func (d damage) apply(text string, random *rand.Rand) string {
	matches := d.pattern.FindAllStringIndex(text, -1)
	match := matches[random.IntN(len(matches))]
	replacement := d.replacements[random.IntN(len(d.replacements))]
	return text[:match[0]] + replacement + text[match[1]:]
}

// copyTrialStudy copies a study that uses most features, without its releases, and gives its folder and definition.
func copyTrialStudy(t *testing.T) (dir, definition string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "trial")
	source := filepath.Join(testenv.Root(t), "cmd/site/testdata/compatibility/v1/content/studies/trial")
	if err := os.CopyFS(dir, os.DirFS(source)); err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll(filepath.Join(dir, "releases")); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(dir, address.DefinitionFile))
	if err != nil {
		t.Fatal(err)
	}
	return dir, string(data)
}

// isHelpful reports whether a diagnostic has a line, a hint if it is an error, and the author's own terms.
func isHelpful(d diag.Diagnostic) bool {
	// A JSON path means that only the check of the finished document caught it. That is meant for stacks and rates.
	hasJSONPath := strings.HasPrefix(d.Message, "study.")
	caughtLate := hasJSONPath && d.Code != "overfull-stack" && d.Code != "rate-range"
	lacksHint := d.Severity == diag.Error && d.Hint == ""
	return d.Line >= 1 && !lacksHint && !caughtLate
}

// Bytes changed at random rarely get past the YAML parser. Whole words and entries reach every later step.
func TestADamagedDefinitionGivesAReportOrAPlacedError(t *testing.T) {
	dir, sound := copyTrialStudy(t)
	damages := []damage{
		newDamage(sound, `\w+: (\{[^{}\n]*\}|\[[^\[\]\n]*\]|[\w.*-]+)`),
		newDamage(sound, `[\w.-]+`, "null", "[]", "{}", "[null]", `""`, "0", "-1", "1e308"),
	}

	built := 0
	for seed := range uint64(*damagedStudies) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := sound
		for range 1 + random.IntN(2) {
			text = damages[random.IntN(len(damages))].apply(text, random)
		}
		if err := os.WriteFile(filepath.Join(dir, address.DefinitionFile), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}

		rep, diags := report.Run(t.Context(), dir, report.Options{})
		if rep != nil {
			built++
		}
		for _, d := range diags {
			if !isHelpful(d) {
				t.Errorf("seed %d: %s: %s", seed, d.Pos, d.Message)
			}
		}
	}
	if built == 0 || built == *damagedStudies {
		t.Errorf("%d of %d were built, so the damage tests nothing", built, *damagedStudies)
	}
}
