package endtoend

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/testenv/studytest"
)

// nonobenchFigures has what Nonobench published, and what SciPy gives on its rows.
type nonobenchFigures struct {
	Published map[string]struct {
		BySize map[string]map[string]float64
	}
	Recomputed struct {
		Leaderboard  referenceBoard
		Frontier     []string
		ZeroCostRows map[string]int
	}
}

func readNonobenchFigures(t *testing.T) (figures nonobenchFigures) {
	decode(t, readFile(t, testenv.Shared(t, "datasets", "nonobench", "expected.json")), &figures)
	return figures
}

func nonobenchFolder(t *testing.T) string {
	return filepath.Join(testenv.Root(t), "content", "studies", "nonobench")
}

func TestNonobenchHasTheReferenceRanksAndFrontier(t *testing.T) {
	want := readNonobenchFigures(t).Recomputed
	rep, diags := report.Run(t.Context(), nonobenchFolder(t), report.Options{})
	if rep == nil {
		t.Fatal(studytest.Text(diags))
	}
	wantBoard(t, rep, want.Leaderboard)

	var frontier []string
	for _, table := range rep.Document.Study.Tables {
		for _, row := range table.Rows {
			if row["frontier"] == "yes" {
				frontier = append(frontier, row["model"].(string))
			}
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(frontier)), slices.Sorted(slices.Values(want.Frontier))) {
		t.Errorf("the frontier is %q, and should be %q", frontier, want.Frontier)
	}

	// The answer has these two counts in words, so nothing else holds them to the rows.
	unpriced := lists.Count(frontier, func(model string) bool { return want.ZeroCostRows[model] > 0 })
	if unpriced != 3 || len(frontier) != 6 {
		t.Errorf("%d of the %d on the frontier have attempts that cost nothing", unpriced, len(frontier))
	}
	wantPhrases(t, rep.Document.Study.Answer, "19 of the 38 ranked models could be the best", "three of the six")
}

func TestNonobenchGivesItsPublishedTotals(t *testing.T) {
	published := readNonobenchFigures(t).Published
	rep := studytest.Must(t, `data: {runs: {files: rows.csv}}
tables:
  - id: totals
    title: Totals
    by: [model, size]
    columns:
      - {key: correct, measure: {count: correct}}
      - {key: totalTokens, measure: {sum: tokens}}
      - {key: totalCost, measure: {sum: cost}}`, readFile(t, filepath.Join(nonobenchFolder(t), "raw", "runs.csv")))

	if want := 38 * 3 * 3; len(rep.Evidence.Figures) != want {
		t.Fatalf("%d totals, and Nonobench printed %d", len(rep.Evidence.Figures), want)
	}
	for _, f := range rep.Evidence.Figures {
		want := published[f.Headings["model"]].BySize[f.Headings["size"]][f.Place.Column]
		const halfOfLastDigit = 0.5e-8 + 1e-15 // costs were published to eight decimals
		if math.Abs(*f.Value-want) > halfOfLastDigit {
			t.Errorf("%s is %v, and was published as %v", f.Name, *f.Value, want)
		}
	}
}

func TestNonobenchGrowsByFiveModels(t *testing.T) {
	late := []string{"gpt-5.2-high", "gemini-3-pro-preview-high", "grok-4", "kimi-k2", "deepseek-v3.2-speciale-high"}
	isLate := func(line string) bool {
		model, _, _ := strings.Cut(line, ",")
		return slices.Contains(late, model)
	}
	content := t.TempDir()
	s := growingStudy{t: t, dir: filepath.Join(content, "studies", "s")}
	if err := os.CopyFS(s.dir, os.DirFS(nonobenchFolder(t))); err != nil {
		t.Fatal(err)
	}

	whole := map[string]string{}
	for _, name := range []string{"raw/runs.csv", "raw/published.csv"} {
		whole[name] = readFile(t, filepath.Join(s.dir, name))
		s.write(name, strings.Join(slices.DeleteFunc(strings.Split(whole[name], "\n"), isLate), "\n"))
	}
	s.freeze()
	for name, text := range whole {
		s.write(name, text)
	}

	grown := buildContent(t, content).built()
	grown.wantOnPage(append(late, "5 models joined", "Joined the frontier")...)
	if history := s.history(); len(history.Errata) > 0 || len(history.Updates[0].Joined[0].Names) != len(late) {
		t.Errorf("the history is %+v", history)
	}
	wantPhrases(t, grown.file("../../feed.xml"), append(late, "5 models joined", "#study.updates")...)

	// The cost of one attempt of an old model.
	s.write("raw/runs.csv", strings.Replace(whole["raw/runs.csv"], ",0.281065", ",0.381065", 1))
	buildContent(t, content).wantFailure(diag.CodeReleasedFigureChanged, "claude-4.5-opus-high, Mean cost")
}
