package study

import (
	"fmt"
	"slices"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/yamldoc"
	"github.com/recount/recount/schema"
)

// chartKinds lists the values of a chart's `kind`.
func chartKinds() []string { return append(charts.Kinds(), evidence.Scatter, evidence.HeatMap) }

// ownKeys has the one kind of chart that takes each of these keys.
var ownKeys = map[string]string{
	"x":        evidence.Scatter,
	"y":        evidence.Scatter,
	"frontier": evidence.Scatter,
	"across":   evidence.HeatMap,
	"scale":    schema.Line,
	"upTo":     schema.Line,
}

// refusedKeys has the keys of other charts that a kind does without, each with a hint.
var refusedKeys = map[string]map[string]string{
	evidence.Scatter: {
		"points":   "it has a point for each value of `by`",
		"measure":  "name a measure under `x`, and another under `y`",
		"scale":    "put it on an axis, as in `x: {measure: cost, scale: log}`",
		"unit":     "put it on an axis, as in `x: {measure: cost, unit: usd}`",
		"decimals": "put it on an axis, as in `x: {measure: cost, decimals: 2}`",
		"polarity": "put it on an axis, as in `x: {measure: speed, polarity: higher}`",
		"expect":   "put it on an axis, as in `y: {measure: solved, expect: {sonnet: 53%}}`",
	},
	evidence.HeatMap: {
		"points": "it has a row for each value of `by`",
		"series": "`across` names the field whose values are its columns",
	},
}

// checkKeysOfKind refuses the keys of a chart that are for other kinds. A null one only unsets what a merge key set.
func (p *parser) checkKeysOfKind(kind string, n *yamldoc.Node) {
	if !slices.Contains(chartKinds(), kind) {
		return
	}
	given := lists.Without(n.Entries, func(entry yamldoc.Entry) bool { return entry.Value.IsNull() })
	for _, entry := range given {
		key := entry.Key.Text
		hint := refusedKeys[kind][key]
		if owner := ownKeys[key]; hint == "" && owner != "" && owner != kind {
			hint = fmt.Sprintf("it goes with `kind: %s`", owner)
		}
		if hint != "" {
			p.diags.Error(entry.Key.Pos, diag.CodeBadFigure, fmt.Sprintf("a %s chart takes no `%s`", kind, key), hint)
		}
	}
}
