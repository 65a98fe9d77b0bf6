package audit

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

var pooledVsPaired = check{
	code:        diag.CodePooledVsPaired,
	title:       "Pooled and paired differences",
	examineRows: findPooledAgainstPaired,
}

// findPooledAgainstPaired finds the comparisons whose pooled difference goes one way and most of whose pairs go the
// other.
func findPooledAgainstPaired(a *auditor, data *dataSet) {
	comparisons := a.pairedComparisons(data)
	examined := 0
	for _, c := range comparisons {
		if c.Pooled.Difference.Value != nil {
			examined++
			comparePooledWithPairs(a, data, c)
		}
	}
	if examined > 0 {
		a.examined("%s, no clear majority of pairs goes against the pooled difference.", inEach(examined, "comparison"))
	}
}

func comparePooledWithPairs(a *auditor, data *dataSet, c *figures.Comparison) {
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
	// Where the sides do not differ, both readings are coin flips, and often disagree.
	isClear := stats.SignTest(counts[opposite], counts[pooled]) < evidence.Alpha
	isChance := !isClear && !c.Differs() && !isLopsided(counts[opposite], counts[pooled])
	if isChance && a.input.Study.Rules.DiscountsChance {
		return
	}

	headline := c.Pooled.Headline()
	message := fmt.Sprintf("In %s, %s is %s than %s when pooled (%s), yet %s in %s of %s.",
		a.titleOf(c.Tested), c.Side, pooled, c.Baseline, headline.Display,
		opposite, units.Integer(counts[opposite]), units.Plural(len(pairs), noun))
	a.reportIn(data, finding{
		subject: c.ID,
		pos:     c.Def.Pos,
		message: message,
		advice:  "Lead with the paired result. A pooled figure moves with the mix of tasks.",
		figures: []*figures.Figure{headline, c.Tested},
	})
}

// A few pairs can never be beyond chance, but this many to one against a pooled difference is still worth telling.
const lopsided = 4

func isLopsided(against, with int) bool { return against >= lopsided*max(with, 1) }
