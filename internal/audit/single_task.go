package audit

import (
	"fmt"
	"math"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/stats"
)

var singleTask = check{
	code:        diag.CodeSingleTask,
	title:       "Results that rest on one task",
	examineRows: findDecisiveTasks,
}

const (
	// differenceNoise is what rounded differences leave behind when they cancel, as a share of the largest.
	differenceNoise = 1e-9
	// With this many tasks or fewer, "higher in 30 of 45 pairs" looks like much more evidence than it is.
	handfulOfTasks = 6
	// A task that outweighs all the others together is no accident once it has this many pairs to its side.
	leastDominantPairs = 4
)

// findDecisiveTasks finds the comparisons whose direction flips or vanishes when one task is left out.
func findDecisiveTasks(a *auditor, data *dataSet) {
	var ofPairs, ofFigures int
	for _, c := range a.pairedComparisons(data) {
		pulls := weighTasks(c, data.def.Design.Task.Text)
		if isOfWholeFigures(c) && c.OverTasks() && (c.Differs() || !pulls.suggestDirection(c)) {
			pulls = weighByLeavingOut(data, c)
		}
		isChance := a.discountsChance(c) && !c.Differs() && !pulls.suggestDirection(c)
		switch {
		case len(pulls.tasks) < 2:
			a.notChecked("A comparison of fewer than two tasks has none to leave out.", "")
			continue
		case !lists.All(pulls.weights, stats.IsFinite):
			a.notChecked("In "+a.titleOf(c.Tested)+", the difference cannot be taken without each task in turn.", "")
			continue
		case pulls.overall() == level || isChance:
			a.notChecked("A comparison that finds no difference names no winner, so this does not apply.", "")
			continue
		}

		leaveEachTaskOut(a, data, c, pulls)
		if pulls.ofFigures {
			ofFigures++
		} else {
			ofPairs++
		}
	}

	if ofPairs > 0 {
		a.examined("%s, the pairs lean the same way whichever task is left out.", inEach(ofPairs, "comparison"))
	}
	if ofFigures > 0 {
		a.examined("%s of two overall values, the same side is ahead whichever task is left out.",
			inEach(ofFigures, "comparison"))
	}
}

// taskPulls says how far each task pulls a comparison. Without a task, its weight is missing from the total.
type taskPulls struct {
	tasks   []scalar.Value
	weights []float64
	total   float64

	// byAttempt says that a weight is a task's higher pairs minus its lower ones, and ofFigures that it is what the
	// difference of two whole figures loses with the task. Otherwise it is the task's own difference.
	byAttempt, ofFigures bool
}

func weighByLeavingOut(data *dataSet, c *figures.Comparison) taskPulls {
	pulls := taskPulls{total: *c.Tested.Value, ofFigures: true}
	for _, without := range data.set.Frame.DifferencesWithout(*c.Tested.Recipe, c.Def.Test.Task.Text) {
		pulls.tasks = append(pulls.tasks, without.Task)
		pulls.weights = append(pulls.weights, pulls.total-without.Difference)
	}
	return pulls
}

func weighTasks(c *figures.Comparison, taskField string) taskPulls {
	pulls := taskPulls{byAttempt: len(c.AttemptPairs) > 0 && c.By[0] == taskField}
	pairs := c.TaskPairs
	if pulls.byAttempt {
		pairs = c.AttemptPairs
	}

	places := map[scalar.Value]int{}
	for _, pair := range pairs {
		task := pair.Values[0]
		at, seen := places[task]
		if !seen {
			at = len(pulls.tasks)
			places[task] = at
			pulls.tasks = append(pulls.tasks, task)
			pulls.weights = append(pulls.weights, 0)
		}
		if pulls.byAttempt {
			pulls.weights[at] += float64(directionOf(pair.Difference))
		} else {
			pulls.weights[at] += pair.Difference
		}
	}
	pulls.total = stats.Sum(pulls.weights)
	return pulls
}

func (p taskPulls) strongest() float64 {
	strongest := 0.0
	for _, weight := range p.weights {
		strongest = max(strongest, math.Abs(weight))
	}
	return strongest
}

func (p taskPulls) overall() direction {
	return directionBeyond(p.total, differenceNoise*p.strongest())
}

// suggestDirection reports whether a verdict's count of pairs could mislead, though its test finds nothing. Among many
// tasks, or pairs of outcomes that mostly tie, a lean that one task decides is what no difference looks like.
func (p taskPulls) suggestDirection(c *figures.Comparison) bool {
	if !p.byAttempt {
		return false
	}
	all := 0.0
	for _, weight := range p.weights {
		all += math.Abs(weight)
	}
	strongest := p.strongest()
	dominates := strongest >= leastDominantPairs && 2*strongest > all
	isHandful := len(p.tasks) <= handfulOfTasks && !measure.TraitsOf(c.Def.Measure).CountsOutcomes
	return isHandful || dominates
}

func leaveEachTaskOut(a *auditor, data *dataSet, c *figures.Comparison, pulls taskPulls) {
	noise := differenceNoise * pulls.strongest()
	overall := pulls.overall()

	var found *finding
	for i, weight := range pulls.weights {
		without := directionBeyond(pulls.total-weight, noise)
		if without == overall {
			continue
		}
		if found == nil {
			found = reportSingleTask(a, data, c, pulls)
		}
		outcome := "flips"
		if without == level {
			outcome = "vanishes"
		}
		found.addDetail("Without %s, the lead %s", data.name(data.def.Design.Task.Text, pulls.tasks[i]), outcome)
	}
}

func reportSingleTask(a *auditor, data *dataSet, c *figures.Comparison, pulls taskPulls) *finding {
	lean := fmt.Sprintf("the pairs put %s %s than %s", c.Side, pulls.overall(), c.Baseline)
	if pulls.ofFigures {
		lean = fmt.Sprintf("%s is %s than %s", c.Side, pulls.overall(), c.Baseline)
	}
	return a.reportIn(data, finding{
		subject:  c.ID,
		pos:      c.Def.Pos,
		message:  fmt.Sprintf("In %s, %s, but leaving out one task changes that.", a.titleOf(c.Tested), lean),
		advice:   "Report the tasks separately, or add tasks, before you state a direction.",
		figures:  []*figures.Figure{c.Tested},
		advisory: isOfWholeFigures(c),
	})
}
