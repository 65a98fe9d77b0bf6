package audit

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/units"
)

var pooledVsPaired = check{
	code:        diag.CodePooledVsPaired,
	title:       "Pooled differences agree with the pairs",
	examineRows: unconverted(findPooledAgainstPaired, "No comparison is paired and asserts a direction."),
}

// findPooledAgainstPaired finds the comparisons whose pooled difference goes one way and most of whose pairs go the
// other.
func findPooledAgainstPaired(a *auditor, data *dataSet) (examined bool) {
	comparisons := data.directedComparisons()
	for _, c := range comparisons {
		comparePooledWithPairs(a, data, c)
	}
	return len(comparisons) > 0
}

func comparePooledWithPairs(a *auditor, data *dataSet, c *figures.Comparison) {
	if c.Pooled.Difference.Value == nil {
		return
	}
	pooled := directionOf(*c.Pooled.Difference.Value)
	opposite := -pooled

	pairs := c.AttemptPairs
	noun := "pair"
	if len(pairs) == 0 {
		pairs = c.TaskPairs
		noun = "task"
	}
	counts := map[direction]int{}
	for _, pair := range pairs {
		counts[directionOf(pair.Difference)]++
	}
	if pooled == level || counts[opposite] <= counts[pooled] {
		return
	}

	headline := c.Pooled.Headline()
	message := fmt.Sprintf("Pooled, %s is %s than %s (%s), yet it is %s in %s of %s.",
		c.Side, pooled, c.Baseline, headline.Display,
		opposite, units.Integer(counts[opposite]), units.Plural(len(pairs), noun))
	a.reportIn(data, finding{
		subject: c.ID,
		pos:     c.Def.Pos,
		message: message,
		advice:  "Lead with the paired result. A pooled figure moves with the mix of tasks.",
		figures: []*figures.Figure{headline, c.Tested},
	})
}
