package study

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// objectsByPage says which objects of study.schema.json each page of the reference describes.
var objectsByPage = map[string][]string{
	"study-format.md": {"study", "source"},
	"data.md":         {"dataSet", "design"},
	"cleaning.md":     {"stack", "join", "dedupe", "exclusion", "group"},
	"measures.md":     {"measure"},
	"figures.md":      {"stat", "table", "column", "chart", "series", "point", "axis"},
	"charts.md":       {"chart", "series", "point"},
	"plots.md":        {"chart", "axis"},
	"leaderboards.md": {"leaderboard", "linkColumn", "reportedScores"},
	"comparisons.md":  {"comparison"},
	"disputes.md":     {"expectation", "expectField", "published"},
	"corrections.md":  {"erratum", "withdrawal"},
	"privacy.md":      {"allowance"},
	"checks.md":       {"acknowledgement", "unconfirmed", "guess"},
}

var (
	codeInMarkdown = regexp.MustCompile("(?s)```.*?```|`[^`]+`")
	wordInCode     = regexp.MustCompile(`[\w-]+`)
)

// wordsSetAsCode leaves out the prose of a page, where a key such as "by" would always be found.
func wordsSetAsCode(t *testing.T, page string) (words []string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "reference", page))
	if err != nil {
		t.Fatal(err)
	}
	for _, code := range codeInMarkdown.FindAllString(string(text), -1) {
		words = append(words, wordInCode.FindAllString(code, -1)...)
	}
	return words
}

func TestReferenceHasEveryKeyOnThePageOfItsObject(t *testing.T) {
	documented := map[string][]string{}
	for page, names := range objectsByPage {
		words := wordsSetAsCode(t, page)
		for _, name := range names {
			documented[name] = append(documented[name], words...)
		}
	}
	for name, object := range schemaObjects(t) {
		for key := range object.Properties {
			if !slices.Contains(documented[name], key) {
				t.Errorf("no page that describes %s has its key `%s`", name, key)
			}
		}
	}
}
