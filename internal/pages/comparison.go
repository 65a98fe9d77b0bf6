package pages

import (
	"slices"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

// testColumns have a value for the tested difference alone, so they stand above the chart and not in its table.
var testColumns = []string{"interval", "interval90", "p"}

func (s *studyPages) comparison(c evidence.Comparison) *view.Comparison {
	var table schema.Table
	if at := slices.IndexFunc(s.Document.Study.Tables, func(t schema.Table) bool { return t.ID == c.ID }); at >= 0 {
		table = s.Document.Study.Tables[at]
	}
	table.Columns = slices.DeleteFunc(slices.Clone(table.Columns), func(column schema.Column) bool { return slices.Contains(testColumns, column.Key) })
	o := s.newOrigin()
	data := s.grid(table, o)

	v := &view.Comparison{Verdict: s.text(s.Prose.Verdicts[c.ID]), Facts: s.testFacts(c)}
	v.Frame = o.frame("comparison."+c.ID, c.Title)
	if d, ok := comparisonDrawing(s.Report, c.ID); ok {
		v.Chart = s.draw(d, o, v.Frame)
	}
	v.Data, v.DataLabel = data, "Both sides"
	if summaries := 2; c.Tasks > 0 && len(data.Rows) > summaries {
		v.Data.Lead, v.Data.Rows, v.DataLabel = data.Rows[:summaries], data.Rows[summaries:], "Values for each task"
	}
	return v
}

func (s *studyPages) testFacts(c evidence.Comparison) []view.Fact {
	f := s.byID[c.Figure]
	if f == nil {
		return nil
	}
	facts := []view.Fact{{Label: "Difference", Value: view.Text{s.flagged(f, evidence.PartValue)}}}
	if f.CI != nil {
		facts = append(facts, view.Fact{Label: intervalName(f), Value: view.Text{s.part(f, evidence.PartCI)}})
	}
	if f.P != nil {
		facts = append(facts, view.Fact{Label: "p-value", Value: view.Text{s.part(f, evidence.PartP)}})
	}
	if c.AdjustedP != nil && f.P != nil && *c.AdjustedP != *f.P {
		facts = append(facts, view.Fact{Label: "After Holm’s correction", Value: plain(units.PValue(*c.AdjustedP))})
	}
	if c.Tasks > 0 {
		facts = append(facts, view.Fact{Label: "Tasks", Value: view.Text{s.part(f, evidence.PartN)}})
	}
	return facts
}
