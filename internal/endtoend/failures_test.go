package endtoend

import (
	"archive/zip"
	"fmt"
	"io"
	"math"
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
		yaml += fmt.Sprintf("  - {id: %c, label: A figure, measure: %s}\n", 'a'+i, measure)
	}
	return yaml
}

const plain = "publish: fields"

func TestErroredAttemptsNeedARule(t *testing.T) {
	var rows string
	for i, rest := range strings.Fields(`"ok":true "ok":true "ok":true "ok":true "ok":false` + strings.Repeat(` "error":"503"`, 5)) {
		rows += fmt.Sprintf(`{"id": %d, %s}`+"\n", i, rest)
	}
	buildStudy(t, study(plain, "{rate: ok}"), "r.jsonl", rows).wantFailure("missing: fail", "missing: skip")
	buildStudy(t, study(plain, "{rate: ok, missing: fail}"), "r.jsonl", rows).wantStats("a", "40% (4/10)").wantOnPage("4/5")
	buildStudy(t, study(plain, "{rate: ok, missing: skip}"), "r.jsonl", rows).wantStats("a", "80% (4/5)").wantOnPage("4/10")
}

func TestErrorWithAScore(t *testing.T) {
	trial := `{"task_name": "t", "trial_name": "t__1", "agent_info": {}, "verifier_result": {"rewards": {"reward": 1}}, "exception_info": {"exception_type": "AgentTimeoutError"}}`
	buildStudy(t, study("format: harbor", "{rate: passed}", "{count: errored}"), "result.json", trial).wantStats("a", "100% (1/1)", "b", "1")
}

func TestNotNumbersAreMissing(t *testing.T) {
	got := buildStudy(t, study(plain, "{mean: x}"), "r.jsonl", lines(`{"x": 1}`, `{"x": NaN}`, `{"x": Infinity}`, `{"x": -Infinity}`, `{"x": null}`, `{"x": 2}`))
	if figure := got.wantStats("a", "1.500").stat("a"); figure.Missing != 4 {
		t.Errorf("%d are counted as missing", figure.Missing)
	}
	for _, text := range append(strings.Split(strings.TrimSpace(got.file("rows/runs.jsonl")), "\n"), got.file("data.json"), got.file("evidence.json")) {
		decode(t, text, new(any))
	}
}

func inspectHeader(stderr float64) string {
	return fmt.Sprintf(`{"version": 2, "status": "success", "eval": {"run_id": "r", "task": "t", "model": "m"},
		"results": {"scores": [{"name": "g", "scorer": "g", "metrics": {"stderr": {"name": "stderr", "value": %v}}}]}`, stderr)
}

const (
	inspectRight = `{"id": 1, "epoch": 1, "scores": {"g": {"value": "C"}}}`
	inspectWrong = `{"id": 2, "epoch": 1, "scores": {"g": {"value": "I"}}}`
)

func TestZipWithZstd(t *testing.T) {
	var log strings.Builder
	archive := zip.NewWriter(&log)
	archive.RegisterCompressor(zstd.ZipMethodWinZip, zstd.ZipCompressor())
	for name, text := range map[string]string{"header.json": inspectHeader(0.5) + "}", "samples/1_epoch_1.json": inspectRight, "samples/2_epoch_1.json": inspectWrong} {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: 93})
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
	buildStudy(t, study("format: inspect", "{rate: passed}"), "log.eval", log.String()).wantStats("a", "50% (1/2)")
}

func TestStandardErrorOfZero(t *testing.T) {
	log := inspectHeader(0) + `, "samples": [` + inspectRight + "," + inspectWrong + "]}"
	buildStudy(t, study("format: inspect", "{rate: passed}"), "log.json", log).wantFailure("stderr", " 0", "0.5", "disputed")
	got := buildStudy(t, study("format: inspect, disputed: The harness is wrong.", "{rate: passed}"), "log.json", log)
	got.wantOnPage("The harness is wrong.", "0.5")
	if claim := got.evidence.Claims[0]; claim.Printed != "0" || claim.Recomputed != "0.5" {
		t.Errorf("the claim is %+v", claim)
	}
}

func TestFiltersAreNotRepeats(t *testing.T) {
	var rows string
	for i, score := range []int{1, 0, 1, 1} {
		rows += fmt.Sprintf(`{"doc_id": %d, "doc": {}, "resps": [], "filter": %q, "metrics": ["em"], "em": %d}`+"\n", i%2, []string{"strict", "loose"}[i/2], score)
	}
	buildStudy(t, study("format: lm-eval", "{rate: passed}"), "samples_t.jsonl", rows).wantFailure("em,strict", "em,loose")
	buildStudy(t, study("format: lm-eval, score: strict", "{rate: passed}"), "samples_t.jsonl", rows).wantStats("a", "50% (1/2)")
	buildStudy(t, study("format: lm-eval, score: loose", "{rate: passed}"), "samples_t.jsonl", rows).wantStats("a", "100% (2/2)")
}

func TestRepeatsThatAgree(t *testing.T) {
	rows := "task,rep,ok\n"
	for i := range 25 {
		rows += fmt.Sprintf("t%d,%d,%t\n", i/5, i%5, i < 15)
	}
	got := buildStudy(t, study("design: {task: task, repeat: rep}", "{rate: ok}", "{rate: ok, cluster: task}"), "r.csv", rows)
	wantPhrases(t, got.printed(), "warning", "correlated-repeats", "5 tasks")
	// Wilson's interval for 15 of 25 is 0.4074 to 0.7660.
	if naive, clustered := got.stat("a").CI, got.stat("b").CI; math.Abs(naive[1]-naive[0]-0.3586) > 1e-4 || clustered[1]-clustered[0] < 0.6 {
		t.Errorf("the intervals are %v and, clustered, %v", naive, clustered)
	}
}

func TestResumedRun(t *testing.T) {
	rows := lines(`{"task": "a", "ok": false}`, `{"task": "b", "ok": true}`, `{"task": "a", "ok": true}`)
	buildStudy(t, study("key: [task]", "{rate: ok}"), "r.jsonl", rows).wantFailure("r.jsonl:1", "r.jsonl:3", "dedupe")
	buildStudy(t, study("key: [task], dedupe: {by: [task], keep: last}", "{rate: ok}"), "r.jsonl", rows).wantStats("a", "100% (2/2)")
}

func TestKilledRun(t *testing.T) {
	rows := lines(`{"ok": false}`, `{"ok": true}`) + `{"ok": tr`
	buildStudy(t, study(plain, "{rate: ok}"), "r.jsonl", rows).wantFailure("r.jsonl:3", "cut short")
	buildStudy(t, study("cutShort: skip", "{rate: ok}"), "r.jsonl", rows).wantStats("a", "50% (1/2)").wantOnPage("torn", "skipped")
}

func TestOnlyNewlineEndsARow(t *testing.T) {
	buildStudy(t, study(plain, "{rate: ok}"), "r.jsonl", lines("{\"say\": \"a\u2028b\u0085c\", \"ok\": true}", `{"ok": false}`)).wantStats("a", "50% (1/2)")
}

var tokenSums = []string{"{sum: inputTokens, unit: tokens}", "{sum: cacheReadTokens, unit: tokens}", "{sum: outputTokens, unit: tokens}"}

func claudeStream(isError bool) string {
	const event = `{"type": "assistant", "session_id": "s", "message": {"usage": {"input_tokens": 20, "cache_read_input_tokens": 80, "output_tokens": 1}}}`
	return lines(`{"type": "system", "subtype": "init", "session_id": "s"}`, event, event, fmt.Sprintf(`{"type": "result", "subtype": "success", "is_error": %t, "session_id": "s", `+
		`"total_cost_usd": 0, "modelUsage": {"m": {"inputTokens": 20, "cacheReadInputTokens": 80, "outputTokens": 7, "costUSD": 0}}}`, isError))
}

var codexStream = lines(`{"type": "thread.started", "thread_id": "t"}`,
	`{"type": "turn.completed", "usage": {"input_tokens": 40, "cached_input_tokens": 30, "output_tokens": 3}}`,
	`{"type": "turn.completed", "usage": {"input_tokens": 100, "cached_input_tokens": 80, "output_tokens": 7}}`)

var streams = map[string]string{"format: claude-code": claudeStream(false), "format: codex": codexStream}

func TestRunningTotalsAreNotSummed(t *testing.T) {
	for format, stream := range streams {
		buildStudy(t, study(format, "{count: rows}", tokenSums[2]), "r.jsonl", stream).wantStats("a", "1", "b", "7")
	}
}

func TestCachedTokensAreDisjoint(t *testing.T) {
	for format, stream := range streams {
		buildStudy(t, study(format, tokenSums...), "r.jsonl", stream).wantStats("a", "20", "b", "80")
	}
}

func TestHarnessIsToldFromContent(t *testing.T) {
	buildStudy(t, study(plain, tokenSums...), "r.jsonl", codexStream).wantStats("a", "20", "b", "80", "c", "7")
}

func TestSuccessThatIsAnError(t *testing.T) {
	buildStudy(t, study("format: claude-code", "{count: errored}"), "a.jsonl", claudeStream(true)).wantStats("a", "1")
	buildStudy(t, study("format: claude-code", "{count: errored}"), "a.jsonl", claudeStream(false)).wantStats("a", "0")
}

func TestCostOfZero(t *testing.T) {
	for _, c := range [][3]string{{"format: claude-code", claudeStream(false), "$0.00"}, {plain, "costUsd\n0\n3\n", "$1.50"}} {
		if figure := buildStudy(t, study(c[0], "{mean: costUsd, unit: usd}"), "r", c[1]).wantStats("a", c[2]).stat("a"); figure.Missing != 0 {
			t.Errorf("a cost of 0 is counted as missing")
		}
	}
}

func TestNothingToDivideBy(t *testing.T) {
	got := buildStudy(t, study(plain, "{rate: passes, of: tries}"), "r.jsonl", lines(`{"passes": 0, "tries": 0}`))
	if figure := got.stat("a"); figure.Value != nil || figure.CI != nil || !strings.Contains(figure.Display, "no value") || strings.Contains(got.file("data.json"), `"0%`) {
		t.Errorf("0 of 0 is %+v", figure)
	}
}

func TestRoundsOnce(t *testing.T) {
	buildStudy(t, study(plain, "{mean: x}", "{mean: x, unit: usd}", "{mean: x, decimals: 3}"), "r.jsonl", lines(`{"x": 0.146472}`)).wantStats("a", "0.146", "b", "$0.146", "c", "0.146")
}

func TestLeaderboardAgainstItsRows(t *testing.T) {
	rows := "id,ok\n"
	for i := range 500 {
		rows += fmt.Sprintf("%d,%t\n", i, i < 51)
	}
	buildStudy(t, study(plain, "{rate: ok}, expect: 52.8%"), "r.csv", rows).wantFailure("52.8%", "10.2%")
}
