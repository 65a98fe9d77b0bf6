package verify

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
)

// testedComparison is a comparison with the figure that it tests.
type testedComparison struct {
	evidence.Comparison
	tested *evidence.Figure
}

// checkComparisons checks what a comparison has beyond its figures: its claim, counts, corrected p-values and outcome.
func (r *replay) checkComparisons(rows frames) {
	figures := map[string]*evidence.Figure{}
	for i, figure := range r.evidence.Figures {
		figures[figure.ID] = &r.evidence.Figures[i]
	}

	var comparisons []testedComparison
	for _, c := range r.evidence.Comparisons {
		tested := figures[c.Figure]
		if tested == nil || tested.Recipe == nil {
			r.comparisonFault(c, fmt.Sprintf("there is no recipe for its figure %q", c.Figure))
			continue
		}
		r.checkComparison(c, tested, rows[tested.Recipe.Data])
		comparisons = append(comparisons, testedComparison{c, tested})
	}
	r.checkOutcomes(comparisons)
}

// checkComparison checks only the claim where frame is nil.
func (r *replay) checkComparison(c evidence.Comparison, tested *evidence.Figure, frame *measure.Frame) {
	if !c.Supported(testedDifference(tested)) {
		r.comparisonFault(c, fmt.Sprintf("its numbers do not support the claim %q", c.Claim))
	}

	if frame == nil {
		return
	}
	at90 := *tested.Recipe
	at90.Measure.Level = evidence.EquivalenceLevel
	estimate, faults := frame.Evaluate(&at90)
	if faults.HasErrors() {
		return // reported with its figure
	}
	if found := comparisonDifferences(c, at90, estimate.CI, frame); found != "" {
		r.comparisonFault(c, found)
	} else if c.TaskFile != nil {
		r.checkTaskFile(c, tested, frame)
	}
}

// testedDifference is 0 for a figure without a value, since neither supports a direction.
func testedDifference(tested *evidence.Figure) float64 {
	if tested.Value == nil {
		return 0
	}
	return *tested.Value
}

func (r *replay) comparisonFault(c evidence.Comparison, message string) {
	r.evidenceFault(diag.CodeChangedComparison, fmt.Sprintf("comparison %s: %s", c.ID, message))
}

// comparisonDifferences says how a comparison's 90% interval and counts differ from what the rows give.
func comparisonDifferences(c evidence.Comparison, tested recipe.Figure, ci90 *[2]float64, frame *measure.Frame) string {
	published, want := parts{}, parts{}
	addCounts := func(name string, stated, counted int) {
		published.addCount(name, stated)
		want.addCount(name, counted)
	}
	if c.CI90 != nil || c.Widened90 != nil {
		published.addInterval("the 90%", c.CI90)
		want.addInterval("the 90%", ci90)
	}
	if tested.Test != nil && !tested.Test.Task.IsZero() {
		paired, unpaired := frame.Differences(tested, tested.Test.Task.Text)
		addCounts("the number of tasks", c.Tasks, len(paired))
		addCounts("the number of unpaired tasks", c.Unpaired, unpaired)
		if c.TakesWidened() {
			want.addInterval("the widened 90%", measure.Widened(tested.Measure, paired, ci90))
		}
	}
	published.addInterval("the widened 90%", c.Widened90)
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
		counted.Add(pair.Difference)
	}
	return counted
}
