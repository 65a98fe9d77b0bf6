package harness

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
)

func TestNotNumbersAcrossChunks(t *testing.T) {
	const tail, want = `\"NaN\\", -Infinity, NaN, -1, Infinity]`, `\"NaN\\", null, null, -1, null]`
	for length := chunkSize - 60; length < chunkSize+5; length++ {
		head := `["` + strings.Repeat("x", length)
		if got, err := io.ReadAll(newStrictSource(strings.NewReader(head + tail))); err != nil || string(got) != head+want {
			t.Fatalf("after %d bytes: %q, %v", length, got[len(head):], err)
		}
	}
}

func TestFilesAsSaved(t *testing.T) {
	text := lines(codexStart, codexTurn(100, 80))
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	if _, writeErr := io.WriteString(w, text); err != nil || writeErr != nil || w.Close() != nil {
		t.Fatal(err, writeErr)
	}
	for _, saved := range []string{zipped.String(), wide, "\ufeff" + text, strings.TrimSpace(text)} {
		read(t, Options{Format: Codex}, "a.jsonl.gz", saved).clean().wantRows("line run inputTokens", "5 a 20")
	}
}

func TestFaults(t *testing.T) {
	whole := lines(codexStart, codexTurn(100, 80))
	for _, torn := range []string{`{"type": "tu`, `{"type": "tu` + "\n", `{"type": ` + "\n\n"} {
		read(t, Options{Format: Codex}, "a", whole+torn).wantProblem(diag.CodeCutShort, 6, "cutShort: skip")
		got := read(t, Options{Format: Codex, SkipTorn: true}, "a", whole+torn).clean()
		got.wantRows("inputTokens", "20")
		got.wantNote("cut short")
	}
	read(t, Options{Format: Codex, SkipTorn: true}, "a", whole+`{"type": "tu`+"\n"+whole).wantProblem("bad-json", 6, "not valid JSON")
	read(t, Options{Format: Codex}, "a", whole+`{"type": "a", "type": "b"}`).wantProblem("repeated-json-key", 6, `"type"`)
	read(t, Options{Format: Codex}, "a", whole+"{\n\"usage\": {\"input_tokens\": \"many\"}}").wantProblem("wrong-type", 7, "usage.input_tokens should be a number")
	log := inspectJSON("", graded(1, 1, "1"), graded(2, 1, "1"))
	read(t, Options{Format: Inspect, SkipTorn: true}, "a", log[:len(log)-9]).wantProblem(diag.CodeCutShort, 4, "cut short")
	read(t, asInspect, "a", log+log).wantProblem("bad-json", 4, "more after")
	for _, format := range recipe.HarnessFormats {
		read(t, Options{Format: format}, "a", " \n").wantProblem("empty-file", 1, "empty")
		if got := read(t, Options{Format: format}, "a", `{"task": "t", "ok": true}`); !got.problems.HasErrors() || len(got.rows) > 0 {
			t.Errorf("%s read a plain row: %+v", format, got)
		}
	}
}

func TestDetect(t *testing.T) {
	for head, want := range map[string]string{
		inspectJSON("", graded(1, 1, "1"))[:100]:                  Inspect,
		promptfooLine(0, 0, "{}", `"x": "cut`):                    Promptfoo,
		lines("a warning", codexStart):                            Codex,
		"[" + codexStart:                                          Codex,
		"[" + claudeInit:                                          ClaudeCode,
		`{"task": "t", "result": "ok"}`:                           "",
		`{"results": [{"task": "t"}]}`:                            "",
		`{"note": "\"type\": \"thread.started\", \"thread_id\""}`: "",
		"task,eval\na,{}\n":                                       "",
		"":                                                        "",
	} {
		if got := Detect("a.json", []byte(head)); got != want {
			t.Errorf("%q is taken for %q, want %q", head, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for i, seed := range []string{inspectJSON(metrics("pass_at_2", "stderr", 0), graded(1, 1, "NaN")), promptfooLine(0, 0, "{}", `"success": true`), lmResults(1),
		`{"task_name": "x", "verifier_result": {"rewards": {"a": 1}}}`, `{"resolved_ids": ["a"]}`, claudeEnd(`"is_error": true`, 1), lines(codexStart, codexTurn(1, 2))} {
		f.Add(uint8(i), seed)
	}
	f.Fuzz(func(t *testing.T, format uint8, text string) {
		Detect("a", []byte(text))
		got := read(t, Options{Format: recipe.HarnessFormats[int(format)%len(recipe.HarnessFormats)], Raw: true}, "a", text)
		for _, row := range got.rows {
			if row["line"].(float64) < 1 {
				t.Errorf("a row has no line: %v", row)
			}
		}
	})
}
