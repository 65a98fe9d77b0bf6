package report

import (
	"slices"

	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/schema"
)

// replayWithoutNewRows computes the study's figures on the rows whose values were all released. Its faults are not the
// author's to hear of: a figure of a new model has no value here, and a figure that fails counts as changed.
func replayWithoutNewRows(def *study.Study, sets map[string]*measure.Set, columns []*growingColumn) *schema.Document {
	smaller := map[string]*measure.Set{}
	for _, data := range def.Data {
		set := sets[data.Name]
		own := lists.Where(columns, func(c *growingColumn) bool { return c.data == data })
		isNew := func(row int32) bool {
			return slices.ContainsFunc(own, func(c *growingColumn) bool {
				return c.isNew[set.Attempts.Column(c.field.Text).Value(int(row))]
			})
		}
		if released, faults := set.Without(isNew, &data.Data); !faults.HasErrors() {
			smaller[data.Name] = released
		}
	}

	result, _ := figures.Compute(def, smaller)
	return &schema.Document{Study: schema.Study{Stats: result.Stats, Charts: result.Charts, Tables: result.Tables}}
}

// correctedPaths lists the numbers of a release that the study now has otherwise, and that new rows do not account for.
func (r *run) correctedPaths(frozen *release, replayed *schema.Document) []string {
	failed := lists.Set(lists.Map(changesBetween(frozen.document, replayed), oldPath))
	changed := lists.Map(changesBetween(frozen.document, r.report.Document), oldPath)
	return lists.Distinct(lists.Where(changed, func(path string) bool { return failed[path] }))
}

func oldPath(d schema.Difference) string { return d.Old.Path }
