package audit

import (
	"runtime"
	"slices"
	"sync"

	"github.com/recount/recount/internal/bulk"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
)

// leastRowsForTwoThreads is where checks take long enough to be worth sharing out.
const leastRowsForTwoThreads = 20_000

// worthCollecting is about a column of a million numbers. Columns have no pointers, so a collection is quick.
const worthCollecting = 6 << 20

// outcome is all that one check gave.
type outcome struct {
	result   evidence.Check
	findings []*finding
	diags    diag.List
}

// plannedCheck is a check of one study.
type plannedCheck struct {
	code    string
	outcome func() outcome
}

// runChecks runs each check once, when its outcome is first asked for: here, or by a later check that may give way to
// it. So the order in which they really run changes nothing.
func (a *auditor) runChecks() []outcome {
	planned := make([]plannedCheck, len(checks))
	for i, c := range checks {
		own := *a
		own.adopted, own.earlier = a.findings, planned[:i]
		own.findings, own.diags = nil, nil
		planned[i] = plannedCheck{code: c.code, outcome: sync.OnceValue(func() outcome { return own.run(c) })}
	}

	// More threads would add more memory than speed.
	var second sync.WaitGroup
	defer second.Wait()
	if slices.ContainsFunc(a.realData, isLarge) {
		second.Go(func() { runFromTheEnd(planned) })
	}

	outcomes := make([]outcome, len(planned))
	for i, c := range planned {
		outcomes[i] = c.outcome()
	}
	return outcomes
}

func isLarge(data *dataSet) bool { return data.set.Attempts.Len() >= leastRowsForTwoThreads }

func runFromTheEnd(planned []plannedCheck) {
	// A check that panics does so again for the first thread, whose caller reports it.
	defer func() { _ = recover() }()
	for _, c := range slices.Backward(planned) {
		c.outcome()
	}
}

// run runs one check, gives its findings its code, and says how it went.
func (a *auditor) run(c check) outcome {
	before := bulk.InUse()
	a.examine(c)
	if bulk.InUse()-before > worthCollecting && slices.ContainsFunc(a.realData, isLarge) {
		runtime.GC() // now, so that the next check can use that memory again
	}

	for _, f := range a.findings {
		f.code = c.code
		f.advisory = f.advisory || c.advisory
	}

	// A warning from reading can have the check's code too.
	hasFindings := len(a.findings) > 0 || len(a.earlierFindings(c.code)) > 0
	result := a.coverage.result(c, hasFindings, len(a.allData))
	return outcome{result: result, findings: a.findings, diags: a.diags}
}
