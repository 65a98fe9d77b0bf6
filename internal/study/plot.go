package study

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/yamldoc"
)

var (
	axisKeys      = slices.Concat([]string{"field", "label", "scale", "expect"}, inheritedKeys)
	fieldAxisKeys = []string{"field", "label", "scale", "unit", "decimals", "polarity"}
)

// Plot is what a scatter or a heat map has in place of series. A document keeps each as a table.
type Plot struct {
	// Table has a row for each entrant. Its Columns are the entrant's name, then X and Y, or a heat map's Y alone.
	Table Table
	// X and Y are a scatter's axes. A heat map's Y is what its colours measure.
	X, Y     Axis
	Frontier bool
}

// Axis is a column of a plot's table, with how it is drawn.
type Axis struct {
	Column
	Scale recipe.Word // zero where the author chose none
}

// Place is where the document keeps the chart.
func (c *Chart) Place() evidence.Place {
	if c.Plot != nil {
		return evidence.TablePlace(c.ID)
	}
	return evidence.ChartPlace(c.ID)
}

// plotTable starts the table that holds the numbers of a scatter or heat map.
func (p *parser) plotTable(chart *Chart, s scope, n *yamldoc.Node) (Table, bool) {
	p.takeTableID(chart, n.Get("id"))
	if n.Get("by") == nil {
		hint := "`by` names the field whose values are the entrants, such as the model"
		p.diags.Error(n.Pos, diag.CodeMissingKey, fmt.Sprintf("a %s needs `by`", chart.Kind), hint)
	}

	table := Table{ID: chart.ID, Title: chart.Title, By: recipe.Given(chart.By)}
	table.Columns = unlistedColumns(table.By, nil)
	var ok bool
	table.Figure, ok = p.onData(s, chart.By, chart.SeriesBy)
	if !ok || chart.By.IsZero() {
		return table, false
	}
	table.Data.useConditions(chart.Highlight)
	return table, true
}

// takeTableID keeps tables from having the id of a chart that is itself kept as one.
func (p *parser) takeTableID(chart *Chart, id *yamldoc.Node) {
	isNew := id != nil && p.ids[chartIDs.key(chart.ID)] == id.Pos && idPattern.MatchString(chart.ID)
	if isNew {
		p.id(id, tableIDs)
	}
}

func (p *parser) heatMap(chart *Chart, s scope, n *yamldoc.Node) bool {
	const what = "a heatmap"
	table, ok := p.plotTable(chart, s, n)
	cells := Column{Across: p.name(p.read.Required(n, "across", what))}
	if !cells.Across.IsZero() && cells.Across.Text == chart.By.Text {
		message := fmt.Sprintf("%q is both `by` and `across`", chart.By.Text)
		p.diags.Error(cells.Across.Pos, diag.CodeBadFigure, message, "name one field for rows and another for columns")
	}
	if !ok {
		return false
	}

	cells.Figure, ok = p.figure(s, n.Get("expect"), what, chart.By, cells.Across)
	if !ok {
		return false
	}
	table.Columns = append(table.Columns, cells)
	cells.Label = Heading(s.measure.key()) // of the colours; the table's columns go by the values of `across`
	chart.Plot = &Plot{Table: table, Y: Axis{Column: cells}}
	return true
}

func (p *parser) scatter(chart *Chart, s scope, n *yamldoc.Node) bool {
	const what = "a scatter"
	if series := n.Get("series"); series != nil && !series.Is(yamldoc.Scalar) {
		p.read.Mismatch(series, "a field", "a scatter's series are the values of a field, as in `series: org`")
		return false
	}
	chart.SeriesBy = p.name(n.Get("series"))
	table, ok := p.plotTable(chart, s, n)
	if !ok {
		return false
	}
	p.checkEntrantKey(chart)

	x, hasX := p.axis(&table, s, p.read.Required(n, "x", what))
	x.Key = evidence.XColumn
	x.Polarity = cmp.Or(x.Polarity, recipe.Lower)

	y, hasY := p.axis(&table, s, p.read.Required(n, "y", what))
	y.Key = evidence.YColumn
	hasFrontier := p.read.Bool(n.Get("frontier"))
	if hasFrontier && hasY {
		p.noteSpendingAsBetter(y.Figure, n.Get("y").Pos, "the frontier takes higher for better")
	}
	y.Polarity = cmp.Or(y.Polarity, recipe.Higher)

	table.Columns = append(table.Columns, x.Column, y.Column)
	chart.Plot = &Plot{Table: table, X: x, Y: y, Frontier: hasFrontier}
	return hasX && hasY
}

// checkEntrantKey refuses a field of `by` whose name is the key of another of a scatter's columns.
func (p *parser) checkEntrantKey(chart *Chart) {
	taken := []string{evidence.XColumn, evidence.YColumn, evidence.FrontierColumn}
	if !chart.SeriesBy.IsZero() {
		taken = append(taken, evidence.SeriesColumn)
	}
	if slices.Contains(taken, chart.By.Text) {
		message := fmt.Sprintf("a scatter has its own column %q, so `by` cannot have that name", chart.By.Text)
		hint := fmt.Sprintf("give the field another name under `fields`, such as `entrant: %s`", chart.By.Text)
		p.diags.Error(chart.By.Pos, diag.CodeDuplicateID, message, hint)
	}
}

// axis reads `cost`, `{measure: cost, scale: log}`, `{mean: usd, scale: log}` or `{field: released}`.
func (p *parser) axis(table *Table, outer scope, n *yamldoc.Node) (Axis, bool) {
	if n == nil {
		return Axis{}, false
	}
	if n.Get("field") != nil {
		return p.fieldAxis(table, n), true
	}

	s, ok := p.axisScope(outer, n)
	if !ok {
		return Axis{}, false
	}
	axis := Axis{Scale: p.scale(n.Get("scale"))}
	axis.Figure, ok = p.figure(s, n.Get("expect"), "an axis", table.By...)
	if !ok {
		return Axis{}, false
	}
	axis.Label = cmp.Or(p.read.Text(n.Get("label")), Heading(s.measure.key()))
	return axis, true
}

// axisScope adds what a measured axis says to what its chart does.
func (p *parser) axisScope(s scope, n *yamldoc.Node) (scope, bool) {
	switch {
	case n.Is(yamldoc.Scalar):
		s.figure.Pos = n.Pos
		s.setMeasure(p.namedAxis(n))
		return s, true
	case n.Get("measure") != nil:
		ok := p.read.Object(n, "an axis", axisKeys...)
		return p.enter(s, n), ok
	}

	start := p.mark()
	p.read.Object(n, "an axis", lists.Distinct(slices.Concat(axisKeys, measureKeys))...)
	if p.failedSince(start) {
		return s, false
	}
	inPlace, rest := *n, *n
	isOfMeasure := func(entry yamldoc.Entry) bool { return slices.Contains(measureKeys, entry.Key.Text) }
	inPlace.Entries = lists.Where(n.Entries, isOfMeasure)
	rest.Entries = lists.Without(n.Entries, isOfMeasure)
	if len(inPlace.Entries) > 0 {
		s.setMeasure(p.measureInPlace(&inPlace))
	}
	return p.enter(s, &rest), true
}

// namedAxis finds the measure that an axis names. A name like no measure's may be meant for a field.
func (p *parser) namedAxis(n *yamldoc.Node) *measureDef {
	_, isKnown := p.measures[n.Text]
	if isKnown || diag.Nearest(n.Text, p.measureNames) != "" {
		return p.measure(n)
	}
	const hint = "write a measure such as {mean: %[1]s}, or {field: %[1]s} for a number or date that each entrant has"
	message := fmt.Sprintf("no measure is called %q", n.Text)
	p.diags.Error(n.Pos, diag.CodeUnknownMeasure, message, fmt.Sprintf(hint, n.Text))
	return nil
}

func (p *parser) fieldAxis(table *Table, n *yamldoc.Node) Axis {
	p.read.Object(n, "an axis that shows a field", fieldAxisKeys...)
	column := Column{Field: p.name(n.Get("field")), Label: p.read.Text(n.Get("label"))}
	column.Figure = Figure{
		Pos:      n.Pos,
		Unit:     p.unit(n.Get("unit")),
		Decimals: p.decimals(n.Get("decimals")),
		Polarity: p.polarity(n.Get("polarity")),
	}
	p.checkDecimals(column.Figure)
	return Axis{Column: fieldColumn(table, column), Scale: p.scale(n.Get("scale"))}
}

func (p *parser) scale(n *yamldoc.Node) recipe.Word {
	return p.choice(n, "scale", evidence.LinearScale, evidence.LogScale)
}
