package attempts

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestRowsAndSteps(t *testing.T) {
	const codexRun = `{"type":"thread.started","thread_id":"t"}
{"type":"turn.completed","usage":{"input_tokens":10,"cached_input_tokens":0,"output_tokens":4}}
{"type":"turn.completed","usage":{"input_tokens":30,"cached_input_tokens":5,"output_tokens":9}}
`
	const nested = `{"model": "m", "suites": {"web": {"level": 1, "runs": [{"ok": true}, {"ok": false}]}, ` +
		`"cli": {"runs": null}, "db": {"runs": [{"ok": true}], "model": "n"}, "x": 3}, "level": 9}`
	cases := map[string]struct {
		files       files
		data, needs string
		want, note  string
	}{
		"paths": {
			files: one(`{"u":{"in":1},"s":[5,6]}` + "\n" + `{"u.in":2,"s":[]}` + "\n" + `{"u":null}`),
			needs: "u.in,s.1",
			want:  `1 6 | 2 null | null null`,
		},
		"an object is a row": {
			files: one(`{"a":1,"b":[{"a":2}]}`),
			needs: "a",
			want:  `1`,
		},
		"rows": {
			files: one(`{"n":3,"r":{"list":[{"a":1},null,{"a":2}]},"z":[1]}`),
			data:  `"rows":"r.list"`,
			needs: "a",
			want:  `1 | 2`,
			note:  "Along the path r.list, 1 entry has no rows",
		},
		"rows by index": {
			files: one(`{"r":[[{"a":1}],[{"a":2},{"a":3}]]}`),
			data:  `"rows":"r.1"`,
			needs: "a",
			want:  `2 | 3`,
		},
		"rows in each line": {
			files: one(`{"id":1,"c":[{"a":1},{"a":2}]}` + "\n" + `{"c":[{"a":3}],"id":2}`),
			data:  `"rows":"c"`,
			needs: "a,outer.id",
			want:  `1 1 | 2 1 | 3 2`,
		},
		"rows in each element": {
			files: one(`[{"id":1,"c":[{"a":1}]},{"id":2},{"id":3,"c":{"a":2}}]`),
			data:  `"rows":"*.c"`,
			needs: "a,outer.id",
			want:  `1 1 | 2 3`,
			note:  "1 entry has no rows",
		},
		"captures and outer": {
			files: one(nested),
			data:  `"rows":"suites.{suite}.runs.{i}"`,
			needs: "suite,i,ok,outer.model,outer.level",
			want:  `"web" 0 true "m" 1 | "web" 1 false "m" 1 | "db" 0 true "n" 9`,
			note:  "2 entries have no rows",
		},
		"shortest capture, in name order": {
			files: files{"raw/b-x-y.json": `{"model":"b"}`, "raw/a-z.json": `{}`, "raw/.c-d.json": "\x00"},
			data:  `"files":["raw/{model}-{task}.json"]`,
			needs: "model,task",
			want:  `"a" "z" | "b" "x-y"`,
		},
		"** and overlapping patterns": {
			files: files{"raw/x/y/a.json": `{"a":2}`, "raw/a.json": `{"a":1}`, "raw/b.txt": "?"},
			data:  `"files":["raw/x/**","raw/**/*.json"]`,
			needs: "a",
			want:  `1 | 2`,
		},
		"fields see earlier fields": {
			files: one(`{"a":2,"count":[1,2]}`),
			data:  `"fields":[{"name":"a","expr":"a * 10"},{"name":"b","expr":"a + len(count)"}]`,
			needs: "a,b",
			want:  `20 22`,
		},
		"a CSV header with spaces": {
			files: one("Wall time,u.in\n1500,2\n"),
			data:  `"fields":[{"name":"s","expr":"$env[\"Wall time\"] / 1000 + u.in"}]`,
			needs: "s,Wall time",
			want:  `3.5 1500`,
		},
		"an array in a CSV cell": {
			files: one("id,c\n1,\"[{\"\"p\"\":true},{\"\"p\"\":false}]\"\n"),
			data:  `"fields":[{"name":"n","expr":"count(c, .p)"}]`,
			needs: "n",
			want:  `1`,
		},
		"NaN is missing and 0 is 0": {
			files: one(`[{"c":NaN},{"c":Infinity},{"c":-Infinity},{"c":null},{},{"c":1e999},{"c":0}]`),
			needs: "c",
			want:  `null | null | null | null | null | null | 0`,
		},
		"only \\n ends a row": {
			files: one("{\"s\":\"a\u2028b\u0085c\"}\n"),
			needs: "s",
			want:  "\"a\\u2028b\u0085c\"",
		},
		"a torn line on request": {
			files: one("{\"a\":1}\n{\"a\":2,\"b\":\"caf\xc3"),
			data:  `"cutShort":"skip"`,
			needs: "a",
			want:  `1`,
			note:  "raw/a ends in a torn line, which was skipped.",
		},
		"a torn line of rows": {
			files: one("{\"r\":[{\"a\":1}]}\n{\"r\":[{\"a\":2},"),
			data:  `"cutShort":"skip","rows":"r"`,
			needs: "a",
			want:  `1`,
			note:  "torn line",
		},
		"a given delimiter": {
			files: one("a:b\nx,y:2\n"),
			data:  `"delimiter":":"`,
			needs: "a,b",
			want:  `"x,y" 2`,
		},
		"a harness, told from the content": {
			files: one(codexRun),
			needs: "outputTokens",
			want:  `9`,
			note:  "read in the format codex",
		},
		"a harness's file as plain JSON": {
			files: one(codexRun),
			data:  `"format":"jsonl"`,
			needs: "usage.output_tokens",
			want:  `null | 4 | 9`,
		},
		"a torn CSV line": {
			files: one("a,b,c\n1,2,3\n4,5"),
			data:  `"cutShort":"skip"`,
			needs: "a",
			want:  `1`,
			note:  "torn line",
		},
		"dedupe keeps the first": {
			files: one("k,v\n1,a\n2,b\n1,c\n"),
			data:  `"dedupe":{"by":["k"]}`,
			needs: "v",
			want:  `"a" | "b"`,
		},
		"dedupe by time, whatever its form": {
			files: one(`[{"k":1,"t":"2026-01-01 02:00:00+02:00","v":1},` +
				`{"k":"1","t":1767225601000,"v":2},` +
				`{"k":1.0,"t":"2025-12-31T23:59:59","v":3}]`),
			data:  `"time":"t","dedupe":{"by":["k"],"keep":"last"}`,
			needs: "v",
			want:  `2`,
		},
		"within counts from the last row kept": {
			files: one("k,t\n1,1700000000.1\n1,1700000001.6\n1,1700000002.1\n1,1700000004\n"),
			data:  `"time":"t","dedupe":{"by":["k"],"withinSeconds":2}`,
			needs: "t",
			want:  `1700000000.1 | 1700000002.1`,
		},
		"excluded rows need no type, key or rule": {
			files: one(`[{"id":1,"bad":true,"c":"n/a"},{"id":1,"bad":false,"c":2}]`),
			data:  `"fields":[{"name":"d","expr":"c * 2"}],"exclude":[{"when":"bad"}],"key":["id"],"require":["c > 0"]`,
			needs: "c,d",
			want:  `2 4`,
		},
		"join": {
			files: files{
				"raw/a":   `[{"id":1},{"id":"2"},{"id":3}]`,
				"g.jsonl": `{"id":2,"c":[true,true],"s":0}` + "\n" + `{"id":"1","c":[true,false],"s":3}`,
			},
			data: `[{"join":{"data":"g","on":["id"]},"fields":[{"name":"ok","expr":"all(c, #)"}]},
				{"name":"g","files":["g.jsonl"],"fields":[{"name":"twice","expr":"s * 2"}]}]`,
			needs: "id,ok,twice",
			want:  `1 false 6 | 2 true 0 | 3 null null`,
			note:  "1 row had no match in g",
		},
	}

	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			set := study{files: c.files, data: c.data, needs: c.needs}.mustLoad(t)
			if got := dump(set.Rows, c.needs); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			notes := strings.Join(set.Notes, "\n")
			if !strings.Contains(notes, c.note) || (c.note == "") != (notes == "") {
				t.Errorf("notes are %q, want %q", notes, c.note)
			}
		})
	}
}

func TestEachColumnHasOneType(t *testing.T) {
	for _, c := range []struct{ json, csv, want string }{
		{`true,"TRUE",1,1.0,"no",0`, "true TRUE 1 1.0 no 0", `true | true | true | true | false | false`},
		{`12,"12",12.0`, "12 12.0 1.2e+01", `12 | 12 | 12`},
		{`"yes","no"`, "yes no", `"yes" | "no"`},
		{`"Yes","yes","no"`, "Yes yes no", `true | true | false`},
		{`"no","en","de"`, "no en de", `"no" | "en" | "de"`},
		{`"1.10","1.1"`, "1.10 1.1", `"1.10" | "1.1"`},
		{`"3.10"`, "3.10", `"3.10"`},
		{`0.7,"0.70",1.0,"1"`, "0.7 0.70 1.0 1", `0.7 | 0.7 | 1 | 1`},
		{`"1.50",1,"1.0","1.00","2.0"`, "1.50 1 1.0 1.00 2.0", `"1.50" | "1" | "1" | "1" | "2.0"`},
		{`true,"TRUE",1,"0","error"`, "true TRUE 1 0 error", `"true" | "true" | "true" | "false" | "error"`},
		{`"True","x",1`, "True x 1", `"true" | "x" | "true"`},
		{`"True","x",1,2`, "True x 1 2", `"True" | "x" | "1" | "2"`},
		{`"0.10","0.1"`, "0.10 0.1", `"0.10" | "0.1"`},
		{`0.50,0.25,2.000`, "0.50 0.25 2.000", `0.5 | 0.25 | 2`},
		{`"007",7`, "007 7", `"007" | "7"`},
		{`"12e4","99"`, "12e4 99", `"12e4" | "99"`},
		{`12,"12","x"`, "12 12 x", `"12" | "12" | "x"`},
		{
			`9007199254740993,9007199254740992`,
			"9007199254740993 9007199254740992",
			`"9007199254740993" | "9007199254740992"`,
		},
		{`-0.0,NaN,null`, "-0.0 nan NULL", `0 | null | null`},
	} {
		asJSON := `[{"v":` + strings.ReplaceAll(c.json, ",", `},{"v":`) + "}]"
		asCSV := "v\n" + strings.ReplaceAll(c.csv, " ", "\n")
		for _, text := range []string{asJSON, asCSV} {
			sets, faults := Load(t.Context(), study{files: one(text), needs: "v"}.request(t))
			warns := slices.Contains([]string{"1.10 1.1", "0.10 0.1", "007 7", "True x 1 2"}, c.csv)
			got := dump(sets["runs"].Rows, "v")
			if got != c.want || faults.HasErrors() || (len(faults) > 0) != warns {
				t.Errorf("%q gives %s and %v, want %s", text, got, faults, c.want)
			}
		}
	}
}

func TestSetTellsWhatHappened(t *testing.T) {
	set := study{
		files: files{"raw/a.csv": "k,t,why\n1,30,\n1,31,\n\n2,10,y\n3,20,x\n", "raw/b.jsonl": "\n{\"k\":4,\"t\":5}"},
		data: `"time":"t","dedupe":{"by":["k"]},
			"exclude":[{"when":"(why == 'x') ?? false","reason":"X"},{"when":"why != nil","reason":"Y"}]`,
		needs: "k",
	}.mustLoad(t)
	got := fmt.Sprint(set.Steps, dump(set.Rows, "k"), set.Rows.Origin(0), set.Rows.Origin(1), set.Times,
		dump(set.Excluded, "k"), set.Excluded.Origin(0), set.ExcludedBy)
	want := "[{read Read from 2 files 0 5} " +
		"{dedupe Duplicates: rows with the same k, of which the first is kept 1 4} " +
		"{exclude X 1 3} {exclude Y 1 2}]" +
		"1 | 4{raw/a.csv 2} {raw/b.jsonl 2} [30 5]2 | 3{raw/a.csv 5} [1 0]"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestIdenticalRows(t *testing.T) {
	input := files{
		"raw/m-1": "{\"a\":1,\"z\":1}\n{\"a\":1,\"z\":2}\n{\"a\":1,\"z\":1}\n",
		"raw/m-2": `{"a":1,"z":2}`,
		"raw/n-1": `{"a":1,"z":2}`,
	}
	set := study{files: input, data: `"files":["raw/{model}-*"]`, needs: "a"}.mustLoad(t)
	if want := [][2]int{{0, 2}, {1, 3}}; !slices.Equal(set.Identical, want) {
		t.Errorf("got %v, want %v", set.Identical, want)
	}
}

func TestVerbatimKeepsPrintedDigits(t *testing.T) {
	for text, want := range map[string]string{
		`{"top":9.0,"r":[{"p":52.80},{"p":0.5},{"p":null}]}`: `"52.80" "9.0" 105.6 | "0.5" "9.0" 1 | null "9.0" null`,
		"p;outer.top\n0,500;1\n0,5;1\n":                      `"0.500" "1" 1 | "0.5" "1" 1`,
	} {
		s := study{
			files: one(text),
			data:  `"fields":[{"name":"q","expr":"outer.top"},{"name":"d","expr":"p * 2"}]`,
			needs: "p,q,d",
		}
		if text[0] == '{' {
			s.data += `,"rows":"r"`
		}
		req := s.request(t)
		req.Data[0].Verbatim = []string{"p", "q"}
		sets, faults := Load(t.Context(), req)
		if len(faults) > 0 || dump(sets["runs"].Rows, s.needs) != want {
			t.Errorf("got %s and %v, want %s", dump(sets["runs"].Rows, s.needs), faults, want)
		}
	}
}

func TestOptionalFieldsAreSilent(t *testing.T) {
	req := study{
		files: files{
			"raw/a": `[{"id":1,"error":{"code":1}},{"id":2,"error":1,"error":null},{"id":3,"error":false}]`,
			"g":     "id,error,error\n3,x,y\n",
		},
		data:  `[{"join":{"data":"g","on":["id"]}},{"name":"g","files":["g"]}]`,
		needs: "id",
	}.request(t)
	req.Optional = map[string][]string{"runs": {"errored", "error", "id"}}
	sets, faults := Load(t.Context(), req)
	rows := sets["runs"].Rows
	if len(faults) > 0 || rows.Column("errored") != nil || dump(rows, "id,error") != "1 true | 2 null | 3 false" {
		t.Errorf("got %s and %v", dump(rows, "id,error"), faults)
	}
}

func TestWalk(t *testing.T) {
	req := study{
		files: files{"raw/m.csv": "a;b\n1,5;x\n", "raw/n.json": `[{"a":{"b":[1,NaN]}},{"a":3}]`},
		data:  `"files":["raw/{model}.*"]`,
		needs: "a",
	}.request(t)
	var got []string
	faults := Walk(t.Context(), req.Dir, req.Data[0], 2, func(origin Origin, row map[string]any) {
		got = append(got, fmt.Sprint(origin, row))
	})
	want := []string{"{raw/m.csv 2} map[a:1.5 b:x model:m]", "{raw/n.json 1} map[a:map[b:[1 <nil>]] model:n]"}
	if len(faults) > 0 || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, faults, want)
	}
}
