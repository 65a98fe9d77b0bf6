package harness_test

import (
	"compress/gzip"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/catalog"
	"github.com/recount/recount/internal/formats/harness"
)

// codexLog is five sound lines.
var codexLog = lines(codexStart, codexTurn(100, 80))

func allHarnesses() []*formats.Format {
	var harnesses []*formats.Format
	for _, format := range catalog.All {
		if format.Harness {
			harnesses = append(harnesses, format)
		}
	}
	return harnesses
}

func gzipped(t *testing.T, text string) string {
	var out strings.Builder
	w := gzip.NewWriter(&out)
	if _, err := io.WriteString(w, text); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFilesAsSaved(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	fromWindows, err := utf16.String(strings.ReplaceAll(codexLog, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}

	forms := []string{gzipped(t, codexLog), fromWindows, "\ufeff" + codexLog, strings.TrimSpace(codexLog)}
	for _, saved := range forms {
		read(t, asCodex, "a.jsonl.gz", saved).clean().wantRows("line run inputTokens", "5 a 20")
	}
}

func TestTornLines(t *testing.T) {
	skipping := settings{format: harness.Codex, skipTorn: true}
	for _, torn := range []string{`{"type": "tu`, `{"type": "tu` + "\n", `{"type": ` + "\n\n"} {
		read(t, asCodex, "a", codexLog+torn).wantProblem(diag.CodeCutShort, 6, "cutShort: skip")

		got := read(t, skipping, "a", codexLog+torn).clean()
		got.wantRows("inputTokens", "20")
		got.wantNote("cut short")
	}

	tornInTheMiddle := codexLog + `{"type": "tu` + "\n" + codexLog
	read(t, skipping, "a", tornInTheMiddle).wantProblem("bad-json", 6, "not valid JSON")

	log := inspectJSON("", graded(1, 1, "1"), graded(2, 1, "1"))
	got := read(t, settings{format: harness.Inspect, skipTorn: true}, "a", log[:len(log)-9])
	got.wantProblem(diag.CodeCutShort, 4, "cut short")
}

func TestFaults(t *testing.T) {
	got := read(t, asCodex, "a", codexLog+`{"type": "a", "type": "b"}`)
	got.wantProblem("repeated-json-key", 6, `"type"`)

	got = read(t, asCodex, "a", codexLog+lines(`{`, `"usage": {"input_tokens": "many"}}`))
	got.wantProblem("wrong-type", 7, "usage.input_tokens should be a number")

	log := inspectJSON("", graded(1, 1, "1"), graded(2, 1, "1"))
	read(t, asInspect, "a", log+log).wantProblem("bad-json", 4, "more after")
}

func TestNoHarnessReadsAnEmptyFileOrAPlainRow(t *testing.T) {
	for _, format := range allHarnesses() {
		read(t, settings{format: format}, "a", " \n").wantProblem("empty-file", 1, "empty")

		got := read(t, settings{format: format}, "a", `{"task": "t", "ok": true}`)
		if !got.problems.HasErrors() || len(got.rows) > 0 {
			t.Errorf("%s read a plain row: %+v", format.Name, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	seeds := map[*formats.Format]string{
		harness.Inspect:    inspectJSON(metrics("pass_at_2", "stderr", 0), graded(1, 1, "NaN")),
		harness.Promptfoo:  promptfooLine(0, 0, "{}", `"success": true`),
		harness.LMEval:     lmResults(1),
		harness.Harbor:     `{"task_name": "x", "verifier_result": {"rewards": {"a": 1}}}`,
		harness.SWEBench:   `{"resolved_ids": ["a"]}`,
		harness.ClaudeCode: claudeEnd(`"is_error": true`, 1),
		harness.Codex:      lines(codexStart, codexTurn(1, 2)),
	}
	harnesses := allHarnesses()
	for i, format := range harnesses {
		f.Add(uint8(i), seeds[format])
	}

	f.Fuzz(func(t *testing.T, index uint8, text string) {
		catalog.Detect(&formats.Head{Name: "a", Bytes: []byte(text)})

		format := harnesses[int(index)%len(harnesses)]
		for _, row := range read(t, settings{format: format, raw: true}, "a", text).rows {
			if row["line"].(float64) < 1 {
				t.Errorf("a row has no line: %v", row)
			}
		}
	})
}
