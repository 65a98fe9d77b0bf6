// Package errortext reads what an error message says, for the audit and for errorClass() in expressions.
package errortext

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lazy"
)

// Said is a message as its words in lower case: "RateLimitError: HTTP 429" is "rate limit error http 429".
type Said string

// Words splits a message.
func Words(message string) fieldname.Words { return fieldname.Split(endsOf(message)) }

// endsOf drops the middle of a long message, since a traceback says what it is at its start or its end.
func endsOf(message string) string {
	const end = 200
	if len(message) > 2*end {
		return message[:end] + " " + message[len(message)-end:]
	}
	return message
}

// Read gives what a message says.
func Read(message string) Said { return Said(Words(message).String()) }

// Phrases that both blame something other than the model and tell a class.
const (
	httpStatus  = `(status|code|error|http) `
	rateLimit   = `rate ?limit(ed)?|quota|` + httpStatus + `429`
	serverError = `overloaded|unavailable|(server|provider) (error|failure|failed)|` + httpStatus + `5\d\d`
	network     = `connection|network (error|failure|failed)`
	outOfMemory = `oom|out of memory`
	sandbox     = `(sandbox|docker) (error|failure|failed)`
	grader      = `(judge|grader|grading|scorer|verifier)`
	graderError = grader + ` (error|failure|failed)`
)

var (
	noError = []Said{
		"", "none", "null", "nil", "nan", "na", "n a", "ok", "okay", "no error", "no errors", "success", "succeeded",
		"pass", "passed", "completed", "undefined",
	}
	timeOut     = anyOf(`timed? ?outs?|deadline`)
	namesGrader = anyOf(grader)
	plumbing    = anyOf(rateLimit, serverError, network, outOfMemory, sandbox, graderError,
		`infra(structure)?|(api|http|harness) (error|failure|failed)`)
)

// anyOf matches any of some phrases, as whole words.
func anyOf(phrases ...string) *lazy.Regexp {
	return lazy.Compile(`\b(` + strings.Join(phrases, "|") + `)\b`)
}

// IsNoError reports whether the message only stands for there being no error, as "none" and "ok" do.
func (s Said) IsNoError() bool { return slices.Contains(noError, s) }

// TimedOut reports whether the message speaks of a time-out.
func (s Said) TimedOut() bool { return timeOut.MatchString(string(s)) }

// NamesGrader reports whether the message speaks of what grades the attempts.
func (s Said) NamesGrader() bool { return namesGrader.MatchString(string(s)) }

// BlamesPlumbing reports whether the message tells of what can fail without the model's being wrong.
func (s Said) BlamesPlumbing() bool { return plumbing.MatchString(string(s)) }
