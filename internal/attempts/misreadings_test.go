package attempts

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
)

// reading is a study, and what reading it gives.
type reading struct {
	files       files
	data, needs string
	said        string // each diagnostic's code and line
	rows        string // as dump gives them, if they matter
}

// checkReadings reads each case whole, and on several threads in small chunks.
func checkReadings(t *testing.T, cases map[string]reading) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			req := study{files: c.files, data: c.data, needs: c.needs}.request(t)
			sets, faults := Load(t.Context(), req)
			var said []string
			for _, fault := range faults {
				said = append(said, fmt.Sprintf("%s %s:%d", fault.Severity, fault.Code, fault.Line))
				if fault.Severity == diag.Warning && fault.Doubt == nil {
					t.Errorf("the reader is not told of %s", fault.Code)
				}
			}
			if got := strings.Join(said, ", "); got != c.said {
				t.Fatalf("want %q, got:\n%s", c.said, printed(req, faults))
			}
			if c.rows != "" && dump(sets["runs"].Rows, c.needs) != c.rows {
				t.Errorf("got  %s\nwant %s", dump(sets["runs"].Rows, c.needs), c.rows)
			}

			whole := describe(t, req, limits(1, 96, 1<<16), c.needs)
			if got := describe(t, req, limits(3, 96, 24), c.needs); got != whole {
				t.Errorf("in chunks:\n%s\nwhole:\n%s", got, whole)
			}
		})
	}
}

func TestStrayQuotes(t *testing.T) {
	const (
		head  = "task,ok,answer\n"
		stray = head + "t1,true,\"Call me\nt2,false,x\nt3,false,Ishmael\"\nt4,true,\"y, z\"\n"
		stop  = "error stray-quote:2"
	)
	checkReadings(t, map[string]reading{
		"commas":         {files: one(stray), needs: "ok", said: stop},
		"tabs":           {files: one(strings.ReplaceAll(stray, ",", "\t")), needs: "ok", said: stop},
		"CRLF":           {files: one(strings.ReplaceAll(stray, "\n", "\r\n")), needs: "ok", said: stop},
		"the next row":   {files: one(head + "t1,true,\"a\nt2,false,12\"\n"), needs: "ok", said: stop},
		"a blank line":   {files: one(head + "t1,1,\"a, b\n\nt2,0,c\"\n"), needs: "ok", said: stop},
		"only words":     {files: one(head + "t1,PASS,\"a\nt2,FAIL,b\"\n"), needs: "ok", said: stop},
		"in the middle":  {files: one("task,answer,ok\nt1,\"a,true\nt2,b\",false\n"), needs: "ok", said: stop},
		"little to show": {files: one("task,note\nt1,\"a\nt2,b\"\n"), needs: "task", said: "warning stray-quote:2"},
		"escaped quotes": {
			files: one(head + "t1,true,\"Say \"\"hi\"\"\nt2,false,x\"\n"),
			needs: "ok",
			said:  "warning stray-quote:2",
		},
		"a table like the file": {
			files: one(head + "t1,true,\"name,valid,note\nbob,true,x\nann,false,y\"\n"),
			needs: "ok",
			said:  "warning stray-quote:2",
		},
		"said to be rows": {
			files: one(stray),
			data:  `"multiline":false`,
			needs: "ok,answer",
			rows:  `true "\"Call me" | false "x" | false "Ishmael\"" | true "y, z"`,
		},
		"said to be a cell": {files: one(stray), data: `"multiline":true`, needs: "ok", rows: "true | true"},

		"prose":   {files: one(head + "t1,true,\"Hi\nWell, yes, no\"\n"), needs: "ok", rows: "true"},
		"a table": {files: one(head + "t1,true,\"a,b,c\n1,2,3\nx,y,z\"\n"), needs: "ok", rows: "true"},
		"a grid":  {files: one(head + "7,1,\"Grid:\n1,0,1\n0,1,0\"\n"), needs: "ok", rows: "1"},
		"code":    {files: one(head + "t1,1,\"def f(a,b,c):\n  return g(a,b,c)\"\n"), needs: "ok", rows: "1"},
	})
}

func TestIDsThatLookLikeNumbers(t *testing.T) {
	const byTask = `"ids":["t"],"dedupe":{"by":["t"]},"key":["t"]`
	var csv, lines, want []string
	for item := 1; item <= 120; item++ {
		csv = append(csv, fmt.Sprintf("3.%d", item))
		lines = append(lines, fmt.Sprintf(`{"t":"3.%d"}`, item))
		want = append(want, fmt.Sprintf(`"3.%d"`, item))
	}
	all := strings.Join(want, " | ")
	checkReadings(t, map[string]reading{
		"JSON": {files: one(strings.Join(lines, "\n")), data: byTask, needs: "t", rows: all},
		"CSV":  {files: one("t\n" + strings.Join(csv, "\n")), data: byTask, needs: "t", rows: all},
		"a few": {
			files: one(`[{"t":"2301.001"},{"t":"2301.0010"}]`),
			data:  byTask,
			needs: "t",
			said:  "warning similar-labels:1",
			rows:  `"2301.001" | "2301.0010"`,
		},
		"a join": {
			files: files{"raw/a": `[{"t":"1.100"},{"t":"1.1"}]`, "g": "t,s\n1.1,5\n1.100,6\n"},
			data:  `[{"ids":["t"],"join":{"data":"g","on":["t"]}},{"name":"g","files":["g"]}]`,
			needs: "s",
			rows:  "6 | 5",
		},
		"an expression": {
			files: one("t\n1.1\n1.10\n7\n007\n"),
			data:  `"fields":[{"name":"f","expr":"t in ['1.10', '007']"}]`,
			needs: "f",
			rows:  "false | true | false | true",
		},
		"an expression on JSON numbers, which keep no spelling": {
			files: one(`[{"t":1.10},{"t":1.2},{"t":7}]`),
			data:  `"fields":[{"name":"f","expr":"t == '1.10' || t == '007'"}]`,
			needs: "f",
			rows:  "true | false | true",
		},
		"an expression on cells that lost their zeros": {
			files: one("t\n1\n2.0\n3\n"),
			data:  `"fields":[{"name":"f","expr":"t in ['01', '2']"}]`,
			needs: "f",
			rows:  "true | true | false",
		},
		"whole numbers as texts": {
			files: one("{\"t\":\"2\"}\n{\"t\":\"2.0\"}\n"),
			data:  `"ids":["t"]`,
			needs: "t",
			said:  "warning similar-labels:2",
			rows:  "2 | 2",
		},

		"a temperature": {files: one("t\n0.7\n0.70\n1\n1.0\n"), data: byTask, needs: "t", rows: "0.7 | 1"},
		"amounts":       {files: one("t\n1.25\n1.250\n"), needs: "t", rows: "1.25 | 1.25"},
	})
}

func TestWordsForNothing(t *testing.T) {
	exclude := func(when string) string { return fmt.Sprintf(`"exclude":[{"when":%q}]`, when) }
	rows := func(word string) files { return one("k,error\n1,\n2," + word + "\n3,boom\n4,boom\n") }
	field := func(source string) string { return fmt.Sprintf(`"fields":[{"name":"f","expr":%q}]`, source) }
	emptyText := one("\n\n" + `{"k":1,"error":""}`)
	const warning = "warning missing-as-text:3"
	checkReadings(t, map[string]reading{
		"null":     {files: rows("null"), data: exclude("error != nil"), needs: "k", said: warning},
		"None":     {files: rows("None"), data: exclude(`(error ?? "") != ""`), needs: "k", said: warning},
		"NaN":      {files: rows("NaN"), data: exclude(`(error ?? "ok") != "ok"`), needs: "k", said: warning},
		"a field":  {files: rows("N/A"), data: field("nil == error"), needs: "f", said: warning},
		"in JSON":  {files: emptyText, data: exclude("error != nil"), needs: "k", said: warning},
		"named":    {files: rows("null"), data: exclude(`error != nil && error != "null"`), needs: "k", rows: "1 | 2"},
		"the hint": {files: rows("N/A"), data: exclude(`(error ?? "") not in ["", "N/A"]`), needs: "k", rows: "1 | 2"},
		"a label":  {files: rows("none"), data: field("error ?? 'x'"), needs: "f"},
		"dropped anyway": {
			files: rows("null"),
			data:  `"exclude":[{"when":"error != nil"},{"when":"k == 2"}]`,
			needs: "k",
		},
	})
}

func TestEmptyLists(t *testing.T) {
	input := one(`{"checks":[{"passed":true}],"errors":[{"passed":true}],"calls":[{"n":1}],"ran":true}` + "\n" +
		`{"checks":[ ],"errors":[],"calls":[],"ran":false}`)
	cases := map[string]reading{
		"excluded": {
			files: input,
			data:  `"fields":[{"name":"ok","expr":"all(checks, .passed)"}],"exclude":[{"when":"len(checks) == 0"}]`,
			needs: "ok",
		},
	}
	for source, warns := range map[string]bool{
		"all(checks, .passed)":                     true,
		"none(checks, !.passed)":                   true,
		"not any(checks, !.passed)":                true,
		"count(checks, .passed) == len(checks)":    true,
		"len(filter(checks, !.passed)) == 0":       true,
		"all(map(checks, .passed), #) ? 1 : 0":     true,
		"len(checks) > 0 && all(checks, .passed)":  false,
		"all(checks, .passed) && len(checks) > 0":  false,
		"len(checks) == 0 || all(checks, .passed)": false,
		"all(checks, .passed) && ran":              false,
		"any(checks, .passed)":                     false,
		"none(errors, .passed)":                    false,
		"none(calls, .n > 5)":                      false,
	} {
		c := reading{files: input, data: fmt.Sprintf(`"fields":[{"name":"ok","expr":%q}]`, source), needs: "ok"}
		if warns {
			c.said = "warning empty-list:2"
		}
		cases[source] = c
	}
	checkReadings(t, cases)
}

func TestRowsOfTotals(t *testing.T) {
	const (
		table = "model,task,n\na,t1,10\na,t2,25\na,t3,30\n"
		lines = `{"task":"t1","n":10}` + "\n" + `{"task":"t2","n":25}` + "\n" + `{"task":"t3","n":30}` + "\n"
		fifth = "warning not-an-attempt:5"
	)
	cases := map[string]reading{
		"two rows":      {files: one(table + ",Sum,65\n,Mean,21.67\n"), said: fifth + ", warning not-an-attempt:6"},
		"tabs":          {files: one(strings.ReplaceAll(table+"a,Total,65\n", ",", "\t")), said: fifth},
		"not last file": {files: files{"raw/a": table + ",,65\n", "raw/b": table}, said: fifth},
		"JSON":          {files: one("\n" + lines + `{"task":"TOTAL","n":65}`), said: fifth},
		"JSON, blank":   {files: one("\n" + lines + `{"n":65}`), said: fifth},
		"JSON, others":  {files: one("\n" + lines + `{"type":"summary","accuracy":0.5}`), said: fifth},
		"JSON, by key": {
			files: one("{\n\"a\":{\"n\":1},\n\"b\":{\"n\":2},\n\"c\":{\"n\":4},\n\"total\":{\"n\":7}}"),
			data:  `"rows":"*"`,
			said:  fifth,
		},
		"of words":     {files: one("task,n\nt1,PASS\nt2,FAIL\nt3,PASS\nTotal,2/3\n"), said: fifth},
		"of truths":    {files: one("task,n\nt1,true\nt2,false\nt3,true\nTotal,2\n"), said: fifth},
		"excluded":     {files: one(table + "a,Total,65\n"), data: `"exclude":[{"when":"task == 'Total'"}]`},
		"a task's gap": {files: one("task,n,error\nt1,1,\nt2,0,boom\ntotal,1,\n")},
		"by chance":    {files: one("task,n\nt1,10\nt2,20\nt3,30\n")},
	}
	for _, last := range []string{
		"a,Total,65", ",,65", "a,,65", ",,21.7", "All,All,21.67", "a,**Average:**,21.7", "a,Gesamt,65", "a,合计,65",
		"a,TOTAL (3),65", "a,Total tokens,65", "a,Total,70", ",Overall,5",
	} {
		cases[last] = reading{files: one(table + last + "\n"), said: fifth}
	}
	for _, last := range []string{"a,total,28", "a,mean,12", "a,sum_2,65", "a,,28", "a,t4,65"} {
		cases[last] = reading{files: one(table + last + "\n")}
	}
	for name, c := range cases {
		c.needs = "n"
		cases[name] = c
	}
	checkReadings(t, cases)
}

func TestPointsThatMaySetOffThousands(t *testing.T) {
	const (
		german  = "task\tn\nt1\t987\nt2\t1.234\nt3\t12.500\n"
		warning = "warning ambiguous-number:3"
	)
	checkReadings(t, map[string]reading{
		"beside hundreds": {files: one(german), needs: "n", said: warning},
		"of tokens":       {files: one("task,tokens\nt1,\nt2,1.234\n"), needs: "tokens", said: warning},
		"settled":         {files: one(german), data: `"decimal":"comma"`, needs: "n", rows: "987 | 1234 | 12500"},
		"not read":        {files: one(german), needs: "task"},
		"three decimals":  {files: one("task\tseconds\nt1\t1.234\nt2\t12.500\n"), needs: "seconds"},
		"proven":          {files: one(german + "t4\t0.5\n"), needs: "n"},
	})
}

func TestOrderOfFilesInDedupe(t *testing.T) {
	reruns := files{"raw/run9": "k,v\n1,9\n", "raw/run10": "k,v\n1,10\n2,10\n"}
	rule := func(keys string) string { return `"dedupe":{"by":["k"],` + keys + "}" }
	const warning = "warning file-order:2"
	checkReadings(t, map[string]reading{
		"last":           {files: reruns, data: rule(`"keep":"last"`), needs: "v", said: warning, rows: "10 | 9"},
		"first":          {files: reruns, data: rule(`"keep":"first"`), needs: "v", said: warning},
		"last, natural":  {files: reruns, data: rule(`"keep":"last","order":"natural"`), needs: "v", rows: "10 | 10"},
		"first, natural": {files: reruns, data: rule(`"order":"natural"`), needs: "v", rows: "10 | 9"},
		"by name":        {files: reruns, data: rule(`"order":"name"`), needs: "v", rows: "10 | 10"},
		"by time":        {files: reruns, data: `"time":"v",` + rule(`"keep":"last"`), needs: "v", rows: "10 | 10"},
		"no conflict": {
			files: files{"raw/run9": "k\n1\n1\n", "raw/run10": "k\n2\n"},
			data:  rule(`"keep":"last"`),
			needs: "k",
		},
	})
}

func TestOneModelUnderTwoNames(t *testing.T) {
	const warning = "warning similar-labels:3"
	cases := map[string]reading{}
	for _, c := range []struct{ first, second, task, said string }{
		{"acme/large-2", "router/acme/large-2", "t2", warning},
		{"gpt-4o", "openai:gpt-4o", "t2", warning},
		{"azure/gpt-4o", "openai/gpt-4o", "t2", warning},
		{"claude-3", "us.anthropic.claude-3", "t2", warning},
		{"llama3", "llama3:latest", "t2", warning},
		{"gpt-4o", "gpt-4o-2024-08-06", "t2", warning},
		{"claude-3.5", "claude_3_5", "t1", warning},
		{"gpt-4o", "gpt4o", "t1", warning},

		{"azure/gpt-4o", "openai/gpt-4o", "t1", ""},
		{"gpt-4o", "router/gpt-4o", "t1", ""},
		{"gpt-4", "gpt-4o", "t2", ""},
		{"gpt-4.1", "gpt-41", "t2", ""},
		{"llama3:8b", "qwen3:8b", "t2", ""},
		{"llama:instruct", "qwen:instruct", "t2", ""},
		{"gpt-4o/cot", "claude-3/cot", "t2", ""},
	} {
		cases[fmt.Sprint(c)] = reading{
			files: one(fmt.Sprintf("model,task\n%s,t1\n%s,%s\n", c.first, c.second, c.task)),
			data:  `"design":{"task":"task","condition":"model"}`,
			needs: "model,task",
			said:  c.said,
		}
	}
	checkReadings(t, cases)
}

func TestEachFaultIsCountedUnderItsOwnCode(t *testing.T) {
	five := func(code string, first int) (said string) {
		for line := first; line < first+5; line++ {
			said += fmt.Sprintf("error %s:%d, ", code, line)
		}
		return said
	}
	checkReadings(t, map[string]reading{
		"two kinds": {
			files: one("a;b\n" + strings.Repeat("1,234;1\n", 6) + "1;x\n"),
			data:  `"fields":[{"name":"f","expr":"a + b"}]`,
			needs: "f",
			said:  five("ambiguous-number", 2) + "error wrong-type:8, error ambiguous-number:7",
		},
		"all twins": {
			files: one("m\nfoo\nFoo\nbar\nbar.\n"),
			needs: "m",
			said:  "warning similar-labels:3, warning similar-labels:5",
		},
	})
}

func TestOuterIsReadFromTheBytesThatAreHashed(t *testing.T) {
	document := `{"rows":[` + strings.Repeat(`{"i":1},`, 500) + `{"i":2}],"model":"old"}`
	req := study{files: one(document), data: `"rows":"rows"`, needs: "outer.model"}.request(t)
	req.Progress = func(done, _ int64) {
		if done < 1000 { // the first pass comes after the head, and reports no progress
			return
		}
		file, err := os.OpenFile(filepath.Join(req.Dir, "raw", "a"), os.O_WRONLY, 0)
		if err != nil {
			t.Error(err)
			return
		}
		defer file.Close()
		if _, err := file.WriteAt([]byte("new"), int64(strings.Index(document, "old"))); err != nil {
			t.Error(err)
		}
	}
	_, faults := load(t.Context(), req, limits(1, 100, 200))
	if got := printed(req, faults); !strings.Contains(got, "it changed while it was read") {
		t.Errorf("got %q", got)
	}
}
