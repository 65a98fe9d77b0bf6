package harness

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/units"
)

// ClaudeCode is what `claude -p` prints as json or stream-json. Each session is an attempt.
var ClaudeCode = definition{
	name:  "claude-code",
	title: "Claude Code",
	signatures: []signature{
		{"/type=result", "/session_id", "/is_error"},
		{"/type=result", "/subtype", "/num_turns"},
		{"/type=system", "/subtype", "/session_id"},
		{"/*/type=system", "/*/subtype", "/*/session_id"},
	},
	mixesStderr: true,
	read:        readClaudeCode,
	draft:       formats.DraftHints{SetupInPath: true},
}.format()

type claudeEvent struct {
	Type    string `json:"type"`
	Subtype any    `json:"subtype"`
	Session string `json:"session_id"`
	Model   any    `json:"model"`
}

// claudeResult is an event of the type "result".
type claudeResult struct {
	Subtype   string   `json:"subtype"`
	IsError   bool     `json:"is_error"`
	APIStatus *float64 `json:"api_error_status"`
	Cost      *float64 `json:"total_cost_usd"`
	Duration  *float64 `json:"duration_ms"`
	MainLoop  struct {
		Input      *float64 `json:"input_tokens"`
		CacheRead  *float64 `json:"cache_read_input_tokens"`
		CacheWrite *float64 `json:"cache_creation_input_tokens"`
		Output     *float64 `json:"output_tokens"`
	} `json:"usage"`
	Models map[string]struct {
		Input      *float64 `json:"inputTokens"`
		CacheRead  *float64 `json:"cacheReadInputTokens"`
		CacheWrite *float64 `json:"cacheCreationInputTokens"`
		Output     *float64 `json:"outputTokens"`
		Cost       *float64 `json:"costUSD"`
		CostBasis  string   `json:"costBasis"`
	} `json:"modelUsage"`
}

type claudeSession struct {
	row        row
	results    int
	last       claudeResult // its cost and modelUsage are running totals
	lastRaw    []byte
	modelsCost *float64 // the sum over last.Models
}

// claudeReader is what is kept from one file to the next.
type claudeReader struct {
	seenAt map[string]diag.Pos // by session

	// The sessions whose total cost is the sum over their models, and the sums of both.
	agreeing       int
	printedCost    float64
	recomputedCost float64
}

func readClaudeCode(r *reading) {
	reader := claudeReader{seenAt: map[string]diag.Pos{}}
	r.eachFile(reader.readFile)

	// One claim stands for all that hold, or a thousand sessions would bury the few that do not.
	if reader.agreeing > 0 {
		claims := r.checker(units.Plural(reader.agreeing, "session"))
		claims.check("total cost, against the sum over models", &reader.printedCost, reader.recomputedCost)
	}
}

func (c *claudeReader) readFile(f *file) error {
	sessions, err := readClaudeSessions(f)
	if err != nil {
		return err
	}
	if len(sessions) == 0 {
		return f.wrongFormat(1, "it has no init or result event")
	}

	var firstErr error
	for _, session := range sessions {
		c.warnIfSeen(f, session)
		session.finishRow(&f.reading.notes)
		c.checkCost(f, session)
		err := f.write(&session.row, session.lastRaw)
		firstErr = cmp.Or(firstErr, err)
	}
	return firstErr
}

func (c *claudeReader) warnIfSeen(f *file, session *claudeSession) {
	id := session.row.session
	if id == "" {
		return
	}

	here := f.source.At(session.row.line)
	if earlier, seen := c.seenAt[id]; seen {
		message := "this session is in two files; if it was resumed, the later totals can include the earlier"
		hint := "keep one row of it with `dedupe: {by: [session], keep: last}`"
		related := diag.Related{Pos: earlier, Message: "the other file"}
		f.reading.problems.Warn(here, diag.CodeSessionTwice, message, hint, related)
		const told = "One session is in two files. If it was resumed, its later totals can include the earlier ones."
		f.reading.problems.TellReader(diag.Doubt{Message: told})
	}
	c.seenAt[id] = here
}

func (c *claudeReader) checkCost(f *file, session *claudeSession) {
	printed, recomputed := session.last.Cost, session.modelsCost
	if printed == nil || recomputed == nil {
		return
	}

	if !agree(*printed, *recomputed) {
		claims := f.reading.checker(fmt.Sprintf("%s, line %d", f.name, session.row.line))
		claims.check("total cost, against the sum over its models", printed, *recomputed)
		return
	}
	c.agreeing++
	c.printedCost += *printed
	c.recomputedCost += *recomputed
}

func readClaudeSessions(f *file) ([]*claudeSession, error) {
	var sessions []*claudeSession
	byID := map[string]*claudeSession{}
	err := f.visitEvents(func(line int, raw []byte) error {
		var event claudeEvent
		if err := decode(line, raw, &event); err != nil {
			return err
		}
		isInit := event.Type == "system" && event.Subtype == "init"
		if !isInit && event.Type != "result" {
			return nil
		}

		// A session with no id ends at its result.
		session := byID[event.Session]
		if session == nil || (event.Session == "" && session.results > 0) {
			session = &claudeSession{row: row{session: event.Session, run: f.run, line: line}}
			byID[event.Session] = session
			sessions = append(sessions, session)
		}

		if isInit {
			session.row.model, _ = event.Model.(string)
			return nil
		}
		session.results++
		session.row.line = line
		if f.reading.output.wantsRaw {
			session.lastRaw = bytes.Clone(raw)
		}
		session.last = claudeResult{}
		return decode(line, raw, &session.last)
	})
	return sessions, err
}

// finishRow fills the row from the session's last result.
func (s *claudeSession) finishRow(notes *notes) {
	if s.results == 0 {
		s.row.fail(statusInterrupted, "the stream ends with no result")
		return
	}

	s.setStatus()
	if s.results == 1 {
		s.row.seconds = inSeconds(s.last.Duration)
	} else {
		notes.countAttempt("A session with several results has its last running totals, and no time:")
	}

	if len(s.last.Models) > 0 {
		s.setUsageOfModels(notes)
	} else {
		s.setUsageOfMainLoop(notes)
	}
}

func (s *claudeSession) setStatus() {
	result := &s.last
	switch {
	case result.Subtype != "success" && result.Subtype != "":
		s.row.fail(statusError, result.Subtype)
	case result.IsError && result.APIStatus != nil:
		s.row.fail(statusError, fmt.Sprint("API error ", *result.APIStatus))
	case result.IsError:
		s.row.fail(statusError, "is_error")
	default:
		s.row.complete()
	}
}

func (s *claudeSession) setUsageOfModels(notes *notes) {
	attempt := &s.row
	models := s.last.Models
	names := sortedKeys(models)
	for _, name := range names {
		usage := models[name]
		attempt.inputTokens = plus(attempt.inputTokens, usage.Input)
		attempt.cacheReadTokens = plus(attempt.cacheReadTokens, usage.CacheRead)
		attempt.cacheWriteTokens = plus(attempt.cacheWriteTokens, usage.CacheWrite)
		attempt.outputTokens = plus(attempt.outputTokens, usage.Output)
		s.modelsCost = plus(s.modelsCost, usage.Cost)
		if usage.CostBasis == "unknown" {
			notes.add("Claude Code did not know the price of some models, and guessed their cost.")
		}
	}
	attempt.costUSD = s.last.Cost

	// The first model listed can be a helper's, so where no init event named one it is the costliest.
	if attempt.model == "" {
		attempt.model = slices.MaxFunc(names, func(a, b string) int {
			return cmp.Compare(orZero(models[a].Cost), orZero(models[b].Cost))
		})
	}
}

func (s *claudeSession) setUsageOfMainLoop(notes *notes) {
	attempt := &s.row
	usage := s.last.MainLoop
	isAllZero := orZero(s.last.Cost)+orZero(usage.Input)+orZero(usage.Output) == 0
	if attempt.errored && isAllZero { // a crash writes zeros for what it does not know
		return
	}

	attempt.costUSD = s.last.Cost
	if usage.Input != nil && s.results == 1 {
		attempt.inputTokens = usage.Input
		attempt.cacheReadTokens = usage.CacheRead
		attempt.cacheWriteTokens = usage.CacheWrite
		attempt.outputTokens = usage.Output
		notes.countAttempt("Tokens leave out subagents and helper calls where the result has no modelUsage:")
	}
}
