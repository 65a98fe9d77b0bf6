package report

import (
	"strconv"

	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

const (
	tasksFolder = "comparisons/tasks/"
	// taskDigits are enough to check a number by, and spare a reader the 0.30000000000000004 of binary arithmetic.
	taskDigits = 12
)

// addTaskFiles publishes each comparison's tasks as a CSV file, where the edition says so and the rows are public.
func (r *run) addTaskFiles(result *figures.Result) {
	if !r.rules.ListsTasksInFiles || !r.opts.Downloads {
		return
	}
	for _, c := range result.Comparisons {
		if !c.OverTasks() || c.Def.Data.Publish == recipe.PublishNone {
			continue
		}
		name := func(task scalar.Value) string { return result.Labels.Name(c.Def.Test.Task.Text, task) }
		table := measure.TaskTable(c.TaskPairs, c.AttemptPairs, c.Tested.Provenance, name)
		c.TaskFile = new(r.addDownload(tasksFolder+c.ID+".csv", taskCSV(table)))
	}
}

func taskCSV(table [][]scalar.Value) []byte {
	var text []byte
	for _, row := range table {
		for i, value := range row {
			if i > 0 {
				text = append(text, ',')
			}
			switch value.Kind {
			case scalar.Text:
				text = append(text, csvCell(value.Text)...)
			case scalar.Number:
				text = strconv.AppendFloat(text, value.Num, 'g', taskDigits, 64)
			}
		}
		text = append(text, '\n')
	}
	return text
}
