package draft

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
)

const mostWide = 60 // columns that are compared

// isWide reports whether what is compared is columns, not groups of rows.
func (p *plan) isWide() bool { return len(p.shares) > 1 }

// wideTitle is what each column measures, since their own titles are their names.
func (p *plan) wideTitle() string {
	if p.shares[0].kind.Traits.CountsOutcomes {
		return passRateTitle
	}
	return meanScoreTitle
}

// guessWide finds a table whose outcomes are spread over columns: one for each thing compared, or one for each task.
// outcome is the field that would be the outcome otherwise, or nil.
func (p *plan) guessWide(outcome *column) (found bool) {
	t := p.data.table
	setup := t.bestNamed(factorNames, func(c *column) bool { return len(c.values()) > 1 && !c.isNumber() })
	columns, kind := p.outcomeColumns(outcome, setup)
	hasTasks := t.namesTask()

	// Of the keys of {"old": {"parse": true, ...}, "new": ...}, the fewer are the setups.
	captured := p.columns(isCaptured)
	if setup == nil && !hasTasks && len(captured) == 1 && len(columns) > len(p.rows) && len(p.rows) > 1 {
		setup = captured[0]
		p.renameCapture(setup, "condition")
	}
	if len(columns) < 2 {
		return false
	}

	rowIsSetup := setup != nil && !hasTasks && len(setup.values()) == len(p.rows)
	if rowIsSetup && all(columns, (*column).isTruth) {
		p.sumAcross(columns)
		return true
	}
	if len(columns) > mostWide {
		return false
	}
	p.compareColumns(columns, kind)
	return true
}

// outcomeColumns lists the columns that could each be an outcome, with the measure that suits them.
func (p *plan) outcomeColumns(outcome, setup *column) ([]*column, *measure.Kind) {
	designNames := slices.Concat(repeatNames, taskNames, factorNames)
	free := p.columns(func(c *column) bool {
		isDesign := c.captured || (c.isUnqualified() && c.isNamed(designNames))
		return !isDesign && !c.says(aftermathWords...)
	})
	verdicts := lists.Where(free, func(c *column) bool { return c.isTruth() || c.hasPassWord() })

	// namedLike keeps baseline_passed beside new_passed.
	namedLike := func(named *column, columns []*column) []*column {
		if setup != nil || named.isUnqualified() {
			return nil
		}
		ending := named.lastWord()
		return lists.Where(columns, func(c *column) bool { return c.lastWord() == ending && !c.says("max", "min") })
	}
	if outcome != nil {
		return namedLike(outcome, verdicts), measure.Rate
	}
	if p.score != nil {
		return namedLike(p.score, lists.Where(free, (*column).isNumber)), measure.Mean
	}
	shares := lists.Where(free, isShare)
	if setup == nil && len(shares) > len(verdicts) {
		return shares, measure.Mean
	}
	return verdicts, measure.Rate
}

// isShare reports whether a field holds numbers from 0 to 1 that are nothing spent.
func isShare(c *column) bool {
	return !c.says("cost", "usd", "seconds", "duration", "latency") && c.every(func(v scalar.Value) bool {
		n, ok := v.AsNumber()
		return ok && n >= 0 && n <= 1
	})
}

func (p *plan) compareColumns(columns []*column, kind *measure.Kind) {
	p.draft.advise("The draft compares the columns %s, each as an outcome. "+
		"Check that they are, and that true or 1 is the best.", diag.Enumerate(names(columns), mostNamed))
	p.score = nil
	for i, c := range columns {
		share := quantity{key: fmt.Sprint(kind.Name, "-", i+1), title: c.name, kind: kind, field: c}
		if kind.Traits.CountsOutcomes && !c.isTruth() {
			share.field = p.deriveOutcome(fmt.Sprint("passed", i+1), c)
		}
		p.shares = append(p.shares, share)
	}
}

// sumAcross counts the passes of a row that has a column for each task.
func (p *plan) sumAcross(tasks []*column) {
	p.draft.advise("The draft took each of %s for a task, and leaves out empty cells. "+
		"Check that true or 1 means a pass.", diag.Enumerate(names(tasks), mostNamed))
	deriveCount := func(name, condition string, counts func(*column, int32) bool) *column {
		formula := fmt.Sprintf("count([%s], %s)", joined(tasks, ", ", (*column).expression), condition)
		return p.data.table.derive(name, formula, func(row int32) scalar.Value {
			counted := lists.Where(tasks, func(c *column) bool { return counts(c, row) })
			return scalar.OfNumber(float64(len(counted)))
		})
	}
	passes := deriveCount("passes", "# ?? false", (*column).isTrueAt)
	tried := deriveCount("tried", "# != nil", (*column).has)
	p.shares = []quantity{passRate(passes, tried)}
}
