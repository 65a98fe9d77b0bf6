package verify

import (
	"cmp"
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
)

// checkComparisons checks what a comparison has beyond its figures: its claim, its counts and its adjusted p.
func (r *replay) checkComparisons(rows frames) {
	figures := map[string]evidence.Figure{}
	for _, figure := range r.evidence.Figures {
		figures[figure.ID] = figure
	}

	var directed []evidence.Comparison // those that claim to be higher or lower
	var pValues []float64
	for _, c := range r.evidence.Comparisons {
		tested := figures[c.Figure]
		if tested.Recipe == nil {
			r.comparisonFault(c, fmt.Sprintf("there is no recipe for its figure %q", c.Figure))
			continue
		}
		r.checkComparison(c, tested, rows[tested.Recipe.Data])

		isDirected := c.Claim == evidence.Higher || c.Claim == evidence.Lower
		if isDirected && tested.P != nil {
			directed = append(directed, c)
			pValues = append(pValues, *tested.P)
		}
	}

	for i, adjusted := range stats.Holm(pValues) {
		published := parts{}
		published.addNumber("the adjusted p", directed[i].AdjustedP)
		if found := differences(published, parts{"the adjusted p": adjusted}); found != "" {
			r.comparisonFault(directed[i], found)
		}
	}
}

// checkComparison checks only the claim where frame is nil.
func (r *replay) checkComparison(c evidence.Comparison, tested evidence.Figure, frame *measure.Frame) {
	difference := 0.0
	if tested.Value != nil {
		difference = *tested.Value
	}
	if !c.Supported(difference) {
		r.comparisonFault(c, fmt.Sprintf("its numbers do not support the claim %q", c.Claim))
	}

	if frame == nil {
		return
	}
	if found := comparisonDifferences(c, *tested.Recipe, frame); found != "" {
		r.comparisonFault(c, found)
	}
}

func (r *replay) comparisonFault(c evidence.Comparison, message string) {
	r.evidenceFault(diag.CodeChangedComparison, fmt.Sprintf("comparison %s: %s", c.ID, message))
}

// comparisonDifferences says how a comparison's 90% interval and counts differ from what the rows give.
func comparisonDifferences(c evidence.Comparison, tested recipe.Figure, frame *measure.Frame) string {
	tested.Measure.Level = evidence.EquivalenceLevel
	estimate, faults := frame.Evaluate(tested)
	if faults.HasErrors() {
		return "" // reported with its figure
	}

	published, want := parts{}, parts{}
	addCounts := func(name string, stated, counted int) {
		published.addCount(name, stated)
		want.addCount(name, counted)
	}
	if c.CI90 != nil {
		published.addInterval("the 90%", c.CI90)
		want.addInterval("the 90%", estimate.CI)
	}
	if tested.Test != nil && !tested.Test.Task.IsZero() {
		paired, unpaired := frame.Differences(tested, tested.Test.Task.Text)
		addCounts("the number of tasks", c.Tasks, len(paired))
		addCounts("the number of unpaired tasks", c.Unpaired, unpaired)
	}
	if c.Pairs != nil {
		if field, lacks := firstAbsentField(frame, c.By); lacks {
			return fmt.Sprintf("the rows have no field %q to pair by", field)
		}
		counted := countPairs(frame, tested, c.By)
		addCounts("the number of lower pairs", c.Lower, counted.Lower)
		addCounts("the number of higher pairs", c.Higher, counted.Higher)
		addCounts("the number of tied pairs", c.Tied, counted.Tied)
	}
	return differences(published, want)
}

func countPairs(frame *measure.Frame, tested recipe.Figure, by []string) evidence.Pairs {
	var counted evidence.Pairs
	pairs, _ := frame.Differences(tested, by...)
	for _, pair := range pairs {
		switch cmp.Compare(pair.Difference, 0) {
		case -1:
			counted.Lower++
		case +1:
			counted.Higher++
		default:
			counted.Tied++
		}
	}
	return counted
}
