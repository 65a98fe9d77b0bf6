package harness

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
)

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
	row
	results int
	last    claudeResult // its cost and modelUsage are running totals
	raw     []byte
}

func readClaudeCode(r *reading) {
	var printed, recomputed float64
	var agreeing int
	firstSeen := map[string]diag.Pos{}
	r.eachFile(func(f *file) error {
		sessions, err := f.claudeSessions()
		for _, session := range sessions {
			if first, ok := firstSeen[session.Session]; ok && session.Session != "" {
				f.problems.Warn(f.at(session.line), diag.CodeSessionTwice, "this session is in two files; if it was resumed, the later totals can include the earlier",
					"keep one row of it with `dedupe: {by: [session], keep: last}`", diag.Related{Pos: first, Message: "the other file"})
			}
			firstSeen[session.Session] = f.at(session.line)
			if parts, total := f.finishClaudeRow(session), session.last.Cost; parts != nil && total != nil {
				if agree(*total, *parts) {
					printed, recomputed, agreeing = printed+*total, recomputed+*parts, agreeing+1
				} else {
					f.ledger(fmt.Sprintf("%s, line %d", f.name, session.line)).check("total cost, against the sum over its models", total, *parts)
				}
			}
			err = cmp.Or(err, f.write(session.row, session.raw))
		}
		return err
	})
	// One claim stands for all that hold, or a thousand sessions would bury the few that do not.
	if agreeing > 0 {
		r.ledger(units.Plural(agreeing, "session")).check("total cost, against the sum over models", &printed, recomputed)
	}
}

func (f *file) claudeSessions() ([]*claudeSession, error) {
	var sessions []*claudeSession
	byID := map[string]*claudeSession{}
	err := f.events(func(line int, raw []byte) error {
		var event struct {
			Type    string `json:"type"`
			Subtype any    `json:"subtype"`
			Session string `json:"session_id"`
			Model   any    `json:"model"`
		}
		if err := decode(line, raw, &event); err != nil {
			return err
		}
		if event.Type != "result" && (event.Type != "system" || event.Subtype != "init") {
			return nil
		}
		session := byID[event.Session]
		if session == nil || (event.Session == "" && session.results > 0) {
			session = &claudeSession{row: row{Session: event.Session, Run: f.run, line: line}}
			byID[event.Session], sessions = session, append(sessions, session)
		}
		if event.Type == "system" {
			session.Model, _ = event.Model.(string)
			return nil
		}
		session.results++
		session.line, session.last = line, claudeResult{}
		if f.Raw {
			session.raw = bytes.Clone(raw)
		}
		return decode(line, raw, &session.last)
	})
	if err != nil {
		return nil, err
	}
	if len(sessions) == 0 {
		return nil, f.foreign(1, "it has no init or result event")
	}
	return sessions, nil
}

// finishClaudeRow fills a row from the session's last result, and returns the sum of its models' costs.
func (f *file) finishClaudeRow(s *claudeSession) (cost *float64) {
	result := s.last
	switch {
	case s.results == 0:
		s.fail(statusInterrupted, "the stream ends with no result")
		return nil
	case result.Subtype != "success" && result.Subtype != "":
		s.fail(statusError, result.Subtype)
	case result.IsError && result.APIStatus != nil:
		s.fail(statusError, fmt.Sprint("API error ", *result.APIStatus))
	case result.IsError:
		s.fail(statusError, "is_error")
	default:
		s.complete()
	}
	if s.results == 1 {
		s.Seconds = inSeconds(result.Duration)
	} else {
		f.tally("A session with several results has its last running totals, and no time: {attempts}.")
	}
	models := sortedKeys(result.Models)
	for _, name := range models {
		usage := result.Models[name]
		add(&s.InputTokens, usage.Input)
		add(&s.CacheReadTokens, usage.CacheRead)
		add(&s.CacheWriteTokens, usage.CacheWrite)
		add(&s.OutputTokens, usage.Output)
		add(&cost, usage.Cost)
		if usage.CostBasis == "unknown" {
			f.note("Claude Code did not know the price of some models, and guessed their cost.")
		}
	}
	main := result.MainLoop
	switch {
	case len(models) > 0:
		// The first model listed can be a helper's.
		s.Model = cmp.Or(s.Model, slices.MaxFunc(models, func(a, b string) int {
			return cmp.Compare(orZero(result.Models[a].Cost), orZero(result.Models[b].Cost))
		}))
	case *s.Errored && orZero(result.Cost)+orZero(main.Input)+orZero(main.Output) == 0:
		return nil // a crash writes zeros for what it does not know
	case main.Input != nil && s.results == 1:
		s.InputTokens, s.CacheReadTokens, s.CacheWriteTokens, s.OutputTokens = main.Input, main.CacheRead, main.CacheWrite, main.Output
		f.tally("Tokens leave out subagents and helper calls where the result has no modelUsage: {attempts}.")
	}
	s.CostUSD = result.Cost
	return cost
}
