package report

import (
	"slices"
	"strconv"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/caption"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

const (
	tasksFolder = "comparisons/tasks/"
	// taskDigits are enough to check a number by, and spare a reader the 0.30000000000000004 of binary arithmetic.
	taskDigits = 12
	// usualTaskBytes is the length of a line, for a check, which makes no files.
	usualTaskBytes = 70
)

func taskFile(id string) string { return tasksFolder + id + ".csv" }

// addTaskFiles lays out each comparison's tasks, where the edition says so and the rows are public.
func (r *run) addTaskFiles(result *figures.Result) {
	if !r.rules.ListsTasksInFiles {
		return
	}
	r.taskRecords = map[string][][]string{}
	for _, c := range result.Comparisons {
		if !c.OverTasks() || c.Def.Data.Publish == recipe.PublishNone {
			continue
		}
		if !r.opts.Downloads {
			r.addFile(address.Study(r.report.Slug)+taskFile(c.ID), nil)
			r.weighTasks(usualTaskBytes * len(c.TaskPairs))
			continue
		}
		name := func(task scalar.Value) string { return result.Labels.Name(c.Def.Test.Task.Text, task) }
		table := measure.TaskTable(c.TaskPairs, c.AttemptPairs, c.Tested.Provenance, name)
		records := lists.Map(table, func(row []scalar.Value) []string { return lists.Map(row, taskCell) })

		records[0] = append(records[0], measure.ShownHeading)
		for i, task := range c.TaskPairs {
			records[i+1] = append(records[i+1], c.Tested.Format().Show(task.Difference))
		}
		r.taskRecords[c.ID] = records
	}
}

// writeTaskFiles publishes those as CSV files. They quote findings and errata, and so come once those are settled.
func (r *run) writeTaskFiles() {
	for i := range r.report.Evidence.Comparisons {
		c := &r.report.Evidence.Comparisons[i]
		if records, isListed := r.taskRecords[c.ID]; isListed {
			text := taskCSV(charts.WithSharedColumns(records, r.taskColumns(c)))
			c.TaskFile = new(r.addDownload(taskFile(c.ID), text))
			r.weighTasks(len(text))
		}
	}
}

func (r *run) weighTasks(bytes int) {
	const remedy = "make fewer comparisons, or split the study"
	r.weigh(burden{what: "the tasks of its comparisons", bytes: int64(bytes), pos: r.pos, remedy: remedy})
}

func taskCSV(records [][]string) []byte {
	var text []byte
	for _, record := range records {
		text = append(text, lists.Join(record, ",", csvQuoted)...)
		text = append(text, '\n')
	}
	return text
}

func taskCell(value scalar.Value) string {
	switch value.Kind {
	case scalar.Text:
		return charts.CSVText(value.Text)
	case scalar.Number:
		return strconv.FormatFloat(value.Num, 'g', taskDigits, 64)
	}
	return ""
}

// taskColumns let a comparison's file of tasks be read without its page.
func (r *run) taskColumns(c *evidence.Comparison) []charts.SharedColumn {
	e := r.report.Evidence
	place := evidence.TablePlace(c.ID)
	var own []*evidence.Figure
	for i := range e.Figures {
		if e.Figures[i].Place.Whole() == place {
			own = append(own, &e.Figures[i])
		}
	}
	tested := lists.Find(own, func(f *evidence.Figure) bool { return f.ID == c.Figure })

	warnings := slices.Concat(caption.Corrections(e.Corrections, place), caption.Findings(e, c.ID, own))
	if e.IsUnconfirmed() {
		warnings = slices.Insert(warnings, 0, evidence.UnconfirmedNotice)
	}
	var page string
	if r.opts.BaseURL != "" {
		page = r.url(address.Study(r.report.Slug))
	}
	told := charts.Caption{
		Verdict:    c.Verdict,
		Warnings:   warnings,
		Study:      caption.Study(&r.report.Document.Study, page),
		Sources:    caption.Sources(r.report.Document, tested.Source),
		Provenance: caption.Provenance(tested.Provenance),
	}
	measured := []charts.SharedColumn{
		{Name: "measure", Text: caption.Capital(caption.Difference(*c, tested))},
		{Name: "value_unit", Text: units.StoredIn(tested.Unit)},
	}
	return append(measured, told.Columns(charts.Heading{Title: c.Title})...)
}
