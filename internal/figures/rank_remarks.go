package figures

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// remarkOnRanks tells the author why a board has no ranks or no ranges, and how to get them.
func (b *builder) remarkOnRanks(l *board) {
	ranked := lists.Count(l.entrants, func(e *entrant) bool { return e.Status == evidence.EntrantRanked })
	if ranked == 0 {
		b.warnOfNoRanks(l)
	}
	b.warnOfMergedTasks(l)
	if ranked > 1 && !l.record.Recipe.Ranges {
		const wording = "leaderboard %s has no rank ranges, since %s; a rate, a mean, pass@k and " +
			"a sum with `per` have them, given an interval"
		message := fmt.Sprintf(wording, l.def.ID, measure.WhyUntestable(l.record.Recipe.Measure))
		b.diags.Note(l.def.Pos, diag.CodeNoRankRanges, message)
	}
}

func (b *builder) warnOfNoRanks(l *board) {
	why := "there is nothing to measure or to divide by in any entrant's rows"
	hint := "check `rank`: weights that are all 0 give no value, and nor does a formula that divides by 0"
	hasScore := func(e *entrant) bool { return len(e.rows) > 0 && e.score().Value != nil }
	if slices.ContainsFunc(l.entrants, hasScore) {
		const wording = "no entrant with a score attempted %s%% of its %s"
		why = fmt.Sprintf(wording, units.Number(100*l.def.Coverage), units.Plural(l.record.Tasks, "task"))
		hint = "lower `coverage`, or count absent attempts as failures with `fill: true` and `missing: fail`"
	}
	b.diags.Advise(l.def.Pos, diag.CodeNoValue, fmt.Sprintf("leaderboard %s ranks nobody: %s", l.def.ID, why), hint)
	b.diags.TellReader(diag.Doubt{Kind: evidence.InTable, ID: l.def.ID, Message: "nobody is ranked: " + why + "."})
}

// warnOfMergedTasks is for benchmarks that each number their tasks from 1. A board knows a task by its id alone, so an
// entrant that ran one benchmark would seem to have run them all.
func (b *builder) warnOfMergedTasks(l *board) {
	design := l.def.Data.Design
	if design.Task.IsZero() || len(design.Within) == 0 {
		return
	}
	fields := recipe.Texts(slices.Concat(design.Within, []recipe.Word{design.Task}))
	if !lists.All(fields, l.attempts.has) {
		return
	}

	attempted, tasks := l.countTasksBy(fields)
	isShort := func(e *entrant) bool {
		return e.Status == evidence.EntrantRanked && !measure.Covers(attempted[e.Value], tasks, l.def.Coverage)
	}
	short := lists.Where(l.entrants, isShort)
	if len(short) == 0 {
		return
	}

	const mostNamed = 3
	withCount := func(e *entrant) string { return e.Name + " (" + units.Integer(attempted[e.Value]) + ")" }
	const wording = "tasks are told apart by “%s” alone; if each experiment has its own, there are %s, " +
		"and some ranked entrants attempted too few: %s"
	told := fmt.Sprintf(wording, design.Task.Text, units.Plural(tasks, "task"),
		diag.Enumerate(lists.Map(short, withCount), mostNamed))
	hint := "if tasks of different experiments share only their ids, " + ownIDsAdvice(design.Within[0], design.Task)
	b.diags.Advise(l.def.Pos, diag.CodeMergedTasks, fmt.Sprintf("in leaderboard %s, %s", l.def.ID, told), hint)
	b.diags.TellReader(diag.Doubt{Kind: evidence.InTable, ID: l.def.ID, Message: told + "."})
}

// countTasksBy takes each combination of some fields for a task. It counts those that at least half of the entrants
// have rows for, and how many of them each entrant has.
func (l *board) countTasksBy(fields []string) (attempted map[scalar.Value]int, tasks int) {
	frame, rows, by := l.attempts.frame, l.attempts.rows(), l.def.Entrant().Text
	entrants := len(frame.Distinct(rows, by))
	attempted = map[scalar.Value]int{}
	for _, task := range frame.Split(rows, fields...) {
		who := frame.Distinct(task.Rows, by)
		if !measure.IsBoardTask(len(who), entrants) {
			continue
		}
		tasks++
		for _, value := range who {
			attempted[value]++
		}
	}
	return attempted, tasks
}

// ownIDsAdvice says how to tell apart tasks that have one id in several groups.
func ownIDsAdvice(group, task recipe.Word) string {
	const advice = "define `item: string(%s) + \"/\" + string(%s)` under `fields`, and make it the task of `design`"
	return fmt.Sprintf(advice, group.Text, task.Text)
}
