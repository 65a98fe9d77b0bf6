package attempts

import (
	"fmt"
	"strings"
	"testing"
)

// reshaping is a study, with either the rows that it gives or the start of its error.
type reshaping struct {
	study
	want, wantError string
}

func (c reshaping) check(t *testing.T) {
	t.Helper()
	if c.wantError == "" {
		if got := dump(c.mustLoad(t).Rows, c.needs); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
		return
	}
	req := c.request(t)
	_, faults := Load(t.Context(), req)
	if got := printed(req, faults); !faults.HasErrors() || !strings.Contains(got, c.wantError) {
		t.Errorf("%q is not in:\n%s", c.wantError, got)
	}
}

func TestSingleValuesAreRows(t *testing.T) {
	const byModel = `{"gpt": {"t1": true, "t2": false}, "claude": {"t1": null}, "version": 2}`
	for name, c := range map[string]reshaping{
		"members": {
			study: study{one(byModel), `"rows":"{model}.{task}","value":"ok"`, "model,task,ok"},
			want:  `"gpt" "t1" true | "gpt" "t2" false | "claude" "t1" null`,
		},
		"elements": {
			study: study{
				one(`[{"id": "q1", "graded": [true, false]}, {"graded": [true], "id": "q2"}]`),
				`"rows":"*.graded.{repeat}","value":"ok"`, "outer.id,repeat,ok",
			},
			want: `"q1" 0 true | "q1" 1 false | "q2" 0 true`,
		},
		"an array at the end, in each line": {
			study: study{one(`{"s":[0.5,NaN]}` + "\n" + `{"s":[1]}`), `"rows":"s","value":"a \"b\""`, `a "b"`},
			want:  `0.5 | null | 1`,
		},
		"no path": {
			study: study{one(`["C", "I"]`), `"value":"grade"`, "grade"},
			want:  `"C" | "I"`,
		},
		"among objects": {
			study: study{one(`{"a": true, "b": {"ok": false, "n": 2}}`), `"rows":"{task}","value":"ok"`, "task,ok,n"},
			want:  `"a" true null | "b" false 2`,
		},
		"not asked for": {
			study:     study{one(byModel), `"rows":"{model}.{task}"`, "ok"},
			wantError: "write `value: <a name for them>`",
		},
		"an array too deep": {
			study:     study{one("[\n[true]]"), `"value":"ok"`, "ok"},
			wantError: "raw/a:2: error: a row must be an object",
		},
	} {
		t.Run(name, c.check)
	}
}

func TestEqualValuesAreIdenticalOnlyInIdenticalEntries(t *testing.T) {
	const entry = `{"id": 1, "runs": {"a": [true, true], "b": [true]}}`
	rows := entry + "\n" + strings.Replace(entry, "1", "2", 1) + "\n" + entry
	set := study{one(rows), `"rows":"runs.*","value":"ok"`, "ok"}.mustLoad(t)
	if got, want := fmt.Sprint(set.Identical), "[[0 6] [1 7] [2 8]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// stackOf is the recipe that stacks the fields a and b.
func stackOf(name, value string) string {
	const fields = `[{"label":"A","field":"a"},{"label":"B","field":"b"}]`
	return fmt.Sprintf(`"stack":{"fields":%s,"name":%q,"value":%q}`, fields, name, value)
}

func TestStacking(t *testing.T) {
	stack := stackOf("model", "ok")
	for name, c := range map[string]reshaping{
		"CSV": {
			study: study{one("task,a,b\nt1,true,false\nt2,,true\n"), stack, "task,model,ok"},
			want:  `"t1" "A" true | "t1" "B" false | "t2" "A" null | "t2" "B" true`,
		},
		"inside objects": {
			study: study{one(`{"a":{"n":1},"b":{"n":2}}` + "\n" + `{"b":{"n":3}}`), stack, "model,ok.n"},
			want:  `"A" 1 | "B" 2 | "A" null | "B" 3`,
		},
		"before fields, which can still read a stacked one": {
			study: study{one("a,b\n3,5\n"), stack + `,"fields":[{"name":"gain","expr":"ok - a"}]`, "gain"},
			want:  `0 | 2`,
		},
		"into one of the fields": {
			study: study{one("a,b\n3,5\n"), stackOf("b", "a"), "b,a"},
			want:  `"A" 3 | "B" 5`,
		},
		"before a join": {
			study: study{
				files: files{"raw/ok": "task,a,b\nt1,true,false\n", "cost": "task,b,a\nt1,7,5\n"},
				data: `[{` + stack + `,"join":{"data":"costs","on":["task","model"]}},` +
					`{"name":"costs","files":["cost"],` + stackOf("model", "cost") + `}]`,
				needs: "ok,cost",
			},
			want: `true 5 | false 7`,
		},
		"a field that no row has": {
			study:     study{one("task,a,bb\nt1,1,0\n"), stack, "ok"},
			wantError: `no row of "runs" has the field "b"`,
		},
		"a field that would be hidden": {
			study:     study{one("model,a,b\nm,1,0\n"), stack, "ok"},
			wantError: `raw/a:2: error: the row has a field "model"`,
		},
	} {
		t.Run(name, c.check)
	}
}

func TestStackedRowsAreCountedAndTraced(t *testing.T) {
	set := study{one("task,a,b\nt1,1,1\nt2,1,1\nt1,1,1\n"), stackOf("model", "ok"), "ok"}.mustLoad(t)
	got := fmt.Sprint(set.Steps, set.Identical, set.Rows.Origin(2), set.Rows.Origin(3))
	const want = "[{read Read from 1 file 0 3} {stack Split into a row for each model 0 6}] [[0 4] [1 5]] " +
		"{raw/a 3} {raw/a 3}"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestATotalUnderAWideTableIsFoundOnce(t *testing.T) {
	req := study{one("task,a,b\nt1,10,3\nt2,25,4\nt3,1,9\nTotal,36,16\n"), stackOf("model", "n"), "model,n"}.request(t)
	_, faults := Load(t.Context(), req)
	got := printed(req, faults)
	if len(faults) != 1 || !strings.Contains(got, "raw/a:5: warning: this row looks like") {
		t.Error(got)
	}
}

func TestStackingOnSeveralThreads(t *testing.T) {
	var rows strings.Builder
	var want []string
	for i := range 300 {
		fmt.Fprintf(&rows, `{"a":%d}`+"\n", i)
		want = append(want, fmt.Sprint(i), "null")
	}
	rows.WriteString(`{"b":-1}`)
	want = append(want, "null", "-1")

	req := study{one(rows.String()), stackOf("model", "n"), "n"}.request(t)
	limits := defaultLimits()
	limits.Threads, limits.Head, limits.Chunk = 3, 64, 64
	sets, faults := load(t.Context(), req, limits)
	if len(faults) > 0 || dump(sets["runs"].Rows, "n") != strings.Join(want, " | ") {
		t.Errorf("the rows differ\n%s", printed(req, faults))
	}
}
