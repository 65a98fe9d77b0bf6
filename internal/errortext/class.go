package errortext

import (
	"slices"

	"github.com/recount/recount/internal/lazy"
)

// otherError is the class of a message that has no other.
const otherError = "other error"

// codesOfSuccess are what a flag, an exit code and an HTTP status hold where all went well.
var codesOfSuccess = []Said{"false", "0", "200"}

// afterAcronym finds the break in "APITimeoutError".
var afterAcronym = lazy.Compile(`([A-Z])([A-Z][a-z])`)

// status matches HTTP statuses that open a message or are named as such, and not "line 503".
func status(codes string) string { return `(^|` + httpStatus + `)(` + codes + `)` }

// classes are tried in order, so "connection timed out" is a time-out and "connection refused" is no refusal.
// A published figure can be grouped by them, so a released name or rule must not change.
var classes = []struct {
	name    string
	phrases *lazy.Regexp
}{
	{"grader error", anyOf(graderError)},
	{"rate limit", anyOf(rateLimit, status(`429`), `too many requests|throttl\w+|resource exhausted`)},
	{"time-out", anyOf(timeOut.String(), status(`408|504`), `time limit|etimedout`)},
	{"context length", anyOf(`context (length|window|limit|size|overflow)|maximum context|too many tokens`,
		`token limit|(prompt|input) (is )?too (long|large)`)},
	{"authentication", anyOf(status(`401|403`), `authentication|unauthenticated|unauthori[sz]ed|forbidden|api key`)},
	{"server error", anyOf(serverError, status(`5\d\d`), `bad gateway`)},
	{"network", anyOf(network, `econn\w+|enotfound|(connect|socket|ssl|dns) error|socket hang up|unreachable`,
		`name resolution|no such host|broken pipe`)},
	{"out of memory", anyOf(outOfMemory, `memory (error|limit)`)},
	{"sandbox error", anyOf(sandbox)},
	{"refused", anyOf(`refus(al|ed)|content (filter(ed|ing)?|policy)|moderation`)},
	{"cancelled", anyOf(`cancell?ed|abort(ed)?|interrupt(ed)?|killed`)},
	{"parse error", anyOf(`pars(e|ed|er|ing)|unparse?able|decode error|invalid json|malformed`)},
	{"bad request", anyOf(status(`4\d\d`), `(bad|invalid) request`)},
	{"failed test", anyOf(`assert(ion)?|tests? failed`)},
}

// Class is one of a few fixed names for an error message, and never any of the message's own text.
// It is "" for a message that tells of no error.
func Class(message string) string {
	said := Read(afterAcronym.ReplaceAllString(endsOf(message), "$1 $2"))
	if said.IsNoError() || slices.Contains(codesOfSuccess, said) {
		return ""
	}
	for _, class := range classes {
		if class.phrases.MatchString(string(said)) {
			return class.name
		}
	}
	return otherError
}
