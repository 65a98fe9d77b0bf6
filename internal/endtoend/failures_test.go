package endtoend

import (
	"archive/zip"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

// Each test is a way in which a public tool has been reported to go wrong. All inputs are made up.

func lines(rows ...string) string { return strings.Join(rows, "\n") + "\n" }

// study is one data set with more keys, and a stat for each measure, called a, b and so on.
func study(keys string, measures ...string) string {
	yaml := "data:\n  runs: {files: raw/*, " + keys + "}\nstats:\n"
	for i, measure := range measures {
		yaml += fmt.Sprintf("  - {id: %s, label: A figure, measure: %s}\n", statID(i), measure)
	}
	return yaml
}

// anyKey is for a test in which the data set's keys do not matter.
const anyKey = "publish: fields"

func TestErroredAttemptsNeedARule(t *testing.T) {
	endings := slices.Concat(
		slices.Repeat([]string{`"ok": true`}, 4),
		[]string{`"ok": false`},
		slices.Repeat([]string{`"error": "503"`}, 5),
	)
	var rows string
	for i, ending := range endings {
		rows += fmt.Sprintf(`{"id": %d, %s}`+"\n", i, ending)
	}
	measured := func(measure string) site { return buildStudy(t, study(anyKey, measure), "r.jsonl", rows) }
	measured("{rate: ok}").wantFailure("missing: fail", "missing: skip")
	measured("{rate: ok, missing: fail}").wantStats("40% (4/10)").wantOnPage("4/5")
	measured("{rate: ok, missing: skip}").wantStats("80% (4/5)").wantOnPage("4/10")
}

func TestErrorWithAScore(t *testing.T) {
	const trial = `{"task_name": "t", "trial_name": "t__1", "agent_info": {}, ` +
		`"verifier_result": {"rewards": {"reward": 1}}, "exception_info": {"exception_type": "AgentTimeoutError"}}`
	yaml := study("format: harbor", "{rate: passed}", "{count: errored}")
	buildStudy(t, yaml, "result.json", trial).wantStats("100% (1/1)", "1")
}

func TestNotNumbersAreMissing(t *testing.T) {
	rows := lines(`{"x": 1}`, `{"x": NaN}`, `{"x": Infinity}`, `{"x": -Infinity}`, `{"x": null}`, `{"x": 2}`)
	got := buildStudy(t, study(anyKey, "{mean: x}"), "r.jsonl", rows)
	got.wantStats("1.500")
	if missing := got.stat("a").Missing; missing != 4 {
		t.Errorf("%d are counted as missing", missing)
	}

	// All that is published must still be JSON.
	for row := range strings.Lines(got.file("rows/runs.jsonl")) {
		decode(t, row, new(any))
	}
	decode(t, got.file("data.json"), new(any))
	decode(t, got.file("evidence.json"), new(any))
}

// inspectHeader is the start of a log, which lacks its closing brace.
func inspectHeader(stderr float64) string {
	const header = `{"version": 2, "status": "success", "eval": {"run_id": "r", "task": "t", "model": "m"},
		"results": {"scores": [{"name": "g", "scorer": "g", "metrics": {"stderr": {"name": "stderr", "value": %v}}}]}`
	return fmt.Sprintf(header, stderr)
}

const (
	inspectRight = `{"id": 1, "epoch": 1, "scores": {"g": {"value": "C"}}}`
	inspectWrong = `{"id": 2, "epoch": 1, "scores": {"g": {"value": "I"}}}`
)

func TestZipWithZstd(t *testing.T) {
	const zstdMethod = 93 // in the zip specification
	var log strings.Builder
	archive := zip.NewWriter(&log)
	archive.RegisterCompressor(zstdMethod, zstd.ZipCompressor())
	members := map[string]string{
		"header.json":            inspectHeader(0.5) + "}",
		"samples/1_epoch_1.json": inspectRight,
		"samples/2_epoch_1.json": inspectWrong,
	}
	for name, text := range members {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zstdMethod})
		if err == nil {
			_, err = io.WriteString(member, text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	buildStudy(t, study("format: inspect", "{rate: passed}"), "log.eval", log.String()).wantStats("50% (1/2)")
}

func TestStandardErrorOfZero(t *testing.T) {
	log := inspectHeader(0) + `, "samples": [` + inspectRight + "," + inspectWrong + "]}"
	got := buildStudy(t, study("format: inspect", "{rate: passed}"), "log.json", log)
	got.wantFailure("stderr", " 0", "0.5", "disputed")

	got = buildStudy(t, study("format: inspect, disputed: The harness is wrong.", "{rate: passed}"), "log.json", log)
	got.wantOnPage("The harness is wrong.", "0.5")
	if claim := got.evidence.Claims[0]; claim.Printed != "0" || claim.Recomputed != "0.5" {
		t.Errorf("the claim is %+v", claim)
	}
}

func TestFiltersAreNotRepeats(t *testing.T) {
	sample := func(doc int, filter string, score int) string {
		const row = `{"doc_id": %d, "doc": {}, "resps": [], "filter": %q, "metrics": ["em"], "em": %d}`
		return fmt.Sprintf(row, doc, filter, score)
	}
	rows := lines(sample(0, "strict", 1), sample(1, "strict", 0), sample(0, "loose", 1), sample(1, "loose", 1))
	readWith := func(keys string) site { return buildStudy(t, study(keys, "{rate: passed}"), "samples_t.jsonl", rows) }
	readWith("format: lm-eval").wantFailure("em,strict", "em,loose")
	readWith("format: lm-eval, score: strict").wantStats("50% (1/2)")
	readWith("format: lm-eval, score: loose").wantStats("100% (2/2)")
}

func TestRepeatsThatAgree(t *testing.T) {
	rows := "task,rep,ok\n"
	for i := range 25 {
		rows += fmt.Sprintf("t%d,%d,%t\n", i/5, i%5, i < 15)
	}
	yaml := study("design: {task: task, repeat: rep}", "{rate: ok}", "{rate: ok, cluster: task}")
	got := buildStudy(t, yaml, "r.csv", rows)
	wantPhrases(t, got.printed(), "warning", "correlated-repeats", "5 tasks")

	// Wilson's interval for 15 of 25 is 0.4074 to 0.7660.
	naive, clustered := got.stat("a").CI, got.stat("b").CI
	if math.Abs(naive[1]-naive[0]-0.3586) > 1e-4 || clustered[1]-clustered[0] < 0.6 {
		t.Errorf("the intervals are %v and, clustered, %v", naive, clustered)
	}
}

func TestResumedRun(t *testing.T) {
	rows := lines(`{"task": "a", "ok": false}`, `{"task": "b", "ok": true}`, `{"task": "a", "ok": true}`)
	buildStudy(t, study("key: [task]", "{rate: ok}"), "r.jsonl", rows).wantFailure("r.jsonl:1", "r.jsonl:3", "dedupe")
	deduped := study("key: [task], dedupe: {by: [task], keep: last}", "{rate: ok}")
	buildStudy(t, deduped, "r.jsonl", rows).wantStats("100% (2/2)")
}

func TestKilledRun(t *testing.T) {
	rows := lines(`{"ok": false}`, `{"ok": true}`) + `{"ok": tr`
	buildStudy(t, study(anyKey, "{rate: ok}"), "r.jsonl", rows).wantFailure("r.jsonl:3", "cut short")
	got := buildStudy(t, study("cutShort: skip", "{rate: ok}"), "r.jsonl", rows)
	got.wantStats("50% (1/2)").wantOnPage("torn", "skipped")
}

func TestOnlyNewlineEndsARow(t *testing.T) {
	rows := lines("{\"say\": \"a\u2028b\u0085c\", \"ok\": true}", `{"ok": false}`)
	buildStudy(t, study(anyKey, "{rate: ok}"), "r.jsonl", rows).wantStats("50% (1/2)")
}

const (
	inputTokens  = "{sum: inputTokens, unit: tokens}"
	cachedTokens = "{sum: cacheReadTokens, unit: tokens}"
	outputTokens = "{sum: outputTokens, unit: tokens}"
)

// claudeStream ends in a result of the subtype "success", whether or not it is an error.
func claudeStream(isError bool) string {
	const (
		start = `{"type": "system", "subtype": "init", "session_id": "s"}`
		event = `{"type": "assistant", "session_id": "s", ` +
			`"message": {"usage": {"input_tokens": 20, "cache_read_input_tokens": 80, "output_tokens": 1}}}`
		result = `{"type": "result", "subtype": "success", "is_error": %t, "session_id": "s", "total_cost_usd": 0, ` +
			`"modelUsage": {"m": {"inputTokens": 20, "cacheReadInputTokens": 80, "outputTokens": 7, "costUSD": 0}}}`
	)
	return lines(start, event, event, fmt.Sprintf(result, isError))
}

var codexStream = lines(`{"type": "thread.started", "thread_id": "t"}`,
	`{"type": "turn.completed", "usage": {"input_tokens": 40, "cached_input_tokens": 30, "output_tokens": 3}}`,
	`{"type": "turn.completed", "usage": {"input_tokens": 100, "cached_input_tokens": 80, "output_tokens": 7}}`)

var streams = map[string]string{"format: claude-code": claudeStream(false), "format: codex": codexStream}

func TestRunningTotalsAreNotSummed(t *testing.T) {
	for format, stream := range streams {
		buildStudy(t, study(format, "{count: rows}", outputTokens), "r.jsonl", stream).wantStats("1", "7")
	}
}

func TestCachedTokensAreDisjoint(t *testing.T) {
	for format, stream := range streams {
		buildStudy(t, study(format, inputTokens, cachedTokens, outputTokens), "r.jsonl", stream).wantStats("20", "80")
	}
}

func TestHarnessIsToldFromContent(t *testing.T) {
	yaml := study(anyKey, inputTokens, cachedTokens, outputTokens)
	buildStudy(t, yaml, "r.jsonl", codexStream).wantStats("20", "80", "7")
}

func TestSuccessThatIsAnError(t *testing.T) {
	buildStudy(t, study("format: claude-code", "{count: errored}"), "a.jsonl", claudeStream(true)).wantStats("1")
	buildStudy(t, study("format: claude-code", "{count: errored}"), "a.jsonl", claudeStream(false)).wantStats("0")
}

func TestCostOfZero(t *testing.T) {
	cases := []struct{ keys, rows, mean string }{
		{keys: "format: claude-code", rows: claudeStream(false), mean: "$0.00"},
		{keys: anyKey, rows: "costUsd\n0\n3\n", mean: "$1.50"},
	}
	for _, c := range cases {
		got := buildStudy(t, study(c.keys, "{mean: costUsd, unit: usd}"), "r", c.rows)
		got.wantStats(c.mean)
		if got.stat("a").Missing != 0 {
			t.Errorf("a cost of 0 is counted as missing")
		}
	}
}

func TestNothingToDivideBy(t *testing.T) {
	got := buildStudy(t, study(anyKey, "{rate: passes, of: tries}"), "r.jsonl", lines(`{"passes": 0, "tries": 0}`))
	figure := got.stat("a")
	if figure.Value != nil || figure.CI != nil || !strings.Contains(figure.Display, "no value") {
		t.Errorf("0 of 0 is %+v", figure)
	}
	if strings.Contains(got.file("data.json"), `"0%`) {
		t.Error("the document shows 0 of 0 as 0%")
	}
}

func TestRoundsOnce(t *testing.T) {
	yaml := study(anyKey, "{mean: x}", "{mean: x, unit: usd}", "{mean: x, decimals: 3}")
	buildStudy(t, yaml, "r.jsonl", lines(`{"x": 0.146472}`)).wantStats("0.146", "$0.146", "0.146")
}

func TestLeaderboardAgainstItsRows(t *testing.T) {
	rows := "id,ok\n"
	for i := range 500 {
		rows += fmt.Sprintf("%d,%t\n", i, i < 51)
	}
	buildStudy(t, study(anyKey, "{rate: ok}, expect: 52.8%"), "r.csv", rows).wantFailure("52.8%", "10.2%")
}
