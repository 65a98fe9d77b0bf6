package harness

import "bytes"

type codexUsage struct {
	Input      *float64 `json:"input_tokens"` // includes the cached tokens
	CacheRead  *float64 `json:"cached_input_tokens"`
	CacheWrite *float64 `json:"cache_write_input_tokens"`
	Output     *float64 `json:"output_tokens"`
}

type codexThread struct {
	row
	usage codexUsage // the thread's running total, so the last one holds
	raw   []byte
}

// restart forgets how the thread last ended: a total from before an unfinished turn would be too low.
func (t *codexThread) restart() {
	t.fail(statusInterrupted, "the stream ends inside a turn")
	t.usage, t.raw = codexUsage{}, nil
}

func readCodex(f *file) error {
	var threads []*codexThread
	var current *codexThread
	byID := map[string]*codexThread{}
	err := f.events(func(line int, raw []byte) error {
		var event struct {
			Type   string     `json:"type"`
			Thread string     `json:"thread_id"`
			Usage  codexUsage `json:"usage"`
			Error  any        `json:"error"`
		}
		if err := decode(line, raw, &event); err != nil {
			return err
		}
		if event.Type == "thread.started" {
			if current = byID[event.Thread]; current == nil {
				current = &codexThread{row: row{Session: event.Thread, Run: f.run, line: line}}
				byID[event.Thread], threads = current, append(threads, current)
			}
		}
		if current == nil {
			return nil
		}
		switch event.Type {
		case "thread.started", "turn.started":
			current.restart()
			return nil
		case "turn.completed":
			current.complete()
			current.Error = ""
		case "turn.failed":
			current.fail(statusError, messageOf(event.Error))
		default:
			return nil
		}
		current.usage, current.line, current.raw = event.Usage, line, bytes.Clone(raw)
		return nil
	})
	if err != nil {
		return err
	}
	if len(threads) == 0 {
		return f.foreign(1, "it has no thread.started event")
	}
	for _, thread := range threads {
		// Codex writes zeros where it was told nothing, and no real turn has no input.
		if usage := thread.usage; orZero(usage.Input) > 0 {
			thread.setInput(usage.Input, usage.CacheRead, usage.CacheWrite)
			thread.OutputTokens = usage.Output
			if orZero(usage.CacheWrite) > 0 {
				f.note("Codex's cache writes are taken to be part of its input count, as its cache reads are.")
			}
		}
		if err := f.write(thread.row, thread.raw); err != nil {
			return err
		}
	}
	return nil
}
