package attempts

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/testenv"
)

type files = map[string]string

// study is a test's input: data sets as evidence.json writes them, of which the first is read for the fields in needs.
type study struct {
	files files
	data  string // the keys of one data set, or a whole array of them; files defaults to raw/*
	needs string
}

func (s study) request(t testing.TB) Request {
	t.Helper()
	source := s.data
	if !strings.HasPrefix(source, "[") {
		source = "[{" + source + "}]"
	}
	req := Request{Dir: testenv.Files(t, s.files), Needs: map[string][]recipe.Word{}, Hash: true}
	if err := json.Unmarshal([]byte(source), &req.Data); err != nil {
		t.Fatal(err)
	}
	if req.Data[0].Name = "runs"; req.Data[0].Files == nil {
		req.Data[0].Files = []recipe.Word{{Text: "raw/*"}}
	}
	for name := range strings.SplitSeq(s.needs, ",") {
		req.Needs["runs"] = append(req.Needs["runs"], recipe.Word{Text: name, Pos: diag.Pos{File: "study.yaml", Line: 7}})
	}
	return req
}

// dump gives each row as its values in JSON, with spaces between them and " | " between rows.
func dump(table *Table, needs string) string {
	var rows []string
	for row := range table.Len() {
		var cells []string
		for name := range strings.SplitSeq(needs, ",") {
			text, _ := table.Column(name).Value(row).MarshalJSON()
			cells = append(cells, string(text))
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return strings.Join(rows, " | ")
}

func printed(req Request, faults diag.List) string {
	var out strings.Builder
	_ = faults.Print(&out, false)
	return filepath.ToSlash(strings.ReplaceAll(out.String(), req.Dir+string(filepath.Separator), ""))
}

func (s study) mustLoad(t *testing.T) *Set {
	t.Helper()
	req := s.request(t)
	sets, faults := Load(t.Context(), req)
	if faults.Count(diag.Note) < len(faults) {
		t.Fatal(printed(req, faults))
	}
	return sets["runs"]
}

func one(text string) files { return files{"raw/a": text} }

func TestRowsAndSteps(t *testing.T) {
	const codexRun = `{"type":"thread.started","thread_id":"t"}
{"type":"turn.completed","usage":{"input_tokens":10,"cached_input_tokens":0,"output_tokens":4}}
{"type":"turn.completed","usage":{"input_tokens":30,"cached_input_tokens":5,"output_tokens":9}}
`
	const nested = `{"model": "m", "suites": {"web": {"level": 1, "runs": [{"ok": true}, {"ok": false}]}, "cli": {"runs": null}, "db": {"runs": [{"ok": true}], "model": "n"}, "x": 3}, "level": 9}`
	for name, c := range map[string]struct {
		study
		want, note string
	}{
		"paths":                {study{one(`{"u":{"in":1},"s":[5,6]}` + "\n" + `{"u.in":2,"s":[]}` + "\n" + `{"u":null}`), ``, "u.in,s.1"}, `1 6 | 2 null | null null`, ""},
		"an object is a row":   {study{one(`{"a":1,"b":[{"a":2}]}`), ``, "a"}, `1`, ""},
		"rows":                 {study{one(`{"n":3,"r":{"list":[{"a":1},null,{"a":2}]},"z":[1]}`), `"rows":"r.list"`, "a"}, `1 | 2`, "The path r.list has 1 dead end,"},
		"rows by index":        {study{one(`{"r":[[{"a":1}],[{"a":2},{"a":3}]]}`), `"rows":"r.1"`, "a"}, `2 | 3`, ""},
		"rows in each line":    {study{one(`{"id":1,"c":[{"a":1},{"a":2}]}` + "\n" + `{"c":[{"a":3}],"id":2}`), `"rows":"c"`, "a,outer.id"}, `1 1 | 2 1 | 3 2`, ""},
		"rows in each element": {study{one(`[{"id":1,"c":[{"a":1}]},{"id":2},{"id":3,"c":{"a":2}}]`), `"rows":"*.c"`, "a,outer.id"}, `1 1 | 2 3`, "1 dead end"},
		"captures and outer": {study{one(nested), `"rows":"suites.{suite}.runs.{i}"`, "suite,i,ok,outer.model,outer.level"},
			`"web" 0 true "m" 1 | "web" 1 false "m" 1 | "db" 0 true "n" 9`, "2 dead ends"},
		"shortest capture, in name order": {study{files{"raw/b-x-y.json": `{"model":"b"}`, "raw/a-z.json": `{}`, "raw/.c-d.json": "\x00"}, `"files":["raw/{model}-{task}.json"]`, "model,task"},
			`"a" "z" | "b" "x-y"`, ""},
		"** and overlapping patterns":      {study{files{"raw/x/y/a.json": `{"a":2}`, "raw/a.json": `{"a":1}`, "raw/b.txt": "?"}, `"files":["raw/x/**","raw/**/*.json"]`, "a"}, `1 | 2`, ""},
		"fields see earlier fields":        {study{one(`{"a":2,"count":[1,2]}`), `"fields":[{"name":"a","expr":"a * 10"},{"name":"b","expr":"a + len(count)"}]`, "a,b"}, `20 22`, ""},
		"a CSV header with spaces":         {study{one("Wall time,u.in\n1500,2\n"), `"fields":[{"name":"s","expr":"$env[\"Wall time\"] / 1000 + u.in"}]`, "s,Wall time"}, `3.5 1500`, ""},
		"an array in a CSV cell":           {study{one("id,c\n1,\"[{\"\"p\"\":true},{\"\"p\"\":false}]\"\n"), `"fields":[{"name":"n","expr":"count(c, .p)"}]`, "n"}, `1`, ""},
		"NaN is missing and 0 is 0":        {study{one(`[{"c":NaN},{"c":Infinity},{"c":-Infinity},{"c":null},{},{"c":1e999},{"c":0}]`), ``, "c"}, `null | null | null | null | null | null | 0`, ""},
		"only \\n ends a row":              {study{one("{\"s\":\"a\u2028b\u0085c\"}\n"), ``, "s"}, "\"a\\u2028b\u0085c\"", ""},
		"a torn line on request":           {study{one("{\"a\":1}\n{\"a\":2,\"b\":\"caf\xc3"), `"cutShort":"skip"`, "a"}, `1`, "raw/a ends in a torn line, which was skipped."},
		"a torn line of rows":              {study{one("{\"r\":[{\"a\":1}]}\n{\"r\":[{\"a\":2},"), `"cutShort":"skip","rows":"r"`, "a"}, `1`, "torn line"},
		"a given delimiter":                {study{one("a:b\nx,y:2\n"), `"delimiter":":"`, "a,b"}, `"x,y" 2`, ""},
		"a harness, told from the content": {study{one(codexRun), ``, "outputTokens"}, `9`, "read in the format codex"},
		"a harness's file as plain JSON":   {study{one(codexRun), `"format":"jsonl"`, "usage.output_tokens"}, `null | 4 | 9`, ""},
		"a torn CSV line":                  {study{one("a,b,c\n1,2,3\n4,5"), `"cutShort":"skip"`, "a"}, `1`, "torn line"},
		"dedupe keeps the first":           {study{one("k,v\n1,a\n2,b\n1,c\n"), `"dedupe":{"by":["k"]}`, "v"}, `"a" | "b"`, ""},
		"dedupe by time, whatever its form": {study{one(`[{"k":1,"t":"2026-01-01 02:00:00+02:00","v":1},{"k":"1","t":1767225601000,"v":2},{"k":1.0,"t":"2025-12-31T23:59:59","v":3}]`),
			`"time":"t","dedupe":{"by":["k"],"keep":"last"}`, "v"}, `2`, ""},
		"within counts from the last row kept": {study{one("k,t\n1,1700000000.1\n1,1700000001.6\n1,1700000002.1\n1,1700000004\n"), `"time":"t","dedupe":{"by":["k"],"withinSeconds":2}`, "t"},
			`1700000000.1 | 1700000002.1`, ""},
		"excluded rows need no type, key or rule": {study{one(`[{"id":1,"bad":true,"c":"n/a"},{"id":1,"bad":false,"c":2}]`),
			`"fields":[{"name":"d","expr":"c * 2"}],"exclude":[{"when":"bad"}],"key":["id"],"require":["c > 0"]`, "c,d"}, `2 4`, ""},
		"join": {study{files{"raw/a": `[{"id":1},{"id":"2"},{"id":3}]`, "g.jsonl": `{"id":2,"c":[true,true],"s":0}` + "\n" + `{"id":"1","c":[true,false],"s":3}`},
			`[{"join":{"data":"g","on":["id"]},"fields":[{"name":"ok","expr":"all(c, #)"}]},{"name":"g","files":["g.jsonl"],"fields":[{"name":"twice","expr":"s * 2"}]}]`, "id,ok,twice"},
			`1 false 6 | 2 true 0 | 3 null null`, "1 row had no match in g"},
	} {
		t.Run(name, func(t *testing.T) {
			set := c.mustLoad(t)
			if got := dump(set.Rows, c.needs); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			if notes := strings.Join(set.Notes, "\n"); !strings.Contains(notes, c.note) || (c.note == "") != (notes == "") {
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
		{`9007199254740993,9007199254740992`, "9007199254740993 9007199254740992", `"9007199254740993" | "9007199254740992"`},
		{`-0.0,NaN,null`, "-0.0 nan NULL", `0 | null | null`},
	} {
		for _, text := range []string{`[{"v":` + strings.ReplaceAll(c.json, ",", `},{"v":`) + "}]", "v\n" + strings.ReplaceAll(c.csv, " ", "\n")} {
			sets, faults := Load(t.Context(), study{one(text), ``, "v"}.request(t))
			apart := slices.Contains([]string{"1.10 1.1", "0.10 0.1", "007 7", "True x 1 2"}, c.csv)
			if got := dump(sets["runs"].Rows, "v"); got != c.want || faults.HasErrors() || (len(faults) > 0) != apart {
				t.Errorf("%q gives %s and %v, want %s", text, got, faults, c.want)
			}
		}
	}
}

func TestSetTellsWhatHappened(t *testing.T) {
	set := study{files{"raw/a.csv": "k,t,why\n1,30,\n1,31,\n\n2,10,y\n3,20,x\n", "raw/b.jsonl": "\n{\"k\":4,\"t\":5}"},
		`"time":"t","dedupe":{"by":["k"]},"exclude":[{"when":"(why == 'x') ?? false","reason":"X"},{"when":"why != nil","reason":"Y"}]`, "k"}.mustLoad(t)
	got := fmt.Sprint(set.Steps, dump(set.Rows, "k"), set.Rows.Origin(0), set.Rows.Origin(1), set.Times, dump(set.Excluded, "k"), set.Excluded.Origin(0), set.ExcludedBy)
	want := "[{read Read from 2 files 0 5} {dedupe Duplicates: rows with the same k, of which the first is kept 1 4} {exclude X 1 3} {exclude Y 1 2}]" +
		"1 | 4{raw/a.csv 2} {raw/b.jsonl 2} [30 5]2 | 3{raw/a.csv 5} [1 0]"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestIdenticalRows(t *testing.T) {
	input := files{"raw/m-1": "{\"a\":1,\"z\":1}\n{\"a\":1,\"z\":2}\n{\"a\":1,\"z\":1}\n", "raw/m-2": `{"a":1,"z":2}`, "raw/n-1": `{"a":1,"z":2}`}
	set := study{input, `"files":["raw/{model}-*"]`, "a"}.mustLoad(t)
	if want := [][2]int{{0, 2}, {1, 3}}; !slices.Equal(set.Identical, want) {
		t.Errorf("got %v, want %v", set.Identical, want)
	}
}

func TestVerbatimKeepsPrintedDigits(t *testing.T) {
	for text, want := range map[string]string{
		`{"top":9.0,"r":[{"p":52.80},{"p":0.5},{"p":null}]}`: `"52.80" "9.0" 105.6 | "0.5" "9.0" 1 | null "9.0" null`,
		"p;outer.top\n0,500;1\n0,5;1\n":                      `"0.500" "1" 1 | "0.5" "1" 1`,
	} {
		s := study{one(text), `"fields":[{"name":"q","expr":"outer.top"},{"name":"d","expr":"p * 2"}]`, "p,q,d"}
		if text[0] == '{' {
			s.data += `,"rows":"r"`
		}
		req := s.request(t)
		req.Data[0].Verbatim = []string{"p", "q"}
		if sets, faults := Load(t.Context(), req); len(faults) > 0 || dump(sets["runs"].Rows, s.needs) != want {
			t.Errorf("got %s and %v, want %s", dump(sets["runs"].Rows, s.needs), faults, want)
		}
	}
}

func TestOptionalFieldsAreSilent(t *testing.T) {
	req := study{files{"raw/a": `[{"id":1,"error":{"code":1}},{"id":2,"error":1,"error":null},{"id":3,"error":false}]`, "g": "id,error,error\n3,x,y\n"},
		`[{"join":{"data":"g","on":["id"]}},{"name":"g","files":["g"]}]`, "id"}.request(t)
	req.Optional = map[string][]string{"runs": {"errored", "error", "id"}}
	sets, faults := Load(t.Context(), req)
	if rows := sets["runs"].Rows; len(faults) > 0 || rows.Column("errored") != nil || dump(rows, "id,error") != "1 true | 2 null | 3 false" {
		t.Errorf("got %s and %v", dump(rows, "id,error"), faults)
	}
}

func TestWalk(t *testing.T) {
	req := study{files{"raw/m.csv": "a;b\n1,5;x\n", "raw/n.json": `[{"a":{"b":[1,NaN]}},{"a":3}]`}, `"files":["raw/{model}.*"]`, "a"}.request(t)
	var got []string
	faults := Walk(t.Context(), req.Dir, req.Data[0], 2, func(origin Origin, row map[string]any) { got = append(got, fmt.Sprint(origin, row)) })
	if want := []string{"{raw/m.csv 2} map[a:1.5 b:x model:m]", "{raw/n.json 1} map[a:map[b:[1 <nil>]] model:n]"}; len(faults) > 0 || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, faults, want)
	}
}
