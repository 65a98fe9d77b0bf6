package mishap

import (
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/errortext"
	"github.com/recount/recount/internal/fieldname"
)

// What the name of a field says of errors.
var (
	errorWords = []string{
		"error", "errors", "errored", "err", "exception", "traceback", "crash", "crashed", "aborted", "cancelled",
		"canceled", "killed", "oom", "interrupted", "ratelimited", "throttled",
	}
	failedWords = []string{"fail", "failed", "failure"}
	graderWords = []string{"judge", "grader", "grading", "scorer", "scoring", "evaluator", "verifier"}
	// plumbingWords name what can fail without the model's being wrong.
	plumbingWords = []string{
		"api", "infra", "infrastructure", "harness", "provider", "request", "sandbox", "setup", "env", "environment",
		"network", "docker",
	}
	statusWords = []string{"status", "state", "outcome", "result", "verdict", "termination", "exit"}
	reasonWords = []string{"stop", "finish", "end", "done", "terminated", "skip", "skipped", "fail", "failure"}
	// ownFaultWords mark errors that are part of a model's work, or settings about errors, or counts and sizes of them.
	ownFaultWords = []string{
		"tool", "tools", "command", "lint", "compile", "compiler", "compilation", "syntax", "test", "tests",
		"assertion", "recovered", "retry", "retried", "expected", "expect", "should", "allow", "ignore", "on", "no",
		"without", "free", "max", "count", "num", "n", "total", "rate", "mean", "std", "standard", "abs", "absolute",
		"relative", "squared", "margin", "seconds", "sec", "secs", "s", "ms", "config", "settings", "params", "args",
		"gold", "reference", "input", "injected", "found", "detected", "predicted",
	}
)

// marker is how a field's values are to be read.
type marker struct {
	kind     Kind // what any true value or message means; None for a field that cannot mark errors
	isStatus bool // it holds words for good and bad ends alike, so each must be read
	isCode   bool // its numbers are HTTP statuses or exit codes
	isHealth bool // it says whether the grader or the like worked, so false and "failed" mark a row
	isOfRun  bool // it is the status of the whole attempt, and not of its build or its tests
}

// markerOf reads a field's name. Only the last part says what the field is: error.message is a marker by way of
// `error`, which is true where it holds anything.
func markerOf(path string) marker {
	whole := fieldname.Split(path)
	key := fieldname.Last(path)
	if key.Has("message", "msg", "type", "reason") && len(key) == 1 {
		key = whole
	}

	failed := key.Has(failedWords...)
	broke := key.Has(errorWords...) || (key.Has("rate") && key.Has("limited"))
	isCode := key.Has("returncode", "exitcode") || (key.Has("code", "http") && key.Has("status", "exit", "return"))
	isHealth := key.Has("ok", "status", "available") && !isCode
	switch {
	case whole.Has(ownFaultWords...) && !key.Has("limited"):
		return marker{}
	case errortext.Said(key.String()).TimedOut():
		return marker{kind: TimeOut}
	case whole.Has(graderWords...) && (broke || (failed && key.Has(graderWords...))):
		return marker{kind: GraderFailure}
	case broke, failed && whole.Has(plumbingWords...):
		return marker{kind: Error, isCode: key.Has("code")}
	case isHealth && whole.Has(graderWords...):
		return marker{kind: GraderFailure, isHealth: true}
	case isHealth && key.Has(plumbingWords...):
		return marker{kind: Error, isHealth: true}
	case isCode, key.Has(statusWords...), failed, key.Has(reasonWords...) && key.Has("reason"):
		isOfRun := whole.Without("run", "job", "task", "trial", "attempt").String() == "status"
		return marker{kind: Error, isStatus: true, isCode: isCode || key.Has("status"), isOfRun: isOfRun}
	}
	return marker{}
}

// MayMark picks a flag, a message or a status. It leaves out numbers that measure something, and free text.
func MayMark(field attempts.Sampled) bool {
	const (
		mostStatuses = 40
		mostCodes    = 12
	)
	m := markerOf(field.Path)
	switch {
	case m.kind == None:
		return false
	case m.isStatus:
		hasWords := field.Texts > 0 || field.Values() == 0
		return (hasWords || (m.isCode && field.Numbers > 0)) && field.Distinct <= mostStatuses
	case m.isHealth: // a status of 0 may be an exit code, which is no failure
		return field.Numbers == 0 || fieldname.Last(field.Path).Has("ok")
	case field.Numbers > field.Texts+field.Truths:
		isCount := strings.HasSuffix(field.Path, "s") // errors, timeouts
		return !isCount && (field.Distinct <= 2 || (m.isCode && field.Distinct <= mostCodes))
	}
	return true
}

// IsMarker reports whether a field's name speaks of errors, time-outs or an attempt's status.
func IsMarker(path string) bool { return markerOf(path).kind != None }

// IsStatus reports whether a field holds words for good and bad ends alike.
func IsStatus(path string) bool { return markerOf(path).isStatus }
