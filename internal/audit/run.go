package audit

import (
	"runtime"
	"runtime/metrics"
	"slices"
	"sync"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/study"
)

// leastRowsForThreads is where checks take long enough to be worth sharing out. Tests lower it.
var leastRowsForThreads = 20_000

// worthCollecting is about a column of a million numbers. What stays is mostly columns, so a collection is quick.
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

// Prepare starts to split large data sets by task and condition, as several checks will, while the figures leave a core
// idle. It changes no result.
func Prepare(def *study.Study, sets map[string]*measure.Set) (wait func()) {
	var splitting sync.WaitGroup
	for _, data := range def.Data {
		set, fields := sets[data.Name], cellFields(data.Design)
		if set == nil || set.Frame == nil || set.Frame.Len() < leastRowsForThreads || data.Design.Task.IsZero() {
			continue
		}
		if len(columnsIn(set.Frame, fields...)) < len(fields) {
			continue
		}
		splitting.Go(func() {
			if !set.Frame.TellApart(fields...) { // no check splits rows into cells of one
				set.Frame.SplitAll(fields...)
			}
		})
	}
	return splitting.Wait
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

	// Two threads that start far apart seldom wait for one another. More would add more memory than speed.
	var other sync.WaitGroup
	defer other.Wait()
	if slices.ContainsFunc(a.realData, isLarge) {
		other.Go(func() { runBackward(planned) })
		runBackward(planned[:len(planned)/2])
	}

	outcomes := make([]outcome, len(planned))
	for i, c := range planned {
		outcomes[i] = c.outcome()
	}
	return outcomes
}

func isLarge(data *dataSet) bool { return data.set.Attempts.Len() >= leastRowsForThreads }

func runBackward(planned []plannedCheck) {
	// A check that panics does so again when its outcome is collected, and the caller reports it.
	defer func() { _ = recover() }()
	for _, c := range slices.Backward(planned) {
		c.outcome()
	}
}

// run runs one check, gives its findings its code, and says how it went.
func (a *auditor) run(c check) outcome {
	if slices.ContainsFunc(a.realData, isLarge) {
		defer collectIfGrown(heapBytes())
	}
	a.examine(c)

	for _, f := range a.findings {
		f.code = c.code
		f.advisory = f.advisory || c.advisory
	}

	// A warning from reading can have the check's code too.
	hasFindings := len(a.findings) > 0 || len(a.earlierFindings(c.code)) > 0
	result := a.coverage.result(c, hasFindings, len(a.allData))
	return outcome{result: result, findings: a.findings, diags: a.diags}
}

// collectIfGrown lets the next check use the memory that the last one took.
func collectIfGrown(bytesBefore int64) {
	if heapBytes()-bytesBefore > worthCollecting {
		runtime.GC()
	}
}

// heapBytes is the size of all objects that have not yet been collected.
func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
