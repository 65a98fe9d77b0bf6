package schema

import (
	"fmt"
	"strconv"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

var (
	polarities     = []string{LowerIsBetter, HigherIsBetter}
	whiskerPattern = lazy.Compile(`^ci([0-9]{1,2}(?:\.[0-9]+)?)$`)
)

func (c *checker) chart(at path, chart *Chart, ids, sources firstUses) {
	c.subject = chart.place()
	c.claimID(at, chart.ID, ids)
	if c.malformed[at] {
		return
	}

	c.oneOf(at, "kind", chart.Kind, chartKinds())
	c.oneOf(at, "unit", chart.Unit, units.Numeric)
	if chart.Polarity != "" {
		c.oneOf(at, "polarity", chart.Polarity, polarities)
	}
	level := c.whiskerLevel(at.key("whisker"), chart.Whisker)

	names := firstUses{}
	for i, series := range chart.Series {
		seriesAt := at.series(i)
		if !c.malformed[seriesAt] {
			c.unique(seriesAt.key("name"), series.Name, names, diag.CodeDuplicateLabel)
		}
		c.points(seriesAt, series.Points, chart.Unit, level)
	}

	if chart.Kind == StackedBar && chart.Unit == units.Count {
		c.stacks(at, chart)
	}
	c.references(at.key("sourceIds"), chart.SourceIDs, sources, toSources)
}

// whiskerLevel reads a whisker such as "ci90" as 0.9.
func (c *checker) whiskerLevel(at path, whisker string) float64 {
	if whisker == "" {
		return usualLevel
	}
	groups := whiskerPattern.FindStringSubmatch(whisker)
	if groups == nil {
		message := fmt.Sprintf("%q is not a known whisker", whisker)
		c.fail(at, diag.CodeInvalidValue, message, `write "ci" and the level in percent: ci95`)
		return usualLevel
	}
	percent, _ := strconv.ParseFloat(groups[1], 64) // the pattern leaves no error
	return percent / 100
}

func (c *checker) points(seriesAt path, points []Point, unit string, level float64) {
	labels := make(firstUses, len(points))
	for i, point := range points {
		at := seriesAt.point(i)
		if c.malformed[at] {
			continue
		}
		c.unique(at.key("label"), point.Label, labels, diag.CodeDuplicateLabel)
		c.estimate(estimate{
			at:    at,
			unit:  unit,
			value: point.Value,
			n:     point.N,
			lo:    point.Lo,
			hi:    point.Hi,
			level: level,
		})
	}
}

// stacks holds each bar's counts to its n.
func (c *checker) stacks(at path, chart *Chart) {
	totals := map[string]float64{}
	for entry := range chart.entries {
		totals[entry.Point.Label] += entry.Point.Value
	}

	reported := map[string]bool{}
	for entry := range chart.entries {
		label := entry.Point.Label
		n := entry.Point.N
		total := totals[label]
		if reported[label] || n == nil || !stats.IsFinite(total) || stats.Difference(total, *n) <= 0 {
			continue
		}
		pointAt := at.series(entry.SeriesIndex).point(entry.PointIndex)
		if c.malformed[pointAt] {
			continue
		}

		message := fmt.Sprintf("the counts stacked on %q add up to %v, more than n = %v", label, total, *n)
		hint := "each row belongs in one part of a bar; use a grouped-bar for counts that overlap"
		c.fail(pointAt, diag.CodeOverfullStack, message, hint)
		reported[label] = true
	}
}
