package audit

import (
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
)

// The chances below which retries are taken to follow failures.
const (
	retryChance = 0.005 // over all setups together
	// One setup of many shares this with the others that could have shown it.
	retryChanceInOneSetup = 0.002
	// Where every failure was tried again and no success was, a loop is likelier than luck.
	retryChanceWithoutException = 0.02
)

// leastUnplannedRetries is how many attempts beyond the plan, all after failures, need no test.
const leastUnplannedRetries = 3

// selective lists the setups in which further attempts follow failures.
func (t *tries) selective() [][]rowChain {
	if !t.vary() {
		return nil
	}
	var uneven [][]rowChain
	for _, chains := range t.setups {
		if differInLength(chains) {
			uneven = append(uneven, chains)
		}
	}

	// Some loops look at the latest attempt, and others at all so far.
	for _, remembers := range []bool{false, true} {
		if setups := t.selectiveBeyondChance(uneven, remembers); len(setups) > 0 {
			return setups
		}
	}
	if setups := t.withUnplannedRetries(t.planOfEachSetup()); len(setups) > 0 {
		return setups
	}
	return t.withUnplannedRetries(t.planOfEachTask())
}

// selectiveBeyondChance tests the setups together, and then each alone. Where they fail together, it lists those that
// lean that way.
func (t *tries) selectiveBeyondChance(setups [][]rowChain, remembers bool) [][]rowChain {
	var all []stats.Draw
	var leaning, alone [][]rowChain
	for _, chains := range setups {
		draws := t.draws(chains, remembers)
		all = append(all, draws...)
		if leansToMarked(draws) {
			leaning = append(leaning, chains)
		}
		if stats.ExcessP(draws) <= retryChanceInOneSetup/float64(len(setups)) {
			alone = append(alone, chains)
		}
	}

	limit := retryChance
	hasException := func(d stats.Draw) bool { return d.IsFree() && (d.ChosenMarked < d.Chosen || d.Chosen < d.Marked) }
	if !slices.ContainsFunc(all, hasException) {
		limit = retryChanceWithoutException
	}
	if stats.ExcessP(all) <= limit && !t.taskDecidesLength() {
		return leaning
	}
	return alone
}

// taskDecidesLength reports whether tasks differ in their number of attempts, and nearly all conditions give a task
// the same. A hard task that happens to have many is then one piece of evidence, and not one for each condition.
func (t *tries) taskDecidesLength() bool {
	const leastExplained = 0.9 // of the chains that are not of the commonest length
	if t.layout.task == "" || t.replaced != nil {
		return false
	}
	all := slices.Concat(t.setups...)
	unexplained := 0
	for _, chains := range t.chainsByTask(all) {
		if len(chains) == 1 {
			unexplained++ // no other condition bears its length out
		}
		unexplained += countUnusual(chains)
	}
	return float64(unexplained) < (1-leastExplained)*float64(countUnusual(all))
}

// chainsByTask groups the chains that the conditions of an experiment have for one task.
func (t *tries) chainsByTask(all []rowChain) [][]rowChain {
	l := t.layout
	isCondition := func(field string) bool { return field == l.data.def.Design.Condition.Text }
	firsts := lists.Map(all, func(chain rowChain) int32 { return chain[0] })
	return l.groupAlike(all, firsts, lists.Without(l.cellFields(), isCondition))
}

func countUnusual(chains []rowChain) int {
	usual := commonestLength(chains)
	return lists.Count(chains, func(chain rowChain) bool { return len(chain) != usual })
}

func leansToMarked(draws []stats.Draw) bool {
	excess := 0.0
	for _, d := range draws {
		excess += float64(d.ChosenMarked) - float64(d.Chosen*d.Marked)/float64(d.Items)
	}
	return excess > 0
}

// draws has one draw for each place in a chain: first try, second try and so on.
// Of the chains that reach a place, those that failed are marked, and those that go on are chosen.
func (t *tries) draws(chains []rowChain, remembers bool) []stats.Draw {
	var draws []stats.Draw
	for _, chain := range chains {
		for len(draws) < len(chain) {
			draws = append(draws, stats.Draw{})
		}
		hasFailed := false // and is remembered for it
		for i, row := range chain {
			failed := hasFailed || t.failed(row)
			hasFailed = remembers && failed
			draws[i].Add(failed, i < len(chain)-1)
		}
	}
	return draws
}

// chainPlan says how long a chain of a setup should be, or gives 0 if that is not known.
type chainPlan func(setup int, chain rowChain) int

// withUnplannedRetries finds the retries that a test cannot: they are too few, or in a setup that failed everything.
// They count if a retry loop explains each, and some turn a failure into a success. One is enough where `dedupe` let
// it replace the failure.
func (t *tries) withUnplannedRetries(plan chainPlan) (retried [][]rowChain) {
	retries, rescued := 0, false
	for setup, chains := range t.setups {
		before := retries
		for _, chain := range chains {
			planned := plan(setup, chain)
			if planned == 0 || len(chain) <= planned {
				continue
			}
			if !t.isRetryLoop(chain, planned) {
				return nil
			}
			retries += len(chain) - planned
			rescued = rescued || t.countFailures(chain[planned:]) < len(chain)-planned
		}
		if retries > before {
			retried = append(retried, chains)
		}
	}

	if !rescued || (t.replaced == nil && retries < leastUnplannedRetries) {
		return nil
	}
	return retried
}

// isRetryLoop reports whether each attempt beyond the plan comes right after a failure, or there is one for each
// failure, even if one planned attempt is absent.
func (t *tries) isRetryLoop(chain rowChain, planned int) bool {
	extra := len(chain) - planned
	if t.countFailures(chain[planned-1:len(chain)-1]) == extra || t.countFailures(chain[:planned]) == extra {
		return true
	}
	return t.countFailures(chain[:planned-1]) == extra+1
}

// onlyFailuresOverrun reports whether some chains are longer than is usual, and each of those failed before that point.
func (t *tries) onlyFailuresOverrun() bool {
	chains := slices.Concat(t.setups...)
	usual := t.layout.plannedLength(chains)
	overrun := lists.Without(chains, func(chain rowChain) bool { return len(chain) <= usual })
	neverFailed := func(chain rowChain) bool { return !slices.ContainsFunc(chain[:usual], t.failed) }
	return len(overrun) > 0 && !slices.ContainsFunc(overrun, neverFailed)
}

func (t *tries) countFailures(rows []int32) int {
	var all stats.Draw // which counts without a branch
	for _, row := range rows {
		all.Add(t.failed(row), false)
	}
	return all.Marked
}

// planOfEachSetup goes by what most chains of a setup keep to. Before `dedupe`, the plan is one row.
func (t *tries) planOfEachSetup() chainPlan {
	plans := make([]int, len(t.setups))
	for setup, chains := range t.setups {
		planned := t.layout.plannedLength(chains)
		if t.replaced != nil {
			plans[setup] = 1
		} else if mostlyKeepTo(chains, planned) {
			plans[setup] = planned
		}
	}
	return func(setup int, _ rowChain) int { return plans[setup] }
}

// planOfEachTask goes by what most conditions of an experiment gave a task, unless many chains fall short of that.
func (t *tries) planOfEachTask() chainPlan {
	l := t.layout
	unknown := func(int, rowChain) int { return 0 }
	if l.task == "" || t.replaced != nil {
		return unknown
	}

	all := slices.Concat(t.setups...)
	plans := make(map[int32]int, len(all)) // by the first row of a chain
	short := 0
	for _, chains := range t.chainsByTask(all) {
		planned := commonestLength(chains)
		for _, chain := range chains {
			plans[chain[0]] = planned
		}
		short += countShorter(chains, planned)
	}
	if short*cellsPerShortOne > len(all) {
		return unknown
	}

	// The others may have lost a row. Then the one that did not has no more than most tasks have.
	usual := l.plannedLength(all)
	return func(_ int, chain rowChain) int { return max(plans[chain[0]], usual) }
}
