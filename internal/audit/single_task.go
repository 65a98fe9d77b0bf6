package audit

import (
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/stats"
)

var singleTask = check{
	code:        diag.CodeSingleTask,
	title:       "No direction rests on one task",
	examineRows: unconverted(findDecisiveTasks, "No comparison is paired over tasks and asserts a direction."),
}

// differenceNoise is what rounded differences leave behind when they cancel, as a share of the largest.
const differenceNoise = 1e-9

// findDecisiveTasks finds the comparisons whose direction flips or vanishes when one task is left out.
func findDecisiveTasks(a *auditor, data *dataSet) (examined bool) {
	for _, c := range data.directedComparisons() {
		tasks, weights := weighTasks(c, data.def.Design.Task.Text)
		if len(tasks) >= 2 {
			examined = true
			leaveEachTaskOut(a, data, c, tasks, weights)
		}
	}
	return examined
}

// weighTasks says how far each task pulls a comparison. Where attempts are paired within tasks, that is the task's
// higher pairs minus its lower ones, and otherwise it is the task's difference.
func weighTasks(c *figures.Comparison, taskField string) (tasks []scalar.Value, weights []float64) {
	pairs := c.TaskPairs
	byAttempt := len(c.AttemptPairs) > 0 && c.By[0] == taskField
	if byAttempt {
		pairs = c.AttemptPairs
	}

	places := map[scalar.Value]int{}
	for _, pair := range pairs {
		task := pair.Values[0]
		at, seen := places[task]
		if !seen {
			at = len(tasks)
			places[task] = at
			tasks = append(tasks, task)
			weights = append(weights, 0)
		}
		if byAttempt {
			weights[at] += float64(directionOf(pair.Difference))
		} else {
			weights[at] += pair.Difference
		}
	}
	return tasks, weights
}

func leaveEachTaskOut(a *auditor, data *dataSet, c *figures.Comparison, tasks []scalar.Value, weights []float64) {
	total := stats.Sum(weights)
	noise := differenceNoise * max(slices.Max(weights), -slices.Min(weights))
	overall := directionBeyond(total, noise)
	if overall == level {
		return
	}

	var found *finding
	for i, weight := range weights {
		without := directionBeyond(total-weight, noise)
		if without == overall {
			continue
		}
		if found == nil {
			found = reportSingleTask(a, data, c, overall)
		}
		outcome := "flips"
		if without == level {
			outcome = "vanishes"
		}
		found.addDetail("Without %s it %s", data.name(data.def.Design.Task.Text, tasks[i]), outcome)
	}
}

func directionBeyond(difference, noise float64) direction {
	if math.Abs(difference) <= noise {
		return level
	}
	return directionOf(difference)
}

func reportSingleTask(a *auditor, data *dataSet, c *figures.Comparison, overall direction) *finding {
	const text = "In pairs, %s comes out %s than %s, but that does not survive the loss of one task."
	return a.reportIn(data, finding{
		subject: c.ID,
		pos:     c.Def.Pos,
		message: fmt.Sprintf(text, c.Side, overall, c.Baseline),
		advice:  "Report the tasks separately, or add tasks, before you state a direction.",
		figures: []*figures.Figure{c.Tested},
	})
}
