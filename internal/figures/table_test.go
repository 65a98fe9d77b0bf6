package figures_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv/studytest"
	"github.com/recount/recount/schema"
)

// tableText writes each cell as key=value, with semicolons between rows.
func tableText(table schema.Table) string {
	var lines []string
	for _, row := range table.Rows {
		var cells []string
		for _, column := range table.Columns {
			cells = append(cells, fmt.Sprintf("%s=%v", column.Key, row[column.Key]))
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	return strings.Join(lines, "; ")
}

type tableCase struct{ keys, want string }

func checkTables(t *testing.T, cases []tableCase) {
	t.Helper()
	for _, c := range cases {
		rep := studytest.Must(t, data+"measures: {used: {sum: tokens}}\n"+oneTable(c.keys), rows)
		if got := tableText(rep.Document.Study.Tables[0]); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.keys, got, c.want)
		}
	}
}

func TestTables(t *testing.T) {
	checkTables(t, []tableCase{
		{
			keys: "by: model, columns: [used], sort: -used, total: true",
			want: "model=b used=600; model=a used=70; model=Total used=670",
		},
		{
			keys: "by: [model, task], where: {task: [t2, t3]}, columns: [used]",
			want: "model=a task=t2 used=40; model=b task=t3 used=200",
		},
		{
			keys: "by: model, columns: [{key: n, across: task, measure: {count: rows}, expect: {b: {t3: 1}}}]",
			want: "model=a n-t1=2 n-t2=2 n-t3=0; model=b n-t1=2 n-t2=0 n-t3=1",
		},
		{
			keys: "by: model, columns: [{key: k, measure: {rate: hits, of: checks}, show: fraction}], total: true",
			want: "model=a k=6/8; model=b k=2/4; model=Total k=8/12",
		},
		{
			keys: "by: task, where: {model: a}, columns: [{key: ci, measure: {rate: ok}, show: ci}]",
			want: "task=t1 ci=9.5% to 91%; task=t2 ci=34% to 100%",
		},
		{
			keys: "where: {task: t2}, columns: [grade, tokens], sort: -tokens",
			want: "grade=good tokens=40; grade=<nil> tokens=<nil>",
		},
	})
}

func TestTablesWithColumnsOfTheirOwn(t *testing.T) {
	checkTables(t, []tableCase{
		{
			keys: `by: task, where: {model: a}, total: true,
				columns: [{key: b, where: {model: b}, measure: {count: rows}}]`,
			want: "task=t1 b=2; task=t2 b=0; task=Total b=2",
		},
		{
			keys: "by: task, where: {task: t1, model: a}, columns: [{key: all, where: null, measure: {count: rows}}]",
			want: "task=t1 all=4",
		},
		{
			keys: `by: task, where: {task: t1, model: a}, versus: {model: b}, as: ratio,
				columns: [{key: own, versus: null, measure: {sum: tokens}}]`,
			want: "task=t1 own=30",
		},
		{
			keys: "where: {task: t3}, columns: [{field: tokens, unit: text}]",
			want: "tokens=200",
		},
	})
}

func TestCountsAndRatesDoNotTakeTheTablesUnit(t *testing.T) {
	table := oneTable(`by: model, unit: usd,
		columns: [{measure: {sum: tokens}}, {measure: {count: ok}}, {measure: {rate: hits, of: checks}}]`)
	columns := studytest.Must(t, data+table, rows).Document.Study.Tables[0].Columns
	if columns[1].Unit != "usd" || columns[2].Unit != "count" || columns[3].Unit != "rate" {
		t.Errorf("%+v", columns)
	}
}
