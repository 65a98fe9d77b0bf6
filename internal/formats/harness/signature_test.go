package harness_test

import (
	"testing"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/catalog"
	"github.com/recount/recount/internal/formats/harness"
)

func wantDetected(t *testing.T, want *formats.Format, name, head string) {
	t.Helper()
	got := catalog.Detect(&formats.Head{Name: name, Bytes: []byte(head)})
	if got != want {
		t.Errorf("%s, which starts %.100q, is taken for %s, want %s", name, head, nameOf(got), nameOf(want))
	}
}

func nameOf(format *formats.Format) string {
	if format == nil {
		return "no harness"
	}
	return format.Name
}

func TestDetect(t *testing.T) {
	wantDetected(t, harness.Inspect, "a.json", inspectJSON("", graded(1, 1, "1"))[:100])
	wantDetected(t, harness.Promptfoo, "a.json", promptfooLine(0, 0, "{}", `"x": "cut`))
	wantDetected(t, harness.Codex, "a.json", "["+codexStart)
	wantDetected(t, harness.ClaudeCode, "a.json", "["+claudeInit)

	for _, head := range []string{
		`{"task": "t", "result": "ok"}`,
		`{"results": [{"task": "t"}]}`,
		`{"note": "\"type\": \"thread.started\", \"thread_id\""}`,
		"task,eval\na,{}\n",
		"",
	} {
		wantDetected(t, nil, "a.json", head)
	}
}

func TestOnlyCapturedOutputMayStartWithNoise(t *testing.T) {
	wantDetected(t, harness.Codex, "a.json", lines("a warning", codexStart))
	wantDetected(t, nil, "a.json", lines("a warning", inspectJSON("")))
}

func TestAZipIsNotReadAsText(t *testing.T) {
	zipped := lines("PK\x03\x04", codexStart)
	wantDetected(t, nil, "a.zip", zipped)
	wantDetected(t, harness.Inspect, "a.eval", zipped)
}

func TestASignatureOutweighsAName(t *testing.T) {
	wantDetected(t, harness.LMEval, lmSamplesName, `{"doc_id": 0}`)
	wantDetected(t, nil, "a.jsonl", `{"doc_id": 0}`)
	wantDetected(t, harness.Codex, lmSamplesName, `{"doc_id": 0, "type": "thread.started", "thread_id": "t"}`)
}
