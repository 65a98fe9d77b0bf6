package attempts

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFaultsAreNamed(t *testing.T) {
	const grades = `{"name":"g","files":["g"]}]`
	cases := map[string]struct {
		files       files
		data, needs string
		want        []string
	}{
		"every broken line": {
			files: one("{\"a\":1}\n{\"a\":2,}\n{\"a\":3}\n{'a':4}\n"),
			needs: "a",
			want:  []string{"raw/a:2:8: error: not valid JSON", "raw/a:4:2: error", "json.dumps"},
		},
		"a format from a later release": {
			files: one("a\n1\n"),
			data:  `"format":"orc"`,
			needs: "a",
			want:  []string{`does not read the format "orc" [unknown-format]`},
		},
		"a torn last line": {
			files: one("{\"a\":1}\n{\"a\":\"x\n"),
			needs: "a",
			want:  []string{"raw/a:2: error: the file looks cut short", "cutShort: skip"},
		},
		"a torn middle line": {
			files: one("{\"a\":1,\n{\"a\":2}\n"),
			data:  `"cutShort":"skip"`,
			needs: "a",
			want:  []string{"raw/a:1: error: the row breaks off"},
		},
		"a swallowed line": {
			files: one("{\"a\":0}\n{\"a\":\n{\"a\":2}\n"),
			data:  `"cutShort":"skip"`,
			needs: "a",
			want:  []string{"raw/a:2: error: the file looks cut short"},
		},
		"a torn array": {
			files: one("[{\"a\":1},\n{\"a\":2}"),
			data:  `"cutShort":"skip"`,
			needs: "a",
			want:  []string{"raw/a:2: error: the file looks cut short"},
		},
		"a torn gzip": {
			files: one(gzipped(strings.Repeat("{\"a\":1}\n", 99))[:30]),
			data:  `"cutShort":"skip"`,
			needs: "a",
			want:  []string{"compressed data stops early"},
		},
		"an empty file": {
			files: one(" \n"),
			needs: "a",
			want:  []string{"raw/a:1: error: the file is empty"},
		},
		"only a header": {
			files: one("a,b\n"),
			needs: "a",
			want:  []string{"[no-rows]"},
		},
		"a scalar row": {
			files: one("{\"a\":1}\n5\n"),
			needs: "a",
			want:  []string{"raw/a:2: error: a row must be an object, and this is 5"},
		},
		"mixed encodings": {
			files: one("a\né\n\xe9t\n"),
			needs: "a",
			want:  []string{"raw/a:3: error", "[bad-encoding]"},
		},
		"an LFS pointer": {
			files: one("version https://git-lfs.github.com/spec/v1\n"),
			needs: "a",
			want:  []string{"git lfs pull"},
		},
		"no file": {
			files: files{"raw/runs.jsonl": "{}"},
			data:  `"files":["raw/run.jsonl"]`,
			needs: "a",
			want:  []string{"[no-files]", `did you mean "raw/runs.jsonl"?`},
		},
		"a pattern outside": {
			files: one("{}"),
			data:  `"files":["raw/../../*"]`,
			needs: "a",
			want:  []string{"[outside-study]"},
		},
		"a misspelt field": {
			files: one(`{"usage":{"input":1}}`),
			needs: "usage.inptu,input",
			want: []string{
				`study.yaml:7: error: no row of "runs" has the field "usage.inptu"`,
				`did you mean "usage.input"?`,
			},
		},
		"a misspelt member": {
			files: one(`{"c":[{"passed":true}]}`),
			data:  `"fields":[{"name":"f","expr":"all(c, .passd)"}]`,
			needs: "f",
			want:  []string{`"passd"`, `did you mean "passed"?`},
		},
		"a later field": {
			files: one(`{"a":1}`),
			data:  `"fields":[{"name":"f","expr":"g"},{"name":"g","expr":"a"}]`,
			needs: "f",
			want:  []string{"only the fields below it"},
		},
		"rows left out": {
			files: one(`{"meta":{},"out":{"attempts":[{"ok":true}]}}`),
			needs: "ok",
			want:  []string{"write `rows: out.attempts`"},
		},
		"rows misspelt": {
			files: one(`{"attempts":[{"ok":true}]}`),
			data:  `"rows":"atempts"`,
			needs: "ok",
			want:  []string{"did you mean `rows: attempts`?"},
		},
		"rows twice": {
			files: one(`{"r":[{"a":1}],"r":[{"a":2}]}`),
			data:  `"rows":"r"`,
			needs: "a",
			want:  []string{"error", "[repeated-json-key]"},
		},
		"an array as a value": {
			files: one("{\"a\":1}\n{\"a\":[1]}"),
			needs: "a",
			want:  []string{"raw/a:2: error: a: the value is an array"},
		},
		"a wrong type": {
			files: one(strings.Repeat("{\"a\":\"x\"}\n", 9)),
			data:  `"fields":[{"name":"f","expr":"a * 2"}]`,
			needs: "f",
			want:  []string{`raw/a:5: error: f: a is "x", where a number is needed`, "in 4 more rows"},
		},
		"a wrong time": {
			files: one("t\n01/02/2026\n"),
			data:  `"time":"t"`,
			needs: "t",
			want:  []string{`raw/a:2: error: t: the value is "01/02/2026"`},
		},
		"a missing when": {
			files: one("{\"e\":\"\"}\n{}"),
			data:  `"exclude":[{"when":"e != ''"}]`,
			needs: "e",
			want:  []string{"raw/a:2: error: cannot tell whether to exclude"},
		},
		"require": {
			files: one("a,b\n1,1\n1,2\n1,\n"),
			data:  `"require":["a == b"]`,
			needs: "a",
			want:  []string{"raw/a:3: error: the row does not satisfy `a == b`", "raw/a:4: error"},
		},
		"a resumed run": {
			files: one("{\"k\":1}\n{\"k\":2}\n{\"k\":\"1\"}\n"),
			data:  `"key":["k"]`,
			needs: "k",
			want: []string{
				"raw/a:3: error: lines 1 and 3 have the same key (k 1)",
				"raw/a:1: the earlier row",
				"keep: last",
			},
		},
		"dedupe by nothing": {
			files: one("k,v\n,1\n,2\n3,3\n"),
			data:  `"dedupe":{"by":["k"]}`,
			needs: "v",
			want:  []string{"raw/a:2: error: the row has none of the fields"},
		},
		"two matches": {
			files: files{"raw/a": `{"id":1}`, "g": "id,s\n1,0\n1,1\n"},
			data:  `[{"join":{"data":"g","on":["id"]}},` + grades,
			needs: "s",
			want:  []string{`matches two rows of "g": g:2 and g:3`},
		},
		"no match at all": {
			files: files{"raw/a": `{"id":1}`, "g": "id,s\n2,0\n"},
			data:  `[{"join":{"data":"g","on":["id"]}},` + grades,
			needs: "s",
			want:  []string{"[bad-join]"},
		},
		"a field on both": {
			files: files{"raw/a": `{"id":1,"s":1}`, "g": "id,s\n1,0\n"},
			data:  `[{"join":{"data":"g","on":["id"]}},` + grades,
			needs: "s",
			want:  []string{"warning", "[join-conflict]"},
		},
		"a join to itself": {
			files: one(`{"id":1}`),
			data:  `"join":{"data":"runs","on":["id"]}`,
			needs: "id",
			want:  []string{"before itself"},
		},
		"a repeated key": {
			files: one(`{"a":1,"a":2}`),
			needs: "a",
			want:  []string{`raw/a:1: warning: the key "a" comes twice`},
		},
		"near twins": {
			files: one("{\"m\":\"Sonnet\"}\n{\"m\":\"sonnet \"}"),
			needs: "m",
			want:  []string{`raw/a:2: warning: m is "sonnet " here and "Sonnet"`},
		},
		"1,234": {
			files: one("m,n\nx,\"1,234\"\n"),
			needs: "n",
			want:  []string{"raw/a:2: error: n: the number is ambiguous", "decimal: point"},
		},
		"1.234 by semicolons": {
			files: one("m;n\nx;1.234\n"),
			needs: "n",
			want:  []string{"[ambiguous-number]"},
		},
		"text after 1,234": {
			files: one("x;w\n1,234;1\n2;abc\n3;2\n4;3\n"),
			data:  `"fields":[{"name":"y","expr":"x + w"}]`,
			needs: "y",
			want:  []string{"[ambiguous-number]", "where a number is needed [wrong-type]"},
		},
		"1,234 beside 0.5": {
			files: one("c,n\n0.5,\"1,234\"\n"),
			needs: "n",
			want:  []string{"raw/a:2: note:", "thousands"},
		},
		"a ragged row": {
			files: one("a,b\n1,2\n1,2,3\n4,5\n"),
			needs: "a",
			want:  []string{"raw/a:3: error: the header has 2 cells, and this row has 3"},
		},
		"an open quote": {
			files: one("a,b\n1,\"x\n2,y\n"),
			data:  `"cutShort":"skip"`,
			needs: "a",
			want:  []string{"raw/a:2: error: a quoted cell is never closed"},
		},
		"a wide delimiter": {
			files: one("a§b\n1§2\n"),
			data:  `"delimiter":"§"`,
			needs: "a",
			want:  []string{`cannot split cells at "§"`},
		},
		"a hidden field": {
			files: one(`{"m":"own"}`),
			data:  `"files":["raw/{m}"]`,
			needs: "m",
			want:  []string{"raw/a:1: warning: {m} takes the place"},
		},
		"two columns": {
			files: one("a,a\n1,2\n"),
			needs: "a",
			want:  []string{`raw/a:1: error: two columns are called "a"`},
		},
		"a total row": {
			files: one("m,t,n\nx,t1,1\ny,t2,2\nTotal,,3\n"),
			needs: "n",
			want:  []string{"raw/a:4: warning: this row looks like a summary"},
		},
		"a units row": {
			files: one("m,n\n,ms\nx,1\ny,2\n"),
			needs: "m",
			want:  []string{"raw/a:2: warning: this row looks like units"},
		},
		"deep nesting": {
			files: one(`{"a":` + strings.Repeat("[", 1<<20)),
			needs: "a",
			want:  []string{"more than 512 deep [limit]"},
		},
		"a costly expression": {
			files: one(strings.Repeat("{\"a\":1}\n", 99)),
			data:  `"fields":[{"name":"f","expr":"count(1..9999, any(1..9999, # < a))"}]`,
			needs: "f",
			want:  []string{"raw/a:1: error", "steps on this row [limit]"},
		},
	}

	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			req := study{files: c.files, data: c.data, needs: c.needs}.request(t)
			sets, faults := Load(t.Context(), req)
			got := printed(req, faults)
			for _, want := range c.want {
				if !strings.Contains(got, want) {
					t.Errorf("no %q in:\n%s", want, got)
				}
			}
			sound := sets["runs"] != nil && !sets["runs"].Faulty
			if sound == faults.HasErrors() {
				t.Errorf("sound is %t with:\n%s", sound, got)
			}
		})
	}
}

func TestAllFaultsComeInOneRun(t *testing.T) {
	req := study{
		files: files{
			"raw/a": "{\"k\":1,\"cost\":1}\n{\"k\":2,,\"rare\":1}\n{\"k\":1,\"cost\":\"x\"}\n",
			"raw/b": "",
		},
		data: `"files":["raw/*","more/*"],"key":["k"],"require":["cots > 0","bad"],
			"fields":[{"name":"f","expr":"cost * 2"},{"name":"g","expr":"cots ?? 1"},{"name":"bad","expr":"1 +"}]`,
		needs: "f,g,rare",
	}.request(t)
	sets, faults := Load(t.Context(), req)
	var codes []string
	for _, fault := range faults {
		codes = append(codes, fault.Code)
	}
	const want = "bad-expression no-files bad-json empty-file unknown-field wrong-type duplicate-key"
	if strings.Join(codes, " ") != want {
		t.Fatalf("want %s, got:\n%s", want, printed(req, faults))
	}
	got := dump(sets["runs"].Rows, "f,g,rare")
	if !sets["runs"].Faulty || got != "2 null null | null null null" {
		t.Errorf("got %s", got)
	}
}

func TestOneBadSetLeavesTheOthers(t *testing.T) {
	req := study{files: files{"raw/a": "{", "g": "{}"}, data: `[{},{"name":"g","files":["g"]}]`, needs: "a"}.request(t)
	sets, faults := Load(t.Context(), req)
	if len(faults) != 1 || len(sets) != 1 || sets["g"].Rows.Len() != 1 {
		t.Errorf("got %v and %v", sets, faults)
	}
}

func TestLongRowIsRefused(t *testing.T) {
	for _, start := range []string{"{\"a\":1}\n{\"a\":\"", "[{\"a\":1},\n{\"a\":\"", "a,b\n1,\""} {
		for threads := 1; threads <= 2; threads++ {
			req := study{files: one(start + strings.Repeat("x", 3<<20)), needs: "a"}.request(t)
			_, faults := load(t.Context(), req, limits(threads, 1<<10, 64<<10))
			got := printed(req, faults)
			if len(faults) != 1 || !strings.HasPrefix(got, "raw/a:2: error: a row is larger than 1 MiB") {
				t.Errorf("%q on %d threads: %s", start, threads, got)
			}
		}
	}
}

func TestOuterNeedsNoWholeDocumentInMemory(t *testing.T) {
	const needs = "i,outer.model,outer.eval.name,outer.n"
	document := `{"model":"far","n":1,"run":{"rows":[{"i":1,"n":0},` +
		strings.Repeat(`{"i":2,"text":"..."},`, 500) +
		`{"i":3}],"model":"near"},"eval":{"name":"late"}}`
	want := `1 "near" "late" 1 | ` + strings.Repeat(`2 "near" "late" 1 | `, 500) + `3 "near" "late" 1`
	twoDocuments := document + `{"n":2,"run":{"rows":[{"i":4}]}}`
	for text, want := range map[string]string{document: want, twoDocuments: want + " | 4 null null 2"} {
		small := limits(2, 100, 200)
		if text == document { // two documents are each read whole
			small.Row = 1000
		}
		req := study{files: one(text), data: `"rows":"run.rows"`, needs: needs}.request(t)
		if got := describe(t, req, small, needs); !strings.HasPrefix(got, want+"\n") {
			t.Errorf("got %.200s", got)
		}
	}
}

func TestLinksStayInside(t *testing.T) {
	outside := study{files: one(`{"a":1}`), needs: "a"}.request(t).Dir
	for pattern, want := range map[string]string{
		"file":     "[outside-study]",
		"f*e":      "[outside-study]",
		"folder/*": "[outside-study]",
		"up/*":     "[outside-study]",
		"inner":    "",
		"**/a":     "",
	} {
		req := study{files: one(`{"a":2}`), data: `"files":["` + pattern + `"]`, needs: "a"}.request(t)
		up, _ := filepath.Rel(req.Dir, filepath.Join(outside, "raw"))
		for link, target := range map[string]string{
			"file":   filepath.Join(outside, "raw", "a"),
			"folder": filepath.Join(outside, "raw"),
			"up":     up,
			"inner":  "raw/a",
			"loop":   ".",
		} {
			if err := os.Symlink(target, filepath.Join(req.Dir, link)); err != nil {
				t.Skip(err)
			}
		}
		sets, faults := Load(t.Context(), req)
		got := printed(req, faults)
		if !strings.Contains(got, want) {
			t.Errorf("%s: %s", pattern, got)
		}
		if want == "" && (got != "" || dump(sets["runs"].Rows, "a") != "2") {
			t.Errorf("%s did not read the file inside: %s", pattern, got)
		}
	}
}

func TestGrowingFileIsHashedAsParsed(t *testing.T) {
	text := strings.Repeat("{\"a\":1}\n", 1000)
	req := study{files: one(text), needs: "a"}.request(t)
	log, err := os.OpenFile(filepath.Join(req.Dir, "raw", "a"), os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	var done, total int64
	req.Progress = func(d, all int64) {
		done, total = d, all
		fmt.Fprint(log, "{\"a\":2}\n{\"a")
	}
	sets, faults := load(t.Context(), req, limits(2, 100, 500))
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	file := sets["runs"].Files[0]
	want := fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
	if sets["runs"].Rows.Len() != 1000 || file.Bytes != 8000 || file.SHA256 != want {
		t.Errorf("%d rows, %+v", sets["runs"].Rows.Len(), file)
	}
	if done != 8000 || total != 8000 {
		t.Errorf("progress %d of %d", done, total)
	}
}

func TestCancelledLoadGivesNoRows(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	req := study{files: one(strings.Repeat("{\"a\":1}\n", 1000)), needs: "a"}.request(t)
	req.Progress = func(done, _ int64) {
		if done > 2000 {
			cancel()
		}
	}
	defer cancel()
	sets, faults := load(ctx, req, limits(2, 100, 200))
	if len(sets) > 0 || !faults.HasErrors() {
		t.Errorf("got %v and %v", sets, faults)
	}
}
