package audit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/edition"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
)

// Losses are uneven when the gap is narrow and far beyond chance, or wide and unlikely by chance.
const (
	narrowGap = 0.01
	wideGap   = 0.10
	// So many losses, all on one condition, are told even in a study too small for a test to trust them.
	leastOneSided = 4
)

// reportIfUneven names the first experiment in which a cause falls unevenly, and gives the details of all such.
func reportIfUneven(a *auditor, data *dataSet, c cause) (reported bool) {
	fields := conditionFields(data.def.Design)
	hasSeveral := func(conditions []loss) bool { return len(conditions) > 1 }
	experiments := lists.Where(lists.GroupBy(c.losses, loss.experimentKey), hasSeveral)
	if len(experiments) == 0 {
		a.lacksSecondCondition()
		return false
	}

	var found *finding
	for _, conditions := range experiments {
		if !isUneven(conditions, len(experiments), a.input.Study.Rules) {
			continue
		}
		if found == nil {
			worst, best := worstAndBest(conditions)
			message := fmt.Sprintf("%s fall unevenly%s: %s rows for %s, against %s for %s.", c.name, data.inSet(),
				worst.Tally, data.names(fields, worst.values), best.Tally, data.names(fields, best.values))
			found = a.reportDataSet(data, message, c.advice())
		}
		for _, l := range conditions {
			found.addDetail("%s: %s", data.names(fields, l.values), l.Tally)
		}
	}
	describeEvenLosses(a, c, slices.Concat(experiments...))
	return found != nil
}

func (c cause) advice() string {
	if c.countsAsFailure {
		return "They count as failures, which is unfair if the harness lost them. Run those attempts again."
	}
	return "The rows that remain may be the easier ones. " +
		"Run the lost attempts again, or show the figure with them counted as failures too."
}

func describeEvenLosses(a *auditor, c cause, losses []loss) {
	name := c.name
	if c.field != "" {
		name += " marked in " + quoted(c.field)
	}
	worst, best := worstAndBest(losses)
	if worst.Hits == 0 {
		a.examined("%s: none in %s.", name, rowCount(totalOf(losses).Rows))
		return
	}
	a.examined("%s affect between %s and %s rows of each condition, a gap that is small or could be chance.",
		name, best.Tally, worst.Tally)
}

func worstAndBest(losses []loss) (worst, best loss) {
	byShare := func(x, y loss) int { return cmp.Compare(x.Share(), y.Share()) }
	return slices.MaxFunc(losses, byShare), slices.MinFunc(losses, byShare)
}

func totalOf(losses []loss) byrow.Tally {
	var total byrow.Tally
	for _, l := range losses {
		total.Hits += l.Hits
		total.Rows += l.Rows
	}
	return total
}

// isUneven judges the conditions of one experiment. The worst condition is picked after the fact, so each p-value
// takes Bonferroni's correction for the number of conditions and experiments.
func isUneven(conditions []loss, experiments int, rules edition.Rules) bool {
	worst, best := worstAndBest(conditions)
	gap := stats.Difference(worst.Share(), best.Share())
	if gap < narrowGap {
		return false
	}
	if fisherP(worst.Tally, best.Tally)*float64(pairsOf(len(conditions))) < beyondChance {
		return true
	}
	const leastExtraRows = 2
	if gap < wideGap || stats.Difference(gap*float64(worst.Rows), leastExtraRows) < 0 {
		return false
	}
	if !rules.DiscountsChance {
		return true
	}

	total := totalOf(conditions)
	others := byrow.Tally{Hits: total.Hits - worst.Hits, Rows: total.Rows - worst.Rows}
	if others.Hits == 0 && worst.Hits >= leastOneSided {
		return true
	}
	picks := experiments * (len(conditions) - 1)
	return fisherP(worst.Tally, others)*float64(picks) < evidence.Alpha/2
}
