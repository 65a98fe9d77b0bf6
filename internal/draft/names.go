package draft

import (
	"regexp"
	"slices"
	"strings"
)

// What fields are called, the likeliest first. A name fits if the field's words end with its words.
var (
	outcomeNames = []string{"passed", "pass", "success", "succeeded", "successful", "resolved", "solved", "correct", "ok", "reward", "score", "accuracy", "acc",
		"exact match", "outcome", "result", "verdict", "grade", "status"}
	scoreNames = []string{"score", "reward", "accuracy", "acc", "f1", "rating", "grade", "quality", "points"}
	taskNames  = []string{"task id", "task", "task name", "instance id", "problem id", "problem", "question id", "case id", "test id", "item id", "sample id", "doc id",
		"example id", "scenario", "test case", "test name", "instance", "question", "case", "item", "test", "qid", "name", "id", "key", "file", "folder"}
	repeatNames = []string{"repeat", "repeat index", "rep", "repetition", "replicate", "trial", "trial index", "trial id", "epoch", "attempt", "run", "run index", "run number",
		"run idx", "run id", "seed", "iteration", "sample", "sample index"}
	timeNames   = []string{"timestamp", "created at", "finished at", "completed at", "started at", "ts", "datetime", "time"}
	factorNames = []string{"condition", "strategy", "variant", "arm", "treatment", "prompt", "prompt id", "prompt version", "approach", "mode", "setting", "scaffold",
		"model", "model name", "model id", "llm", "agent", "agent name", "system", "method", "config", "provider", "temperature", "effort", "benchmark", "suite", "campaign"}
	// aftermathWords mark a field that tells how an attempt went, not how it was set up.
	aftermathWords = []string{"error", "errors", "errored", "exception", "status", "reason", "fail", "failed", "failure", "timeout", "timed", "exit", "output", "answer", "response",
		"result", "verdict", "cached", "truncated", "eval", "grade", "note", "notes", "details", "date", "time", "timestamp", "session", "metric"}
	baselineValues = []string{"none", "baseline", "base", "control", "without", "off", "default", "vanilla", "before", "old"}

	passWords = []string{"success", "pass", "passed", "ok", "correct", "resolved", "solved", "succeeded", "accepted", "y", "✅", "✓", "✔"}
	failWords = []string{"fail", "failed", "failure", "incorrect", "wrong", "unresolved", "unsolved", "rejected", "n", "❌", "✗", "✘"}
)

// strongTaskNames counts the taskNames that can mean nothing else.
var strongTaskNames = slices.Index(taskNames, "name")

var (
	identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	wordStart  = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	wordBreak  = regexp.MustCompile(`[^\pL\pN]+`)
)

// words splits "usage.totalCost" into usage, total and cost.
func words(path ...string) []string {
	spaced := wordStart.ReplaceAllString(strings.Join(path, " "), "$1 $2")
	return strings.Fields(strings.ToLower(wordBreak.ReplaceAllString(spaced, " ")))
}

func (c *column) says(anyOf ...string) bool {
	return slices.ContainsFunc(words(c.path...), func(word string) bool { return slices.Contains(anyOf, word) })
}

// rankName is the place in known of the name that a path ends with, or -1. Whole names come before endings.
func rankName(path, known []string) int {
	last, all := strings.Join(words(path[len(path)-1]), " "), " "+strings.Join(words(path...), " ")
	for i, name := range known {
		if last == name && len(path) == 1 {
			return 2 * i
		}
		// "run_id" and "llm.name" end like a task's name, and are none.
		if strings.HasSuffix(all, " "+name) && !slices.Contains([]string{"id", "name", "key", "file", "run", "time"}, name) {
			return 2*i + 1
		}
	}
	return -1
}

// bestNamed is the column with the likeliest name among those that fit, or nil.
func bestNamed(t *table, known []string, fits func(*column) bool) (best *column) {
	bestRank := 2 * len(known)
	for _, c := range t.columns {
		if rank := rankName(c.path, known); rank >= 0 && rank < bestRank && (fits == nil || fits(c)) {
			best, bestRank = c, rank
		}
	}
	return best
}

// isUnqualified reports whether a name is of the whole attempt, as passed and is_correct are and lint_passed is not.
func (c *column) isUnqualified() bool {
	all := words(c.path...)
	return len(all) == 1 || (len(all) == 2 && slices.Contains([]string{"is", "was", "task", "final", "overall"}, all[0]))
}

func (c *column) lastWord() string {
	all := append([]string{""}, words(c.path...)...)
	return all[len(all)-1]
}

func (c *column) isBenchmark() bool { return c.says("benchmark", "suite") }
