package harness

import "strings"

// row is one attempt. What a harness does not record stays nil or empty, and is left out.
type row struct {
	benchmark string
	task      any // text or a number, as the harness has it
	model     string
	agent     string
	prompt    string
	settings  string // an arm's label
	repeat    int    // from 1
	run       string
	session   string
	status    string

	metric       string
	score        *float64
	passed       *bool
	errorMessage string
	errored      bool
	graderFailed bool // the harness counts it as an ordinary failure

	replaced    bool   // a retry takes its place
	invalidHint string // what the author can do about it, where the harness calls its score invalid

	inputTokens      *float64 // less the cached ones
	cacheReadTokens  *float64
	cacheWriteTokens *float64
	outputTokens     *float64
	costUSD          *float64
	seconds          *float64

	line   int // in a zip, the attempt's place in the log
	record int // which of the file's records it came from, from 0
}

const (
	statusCompleted   = "completed"
	statusError       = "error"
	statusInterrupted = "interrupted"
)

// setScore records a score. A full score is 1, so on another scale there is no telling a pass.
func (r *row) setScore(metric string, score *float64) {
	r.metric = metric
	r.score = score
	r.passed = nil
	if score != nil && *score >= 0 && *score <= 1 {
		r.passed = new(*score == 1)
	}
}

func (r *row) complete() {
	r.status = statusCompleted
	r.errored = false
	r.errorMessage = ""
}

// fail keeps the first line of a message; the rest is a traceback as often as not.
func (r *row) fail(status, message string) {
	const longest = 200
	firstLine, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
	if letters := []rune(firstLine); len(letters) > longest {
		firstLine = string(letters[:longest]) + "…"
	}

	r.status = status
	r.errored = true
	r.errorMessage = strings.Clone(firstLine)
}

// splitInput takes a count of input that includes the cached tokens. Parts that exceed the whole leave it unknown.
func (r *row) splitInput(whole, cacheRead, cacheWrite *float64) {
	r.cacheReadTokens = cacheRead
	r.cacheWriteTokens = cacheWrite
	r.inputTokens = nil
	if whole != nil && *whole >= orZero(cacheRead)+orZero(cacheWrite) {
		r.inputTokens = new(*whole - orZero(cacheRead) - orZero(cacheWrite))
	}
}
