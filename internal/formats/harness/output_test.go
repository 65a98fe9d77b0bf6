package harness_test

import (
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/harness"
)

func TestRawIsOneLineOfStrictJSON(t *testing.T) {
	log := inspectJSON("", lines(`{"id": 1,`, `  "output": "caf\u00e9 \ud83d", "loss": NaN, "n": 1.50}`))
	job := settings{raw: true}.job(fileOf("a.json", log))

	var got string
	sink := &formats.Visitor{Visit: func(row *formats.Row) { got = row.Values[0].Text }}
	harness.Inspect.Read(t.Context(), job, sink)

	const want = `{"id":1,"output":"café ` + "\ufffd" + `","loss":null,"n":1.50}`
	if got != want {
		t.Errorf("raw is %s, want %s", got, want)
	}
}

func TestAFileNameThatIsNotUTF8(t *testing.T) {
	read(t, asCodex, "a\xff\xfe.jsonl", codexLog).clean().wantRows("run", "a\ufffd\ufffd")
}

func TestASumThatOverflowsIsRefused(t *testing.T) {
	const result = `{"type": "result", "modelUsage": {"a": {"inputTokens": 1e308}, "b": {"inputTokens": 1e308}}}`
	read(t, asClaudeCode, "a.json", result).wantProblem("bad-value", 1, "too large to count")
}

// longLog is a log of any length that is never in memory.
type longLog struct {
	head, sample, tail string
	samples            int
}

// logOfTranscripts has so many samples of 100 KB each, and then a short one.
func logOfTranscripts(samples int) *formats.File {
	transcript := strings.Repeat(`a line\n`, 12_500)
	log := longLog{
		head:    inspectHead(2, "") + `, "samples": [`,
		sample:  `{"id": 1, "messages": ["` + transcript + `"], "scores": {"g": {"value": 1}}},` + "\n",
		tail:    graded(2, 1, "1") + "]}",
		samples: samples,
	}
	return &formats.File{Path: "a.json", Size: int64(log.tailOffset() + len(log.tail)), ReaderAt: log}
}

func (l longLog) tailOffset() int { return len(l.head) + l.samples*len(l.sample) }

func (l longLog) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := int(offset) + n
		switch {
		case at < len(l.head):
			n += copy(p[n:], l.head[at:])
		case at < l.tailOffset():
			n += copy(p[n:], l.sample[(at-len(l.head))%len(l.sample):])
		case at < l.tailOffset()+len(l.tail):
			n += copy(p[n:], l.tail[at-l.tailOffset():])
		default:
			return n, io.EOF
		}
	}
	return n, nil
}

func liveBytes() int64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return int64(memory.HeapAlloc)
}

func TestTranscriptsAreNotKept(t *testing.T) {
	job := settings{raw: true}.job(logOfTranscripts(200))
	before := liveBytes()

	var rows int
	var held int64
	sink := &formats.Visitor{Visit: func(*formats.Row) {
		rows++
		if rows == 200 {
			held = liveBytes() - before
		}
	}}
	_, problems := harness.Inspect.Read(t.Context(), job, sink)

	if rows != 201 || len(problems) > 0 || held > 4<<20 {
		t.Errorf("%d rows of a 20 MB log, with %d bytes held and the problems %v", rows, held, problems)
	}
}

func BenchmarkInspect200MB(b *testing.B) {
	log := logOfTranscripts(2000)
	job := asInspect.job(log)
	sink := &formats.Visitor{Visit: func(*formats.Row) {}}

	b.SetBytes(log.Size)
	b.ReportAllocs()
	for b.Loop() {
		if _, problems := harness.Inspect.Read(b.Context(), job, sink); len(problems) > 0 {
			b.Fatal(problems)
		}
	}
}
