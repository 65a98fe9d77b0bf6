package attempts

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/formats"
)

func TestFaultsAreNamed(t *testing.T) {
	const grades = `{"name":"g","files":["g"]}]`
	for name, c := range map[string]struct {
		study
		want []string
	}{
		"every broken line":   {study{one("{\"a\":1}\n{\"a\":2,}\n{\"a\":3}\n{'a':4}\n"), ``, "a"}, []string{"raw/a:2:8: error: not valid JSON", "raw/a:4:2: error", "json.dumps"}},
		"a torn last line":    {study{one("{\"a\":1}\n{\"a\":\"x\n"), ``, "a"}, []string{"raw/a:2: error: the file looks cut short", "cutShort: skip"}},
		"a torn middle line":  {study{one("{\"a\":1,\n{\"a\":2}\n"), `"cutShort":"skip"`, "a"}, []string{"raw/a:1: error: the row breaks off"}},
		"a swallowed line":    {study{one("{\"a\":0}\n{\"a\":\n{\"a\":2}\n"), `"cutShort":"skip"`, "a"}, []string{"raw/a:2: error: the file looks cut short"}},
		"a torn array":        {study{one("[{\"a\":1},\n{\"a\":2}"), `"cutShort":"skip"`, "a"}, []string{"raw/a:2: error: the file looks cut short"}},
		"a torn gzip":         {study{one(gzipped(strings.Repeat("{\"a\":1}\n", 99))[:30]), `"cutShort":"skip"`, "a"}, []string{"compressed data stops early"}},
		"an empty file":       {study{one(" \n"), ``, "a"}, []string{"raw/a:1: error: the file is empty"}},
		"only a header":       {study{one("a,b\n"), ``, "a"}, []string{"[no-rows]"}},
		"a scalar row":        {study{one("{\"a\":1}\n5\n"), ``, "a"}, []string{"raw/a:2: error: a row must be an object, and this is 5"}},
		"mixed encodings":     {study{one("a\né\n\xe9t\n"), ``, "a"}, []string{"raw/a:3: error", "[bad-encoding]"}},
		"an LFS pointer":      {study{one("version https://git-lfs.github.com/spec/v1\n"), ``, "a"}, []string{"git lfs pull"}},
		"no file":             {study{files{"raw/runs.jsonl": "{}"}, `"files":["raw/run.jsonl"]`, "a"}, []string{"[no-files]", `did you mean "raw/runs.jsonl"?`}},
		"a pattern outside":   {study{one("{}"), `"files":["raw/../../*"]`, "a"}, []string{"[outside-study]"}},
		"a misspelt field":    {study{one(`{"usage":{"input":1}}`), ``, "usage.inptu,input"}, []string{`study.yaml:7: error: no row of "runs" has the field "usage.inptu"`, `did you mean "usage.input"?`}},
		"a misspelt member":   {study{one(`{"c":[{"passed":true}]}`), `"fields":[{"name":"f","expr":"all(c, .passd)"}]`, "f"}, []string{`"passd"`, `did you mean "passed"?`}},
		"a later field":       {study{one(`{"a":1}`), `"fields":[{"name":"f","expr":"g"},{"name":"g","expr":"a"}]`, "f"}, []string{"only the fields below it"}},
		"rows left out":       {study{one(`{"meta":{},"out":{"attempts":[{"ok":true}]}}`), ``, "ok"}, []string{"write `rows: out.attempts`"}},
		"rows misspelt":       {study{one(`{"attempts":[{"ok":true}]}`), `"rows":"atempts"`, "ok"}, []string{"did you mean `rows: attempts`?"}},
		"rows twice":          {study{one(`{"r":[{"a":1}],"r":[{"a":2}]}`), `"rows":"r"`, "a"}, []string{"error", "[repeated-json-key]"}},
		"an array as a value": {study{one("{\"a\":1}\n{\"a\":[1]}"), ``, "a"}, []string{"raw/a:2: error: a: the value is an array"}},
		"a wrong type":        {study{one(strings.Repeat("{\"a\":\"x\"}\n", 9)), `"fields":[{"name":"f","expr":"a * 2"}]`, "f"}, []string{`raw/a:5: error: f: a is "x", where a number is needed`, "in 4 more rows"}},
		"a wrong time":        {study{one("t\n01/02/2026\n"), `"time":"t"`, "t"}, []string{`raw/a:2: error: t: the value is "01/02/2026"`}},
		"a missing when":      {study{one("{\"e\":\"\"}\n{}"), `"exclude":[{"when":"e != ''"}]`, "e"}, []string{"raw/a:2: error: cannot tell whether to exclude"}},
		"require":             {study{one("a,b\n1,1\n1,2\n1,\n"), `"require":["a == b"]`, "a"}, []string{"raw/a:3: error: the row does not satisfy `a == b`", "raw/a:4: error"}},
		"a resumed run":       {study{one("{\"k\":1}\n{\"k\":2}\n{\"k\":\"1\"}\n"), `"key":["k"]`, "k"}, []string{"raw/a:3: error: lines 1 and 3 have the same key (k 1)", "raw/a:1: the earlier row", "keep: last"}},
		"dedupe by nothing":   {study{one("k,v\n,1\n,2\n3,3\n"), `"dedupe":{"by":["k"]}`, "v"}, []string{"raw/a:2: error: the row has none of the fields"}},
		"two matches":         {study{files{"raw/a": `{"id":1}`, "g": "id,s\n1,0\n1,1\n"}, `[{"join":{"data":"g","on":["id"]}},` + grades, "s"}, []string{`matches two rows of "g": g:2 and g:3`}},
		"no match at all":     {study{files{"raw/a": `{"id":1}`, "g": "id,s\n2,0\n"}, `[{"join":{"data":"g","on":["id"]}},` + grades, "s"}, []string{"[bad-join]"}},
		"a field on both":     {study{files{"raw/a": `{"id":1,"s":1}`, "g": "id,s\n1,0\n"}, `[{"join":{"data":"g","on":["id"]}},` + grades, "s"}, []string{"warning", "[join-conflict]"}},
		"a join to itself":    {study{one(`{"id":1}`), `"join":{"data":"runs","on":["id"]}`, "id"}, []string{"before itself"}},
		"a repeated key":      {study{one(`{"a":1,"a":2}`), ``, "a"}, []string{`raw/a:1: warning: the key "a" comes twice`}},
		"near twins":          {study{one("{\"m\":\"Sonnet\"}\n{\"m\":\"sonnet \"}"), ``, "m"}, []string{`raw/a:2: warning: m is "sonnet " here and "Sonnet"`}},
		"1,234":               {study{one("m,n\nx,\"1,234\"\n"), ``, "n"}, []string{"raw/a:2: error: n: the number is ambiguous", "decimal: point"}},
		"1.234 by semicolons": {study{one("m;n\nx;1.234\n"), ``, "n"}, []string{"[ambiguous-number]"}},
		"text after 1,234":    {study{one("x;w\n1,234;1\n2;abc\n3;2\n4;3\n"), `"fields":[{"name":"y","expr":"x + w"}]`, "y"}, []string{"[ambiguous-number]", "where a number is needed [wrong-type]"}},
		"1,234 beside 0.5":    {study{one("c,n\n0.5,\"1,234\"\n"), ``, "n"}, []string{"raw/a:2: note:", "thousands"}},
		"a ragged row":        {study{one("a,b\n1,2\n1,2,3\n4,5\n"), ``, "a"}, []string{"raw/a:3: error: the header has 2 cells, and this row has 3"}},
		"an open quote":       {study{one("a,b\n1,\"x\n2,y\n"), `"cutShort":"skip"`, "a"}, []string{"raw/a:2: error: a quoted cell is never closed"}},
		"a wide delimiter":    {study{one("a§b\n1§2\n"), `"delimiter":"§"`, "a"}, []string{`cannot split cells at "§"`}},
		"a hidden field":      {study{one(`{"m":"own"}`), `"files":["raw/{m}"]`, "m"}, []string{"raw/a:1: warning: {m} takes the place"}},
		"two columns":         {study{one("a,a\n1,2\n"), ``, "a"}, []string{`raw/a:1: error: two columns are called "a"`}},
		"a total row":         {study{one("m,t,n\nx,t1,1\ny,t2,2\nTotal,,3\n"), ``, "n"}, []string{"raw/a:4: warning: this row looks like a summary"}},
		"a units row":         {study{one("m,n\n,ms\nx,1\ny,2\n"), ``, "m"}, []string{"raw/a:2: warning: this row looks like units"}},
		"deep nesting":        {study{one(`{"a":` + strings.Repeat("[", 1<<20)), ``, "a"}, []string{"more than 512 deep [limit]"}},
		"a costly expression": {study{one(strings.Repeat("{\"a\":1}\n", 99)), `"fields":[{"name":"f","expr":"count(1..9999, any(1..9999, # < a))"}]`, "f"}, []string{"raw/a:1: error", "steps on this row [limit]"}},
	} {
		t.Run(name, func(t *testing.T) {
			req := c.request(t)
			sets, faults := Load(t.Context(), req)
			got := printed(req, faults)
			for _, want := range c.want {
				if !strings.Contains(got, want) {
					t.Errorf("no %q in:\n%s", want, got)
				}
			}
			if sound := sets["runs"] != nil && !sets["runs"].Faulty; sound == faults.HasErrors() {
				t.Errorf("sound is %t with:\n%s", sound, got)
			}
		})
	}
}

func TestAllFaultsComeInOneRun(t *testing.T) {
	req := study{files{"raw/a": "{\"k\":1,\"cost\":1}\n{\"k\":2,,\"rare\":1}\n{\"k\":1,\"cost\":\"x\"}\n", "raw/b": ""},
		`"files":["raw/*","more/*"],"key":["k"],"require":["cots > 0","bad"],"fields":[{"name":"f","expr":"cost * 2"},{"name":"g","expr":"cots ?? 1"},{"name":"bad","expr":"1 +"}]`, "f,g,rare"}.request(t)
	sets, faults := Load(t.Context(), req)
	var codes []string
	for _, fault := range faults {
		codes = append(codes, fault.Code)
	}
	if got, want := strings.Join(codes, " "), "bad-expression no-files bad-json empty-file unknown-field wrong-type duplicate-key"; got != want {
		t.Fatalf("want %s, got:\n%s", want, printed(req, faults))
	}
	if got := dump(sets["runs"].Rows, "f,g,rare"); !sets["runs"].Faulty || got != "2 null null | null null null" {
		t.Errorf("got %s", got)
	}
}

func TestOneBadSetLeavesTheOthers(t *testing.T) {
	sets, faults := Load(t.Context(), study{files{"raw/a": "{", "g": "{}"}, `[{},{"name":"g","files":["g"]}]`, "a"}.request(t))
	if len(faults) != 1 || len(sets) != 1 || sets["g"].Rows.Len() != 1 {
		t.Errorf("got %v and %v", sets, faults)
	}
}

func TestLongRowIsRefused(t *testing.T) {
	for _, start := range []string{"{\"a\":1}\n{\"a\":\"", "[{\"a\":1},\n{\"a\":\"", "a,b\n1,\""} {
		for threads := 1; threads <= 2; threads++ {
			req := study{one(start + strings.Repeat("x", 3<<20)), ``, "a"}.request(t)
			_, faults := load(t.Context(), req, formats.Limits{Threads: threads, Head: 1 << 10, Chunk: 64 << 10, Row: 1 << 20})
			if got := printed(req, faults); len(faults) != 1 || !strings.HasPrefix(got, "raw/a:2: error: a row is larger than 1 MiB") {
				t.Errorf("%q on %d threads: %s", start, threads, got)
			}
		}
	}
}

func TestOuterNeedsNoWholeDocumentInMemory(t *testing.T) {
	const needs = "i,outer.model,outer.eval.name,outer.n"
	document := `{"model":"far","n":1,"run":{"rows":[{"i":1,"n":0},` + strings.Repeat(`{"i":2,"text":"..."},`, 500) + `{"i":3}],"model":"near"},"eval":{"name":"late"}}`
	want := `1 "near" "late" 1 | ` + strings.Repeat(`2 "near" "late" 1 | `, 500) + `3 "near" "late" 1`
	for text, want := range map[string]string{document: want, document + `{"n":2,"run":{"rows":[{"i":4}]}}`: want + " | 4 null null 2"} {
		maxRow := 1000
		if text != document {
			maxRow = 1 << 20 // two documents are each read whole
		}
		req := study{one(text), `"rows":"run.rows"`, needs}.request(t)
		if got := describe(t, req, formats.Limits{Threads: 2, Head: 100, Chunk: 200, Row: maxRow}, needs); !strings.HasPrefix(got, want+"\n") {
			t.Errorf("got %.200s", got)
		}
	}
}

func TestLinksStayInside(t *testing.T) {
	outside := study{one(`{"a":1}`), ``, "a"}.request(t).Dir
	for pattern, want := range map[string]string{"file": "[outside-study]", "f*e": "[outside-study]", "folder/*": "[outside-study]", "up/*": "[outside-study]", "inner": "", "**/a": ""} {
		req := study{one(`{"a":2}`), `"files":["` + pattern + `"]`, "a"}.request(t)
		up, _ := filepath.Rel(req.Dir, filepath.Join(outside, "raw"))
		for link, target := range map[string]string{"file": filepath.Join(outside, "raw", "a"), "folder": filepath.Join(outside, "raw"), "up": up, "inner": "raw/a", "loop": "."} {
			if err := os.Symlink(target, filepath.Join(req.Dir, link)); err != nil {
				t.Skip(err)
			}
		}
		sets, faults := Load(t.Context(), req)
		if got := printed(req, faults); !strings.Contains(got, want) || (want == "" && (got != "" || dump(sets["runs"].Rows, "a") != "2")) {
			t.Errorf("%s: %s", pattern, got)
		}
	}
}

func TestGrowingFileIsHashedAsParsed(t *testing.T) {
	text := strings.Repeat("{\"a\":1}\n", 1000)
	req := study{one(text), ``, "a"}.request(t)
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
	sets, faults := load(t.Context(), req, formats.Limits{Threads: 2, Head: 100, Chunk: 500, Row: 1 << 20})
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	file := sets["runs"].Files[0]
	if want := fmt.Sprintf("%x", sha256.Sum256([]byte(text))); sets["runs"].Rows.Len() != 1000 || file.Bytes != 8000 || file.SHA256 != want || done != 8000 || total != 8000 {
		t.Errorf("%d rows, %+v, progress %d of %d", sets["runs"].Rows.Len(), file, done, total)
	}
}

func TestCancelledLoadGivesNoRows(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	req := study{one(strings.Repeat("{\"a\":1}\n", 1000)), ``, "a"}.request(t)
	req.Progress = func(done, _ int64) {
		if done > 2000 {
			cancel()
		}
	}
	defer cancel()
	if sets, faults := load(ctx, req, formats.Limits{Threads: 2, Head: 100, Chunk: 200, Row: 1 << 20}); len(sets) > 0 || !faults.HasErrors() {
		t.Errorf("got %v and %v", sets, faults)
	}
}
