package endtoend

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
)

// draftCases has the right result of folders in testdata/cases/draft.
var draftCases = []struct {
	name    string
	figures []rightFigure       // the whole summary table, where it has one right form
	tasks   int                 // values of design.task, where they are beyond doubt
	also    func(d draftedSite) // whatever else must hold
}{
	{"listed-on-two-boards", []rightFigure{passes(38, 50, "a"), passes(38, 50, "b"), passes(25, 50, "c")}, 50,
		wantNoRepeats},
	{"done-or-failed", []rightFigure{passes(7, 10, "a"), passes(7, 10, "b")}, 10, nil},
	{"negated-outcome", eightAndThree, 10, nil},
	{"status-beside-grade", eightAndThree, 10, nil},
	{"test-counts", eightAndThree, 10, nil},
	{"nested-runs", []rightFigure{passes(9, 12, "guided"), passes(7, 12, "plain")}, 4, wantTimeOutsShown},
	{"summary-beside-rows", []rightFigure{passes(6, 12)}, 0, nil},
	{"summary-only", nil, 0, draftedSite.wantNoRate},
	{"price-is-no-score", nil, 0, wantPreferenceOrNoScore},
	{"recall", []rightFigure{{mean: 0.625}}, 0, draftedSite.wantNoRate},
	{"provider-splits-model", []rightFigure{passes(12, 20, "a"), passes(10, 20, "b"), passes(16, 20, "c")}, 20, nil},
	{"puzzle-id", []rightFigure{passes(7, 10, "a"), passes(4, 10, "b")}, 10, wantPairedByPuzzle},
	{"category-named-task", []rightFigure{passes(15, 30, "alpha"), passes(10, 30, "beta")}, 30, nil},
	{"one-system", []rightFigure{passes(29, 40)}, 0, wantCategoriesApart},
	{"grades-beside-logs", []rightFigure{passes(6, 6, "cli"), passes(2, 6, "mcp")}, 3, nil},
	{"rerun-same-id", []rightFigure{passes(12, 12, "a"), passes(12, 12, "b")}, 0, nil},
	{"free-text-task", eightAndThree, 10, wantNothingPrivate},
	{"free-text-error", eightAndThree, 10, wantNothingPrivate},
}

var eightAndThree = []rightFigure{passes(8, 10, "a"), passes(3, 10, "b")}

// A case that is marked must still have guessed right.
func TestDraftsOfTheCases(t *testing.T) {
	const mostUnconfirmed = 3
	var unconfirmed []string
	for _, c := range draftCases {
		t.Run(c.name, func(t *testing.T) {
			drafted := draftAndBuild(t, filepath.Join("testdata", "cases", "draft", c.name))
			if drafted.unconfirmed != nil {
				unconfirmed = append(unconfirmed, c.name)
			}
			if c.figures != nil {
				drafted.wantFigures(c.figures)
			}
			if tasks := drafted.taskValues(); c.tasks > 0 && len(tasks) != c.tasks {
				t.Errorf("the tasks are %q, want %d", tasks, c.tasks)
			}
			if c.also != nil {
				c.also(drafted)
			}
		})
	}

	t.Logf("unconfirmed: %q", unconfirmed)
	if len(unconfirmed) > mostUnconfirmed {
		t.Errorf("more than %d are unconfirmed", mostUnconfirmed)
	}
}

func wantNoRepeats(d draftedSite) {
	for _, figure := range d.evidence.Figures {
		if figure.Recipe.Measure.K > 0 {
			d.t.Errorf("%s takes two listings of a run for repeats", figure.Name)
		}
	}
}

// The errors can be shown by their class, or by a figure or a finding that counts them.
func wantTimeOutsShown(d draftedSite) {
	isOfErrors := func(figure evidence.Figure) bool {
		name := strings.ToLower(figure.Name)
		return strings.Contains(name, "error") || strings.Contains(name, "time")
	}
	if !slices.ContainsFunc(d.evidence.Figures, isOfErrors) && len(d.findings("ignored-errors")) == 0 {
		d.t.Error("nothing shows the attempts that timed out")
	}
}

func wantPreferenceOrNoScore(d draftedSite) {
	d.wantNoRate()
	for _, figure := range d.mainFigures() {
		if figure.Unit != "usd" && !(rightFigure{mean: 1.3}).equals(figure) {
			d.t.Errorf("the score is %s: %s", figure.Display, figure.Account)
		}
	}
}

func wantPairedByPuzzle(d draftedSite) {
	if task := d.evidence.Data[0].Recipe.Design.Task.Text; task != "puzzleId" {
		d.t.Errorf("design.task is %q", task)
	}
	isPaired := func(comparison evidence.Comparison) bool { return comparison.Tasks == 10 }
	if !slices.ContainsFunc(d.evidence.Comparisons, isPaired) {
		d.t.Errorf("the models are not paired: %+v", d.evidence.Comparisons)
	}
}

func wantCategoriesApart(d draftedSite) {
	isOfCategory := func(figure evidence.Figure) bool { return len(figure.Recipe.Where["category"]) > 0 }
	if !slices.ContainsFunc(d.evidence.Figures, isOfCategory) {
		d.t.Error("there is no figure by category")
	}
	if len(d.evidence.Comparisons) > 0 {
		d.t.Errorf("the categories compete: %+v", d.evidence.Comparisons)
	}
}

func wantNothingPrivate(d draftedSite) { d.wantNowhere("PRIVATE") }
