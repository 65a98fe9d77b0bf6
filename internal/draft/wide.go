package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

const mostWide = 60 // columns that are compared

// isWide reports whether what is compared is columns, not groups of rows.
func (p *plan) isWide() bool { return len(p.shares) > 1 }

// guessWide finds a table whose outcomes are spread over columns: one for each thing compared, or one for each task.
// named is the field that would be the outcome otherwise.
func (p *plan) guessWide(named *column) bool {
	if p.format != "" {
		return false
	}
	setup := bestNamed(p.table, factorNames, func(c *column) bool { return len(c.values()) > 1 && !c.isNumber() })
	free := func(fits func(*column) bool) []*column {
		return slices.DeleteFunc(slices.Clone(p.table.columns), func(c *column) bool {
			return c.captured || !fits(c) || c.says(aftermathWords...) || (c.isUnqualified() && rankName(c.path, slices.Concat(repeatNames, taskNames, factorNames)) >= 0)
		})
	}
	columns, kind := free(func(c *column) bool { passes, _ := verdicts(c); return c.isTruth() || len(passes) > 0 }), recipe.Rate
	if named == nil && p.score != nil {
		named, columns, kind = p.score, free((*column).isNumber), recipe.Mean
	}
	if named != nil { // baseline_passed beside new_passed
		columns = slices.DeleteFunc(columns, func(c *column) bool {
			return setup != nil || named.isUnqualified() || c.lastWord() != named.lastWord() || c.says("max", "min")
		})
	} else if scores := free(isShare); len(scores) > len(columns) && setup == nil {
		columns, kind = scores, recipe.Mean
	}
	hasTasks := namesTask(p.table)
	// Of the keys of {"old": {"parse": true, ...}, "new": ...}, the fewer are the setups.
	if i := onlyIndex(p.table.columns, func(c *column) bool { return c.captured }); i >= 0 && setup == nil && !hasTasks && len(columns) > len(p.rows) && len(p.rows) > 1 {
		setup = p.table.columns[i]
		p.rename(setup, "condition")
	}
	switch {
	case len(columns) < 2:
		return false
	case setup != nil && !hasTasks && len(setup.values()) == len(p.rows) && !slices.ContainsFunc(columns, func(c *column) bool { return !c.isTruth() }):
		p.sumAcross(columns)
	case len(columns) > mostWide:
		return false
	default:
		p.compareColumns(columns, kind)
	}
	return true
}

func isShare(c *column) bool {
	return !c.says("cost", "usd", "seconds", "duration", "latency") && c.every(func(v scalar.Value) bool { n, ok := v.AsNumber(); return ok && n >= 0 && n <= 1 })
}

func (p *plan) compareColumns(columns []*column, kind string) {
	p.decide("The draft compares the columns %s, each as an outcome. Check that they are, and that true or 1 is the best.", diag.Enumerate(names(columns), mostNamed))
	p.score = nil
	for i, c := range columns {
		m := quantity{column: c, key: fmt.Sprint(kind, "-", i+1), title: c.name, kind: kind}
		if kind == recipe.Rate && !c.isTruth() {
			m.column = p.deriveOutcome(fmt.Sprint("passed", i+1), c)
		}
		p.shares = append(p.shares, m)
	}
}

// sumAcross counts the passes of a row that has a column for each task.
func (p *plan) sumAcross(tasks []*column) {
	p.decide("The draft took each of %s for a task, and leaves out empty cells. Check that true or 1 means a pass.", diag.Enumerate(names(tasks), mostNamed))
	count := func(name, condition string, counts func(truth, known bool) bool) *column {
		formula := "count([" + strings.Join(mapped(tasks, (*column).expression), ", ") + "], " + condition + ")"
		return p.table.derive(name, formula, func(row int) any {
			return float64(len(slices.DeleteFunc(slices.Clone(tasks), func(c *column) bool { return !counts(c.at(row).AsTruth()) })))
		})
	}
	passes := count("passes", "# ?? false", func(truth, _ bool) bool { return truth })
	tried := count("tried", "# != nil", func(_, known bool) bool { return known })
	p.shares = []quantity{{column: passes, of: tried, key: "pass-rate", title: "Pass rate", kind: recipe.Rate}}
}

// wideTitle is what each column measures, since their own titles are their names.
func wideTitle(m quantity) string {
	if m.kind == recipe.Mean {
		return "Mean score"
	}
	return "Pass rate"
}
