package endtoend

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

func TestADraftNamesAllThatTieAtTheTop(t *testing.T) {
	s := buildDraft(t, filepath.Join("testdata", "cases", "draft", "tie-at-top")).built()
	wantPhrases(t, s.file("data.json"),
		"north and south share the highest score, but any of north, south and east could be the best.")
}

func TestADraftKeepsScoresFromZeroToOneWithinThem(t *testing.T) {
	scores := draftAndBuild(t, filepath.Join("testdata", "cases", "draft", "scores-0-to-1")).mainFigures()
	if top, bottom := scores[0].CI[1], scores[2].CI[0]; top != 1 || bottom != 0 {
		t.Errorf("the intervals run from %v to %v", bottom, top)
	}

	// Two models get a chart, and no board.
	const rows = "model,task,score\na,t1,1\na,t2,0.99\na,t3,0.6\nb,t1,0.02\nb,t2,0\nb,t3,0.45\n"
	s := buildDraft(t, testenv.Files(t, map[string]string{"runs.csv": rows})).built()
	picture := s.file("charts/score-chart.svg")
	wantPhrases(t, picture, ">0<", ">1.0<")
	if strings.Contains(picture, ">-0.") || strings.Contains(picture, ">1.2<") {
		t.Errorf("the axis leaves 0 to 1:\n%s", picture)
	}
}

func TestADraftKeepsOtherScalesWithinThem(t *testing.T) {
	for rows, want := range map[string][2]float64{
		"model,task,score\na,t1,5\na,t2,5\na,t3,3\nb,t1,1\nb,t2,1\nb,t3,3\n":        {1, 5},
		"model,task,score\na,t1,99\na,t2,100\na,t3,61\nb,t1,2\nb,t2,0\nb,t3,43.5\n": {0, 100},
	} {
		s := buildDraft(t, testenv.Files(t, map[string]string{"runs.csv": rows})).built()
		if got := [2]float64{s.stat("score-b").CI[0], s.stat("score-a").CI[1]}; got != want {
			t.Errorf("the intervals span %v, want %v", got, want)
		}
	}
}

// Student's interval for these costs, which have no long tail, would start at -0.10.
func TestADraftGivesNoNegativeCost(t *testing.T) {
	const rows = "task,passed,cost_usd\nt1,true,0.05\nt2,false,0.15\nt3,true,0.25\n"
	s := buildDraft(t, testenv.Files(t, map[string]string{"runs.csv": rows})).built()
	costs := 0
	for _, f := range s.evidence.Figures {
		if f.Recipe.Measure.Field.Text != "cost_usd" {
			continue
		}
		costs++
		if f.CI != nil && f.CI[0] < 0 {
			t.Errorf("%s has the interval %v", f.Name, *f.CI)
		}
	}
	if costs == 0 {
		t.Error("no cost was drafted")
	}
}
