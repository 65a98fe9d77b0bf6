package harness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lists"
)

// inspectRetries gathers the logs of each task, from its first try to its last. A retry keeps the task_id.
func inspectRetries(logs []*inspectLog) (series [][]*inspectLog) {
	type identity struct {
		subject
		taskID string
	}
	indexOf := map[identity]int{}
	for _, log := range logs {
		id := identity{log.subject(), log.header.Eval.TaskID}
		index, known := indexOf[id]
		if !known || id.taskID == "" {
			index = len(series)
			indexOf[id] = index
			series = append(series, nil)
		}
		series[index] = append(series[index], log)
	}

	for _, tries := range series {
		slices.SortStableFunc(tries, func(a, b *inspectLog) int {
			return cmp.Or(a.created().Compare(b.created()), a.progress()-b.progress())
		})
	}
	return series
}

// progress orders tries whose times do not: a retry keeps the sound samples of its log, and adds to them.
func (l *inspectLog) progress() int {
	progress := 2 * lists.Count(l.samples, func(s inspectSample) bool { return !s.row.errored && !s.invalidated })
	if l.header.finished() {
		progress++
	}
	return progress
}

// replaceRetriedSamples lets each try replace those before it. One that did not finish may not have copied all their
// samples yet, so it replaces only those that it has.
func replaceRetriedSamples(tries []*inspectLog) {
	type sampleID struct {
		task  any
		epoch int
	}
	latest := map[sampleID]*row{}
	isSuperseded := false
	for i, log := range slices.Backward(tries) {
		log.isRetry = log.isRetry || i > 0
		for j := range log.samples {
			attempt := &log.samples[j].row
			retry := latest[sampleID{attempt.task, attempt.repeat}]
			if retry != nil || isSuperseded {
				log.file.replace(attempt, retry)
			}
		}
		for j := range log.samples {
			if attempt := &log.samples[j].row; !attempt.replaced {
				latest[sampleID{attempt.task, attempt.repeat}] = attempt
			}
		}
		isSuperseded = isSuperseded || log.header.finished()
	}
}

// settings are those by which Inspect itself tells the tasks of an eval set apart.
func (h *inspectHeader) settings() settings {
	eval := &h.Eval
	s := settings{}
	s.add("task", eval.TaskArgs)
	s.add("eval.version", eval.TaskVersion)
	s.add("model", eval.ModelArgs)
	s.add("generate", eval.Generate)
	s.add("generate", h.Plan.Config)
	s.add("roles", eval.Roles)
	s.add("config.message_limit", eval.Config.MessageLimit)
	s.add("config.turn_limit", eval.Config.TurnLimit)
	s.add("config.token_limit", eval.Config.TokenLimit)
	s.add("config.time_limit", eval.Config.TimeLimit)
	s.add("config.working_limit", eval.Config.WorkingLimit)
	s.add("config.cost_limit", eval.Config.CostLimit)

	s.add("solver", eval.SolverArgs)
	var solvers []any
	for i, step := range h.Plan.Steps {
		solvers = append(solvers, step.Solver[strings.LastIndex(step.Solver, "/")+1:])
		s.add(fmt.Sprint("step", i), step.Params)
	}
	if eval.Solver != "" {
		solvers = []any{eval.Solver}
	}
	s.add("plan.solver", solvers)
	return s
}
