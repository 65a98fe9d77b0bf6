package harness

import (
	"archive/zip"
	"fmt"
	"io"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
)

// All inputs here are made up.

func inspectHead(version int, scores string) string {
	return fmt.Sprintf(`{"version": %d, "status": "success", "eval": {"run_id": "r", "task": "sums", "model": "m"}, "results": {"scores": [%s]}`, version, scores)
}

func inspectJSON(scores string, samples ...string) string {
	return inspectHead(2, scores) + ",\n\"samples\": [\n" + strings.Join(samples, ",\n") + "]}"
}

func graded(id, epoch int, value string) string {
	return fmt.Sprintf(`{"id": %d, "epoch": %d, "scores": {"g": {"value": %s}}}`, id, epoch, value)
}

func metrics(reducer string, values ...any) string {
	var parts []string
	for i := 0; i < len(values); i += 2 {
		parts = append(parts, fmt.Sprintf(`"%s": {"name": "%[1]s", "value": %v}`, values[i], values[i+1]))
	}
	return fmt.Sprintf(`{"name": "g", "scorer": "g", "reducer": %q, "metrics": {%s}}`, reducer, strings.Join(parts, ","))
}

func zipOf(t *testing.T, method uint16, members ...string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	archive.RegisterCompressor(zstd.ZipMethodWinZip, zstd.ZipCompressor())
	for i := 0; i < len(members); i += 2 {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: members[i], Method: method})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.WriteString(w, members[i+1]); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

var asInspect = Options{Format: Inspect}

func TestInspectScoresAndErrors(t *testing.T) {
	got := read(t, asInspect, "a.json", inspectJSON(metrics("mean", "accuracy", 0.5, "f1", 0.3, "bootstrap_stderr", 0.2),
		graded(1, 1, `"C"`), graded(2, 1, `"P"`), graded(3, 1, "NaN"), graded(4, 1, "null"), graded(5, 1, `"excellent"`), graded(6, 1, `"no"`),
		`{"id": 7, "epoch": 1, "error": {"message": "boom\ntrace"}}`,
		`{"id": "x", "epoch": 1, "error": "late", "scores": {"g": {"value": true}}}`)).clean()
	got.wantRows("line task score passed errored error", "3 1 1 true false -|4 2 0.5 false false -|5 3 - - false -|6 4 - - false -|7 5 - - false -|8 6 0 false false -|9 7 - - true boom|10 x 1 true true late")
	if reason := got.wantClaim("accuracy (g, mean)", evidence.Matched, 2.5/5).Reason; !strings.Contains(reason, "3 of 8") || !strings.Contains(reason, "0.3125") {
		t.Errorf("the other reading is %q", reason)
	}
	got.wantUnchecked("f1 (g, mean)", "not one that can be recomputed")
	got.wantUnchecked("bootstrap_stderr (g, mean)", "random")
	got.wantNote("Inspect counts them as 0: 1 attempt.")
}

func TestInspectReducers(t *testing.T) {
	samples := []string{graded(1, 1, "1"), graded(1, 2, "1"), graded(1, 3, "0"), graded(2, 1, "0"), graded(2, 2, "0"), graded(2, 3, "1")}
	for reducer, want := range map[string]float64{"mean": 0.5, "max": 1, "median": 0.5, "mode": 0.5, "at_least_2": 0.5, "at_least_3": 0, "pass_at_2": 5.0 / 6, "pass_k_2": 1.0 / 6} {
		read(t, asInspect, "a.json", inspectJSON(metrics(reducer, "accuracy", want), samples...)).wantClaim(reducer+")", evidence.Matched, want)
	}
	read(t, asInspect, "a.json", inspectJSON(metrics("mine", "accuracy", 1), samples...)).wantUnchecked("mine)", "reducer")
	// The tasks' means are 2/3 and 1/3.
	got := read(t, asInspect, "a.json", inspectJSON(metrics("mean", "stderr", 0, "std", math.Sqrt(1.0/18)), samples...))
	got.wantClaim("std (g, mean)", evidence.Matched, math.Sqrt(1.0/18))
	if claim := got.wantClaim("stderr (g, mean)", evidence.Disputed, 1.0/6); claim.Printed != "0" {
		t.Errorf("printed is %q", claim.Printed)
	}
}

func TestInspectScoredErrorsByRelease(t *testing.T) {
	log := inspectJSON(metrics("mean", "accuracy", 1), graded(1, 1, "1"), `{"id": 2, "error": "late", "scores": {"g": {"value": 0}}}`)
	of := func(release string) outcome {
		return read(t, asInspect, "a.json", strings.Replace(log, `"run_id"`, `"packages": {"inspect_ai": "`+release+`"}, "run_id"`, 1)).clean()
	}
	of("0.3.247.dev1").wantClaim("accuracy (g, mean)", evidence.Matched, 1)
	of("0.3.247.dev1").wantRows("score", "1|0")
	of("0.3.248").wantClaim("accuracy (g, mean)", evidence.Disputed, 0.5)
}

func TestInspectUnknownVersion(t *testing.T) {
	log := inspectHead(3, metrics("mean", "accuracy", 0.9)) + `, "samples": [` + graded(1, 1, "1") + "]}"
	read(t, asInspect, "a.json", log).clean().wantUnchecked("accuracy (g, mean)", "version 3")
}

func TestInspectTokensAreDisjoint(t *testing.T) {
	used := func(usage string) string {
		return `{"id": 1, "model_usage": {"grader": {"input_tokens": 9}, "m": {` + usage + `}}}`
	}
	got := read(t, asInspect, "a.json", inspectJSON("",
		used(`"input_tokens": 20, "input_tokens_cache_read": 80, "output_tokens": 5, "total_tokens": 105, "total_cost": 0`),
		used(`"input_tokens": 100, "input_tokens_cache_read": 80, "output_tokens": 5, "total_tokens": 105`),
		used(`"input_tokens": 20, "output_tokens": 5, "reasoning_tokens": 3, "total_tokens": 25`),
		used(`"input_tokens": 20, "output_tokens": 2, "reasoning_tokens": 3, "total_tokens": 25`),
		used(`"input_tokens": 100, "input_tokens_cache_read": 80, "output_tokens": 5, "total_tokens": 7`))).clean()
	got.wantRows("inputTokens cacheReadTokens outputTokens costUsd", "20 80 5 0|20 80 5 -|20 - 5 -|20 - 5 -|- 80 5 -")
	got.wantNote("such as a grader, were called in 5 attempts")
}

func TestInspectScoreChoice(t *testing.T) {
	log := inspectJSON("", `{"id": 1, "scores": {"a": {"value": "C"}, "b": {"value": {"style": 7, "facts": 1}}}}`, `{"id": 2, "scores": {"b": {"value": {"style": 1}}}}`)
	got := read(t, asInspect, "a.json", log)
	got.wantProblem("score-choice", 0, `"a", "b.facts" and "b.style"`)
	if got.Score != "a" {
		t.Errorf("the suggestion is %q", got.Score)
	}
	read(t, Options{Format: Inspect, Score: "c"}, "a.json", log).wantProblem("score-choice", 0, "picks none")
	read(t, Options{Format: Inspect, Score: "c or b.style"}, "a.json", log).clean().wantRows("metric score passed", "b.style 7 -|b.style 1 -")
}

func TestInspectZip(t *testing.T) {
	header := inspectHead(2, metrics("mean", "accuracy", 0.5)) + "}"
	for _, method := range []uint16{zip.Deflate, zstd.ZipMethodWinZip} {
		log := zipOf(t, method, "samples/1_epoch_1.json", graded(1, 1, "0"), "samples/2_epoch_1.json", graded(2, 1, "0"), "_journal/summaries/1.json", "[]",
			"samples/1_epoch_1.json", graded(1, 1, "1"), "samples/3_epoch_1.json", graded(3, 1, "NaN"), "header.json", header)
		got := read(t, Options{Format: Inspect, Raw: true}, "a.eval", log).clean()
		got.wantRows("line task score", "1 2 0|2 1 1|3 3 -")
		got.wantClaim("accuracy (g, mean)", evidence.Matched, 0.5)
		if dig(got.rows[1], "raw", "scores", "g", "value") != 1.0 {
			t.Errorf("raw is %v", got.rows[1]["raw"])
		}
		read(t, asInspect, "a.eval", log[:len(log)/2]).wantProblem("bad-zip", 1, "cut short")
		read(t, asInspect, "a.eval", log, "b.eval", log).wantProblem(diag.CodeSameRunTwice, 1, "twice")
	}
	read(t, asInspect, "a.eval", zipOf(t, zip.Store, "_journal/start.json", `{"eval": {"task": "t"}}`, "samples/1_epoch_1.json", graded(1, 1, "1"))).clean().wantNote("did not finish")
	read(t, asInspect, "a.eval", zipOf(t, zip.Store, "header.json", header, "samples/1_epoch_1/sample.json", "{}")).wantProblem("unknown-layout", 1, "folder")
	read(t, asInspect, "a.eval", zipOf(t, zip.Store, "header.json", header)).wantProblem("no-rows", 1, "no samples")
	stored := zipOf(t, zip.Store, "header.json", header, "samples/1_epoch_1.json", graded(1, 1, `"I"`))
	read(t, asInspect, "a.eval", strings.Replace(stored, `"I"`, `"C"`, 1)).wantProblem("bad-zip", 1, "checksum")
}

func TestInspectRefusesHugeMember(t *testing.T) {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	if _, err := archive.CreateRaw(&zip.FileHeader{Name: "header.json", Method: zip.Deflate, UncompressedSize64: largestMember + 1}); err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	read(t, asInspect, "a.eval", out.String()).wantProblem("too-large", 1, "limit")
}

// longLog is a log of any length that is never in memory.
type longLog struct{ head, sample, tail string }

func (l longLog) input(samples int) Input {
	size := int64(len(l.head) + samples*len(l.sample) + len(l.tail))
	return Input{Path: "a.json", Size: size, ReaderAt: readerAtFunc(func(p []byte, offset int64) (n int, err error) {
		for n < len(p) && offset+int64(n) < size {
			switch at := int(offset) + n; {
			case at < len(l.head):
				n += copy(p[n:], l.head[at:])
			case at >= int(size)-len(l.tail):
				n += copy(p[n:], l.tail[at-int(size)+len(l.tail):])
			default:
				n += copy(p[n:], l.sample[(at-len(l.head))%len(l.sample):])
			}
		}
		if n < len(p) {
			err = io.EOF
		}
		return n, err
	})}
}

type readerAtFunc func([]byte, int64) (int, error)

func (f readerAtFunc) ReadAt(p []byte, offset int64) (int, error) { return f(p, offset) }

var transcripts = longLog{
	head:   inspectHead(2, "") + `, "samples": [`,
	sample: `{"id": 1, "messages": ["` + strings.Repeat(`a line\n`, 12_500) + `"], "scores": {"g": {"value": 1}}},` + "\n",
	tail:   graded(2, 1, "1") + "]}",
}

func TestTranscriptsAreNotKept(t *testing.T) {
	var before, during runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	rows := 0
	_, problems := Read(t.Context(), Options{Format: Inspect, Raw: true}, []Input{transcripts.input(200)}, func(_, _ int, _ []byte) {
		if rows++; rows == 200 {
			runtime.GC()
			runtime.ReadMemStats(&during)
		}
	})
	if held := int64(during.HeapAlloc) - int64(before.HeapAlloc); rows != 201 || len(problems) > 0 || held > 4<<20 {
		t.Errorf("%d rows of a 20 MB log, with %d bytes held and the problems %v", rows, held, problems)
	}
}

func BenchmarkInspect200MB(b *testing.B) {
	input := transcripts.input(2000)
	b.SetBytes(input.Size)
	b.ReportAllocs()
	for b.Loop() {
		if _, problems := Read(b.Context(), asInspect, []Input{input}, func(_, _ int, _ []byte) {}); len(problems) > 0 {
			b.Fatal(problems)
		}
	}
}
