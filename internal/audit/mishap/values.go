package mishap

import (
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/errortext"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/scalar"
)

// What a value says, as its words in lower case.
var (
	// saysMishap is enough in a status. A message that may explain a wrong answer must blame the plumbing.
	saysMishap = lazy.Compile(
		`\b(err|error|errored|exception|crash(ed)?|abort(ed)?|cancell?ed|killed|interrupted)\b`)
	saysCompleted   = lazy.Compile(`(?i)^(completed?|finished|done|ok|success|succeeded)$`)
	saysWrongAnswer = lazy.Compile(`\b(assert(ion)?|wrong|incorrect|mismatch|expected|tests? failed|` +
		`(compile|compilation|syntax|logic|reasoning|calculation|factual) error|time limit exceeded)\b`)
)

// readLevels says what each of a column's different values marks. A field that marks every row is a setting, and one
// that marks just the failures explains them; of such a field, only a message that blames something else counts.
func (m marker) readLevels(column *attempts.Column, outcomes byrow.Columns) (byLevel []Kind, explains bool) {
	codes, levels := column.Levels()
	m.isOfRun = m.isOfRun && completesWrongAnswers(column, outcomes)
	byLevel = readEach(levels, m.read)
	marksAll := !slices.Contains(byLevel, None)
	mayBeVerdict := m.kind == Error || m.isHealth
	explains = marksAll || (mayBeVerdict && marksTheFailures(codes, byLevel, outcomes))
	explains = explains || (m.isHealth && isSecondOpinion(column, outcomes))
	if m.isStatus || !explains {
		return byLevel, false
	}
	readBlame := func(value scalar.Value) Kind { return blameIn(errortext.Read(value.Text)) }
	return readEach(levels, readBlame), true
}

// isSecondOpinion reports whether a flag such as judge_ok is false of both passes and failures. It is then the judge's
// own verdict, since the attempts whose grader broke would all have been given the same outcome.
func isSecondOpinion(flag *attempts.Column, outcomes byrow.Columns) bool {
	var onPass, onFailure bool
	values, _ := flag.Numbers()
	for row, value := range values {
		if value == 0 && outcomes.AllKnown(row) {
			onPass = onPass || outcomes.AnyTrue(row)
			onFailure = onFailure || !outcomes.AnyTrue(row)
		}
	}
	return onPass && onFailure
}

// completesWrongAnswers reports whether a status is "completed" for some failure. Then its "failed" is no verdict.
func completesWrongAnswers(status *attempts.Column, outcomes byrow.Columns) bool {
	codes, levels := status.Levels()
	isCompleted := func(level scalar.Value) bool { return saysCompleted.MatchString(level.Text) }
	completed := slices.IndexFunc(levels, isCompleted)
	if completed < 0 || len(outcomes) == 0 {
		return false
	}
	for row, code := range codes {
		if int(code) == completed && !outcomes.AnyTrue(row) {
			return true
		}
	}
	return false
}

// readEach reads only the first of very many messages, which is slow, and takes the rest to be as most of those are.
func readEach(levels []scalar.Value, read func(scalar.Value) Kind) []Kind {
	const mostMessages, shortest = 2000, 12
	byLevel := make([]Kind, len(levels))
	var counts [GraderFailure + 1]int
	messages, usual := 0, None
	for i, level := range levels {
		isMessage := len(level.Text) >= shortest
		if isMessage && messages == mostMessages {
			byLevel[i] = usual
			continue
		}
		byLevel[i] = read(level)
		if isMessage {
			messages++
			counts[byLevel[i]]++
			usual = Kind(slices.Index(counts[:], slices.Max(counts[:])))
		}
	}
	return byLevel
}

// marksTheFailures reports whether nearly all of several failures are marked.
func marksTheFailures(codes []uint32, byLevel []Kind, outcomes byrow.Columns) bool {
	const fewest, nearlyAll = 5, 0.9
	failures, marked := 0, 0
	for row, code := range codes {
		if len(outcomes) == 0 || outcomes.AnyTrue(row) {
			continue
		}
		failures++
		if byLevel[code] != None {
			marked++
		}
	}
	return failures >= fewest && float64(marked) >= nearlyAll*float64(failures)
}

// read says what one value marks.
func (m marker) read(value scalar.Value) Kind {
	if n, isNumber := value.AsNumber(); isNumber {
		return m.readNumber(n)
	}
	words := errortext.Words(value.Text)
	said := words.String()

	blame := blameIn(errortext.Said(said))
	switch {
	case errortext.Said(said).IsNoError():
		return None
	case m.isHealth && blame == None && !saysMishap.MatchString(said) && !words.Has(failedWords...):
		return None
	case m.kind != Error:
		return m.kind
	case m.isStatus && len(words) > longestStatus:
		return blameInProse(words)
	case blame != None:
		return blame
	case m.isOfRun && slices.Contains(failedWords, said):
		return Error
	case saysWrongAnswer.MatchString(said), m.isStatus && !saysMishap.MatchString(said):
		return None
	}
	return Error
}

// longestStatus is the most words in a status. Anything longer is prose, in which "error" may be the model's.
const longestStatus = 4

// blameInProse takes a time-out only from the start, since a grader's prose may speak of one in the model's code.
func blameInProse(words fieldname.Words) Kind {
	opening := errortext.Said(words[:longestStatus].String())
	if opening.BlamesPlumbing() || opening.TimedOut() {
		return blameIn(errortext.Said(words.String()))
	}
	return None
}

// blameIn is the mishap of a message that blames something other than the model.
func blameIn(said errortext.Said) Kind {
	timedOut := said.TimedOut()
	switch {
	case !timedOut && !said.BlamesPlumbing():
		return None
	case said.NamesGrader():
		return GraderFailure
	case timedOut:
		return TimeOut
	}
	return Error
}

// readNumber takes 1 for true. Of exit codes it takes only those of `timeout` and of a kill, since a failed test
// exits with 1 too.
func (m marker) readNumber(n float64) Kind {
	const (
		firstHTTPError, lastHTTPError = 400, 599
		exitTimedOut                  = 124
		exitKilled, signalKilled      = 137, -9
	)
	isHTTPError := n >= firstHTTPError && n <= lastHTTPError
	switch {
	case m.isCode && n == exitTimedOut:
		return TimeOut
	case m.isCode && (isHTTPError || n == exitKilled || n == signalKilled):
		return Error
	case n == 0 && m.isHealth, n == 1 && !m.isStatus && !m.isHealth:
		return m.kind
	}
	return None
}
