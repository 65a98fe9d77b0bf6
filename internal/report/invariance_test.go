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

// madeUpRow has each field as JSON spells it.
type madeUpRow struct{ side, task, rep, ok, cost string }

func randomRows(random *rand.Rand) []madeUpRow {
	sides := []string{`"a"`, `"b"`}
	tasks := 3 + random.IntN(5)
	repeats := 3 + random.IntN(3)

	var rows []madeUpRow
	for i := range 2 * tasks * repeats {
		row := madeUpRow{
			side: sides[i%2],
			task: fmt.Sprint(i / 2 % tasks),
			rep:  fmt.Sprint(i / 2 / tasks),
			ok:   fmt.Sprint(random.IntN(2) == 0),
			cost: fmt.Sprintf("%.6f", random.ExpFloat64()),
		}
		// The first repeat is whole, so that every task has values.
		if i > 2*tasks && random.IntN(8) == 0 {
			fields := []*string{&row.ok, &row.cost}
			*fields[random.IntN(2)] = "null"
		}
		rows = append(rows, row)
	}
	return rows
}

func encodeRows(rows []madeUpRow, format string) string {
	var objects, records []string
	for _, row := range rows {
		values := []any{row.side, row.task, row.rep, row.ok, row.cost}
		objects = append(objects, fmt.Sprintf(`{"side":%s,"task":%s,"rep":%s,"ok":%s,"cost":%s}`, values...))
		records = append(records, strings.ReplaceAll(fmt.Sprintf("%s,%s,%s,%s,%s", values...), "null", ""))
	}
	switch format {
	case "csv":
		return "side,task,rep,ok,cost\n" + strings.Join(records, "\n")
	case "json":
		return "[" + strings.Join(objects, ",\n") + "]"
	}
	return strings.Join(objects, "\n")
}

// scatter shuffles rows into files of any size and format, and gives pairs of a file's name and its text.
func scatter(rows []madeUpRow, random *rand.Rand) []string {
	formats := []string{"csv", "json", "jsonl"}
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })

	var files []string
	for len(rows) > 0 {
		size := 1 + random.IntN(len(rows))
		format := formats[random.IntN(len(formats))]
		name := fmt.Sprintf("raw/%d.%s", len(files), format)
		files = append(files, name, encodeRows(rows[:size], format))
		rows = rows[size:]
	}
	return files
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
		want := estimates("raw/all.jsonl", encodeRows(rows, "jsonl"))

		files := scatter(rows, random)
		runtime.GOMAXPROCS(1 + random.IntN(8))
		got := estimates(files...)
		if len(want) < 30 || !reflect.DeepEqual(got, want) {
			t.Errorf("seed %d: the figures differ", seed)
		}
	}
}
