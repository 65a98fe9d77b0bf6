package endtoend

import (
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/recount/recount/internal/evidence"
)

// draftedSite is the build of a draft that no one has edited.
type draftedSite struct {
	site
	unconfirmed any // what study.yaml has under that key
}

func draftAndBuild(t *testing.T, paths ...string) draftedSite {
	t.Helper()
	content := draftStudy(t, paths...)
	var keys map[string]any
	text := readFile(t, filepath.Join(content, "studies", "s", "study.yaml"))
	if err := yaml.Unmarshal([]byte(text), &keys); err != nil {
		t.Fatal(err)
	}
	return draftedSite{site: buildContent(t, content).built(), unconfirmed: keys["unconfirmed"]}
}

// mainFigures has, for each row of the summary table, the first figure that is no count of rows. Where boards stand
// in its place it has their scores, headed by their experiments too.
func (d draftedSite) mainFigures() []evidence.Figure {
	var summary, scores []evidence.Figure
	seen := map[int]bool{}
	for _, figure := range d.evidence.Figures {
		place, measure := figure.Place, figure.Recipe.Measure
		if place.Kind != evidence.InTable || (measure.Kind == "count" && measure.Field.IsZero()) {
			continue
		}
		if place.ID == "summary" && !seen[place.Row] {
			seen[place.Row] = true
			summary = append(summary, figure)
		}
		board := d.evidence.LeaderboardOf(place.ID)
		if board != nil && place == evidence.CellPlace(place.ID, place.Row, evidence.ScoreColumn) {
			figure.Headings = maps.Clone(figure.Headings)
			for field, values := range board.Recipe.Where {
				figure.Headings[field] = values[0].String()
			}
			scores = append(scores, figure)
		}
	}
	if len(summary) > 0 {
		return summary
	}
	return scores
}

// taskValues lists the different values of design.task in the published rows.
func (d draftedSite) taskValues() []string {
	data := d.evidence.Data[0]
	if data.Recipe.Design.Task.IsZero() {
		return nil
	}
	values := map[string]bool{}
	for line := range strings.Lines(d.file(data.Rows.JSONL.Path)) {
		var row attempt
		decode(d.t, line, &row)
		values[row.text(data.Recipe.Design.Task.Text)] = true
	}
	return slices.Sorted(maps.Keys(values))
}

// rightFigure is k of n under the labels of a setup, or a mean where n is 0. One system needs no labels.
type rightFigure struct {
	labels []string
	k, n   int
	mean   float64
}

func passes(k, n int, labels ...string) rightFigure { return rightFigure{labels: labels, k: k, n: n} }

func (r rightFigure) String() string {
	if r.n == 0 {
		return fmt.Sprintf("%v %.6g", r.labels, r.mean)
	}
	return fmt.Sprintf("%v %d/%d", r.labels, r.k, r.n)
}

func (r rightFigure) equals(figure evidence.Figure) bool {
	isNear := func(got *float64, want float64) bool { return got != nil && math.Abs(*got-want) < 1e-6 }
	if r.n == 0 {
		return isNear(figure.Value, r.mean)
	}
	return isNear(figure.Value, float64(r.k)/float64(r.n)) && isNear(figure.N, float64(r.n))
}

// fit is how much of a heading the labels account for, or -1 where one is not in it. So "gpt-4o-mini" fits its own
// row better than "gpt-4o" does.
func (r rightFigure) fit(heading string) int {
	for _, label := range r.labels {
		if !hasWord(heading, label) {
			return -1
		}
	}
	return len(strings.Join(r.labels, ""))
}

func hasWord(text, word string) bool {
	return regexp.MustCompile(`(?i)(^|[^a-z0-9])` + regexp.QuoteMeta(word) + `($|[^a-z0-9])`).MatchString(text)
}

func headingOf(figure evidence.Figure) string {
	return strings.Join(slices.Sorted(maps.Values(figure.Headings)), ", ")
}

// differenceFromAll is nil where the main figures agree with one of some readings.
func (d draftedSite) differenceFromAll(readings [][]rightFigure) error {
	for _, reading := range readings[1:] {
		if d.differenceFrom(reading) == nil {
			return nil
		}
	}
	return d.differenceFrom(readings[0])
}

func (d draftedSite) wantFigures(readings ...[]rightFigure) {
	d.t.Helper()
	if err := d.differenceFromAll(readings); err != nil {
		d.t.Error(err)
	}
}

func (d draftedSite) wantNoRate() {
	d.t.Helper()
	for _, figure := range d.evidence.Figures {
		if figure.Recipe.Measure.Kind == "rate" {
			d.t.Errorf("there is a rate: %s is %s", figure.Name, figure.Display)
		}
	}
}

// differenceFrom is nil where the main figures are these, each under its own labels, and no others.
func (d draftedSite) differenceFrom(right []rightFigure) error {
	figures := d.mainFigures()
	unmet := slices.Clone(right)
	var shown []string
	for _, figure := range figures {
		heading := headingOf(figure)
		shown = append(shown, heading+": "+figure.Display)
		if len(right) == 0 {
			continue
		}
		own := slices.MaxFunc(right, func(a, b rightFigure) int { return a.fit(heading) - b.fit(heading) })
		if own.fit(heading) >= 0 && own.equals(figure) {
			unmet = slices.DeleteFunc(unmet, func(r rightFigure) bool { return slices.Equal(r.labels, own.labels) })
		}
	}
	if len(unmet) == 0 && len(figures) == len(right) {
		return nil
	}

	const mostShown = 8
	if len(figures) == 0 {
		return fmt.Errorf("the summary has no figure, want %v", right)
	}
	measure := figures[0].Recipe.Measure
	return fmt.Errorf("the summary has %d rows of the %s of %q, %q; want %v",
		len(figures), measure.Kind, measure.Field.Text, shown[:min(len(shown), mostShown)], right)
}
