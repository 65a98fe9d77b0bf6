package audit

// check is one kind of fault.
type check struct {
	code  string // of its findings, as `acknowledge` names it
	title string // what holds where it passes
	needs string // what a reader is told where it had nothing to examine

	// A check has one of these two. Each reports its findings to the auditor, and returns whether it had anything
	// to examine.
	examineRows  func(*auditor, *dataSet) bool // runs on each data set whose rows are not made up
	examineStudy func(*auditor) bool           // runs once, and looks no deeper than the published figures
}

// checks has every check, in the order that a page lists them.
var checks = []check{
	shortCell,
	duplicateRows,
	unevenExclusions,
	blockedOrder,
	pooledVsPaired,
	singleTask,
	correlatedRepeats,
	mixedPool,
	outlier,
	smallN,
	typedNumber,
}

// Codes lists the codes of findings.
func Codes() []string {
	codes := make([]string, len(checks))
	for i, c := range checks {
		codes[i] = c.code
	}
	return codes
}
