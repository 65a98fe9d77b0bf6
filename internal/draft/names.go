package draft

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/fieldname"
)

// What fields are called, the likeliest first. A name fits if the field's words end with its words.
var (
	passNames    = []string{"passed", "pass", "success", "succeeded", "successful", "resolved", "solved", "correct"}
	failNames    = []string{"fail", "failed", "failure", "incorrect", "wrong", "unresolved", "unsolved"}
	outcomeNames = slices.Concat(passNames, []string{
		"ok", "reward", "score", "accuracy", "acc", "exact match", "outcome", "result", "verdict", "grade", "status",
	})
	scoreNames = []string{"score", "reward", "accuracy", "acc", "f1", "rating", "grade", "quality", "points"}

	// A count of passes, and what it is out of.
	partNames  = []string{"passed", "passes", "successes", "correct", "solved", "resolved"}
	wholeNames = []string{"total", "n", "attempts", "trials", "tests", "count"}

	// clearTaskNames can mean nothing but a task.
	clearTaskNames = []string{
		"task id", "task", "task name", "instance id", "problem id", "problem", "question id", "case id", "test id",
		"item id", "sample id", "doc id", "example id", "scenario", "test case", "test name", "instance", "question",
		"case", "item", "test", "qid",
	}
	taskNames   = slices.Concat(clearTaskNames, []string{"name", "id", "key", "file", "folder"})
	repeatNames = []string{
		"repeat", "repeat index", "rep", "repetition", "replicate", "trial", "trial index", "trial id", "epoch",
		"attempt", "run", "run index", "run number", "run idx", "run id", "seed", "iteration", "sample", "sample index",
	}
	timeNames = []string{
		"timestamp", "created at", "finished at", "completed at", "started at", "ts", "datetime", "time",
	}
	factorNames = []string{
		"condition", "strategy", "variant", "arm", "treatment", "prompt", "prompt id", "prompt version", "approach",
		"mode", "setting", "scaffold", "model", "model name", "model id", "llm", "agent", "agent name", "system",
		"method", "config", "provider", "temperature", "effort", "benchmark", "suite", "campaign",
	}

	// vagueNames fit only as a whole name: "run_id" and "llm.name" end like a task's name, and are none.
	vagueNames = []string{"id", "name", "key", "file", "run", "time"}
)

// Words that may stand anywhere in a field's name.
var (
	// aftermathWords mark a field that tells how an attempt went, not how it was set up.
	aftermathWords = []string{
		"error", "errors", "errored", "exception", "status", "reason", "fail", "failed", "failure", "timeout", "timed",
		"exit", "output", "answer", "response", "result", "verdict", "cached", "truncated", "eval", "grade", "note",
		"notes", "details", "date", "time", "timestamp", "session", "metric",
	}
	durationWords = []string{"seconds", "secs", "sec", "duration", "latency", "elapsed", "runtime", "ms", "time"}
)

// What the values of a field may say.
var (
	baselineValues = []string{
		"none", "baseline", "base", "control", "without", "off", "default", "vanilla", "before", "old",
	}
)

// says reports whether any of these words is in the field's name.
func (c *column) says(anyOf ...string) bool { return fieldname.Split(c.path...).Has(anyOf...) }

// matchName finds the place of the first known name that a path ends with, or -1, and says if it is the whole path.
func matchName(path, known []string) (place int, whole bool) {
	own := fieldname.Split(path...).String()
	for i, name := range known {
		if own == name && len(path) == 1 {
			return i, true
		}
		if strings.HasSuffix(" "+own, " "+name) && !slices.Contains(vagueNames, name) {
			return i, false
		}
	}
	return -1, false
}

func isNamed(path, known []string) bool {
	place, _ := matchName(path, known)
	return place >= 0
}

func (c *column) isNamed(known []string) bool { return isNamed(c.path, known) }

// named lists the columns that have one of the known names, the likeliest first. Whole names come before endings.
func (t *table) named(known []string) []*column {
	byPlace := make([][]*column, len(known))
	endings := make([][]*column, len(known))
	for _, c := range t.columns {
		place, whole := matchName(c.path, known)
		if whole {
			byPlace[place] = append(byPlace[place], c)
		} else if place >= 0 {
			endings[place] = append(endings[place], c)
		}
	}
	for place := range known {
		byPlace[place] = append(byPlace[place], endings[place]...)
	}
	return slices.Concat(byPlace...)
}

// bestNamed is the column with the likeliest name among those that fit, or nil.
func (t *table) bestNamed(known []string, fits func(*column) bool) *column {
	return first(t.named(known), fits)
}

func (t *table) namesTask() bool { return len(t.named(clearTaskNames)) > 0 }

// isUnqualified reports whether a name is of the whole attempt, as passed and is_correct are and lint_passed is not.
func (c *column) isUnqualified() bool {
	own := fieldname.Split(c.path...)
	if len(own) == 2 {
		return slices.Contains([]string{"is", "was", "task", "final", "overall"}, own[0])
	}
	return len(own) == 1
}

func (c *column) lastWord() string {
	own := fieldname.Split(c.path...)
	if len(own) == 0 {
		return ""
	}
	return own[len(own)-1]
}

func (c *column) isBenchmark() bool { return c.says("benchmark", "suite") }

// noun is a field's name for a sentence: "model" for llmConfig.model.
func (c *column) noun() string {
	own := fieldname.Split(c.path[len(c.path)-1])
	if len(own) > 1 && slices.Contains([]string{"id", "name"}, own[len(own)-1]) {
		own = own[:len(own)-1]
	}
	isAnyCapture := c.captured && !slices.Contains([]string{"model", "task", "repeat"}, c.name)
	if len(own) == 0 || isAnyCapture {
		return "group"
	}
	return strings.Join(own, " ")
}
