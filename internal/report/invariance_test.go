package report_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

const everyMeasure = `data: {runs: {files: raw/*, design: {task: task, condition: side, repeat: rep}}}
tables:
  - id: t
    title: T
    by: side
    total: true
    columns:
      - {key: a, measure: {count: ok}}
      - {key: b, measure: {distinct: cost}}
      - {key: c, measure: {rate: ok, missing: fail, cluster: task}}
      - {key: d, measure: {rate: ok, any: task, missing: skip}}
      - {key: e, measure: {share: cost, top: 2, by: task}}
      - {key: f, measure: {passAt: ok, k: 2, missing: skip}}
      - {key: g, measure: {mean: cost}}
      - {key: h, measure: {mean: cost, cluster: task}}
      - {key: i, measure: {quantile: cost, q: 0.9}}
      - {key: j, measure: {sum: cost, per: ok}}
comparisons:
  - {id: paired, title: P, measure: {mean: cost}, where: {side: a}, versus: {side: b}}
  - {id: resampled, title: R, measure: {median: cost}, over: attempts, where: {side: a}, versus: {side: b}}
`

// randomRows are made up. Each is side, task, rep, ok and cost as JSON spells them.
func randomRows(random *rand.Rand) (rows [][5]string) {
	tasks := 3 + random.IntN(5)
	for i := range 2 * tasks * (3 + random.IntN(3)) {
		row := [5]string{`"` + "ab"[i%2:i%2+1] + `"`, fmt.Sprint(i / 2 % tasks), fmt.Sprint(i / 2 / tasks), fmt.Sprint(random.IntN(2) == 0), fmt.Sprintf("%.6f", random.ExpFloat64())}
		if i > 2*tasks && random.IntN(8) == 0 {
			row[3+random.IntN(2)] = "null"
		}
		rows = append(rows, row)
	}
	return rows
}

func save(rows [][5]string, format string) string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		if lines[i] = fmt.Sprintf(`{"side":%s,"task":%s,"rep":%s,"ok":%s,"cost":%s}`, row[0], row[1], row[2], row[3], row[4]); format == "csv" {
			lines[i] = strings.ReplaceAll(strings.Join(row[:], ","), "null", "")
		}
	}
	return map[string]string{
		"csv": "side,task,rep,ok,cost\n" + strings.Join(lines, "\n"), "jsonl": strings.Join(lines, "\n"), "json": "[" + strings.Join(lines, ",\n") + "]",
	}[format]
}

func TestOrderFilesFormatAndThreadsChangeNoFigure(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	estimates := func(files ...string) map[string]evidence.Estimate {
		byName := map[string]evidence.Estimate{}
		for _, f := range studytest.Must(t, everyMeasure, "", files...).Evidence.Figures {
			byName[f.Name] = f.Estimate
		}
		return byName
	}
	for seed := range uint64(25) {
		random := rand.New(rand.NewPCG(seed, 0))
		rows := randomRows(random)
		want := estimates("raw/all.jsonl", save(rows, "jsonl"))
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		var files []string
		for len(rows) > 0 {
			size, format := 1+random.IntN(len(rows)), []string{"csv", "json", "jsonl"}[random.IntN(3)]
			files, rows = append(files, fmt.Sprintf("raw/%d.%s", len(files), format), save(rows[:size], format)), rows[size:]
		}
		runtime.GOMAXPROCS(1 + random.IntN(8))
		if got := estimates(files...); len(want) < 30 || !reflect.DeepEqual(got, want) {
			t.Errorf("seed %d: the figures differ", seed)
		}
	}
}
