package harness_test

import (
	"fmt"
	"testing"

	"github.com/recount/recount/internal/formats/harness"
)

var asCodex = settings{format: harness.Codex}

const codexStart = `{"type": "thread.started", "thread_id": "t"}`

// codexTurn is four lines, with two errors from which the turn recovered.
func codexTurn(input, cached int) string {
	usage := fmt.Sprintf(`{"input_tokens": %d, "cached_input_tokens": %d, "output_tokens": 0}`, input, cached)
	return `{"type": "turn.started"}
		{"type": "error", "message": "Reconnecting"}
		{"type": "item.completed", "item": {"type": "error"}}
		{"type": "turn.completed", "usage": ` + usage + `}`
}

func TestCodex(t *testing.T) {
	cases := map[string]struct{ text, want string }{
		"a resumed thread": {
			lines("WARNING: NaN {", codexStart, codexTurn(50, 0), codexStart, codexTurn(100, 80)),
			"11 completed - 20 80 0",
		},
		"no usage": {
			lines(codexStart, codexTurn(0, 0)),
			"5 completed - - - -",
		},
		"a failed turn": {
			lines(codexStart, codexTurn(50, 0), `{"type": "turn.failed", "error": {"message": "quota"}}`),
			"6 error quota - - -",
		},
		"an unfinished turn": {
			lines(codexStart, codexTurn(50, 0), `{"type": "turn.started"}`),
			"5 interrupted the stream ends inside a turn - - -",
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			got := read(t, asCodex, "a.jsonl", c.text).clean()
			got.wantRows("line status error inputTokens cacheReadTokens outputTokens", c.want)
		})
	}
}

func TestRealCodex(t *testing.T) {
	eachReal(t, asCodex, func(_ string, got outcome, want object) {
		if want["terminal"] == nil {
			got.wantRows("status errored inputTokens outputTokens", "interrupted true - -")
			return
		}
		usage := members(want, "usage")
		row := fmt.Sprint("completed ", want["uncached_input"], usage["cached_input_tokens"], usage["output_tokens"])
		got.wantRows("status inputTokens cacheReadTokens outputTokens", row)
	})
}
