package harness

import (
	"bytes"

	"github.com/recount/recount/internal/formats"
)

// Codex is the events that `codex exec --json` prints. Each thread is an attempt.
var Codex = definition{
	name:  "codex",
	title: "Codex",
	signatures: []signature{
		{"/type=thread.started", "/thread_id"},
		{"/*/type=thread.started", "/*/thread_id"},
	},
	mixesStderr: true,
	read:        fileByFile(readCodex),
	draft:       formats.DraftHints{SetupInPath: true},
}.format()

type codexEvent struct {
	Type   string     `json:"type"`
	Thread string     `json:"thread_id"`
	Usage  codexUsage `json:"usage"`
	Error  any        `json:"error"`
}

type codexUsage struct {
	Input      *float64 `json:"input_tokens"` // includes the cached tokens
	CacheRead  *float64 `json:"cached_input_tokens"`
	CacheWrite *float64 `json:"cache_write_input_tokens"`
	Output     *float64 `json:"output_tokens"`
}

type codexThread struct {
	row   row
	usage codexUsage // the thread's running total, so the last one holds
	raw   []byte     // the event that ended its last turn
}

func readCodex(f *file) error {
	threads, err := readCodexThreads(f)
	if err != nil {
		return err
	}
	if len(threads) == 0 {
		return f.wrongFormat(1, "it has no thread.started event")
	}

	for _, thread := range threads {
		thread.setTokens(&f.reading.notes)
		if err := f.write(&thread.row, thread.raw); err != nil {
			return err
		}
	}
	return nil
}

// readCodexThreads gives each event to the thread that last started or was resumed.
func readCodexThreads(f *file) ([]*codexThread, error) {
	var threads []*codexThread
	var current *codexThread
	byID := map[string]*codexThread{}
	err := f.visitEvents(func(line int, raw []byte) error {
		var event codexEvent
		if err := decode(line, raw, &event); err != nil {
			return err
		}

		if event.Type == "thread.started" {
			current = byID[event.Thread]
			if current == nil {
				current = &codexThread{row: row{session: event.Thread, run: f.run, line: line}}
				byID[event.Thread] = current
				threads = append(threads, current)
			}
		}
		if current != nil {
			current.apply(&event, line, raw)
		}
		return nil
	})
	return threads, err
}

func (t *codexThread) apply(event *codexEvent, line int, raw []byte) {
	switch event.Type {
	case "thread.started", "turn.started":
		t.startTurn()
	case "turn.completed":
		t.row.complete()
		t.endTurn(event.Usage, line, raw)
	case "turn.failed":
		t.row.fail(statusError, messageOf(event.Error))
		t.endTurn(event.Usage, line, raw)
	}
}

// startTurn forgets how the thread last ended: a total from before an unfinished turn would be too low.
func (t *codexThread) startTurn() {
	t.row.fail(statusInterrupted, "the stream ends inside a turn")
	t.usage = codexUsage{}
	t.raw = nil
}

func (t *codexThread) endTurn(usage codexUsage, line int, raw []byte) {
	t.row.line = line
	t.usage = usage
	t.raw = bytes.Clone(raw)
}

func (t *codexThread) setTokens(notes *notes) {
	// Codex writes zeros where it was told nothing, and no real turn has no input.
	if orZero(t.usage.Input) <= 0 {
		return
	}
	t.row.splitInput(t.usage.Input, t.usage.CacheRead, t.usage.CacheWrite)
	t.row.outputTokens = t.usage.Output
	if orZero(t.usage.CacheWrite) > 0 {
		notes.add("Codex's cache writes are taken to be part of its input count, as its cache reads are.")
	}
}
