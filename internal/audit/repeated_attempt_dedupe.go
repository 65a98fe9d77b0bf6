package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

// findGuessedDedupe reports the rows that a draft took for reruns and dropped. They may as well be separate attempts,
// or the ones that should count.
func findGuessedDedupe(a *auditor, data *dataSet) (found bool) {
	removed := countDeduped(data)
	if !data.def.DedupeIsGuessed || removed == 0 {
		return false
	}

	rule := data.def.Dedupe
	l := data.layoutOf(data.set.Attempts)
	message := fmt.Sprintf("%s%s %s the same %s as another, and only the %s of each is counted. %s", rowCount(removed),
		data.inSet(), hasOrHave(removed), l.roles(recipe.Texts(rule.By)), rule.Keep, readByReplaced(data))
	advice := "If `dedupe` keeps the right rows, delete its `guessed`. " +
		"If these are separate attempts, name the field that tells them apart in `design` instead."
	reported := a.reportDataSet(data, strings.TrimSpace(message), advice)

	kept := data.set.ReplacedBy
	for _, row := range lists.First(kept, mostDetails) {
		reported.addRow(l.frame, int32(row), "counted in place of an earlier row")
	}
	return true
}

func countDeduped(data *dataSet) int {
	for _, step := range data.set.Steps {
		if step.Kind == evidence.StepDedupe {
			return step.Removed
		}
	}
	return 0
}

// readByReplaced is a sentence with the other reading, where `dedupe` chose between rows with different grades.
func readByReplaced(data *dataSet) string {
	if data.set.Replaced == nil {
		return ""
	}
	for _, t := range triesByDedupe(data) {
		var first, last []float64
		differing := 0
		for _, chain := range slices.Concat(t.setups...) {
			earliest, counted := t.value(chain[0]), t.value(chain[len(chain)-1])
			first = append(first, earliest)
			last = append(last, counted)
			if earliest != counted {
				differing++
			}
		}
		if differing > 0 {
			return fmt.Sprintf(
				"For %s the first row had another outcome: over all rows, the first give %s and the last %s.",
				units.Plural(differing, "attempt"), t.grade.showMean(first), t.grade.showMean(last))
		}
	}
	return ""
}
