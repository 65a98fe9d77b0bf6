package verify

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// tolerance allows for a site built on another kind of processor, whose last bits differ.
const tolerance = 1e-9

func near(a, b float64) bool { return math.Abs(a-b) <= tolerance*max(math.Abs(a), math.Abs(b))+1e-15 }

// parts are the numbers and texts of one thing by name, without those that it lacks.
type parts map[string]any

func (p parts) number(name string, value *float64) parts {
	if value != nil {
		p[name] = *value
	}
	return p
}

func (p parts) interval(name string, ci *[2]float64) parts {
	if ci != nil {
		p[name+"lower bound"], p[name+"upper bound"] = ci[0], ci[1]
	}
	return p
}

// differences lists what is published otherwise than it should be, or gives "".
func differences(published, want parts) string {
	names := maps.Clone(published)
	maps.Copy(names, want)
	var list []string
	for _, name := range slices.Sorted(maps.Keys(names)) {
		a, aNumber := published[name].(float64)
		b, bNumber := want[name].(float64)
		if published[name] != want[name] && (!aNumber || !bNumber || !near(a, b)) {
			list = append(list, fmt.Sprintf("%s is %s, and should be %s", name, show(published[name]), show(want[name])))
		}
	}
	return strings.Join(list, "; ")
}

func show(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		return fmt.Sprint(value)
	}
	if value == nil {
		return "absent"
	}
	return string(text)
}

func estimateParts(e evidence.Estimate) parts {
	return parts{"the method": e.Method, "the number of rows": float64(e.Rows), "the number missing": float64(e.Missing)}.
		number("the value", e.Value).number("k", e.K).number("n", e.N).number("the standard error", e.SE).number("p", e.P).interval("the ", e.CI)
}

// checkFigures goes from rows to evidence.json, and on to data.json. rederived holds the rows that raw files give,
// where they are not the published ones.
func (r *replay) checkFigures(rows, rederived frames) {
	doc := indexDocument(r.document)
	unchecked := map[string]int{}
	for _, figure := range r.evidence.Figures {
		before := len(r.Problems)
		why := r.whyUncheckable(figure, rows)
		if why == "" {
			if raw := rederived[figure.Recipe.Data]; raw != nil {
				r.recompute(figure, raw, "the raw files")
			}
			figure = r.recompute(figure, rows[figure.Recipe.Data], "the rows")
		}
		if found := doc.check(&figure); found != "" {
			r.figureFault(documentName, figure, found)
		}
		if why != "" {
			unchecked[why]++
		} else if len(r.Problems) == before {
			r.Matched++
		}
	}
	for _, why := range slices.Sorted(maps.Keys(unchecked)) {
		r.NotChecked = append(r.NotChecked, fmt.Sprintf("%s (%s)", units.Plural(unchecked[why], "figure"), why))
	}
	r.checkListings(doc, rows)
	for _, name := range doc.unclaimed() {
		r.fault(r.dir+documentName, diag.CodeNoEvidence, name+" has no figure in evidence.json", "")
	}
	r.checkComparisons(rows)
}

func (r *replay) figureFault(file string, figure evidence.Figure, message string) {
	r.fault(r.dir+file, diag.CodeChangedFigure, fmt.Sprintf("%s (%s): %s", figure.Name, figure.ID, message), "")
}

// whyUncheckable also reports a figure that is labelled as more checkable than it is.
func (r *replay) whyUncheckable(figure evidence.Figure, rows frames) string {
	if figure.Recipe == nil {
		if figure.Provenance != evidence.Reported {
			r.figureFault(evidenceName, figure, fmt.Sprintf("it is labelled %s, and has no recipe", figure.Provenance))
		}
		return "reported, with no rows"
	}
	switch set := r.dataSet(figure.Recipe.Data); {
	case set == nil:
		r.figureFault(evidenceName, figure, fmt.Sprintf("there is no data set %q", figure.Recipe.Data))
	case set.Rows == nil:
		if figure.Provenance == evidence.Recomputed {
			r.figureFault(evidenceName, figure, "it is labelled recomputed, and its rows are not published")
		}
		return "rows withheld"
	case rows[set.Name] != nil:
		return ""
	}
	return "rows unreadable"
}

// recompute returns the figure as it should be.
func (r *replay) recompute(figure evidence.Figure, frame *measure.Frame, from string) evidence.Figure {
	estimate, faults := frame.Evaluate(*figure.Recipe)
	if faults = errorsOf(faults); len(faults) > 0 {
		r.figureFault(evidenceName, figure, fmt.Sprintf("its recipe does not run on %s: %s", from, faults[0].Message))
		return figure
	}
	found := differences(estimateParts(figure.Estimate), estimateParts(estimate))
	if found == "" {
		found = differences(parts{"the display": figure.Display}, parts{"the display": display(&figure)})
	} else {
		figure.Estimate = estimate
	}
	if found != "" {
		r.figureFault(evidenceName, figure, fmt.Sprintf("by %s, %s", from, found))
	}
	figure.Display = display(&figure)
	return figure
}

// display is the figure's value in print. That of a text cell may be the part that it shows instead.
func display(figure *evidence.Figure) string {
	if shown, _ := figure.Part(figure.Show); figure.Show != "" && shown == figure.Display {
		return shown
	}
	return figure.Printed()
}

func (r *replay) checkComparisons(rows frames) {
	figures := map[string]evidence.Figure{}
	for _, figure := range r.evidence.Figures {
		figures[figure.ID] = figure
	}
	fault := func(c evidence.Comparison, message string) {
		if message != "" {
			r.fault(r.dir+evidenceName, diag.CodeChangedComparison, fmt.Sprintf("comparison %s: %s", c.ID, message), "")
		}
	}
	var claims []evidence.Comparison
	var ps []float64
	for _, c := range r.evidence.Comparisons {
		figure := figures[c.Figure]
		if figure.Recipe == nil {
			fault(c, fmt.Sprintf("there is no recipe for its figure %q", c.Figure))
			continue
		}
		if !c.Supported(*cmp.Or(figure.Value, new(0.0))) {
			fault(c, fmt.Sprintf("its numbers do not support the claim %q", c.Claim))
		}
		if (c.Claim == evidence.Higher || c.Claim == evidence.Lower) && figure.P != nil {
			claims, ps = append(claims, c), append(ps, *figure.P)
		}
		if frame := rows[figure.Recipe.Data]; frame != nil {
			fault(c, comparisonDifferences(c, *figure.Recipe, frame))
		}
	}
	for i, adjusted := range stats.Holm(ps) {
		fault(claims[i], differences(parts{}.number("the adjusted p", claims[i].AdjustedP), parts{"the adjusted p": adjusted}))
	}
}

func comparisonDifferences(c evidence.Comparison, tested recipe.Figure, frame *measure.Frame) string {
	tested.Measure.Level = evidence.EquivalenceLevel
	estimate, faults := frame.Evaluate(tested)
	if faults.HasErrors() {
		return "" // reported with its figure
	}
	published, want := parts{}, parts{}
	if c.CI90 != nil {
		published.interval("the 90% ", c.CI90)
		want.interval("the 90% ", estimate.CI)
	}
	count := func(name string, stated, counted int) {
		published[name], want[name] = float64(stated), float64(counted)
	}
	if tested.Test != nil && !tested.Test.Task.IsZero() {
		paired, unpaired := frame.Differences(tested, tested.Test.Task.Text)
		count("the number of tasks", c.Tasks, len(paired))
		count("the number of unpaired tasks", c.Unpaired, unpaired)
	}
	if c.Pairs != nil {
		if i := slices.IndexFunc(c.By, func(field string) bool { return frame.Column(field) == nil }); i >= 0 {
			return fmt.Sprintf("the rows have no field %q to pair by", c.By[i])
		}
		pairs, _ := frame.Differences(tested, c.By...)
		signs := map[int]int{}
		for _, pair := range pairs {
			signs[cmp.Compare(pair.Difference, 0)]++
		}
		count("the number of lower pairs", c.Lower, signs[-1])
		count("the number of higher pairs", c.Higher, signs[1])
		count("the number of tied pairs", c.Tied, signs[0])
	}
	return differences(published, want)
}
