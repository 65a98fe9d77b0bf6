package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// describeComparison gives a comparison its verdict, its chart and its breakdown.
func (r *run) describeComparison(c *figures.Comparison) {
	text := verdict(c)
	c.Verdict = text.String()
	r.report.Prose.Verdicts[c.ID] = text

	breakdown := c.Breakdown()
	r.report.Differences[c.ID] = drawDifferences(c, breakdown)
	r.report.Breakdowns[c.ID] = breakdownByID(breakdown)
}

func drawDifferences(c *figures.Comparison, breakdown figures.Breakdown) Differences {
	rows := []figures.Contrast{breakdown.Tested()}
	if len(breakdown.ByTask) <= figures.MostTasksDrawn {
		rows = append(rows, breakdown.ByTask...)
	}

	series := schema.Series{Name: c.Side + " minus " + c.Baseline}
	var ids []string
	for _, row := range rows {
		point, ok := row.Difference.Point()
		if !ok {
			continue
		}
		point.Label = row.Name
		point.Highlight = row.Difference == c.Tested && len(breakdown.ByTask) > 0
		series.Points = append(series.Points, point)
		ids = append(ids, row.Difference.ID)
	}

	chart := schema.Chart{
		ID:        c.ID,
		Title:     c.Title,
		Subtitle:  conclusion(c),
		Kind:      schema.DotRange,
		Unit:      c.Tested.Unit,
		Polarity:  c.Def.Polarity,
		Whisker:   c.Tested.Whisker(),
		SourceIDs: []string{c.Tested.Source},
		Series:    []schema.Series{series},
	}
	return Differences{Chart: chart, Figures: ids}
}

// conclusion is the verdict in short, for a picture that is seen without its page.
func conclusion(c *figures.Comparison) string {
	text := c.Opening(&c.Tested.Figure)
	if c.PassesOnlyAlone() {
		text += fmt.Sprintf(", after correcting for the study's %s. The interval is not corrected",
			units.Plural(c.TestsInStudy, "comparison"))
	}
	return strings.TrimSpace(text + ". " + c.BetterSentence())
}

// breakdownByID names each figure by its ID, so that a report holds it only once, in the evidence.
func breakdownByID(breakdown figures.Breakdown) Breakdown {
	labels := []string{figures.ContrastHeading}
	for _, column := range breakdown.Columns {
		labels = append(labels, cmp.Or(column.Label, column.Key))
	}
	return Breakdown{
		Labels:  labels,
		Summary: breakdownRows(breakdown.Summary, breakdown.Columns),
		ByTask:  breakdownRows(breakdown.ByTask, breakdown.Columns),
	}
}

func breakdownRows(contrasts []figures.Contrast, columns []figures.ContrastColumn) []BreakdownRow {
	rows := make([]BreakdownRow, len(contrasts))
	for i, contrast := range contrasts {
		rows[i] = BreakdownRow{Name: contrast.Name, Figures: make([]string, len(columns))}
		for j, column := range columns {
			if f := column.Figure(contrast); f != nil {
				rows[i].Figures[j] = f.ID
			}
		}
	}
	return rows
}
