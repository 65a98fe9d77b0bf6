package audit

import (
	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/study"
)

// check is one kind of fault.
type check struct {
	code  string // of its findings, as `acknowledge` names it
	title string // its topic, which claims nothing: "Repeated attempts"

	// advisory marks a check that came after edition 1, whose strict builds it does not fail.
	advisory bool
	// wants picks the fields that the check reads though no figure names them. It is nil for most.
	wants func(attempts.Sampled) bool
	// wantsWithTask picks those that are of use only where the design has a task, or the rows are grouped.
	wantsWithTask func(attempts.Sampled) bool

	// A check has one of these two. Each tells the auditor its findings, what it examined and what it could not.
	examineRows  func(*auditor, *dataSet) // runs on each data set that has rows, unless they are made up
	examineStudy func(*auditor)           // runs once, and looks no deeper than the published figures
}

// checks has every check, in the order that they run and a page lists them. One that gives way to another's
// findings comes after it.
var checks = []check{
	duplicateRows,
	repeatedAttempt,
	copiedRun,
	selectiveRetry,
	unevenTasks,
	shortCell,
	ownTotal,
	unmatchedValue,
	ignoredErrors,
	unevenExclusions,
	blockedOrder,
	pooledVsPaired,
	singleTask,
	correlatedRepeats,
	mixedPool,
	weighting,
	mixedScale,
	zeroCost,
	runningTotal,
	outlier,
	smallN,
	typedNumber,
}

// Codes lists the codes of the checks.
func Codes() []string {
	codes := make([]string, len(checks))
	for i, c := range checks {
		codes[i] = c.code
	}
	return codes
}

// Wanted lists, for each check that reads fields that no figure names, the test that picks them.
func Wanted(data *study.DataSet) []func(attempts.Sampled) bool {
	var tests []func(attempts.Sampled) bool
	for _, c := range checks {
		if c.wants != nil {
			tests = append(tests, c.wants)
		}
		if c.wantsWithTask != nil && (!data.Design.Task.IsZero() || data.Group != nil) {
			tests = append(tests, c.wantsWithTask)
		}
	}
	return tests
}
