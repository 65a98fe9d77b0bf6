package audit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/scalar"
)

// mishap is why an attempt did not run its course. A later one tells more than an earlier.
type mishap uint8

const (
	noMishap mishap = iota
	otherError
	timeOut
	graderFailure
)

func (m mishap) noun() string {
	return [...]string{otherError: "error", timeOut: "time-out", graderFailure: "grader failure"}[m]
}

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

// What a value says, as its words in lower case.
var (
	saysNothing = []string{
		"", "none", "null", "nil", "nan", "na", "n a", "ok", "okay", "no error", "no errors", "success", "succeeded",
		"pass", "passed", "completed", "undefined",
	}
	saysTimeOut = regexp.MustCompile(`\b(timed? ?outs?|deadline)\b`)
	saysGrader  = regexp.MustCompile(`\b(judge|grader|grading|scorer|verifier)\b`)
	// saysMishap is enough in a status. A message that may explain a wrong answer must say more, by saysPlumbing.
	saysMishap = regexp.MustCompile(
		`\b(err|error|errored|exception|crash(ed)?|abort(ed)?|cancell?ed|killed|interrupted)\b`)
	saysPlumbing = regexp.MustCompile(`\b(rate ?limit(ed)?|quota|overloaded|unavailable|connection|oom|out of memory|` +
		`infra(structure)?|(api|http|server|provider|network|sandbox|harness|docker) (error|failure|failed)|` +
		`(judge|grader|grading|scorer|verifier) (error|failure|failed)|(status|code|error|http) (429|5\d\d))\b`)
	saysWrongAnswer = regexp.MustCompile(`\b(assert(ion)?|wrong|incorrect|mismatch|expected|tests? failed|` +
		`(compile|compilation|syntax|logic|reasoning|calculation|factual) error|time limit exceeded)\b`)
)

// marker is how a field's values are to be read.
type marker struct {
	mishap   mishap // what any true value or message means; noMishap for a field that cannot mark errors
	isStatus bool   // it holds words for good and bad ends alike, so each must be read
	isCode   bool   // its numbers are HTTP statuses or exit codes
}

// markerOf reads a field's name. Only the last part says what the field is: error.message is a marker by way of
// `error`, which is true where it holds anything.
func markerOf(path string) marker {
	whole := fieldname.Split(path)
	key := keyWords(path)
	if key.Has("message", "msg", "type", "reason") && len(key) == 1 {
		key = whole
	}

	failed := key.Has(failedWords...)
	broke := key.Has(errorWords...) || (key.Has("rate") && key.Has("limited"))
	isCode := key.Has("returncode", "exitcode") || (key.Has("code", "http") && key.Has("status", "exit", "return"))
	switch {
	case whole.Has(ownFaultWords...) && !key.Has("limited"):
		return marker{}
	case saysTimeOut.MatchString(key.String()):
		return marker{mishap: timeOut}
	case whole.Has(graderWords...) && (broke || (failed && key.Has(graderWords...))):
		return marker{mishap: graderFailure}
	case broke, failed && whole.Has(plumbingWords...):
		return marker{mishap: otherError, isCode: key.Has("code")}
	case isCode, key.Has(statusWords...), failed, key.Has(reasonWords...) && key.Has("reason"):
		return marker{mishap: otherError, isStatus: true, isCode: isCode || key.Has("status")}
	}
	return marker{}
}

// mayMarkErrors picks a flag, a message or a status. It leaves out numbers that measure something, and free text.
func mayMarkErrors(field attempts.Sampled) bool {
	const (
		mostStatuses = 40
		mostCodes    = 12
	)
	m := markerOf(field.Path)
	switch {
	case m.mishap == noMishap:
		return false
	case m.isStatus:
		hasWords := field.Texts > 0 || field.Values() == 0
		return (hasWords || (m.isCode && field.Numbers > 0)) && field.Distinct <= mostStatuses
	case field.Numbers > field.Texts+field.Truths:
		isCount := strings.HasSuffix(field.Path, "s") // errors, timeouts
		return !isCount && (field.Distinct <= 2 || (m.isCode && field.Distinct <= mostCodes))
	}
	return true
}

// readLevels says what each of a column's different values marks. A field that marks every row is a setting, and one
// that marks just the failures explains them; of such a field, only a message that blames something else counts.
func (m marker) readLevels(column *attempts.Column, outcomes columns) []mishap {
	codes, levels := column.Levels()
	byLevel := make([]mishap, len(levels))
	for i, level := range levels {
		byLevel[i] = m.read(level)
	}
	if m.isStatus {
		return byLevel
	}

	marksAll := !slices.Contains(byLevel, noMishap)
	if marksAll || (m.mishap == otherError && marksTheFailures(codes, byLevel, outcomes)) {
		for i, level := range levels {
			if byLevel[i] != noMishap {
				byLevel[i] = blameIn(fieldname.Split(level.Text).String())
			}
		}
	}
	return byLevel
}

// marksTheFailures reports whether nearly all of several failures are marked.
func marksTheFailures(codes []uint32, byLevel []mishap, outcomes columns) bool {
	const fewest, nearlyAll = 5, 0.9
	failures, marked := 0, 0
	for row, code := range codes {
		if len(outcomes) == 0 || outcomes.anyTrue(row) {
			continue
		}
		failures++
		if byLevel[code] != noMishap {
			marked++
		}
	}
	return failures >= fewest && float64(marked) >= nearlyAll*float64(failures)
}

// read says what one value marks.
func (m marker) read(value scalar.Value) mishap {
	const longestRead = 300 // a traceback says what it is at one of its ends
	if n, isNumber := value.AsNumber(); isNumber {
		return m.readNumber(n)
	}
	text := value.Text
	if len(text) > 2*longestRead {
		text = text[:longestRead] + " " + text[len(text)-longestRead:]
	}
	words := fieldname.Split(text)
	said := words.String()

	blame := blameIn(said)
	switch {
	case slices.Contains(saysNothing, said):
		return noMishap
	case m.mishap != otherError:
		return m.mishap
	case m.isStatus && len(words) > longestStatus:
		return blameInProse(said)
	case blame != noMishap:
		return blame
	case saysWrongAnswer.MatchString(said), m.isStatus && !saysMishap.MatchString(said):
		return noMishap
	}
	return otherError
}

// longestStatus is the most words in a status. Anything longer is prose, in which "error" may be the model's.
const longestStatus = 4

// blameInProse takes a time-out only from the start, since a grader's prose may speak of one in the model's code.
func blameInProse(said string) mishap {
	opening := strings.Join(strings.Fields(said)[:longestStatus], " ")
	if saysPlumbing.MatchString(opening) || saysTimeOut.MatchString(opening) {
		return blameIn(said)
	}
	return noMishap
}

// blameIn is the mishap of a message that blames something other than the model.
func blameIn(said string) mishap {
	timedOut := saysTimeOut.MatchString(said)
	switch {
	case !timedOut && !saysPlumbing.MatchString(said):
		return noMishap
	case saysGrader.MatchString(said):
		return graderFailure
	case timedOut:
		return timeOut
	}
	return otherError
}

// readNumber takes 1 for true. Of exit codes it takes only those of `timeout` and of a kill, since a failed test
// exits with 1 too.
func (m marker) readNumber(n float64) mishap {
	const (
		firstHTTPError, lastHTTPError = 400, 599
		exitTimedOut                  = 124
		exitKilled, signalKilled      = 137, -9
	)
	isHTTPError := n >= firstHTTPError && n <= lastHTTPError
	switch {
	case m.isCode && n == exitTimedOut:
		return timeOut
	case m.isCode && (isHTTPError || n == exitKilled || n == signalKilled):
		return otherError
	case n == 1 && !m.isStatus:
		return m.mishap
	}
	return noMishap
}
