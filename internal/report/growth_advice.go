package report

import (
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/schema"
)

// growthAdvice ends the hint on changed numbers with what `grows` has to do with them, if anything.
func (r *run) growthAdvice(old *release) string {
	growth := r.report.Growth
	if gone := goneValues(old.growth, growth); len(gone) > 0 {
		const mostNamed = 8
		return "; removing or renaming a value of `grows` needs an erratum, and these are gone: " +
			diag.Enumerate(gone, mostNamed)
	}

	boards := r.report.Evidence.Leaderboards
	if len(boards) == 0 {
		return ""
	}
	ranking := boards[0].Recipe
	if growth == nil {
		return "; if new entrants moved them, add `grows: [" + ranking.By.Text + "]` instead"
	}
	if ranking.Task.IsZero() || len(fieldsNamed(growth, ranking.Task.Text)) > 0 {
		return ""
	}
	return "; for new tasks to be an update, freeze a release with `" + ranking.Task.Text + "` under `grows` first"
}

// goneValues lists what a release remembers of the growing fields, and no data set has any longer.
func goneValues(old, now *schema.Growth) []string {
	if old == nil {
		return nil
	}
	var gone []string
	for _, released := range old.Fields {
		same := fieldsNamed(now, released.Field)
		if len(same) == 0 {
			continue
		}
		kept := valuesIn(same)
		gone = append(gone, lists.Without(released.Values, func(value string) bool { return kept[value] })...)
	}
	return lists.Distinct(gone)
}
