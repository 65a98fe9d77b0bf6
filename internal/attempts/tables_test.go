package attempts

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/recipe"
)

func TestTablesInJSON(t *testing.T) {
	const want = `"t1" true | "t2" false`
	for name, text := range map[string]string{
		"by columns":       `{"task": {"0": "t1", "1": "t2"}, "ok": {"0": true, "1": false}}`,
		"in another order": `{"task": {"4": "t1", "2": "t2"}, "ok": {"2": false, "4": true}}`,
		"with named rows":  `{"task": {"x": "t1", "y": "t2"}, "ok": {"x": true, "y": false}}`,
		"by lists":         `{"task": ["t1", "t2"], "ok": [true, false], "chat": [[{"a": 1}], []]}`,
		"by index":         `{"0": {"task": "t1", "ok": true}, "5": {"task": "t2", "ok": false}}`,
		"split":            `{"columns": ["task", "ok"], "index": [0, 1], "data": [["t1", true], ["t2", false]]}`,
		"split, and more":  `{"model": "m", "data": [["t1", true], ["t2", false]], "columns": ["task", "ok"]}`,
		"in batches":       `{"task": ["t1"], "ok": [true]}` + "\n" + `{"task": ["t2"], "ok": [false]}`,
		"with a schema": `{"schema": {"fields": [{"name": "task"}]}, ` +
			`"data": [{"task": "t1", "ok": true}, {"task": "t2", "ok": false}]}`,
		"of W&B": `{"_type": "table", "ncols": 3, "nrows": 2, "column_types": {}, "columns": ["task", 7, "ok"], ` +
			`"data": [["t1", {"_type": "image-file", "path": "a.png"}, true], ["t2", null, false]]}`,
	} {
		t.Run(name, reshaping{study: study{one(text), "", "task,ok"}, want: want}.check)
	}
}

func TestTablesInJSONWithOtherSettings(t *testing.T) {
	const lists = `{"n": [1, 2], "ok": [1, 0]}`
	const split = `{"columns": ["n", ["gpt", "ok"]], "index": ["x", "y"], "data": [[1, true], [2, false]]}`
	for name, c := range map[string]reshaping{
		"sparse": {
			study: study{one(`{"a": {"0": 1, "2": 3}, "b": {"1": 5, "2": 6}, "c": {}}`), "", "index,a,b"},
			want:  `0 1 null | 2 3 6 | 1 null 5`,
		},
		"an index, and headings of two levels": {
			study: study{one(split), "", "index,gpt.ok"},
			want:  `"x" true | "y" false`,
		},
		"a column called index": {
			study: study{one(`{"index": {"0": 7}, "ok": {"0": true}}`), "", "index,ok"},
			want:  `7 true`,
		},
		"a path to the data": {study: study{one(split), `"rows":"data"`, "n"}, want: `1 | 2`},
		"under a key": {
			study: study{one(`{"results": ` + lists + `, "model": "m"}`), `"rows":"results"`, "n,outer.model"},
			want:  `1 "m" | 2 "m"`,
		},
		"one for each model": {
			study: study{one(`{"a": ` + lists + `, "b": ` + lists + `}`), `"rows":"{model}"`, "model,n"},
			want:  `"a" 1 | "a" 2 | "b" 1 | "b" 2`,
		},
		"rows inside its rows": {
			study: study{
				one(`{"task": ["t1", "t2"], "n": [2, 1], "graded": [[true, false], [true]]}`),
				`"rows":"graded.{repeat}","value":"ok"`, "outer.task,repeat,ok",
			},
			want: `"t1" 0 true | "t1" 1 false | "t2" 0 true`,
		},
		"stacked": {
			study: study{one(`{"a": [1, 2], "b": [3, 4]}`), stackOf("model", "n"), "model,n"},
			want:  `"A" 1 | "B" 3 | "A" 2 | "B" 4`,
		},
		"joined": {
			study: study{
				files: files{"raw/a": `[{"n": 2}, {"n": 1}]`, "grades": lists},
				data:  `[{"join":{"data":"grades","on":["n"]}},{"name":"grades","files":["grades"]}]`,
				needs: "n,ok",
			},
			want: `2 0 | 1 1`,
		},
		"one row, to a study that can read it so": {
			study: study{one(lists), `"fields":[{"name":"passes","expr":"sum(ok)"}]`, "passes,n.1"},
			want:  `1 2`,
		},
		"one attempt that has lists": {
			study:     study{one(`{"ok": true, "times": [1, 2]}`), "", "ok,times"},
			wantError: "write `format: json-columns`",
		},
		"said outright": {
			study: study{one(`{"model": "m", "ok": [true, false]}`), `"format":"json-columns"`, "model,ok"},
			want:  `"m" true | "m" false`,
		},
		"said of a table by index": {
			study: study{one(`{"0": {"ok": true}, "1": {"ok": false}}`), `"format":"json-columns"`, "ok"},
			want:  `true | false`,
		},
		"said of what is no table": {
			study:     study{one(`{"ok": true}`), `"format":"json-columns"`, "ok"},
			wantError: "raw/a:1:1: error: this object has no columns",
		},
		"a misspelt column": {study: study{one(split), "", "index,nn"}, wantError: `did you mean "n"?`},
		"columns of unequal length": {
			study:     study{one("{\"n\": [1, 2],\n \"ok\": [1]}"), "", "ok"},
			wantError: `raw/a:2:8: error: the column "ok" has a length of 1, and "n" of 2`,
		},
		"a row of the wrong width": {
			study:     study{one("{\"columns\": [\"n\", \"ok\"], \"data\": [[1, 1],\n[2]]}"), "", "ok"},
			wantError: "raw/a:2:1: error: the table has 2 columns, and this row has 1",
		},
		"an index of the wrong length": {
			study:     study{one(`{"columns": ["ok"], "index": [0], "data": [[1], [0]]}`), "", "ok"},
			wantError: "index has a length of 1, and its data of 2",
		},
		"a label twice": {
			study:     study{one(`{"n": {"0": 1, "1": 2}, "ok": {"0": 1, "0": 0}}`), "", "ok"},
			wantError: `the column "ok" has the label "0" twice`,
		},
	} {
		t.Run(name, c.check)
	}
}

func TestRowsOfATableHaveTheirLinesAndCanBeIdentical(t *testing.T) {
	set := study{one("{\"n\": {\n\"0\": 1,\n\"1\": 2,\n\"2\": 1}}"), "", "n"}.mustLoad(t)
	got := fmt.Sprint(set.Rows.Origin(0), set.Rows.Origin(2), set.Identical, set.Tables, set.Notes)
	if want := "{raw/a 2} {raw/a 4} [[0 2]] true [raw/a holds a table that was saved by columns.]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestATableThatIsCountedAsOneRowIsAWarning(t *testing.T) {
	const fields = `"fields":[{"name":"x","expr":"error != nil"}]`
	const table = `{"error": [null, "timeout"], "n": [1, 2]}`
	for _, c := range []struct {
		study
		warns bool
	}{
		{study{one(table), fields, "x"}, true},
		{study{one(table), fields + `,"format":"json"`, "x"}, false},
		{study{one(`{"error": ["a", "b"], "n": 2}`), fields, "x"}, false},
	} {
		req := c.request(t)
		sets, faults := Load(t.Context(), req)
		got := printed(req, faults)
		if sets["runs"].Rows.Len() != 1 || strings.Contains(got, "warning: this file looks like a table") != c.warns {
			t.Errorf("%v gives:\n%s", c.study, got)
		}
	}
}

func TestWalkTakesOnlyPlainTablesApart(t *testing.T) {
	for text, want := range map[string]int{
		`{"task": ["t1", "t2"], "ok": [true, false]}`:                            2,
		`{"task": ["t1", "t2", "t3"], "grade": ["C", "I", "C"]}`:                 3,
		`{"model": {"t1": "a", "t2": "a"}, "ok": {"t1": true, "t2": null}}`:      2,
		`{"0": {"ok": true}, "1": {"ok": false}}`:                                2,
		`{"columns": ["ok"], "data": [[true], [false]]}`:                         2,
		`{"gpt": {"t1": true, "t2": true}, "claude": {"t1": false, "t2": true}}`: 1,
		`{"t1": {"model": "a", "ok": true}, "t2": {"model": "a", "ok": false}}`:  1,
		`{"t1": {"0": true, "1": false}, "t2": {"0": true, "1": true}}`:          1,
		`{"1": {"0": true, "1": false}, "2": {"0": true, "1": true}}`:            1,
		`{"t1": ["C", "C"], "t2": ["I", "C"]}`:                                   1,
		`{"a": [1, 0], "b": [1, 1], "c": [0, 0], "d": [1, 0], "e": ["-", "-"]}`:  1,
		`{"resolved": ["t1", "t2"], "failed": ["t3", "t4"]}`:                     1,
		`{"gpt": [{"ok": true}, {"ok": true}], "claude": [{"ok": true}, {}]}`:    1,
		`{"models": ["a", "b"], "ok": [true, false, true]}`:                      1,
		`{"ok": true, "steps": ["a", "b"], "times": [1, 2]}`:                     1,
		`{"ok": true, "columns": ["name"], "data": [["Ann"], ["Bo"]]}`:           1,
		`{"config": {"a": "x", "b": "y"}, "scores": {"t1": 1, "t2": 0}}`:         1,
		`{"n":{"a":1,"b":1},"id":{"a":"x","b":"y"},"r":{"a":[{}],"b":[{}]}}`:     1,
	} {
		req := study{files: one(text)}.request(t)
		got := 0
		data := &recipe.Data{Files: req.Data[0].Files}
		faults := Walk(t.Context(), req.Dir, data, 10, func(Origin, map[string]any) { got++ })
		if got != want || len(faults) > 0 {
			t.Errorf("%s gives %d rows, want %d\n%s", text, got, want, printed(req, faults))
		}
	}
}
