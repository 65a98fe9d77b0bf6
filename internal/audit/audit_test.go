package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/audit"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

// attempt is a made-up row.
type attempt struct {
	run, side     string
	task, rep     int
	ok, err       bool
	tokens, clock int
}

// trial is a sound made-up study, which each case spoils in one way: 6 tasks, 2 sides and 4 repeats, interleaved.
type trial struct {
	attempts      []attempt
	data, figures string
}

func sound() *trial {
	t := &trial{
		data: "key: [run, side, task, rep], time: clock, exclude: [{when: err, reason: Crashed}], design: {task: task, condition: side, repeat: rep, within: [run]}",
		figures: `stats:
  - {id: passed, label: Passed, measure: {rate: ok}, where: {side: a}}
  - {id: used, label: Used, measure: {median: tokens, unit: tokens}, where: {side: a}}
comparisons:
  - {id: cost, title: Cost, measure: {mean: tokens, unit: tokens}, where: {side: a}, versus: {side: b}}
`}
	for rep := range 4 {
		for task := range 6 {
			for i, side := range []string{"a", "b"} {
				t.attempts = append(t.attempts, attempt{"one", side, task, rep, (task+rep)%2 == 0, false, 1000 + 30*((task+rep)%4) + i*(50+task), len(t.attempts)})
			}
		}
	}
	return t
}

func (t *trial) each(change func(*attempt)) {
	for i := range t.attempts {
		change(&t.attempts[i])
	}
}

func (t *trial) drop(unwanted func(attempt) bool) {
	t.attempts = slices.DeleteFunc(t.attempts, unwanted)
}

func (t *trial) run(test testing.TB) (*evidence.Evidence, diag.List) {
	var rows strings.Builder
	rows.WriteString("run,side,task,rep,ok,err,tokens,clock\n")
	for _, a := range t.attempts {
		fmt.Fprintf(&rows, "%s,%s,task%d,%d,%t,%t,%d,%d\n", a.run, a.side, a.task, a.rep, a.ok, a.err, a.tokens, 1_700_000_000+a.clock)
	}
	rep, diags := studytest.Run(test, "data: {runs: {files: rows.csv, "+t.data+"}}\n"+t.figures, rows.String())
	if diags.HasErrors() {
		test.Fatal(studytest.Text(diags))
	}
	return rep.Evidence, diags
}

func withCode(e *evidence.Evidence, code string) []evidence.Finding {
	return slices.DeleteFunc(slices.Clone(e.Findings), func(f evidence.Finding) bool { return f.Code != code })
}

// Each case raises its code when faulty is true, and is the near twin that does not when it is false.
var cases = []struct {
	code, says string
	spoil      func(t *trial, faulty bool)
}{
	{"short-cell", "task2, a: 3 of 4", func(t *trial, faulty bool) {
		t.drop(func(a attempt) bool { return a.rep == 3 && (!faulty || (a.task == 2 && a.side == "a")) })
	}},
	{"short-cell", "task2, b: 0 of 4", func(t *trial, faulty bool) {
		t.drop(func(a attempt) bool { return a.task == 2 && (!faulty || a.side == "b") })
	}},
	{"short-cell", "12 of 12 cells fell short of the 5 attempts planned", func(t *trial, faulty bool) {
		t.data = strings.Replace(t.data, "[run]}", fmt.Sprintf("[run], repeats: %d}", pick(faulty, 5, 4)), 1)
	}},
	{"short-cell", "task2, a: 3 of 4", func(t *trial, faulty bool) {
		t.each(func(a *attempt) { a.err = a.task == 2 && a.side == "a" && a.rep == 0 })
		t.drop(func(a attempt) bool { return a.err && faulty })
	}},
	{"mixed-pool", "table all", func(t *trial, faulty bool) {
		t.each(func(a *attempt) { a.run = pick(a.task < 3, "one", "two") })
		t.figures = "tables: [{id: all, title: T, by: " + pick(faulty, "side", "run") + ", total: true, columns: [{measure: {rate: ok}}]}]"
	}},
	{"short-cell", "task0, a: 3 of 4", func(t *trial, faulty bool) {
		t.data, t.attempts[0].rep = strings.Replace(t.data, "key: [run, side, task, rep]", "key: [clock]", 1), pick(faulty, 1, 0)
	}},
	{"mixed-pool", "no repeats of one another", func(t *trial, faulty bool) {
		t.figures = "stats: [{id: k, label: K, measure: {passAt: ok, k: 2}" + pick(faulty, "", ", where: {side: a}") + "}]"
	}},
	{"outlier", "of the same task.", func(t *trial, faulty bool) {
		t.drop(func(a attempt) bool { return a.rep == 3 })
		t.attempts[0].tokens = pick(faulty, 9000, 3000)
	}},
	{"duplicate-rows", "rows.csv:50 repeats rows.csv:2", func(t *trial, faulty bool) {
		t.data, t.attempts = "publish: fields", append(t.attempts, t.attempts[0])
		t.attempts[48].clock += pick(faulty, 0, 1)
	}},
	{"uneven-exclusions", "4 of 24 rows for one, a, against 0 of 24", func(t *trial, faulty bool) {
		t.each(func(a *attempt) { a.err = a.rep == 0 && a.task < 4 && (a.side == "a" || (!faulty && a.task < 3)) })
	}},
	{"blocked-order", "a had all but finished before b began", func(t *trial, faulty bool) {
		slices.SortStableFunc(t.attempts, func(x, y attempt) int { return strings.Compare(x.side, y.side) })
		t.each(func(a *attempt) { a.clock += pick(faulty && a.side == "b", 1000, 0) })
	}},
	{"blocked-order", "In the order read", func(t *trial, faulty bool) {
		slices.SortStableFunc(t.attempts, func(x, y attempt) int { return strings.Compare(x.side, y.side) })
		t.data = strings.Replace(t.data, "time: clock, ", "", pick(faulty, 1, 0))
	}},
	{"pooled-vs-paired", "yet it is lower in 20 of 24 pairs", func(t *trial, faulty bool) {
		t.each(func(a *attempt) { a.tokens += pick(a.task == 0 && a.side == "a", pick(faulty, 400, 200), 0) })
	}},
	{"single-task", "Without task0 it vanishes", func(t *trial, faulty bool) {
		t.each(func(a *attempt) { a.tokens = 1000 + a.rep + pick(a.side == "a" && a.task < pick(faulty, 1, 2), 100, 0) })
	}},
	{"correlated-repeats", "nearer 6 tasks than 24 attempts", func(t *trial, faulty bool) {
		t.each(func(a *attempt) { a.ok = a.task < 3 })
		t.figures = strings.Replace(t.figures, "{rate: ok}", "{rate: ok, cluster: task}", pick(faulty, 0, 1))
	}},
	{"mixed-pool", "task5: only on the first side", func(t *trial, faulty bool) {
		t.drop(func(a attempt) bool { return a.task == 5 && (!faulty || a.side == "b") })
	}},
	{"mixed-pool", `"run", which separates experiments`, func(t *trial, faulty bool) {
		t.each(func(a *attempt) { a.run = pick(a.task < 3, "one", "two") })
		t.figures = strings.ReplaceAll(t.figures, "{side: a}", pick(faulty, "{side: a}", "{side: a, run: [one, two]}"))
	}},
	{"outlier", "rows.csv:2: tokens is 9,000", func(t *trial, faulty bool) { t.attempts[0].tokens = pick(faulty, 9000, 3000) }},
	{"outlier", "1 attempt succeeded with no tokens", func(t *trial, faulty bool) {
		t.data, t.attempts[0].tokens, t.attempts[0].ok = "key: [side, task, rep]", 0, faulty
	}},
	{"small-n", "Stat few rests on 2 values", func(t *trial, faulty bool) {
		t.figures = "stats: [{id: few, label: Few, measure: {mean: tokens}, where: {side: a, rep: 0, task: [task0, task1" + pick(faulty, "", ", task2") + "]}}]"
	}},
	{"typed-number", "The text says 55%", func(t *trial, faulty bool) {
		t.figures += "answer: It passed " + pick(faulty, "55%", `50%, or 12/24, at a fee of {{"1.25%"}}`)
	}},
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func TestASoundStudyPassesEveryCheck(t *testing.T) {
	e, diags := sound().run(t)
	if len(diags) > 0 || len(e.Checks) != len(audit.Codes()) || slices.ContainsFunc(e.Checks, func(c evidence.Check) bool { return c.Status != evidence.Passed }) {
		t.Errorf("%s%+v", studytest.Text(diags), e.Checks)
	}
}

func TestEachCodeIsRaisedOnceAndNotByItsTwin(t *testing.T) {
	untested := audit.Codes()
	for _, c := range cases {
		untested = slices.DeleteFunc(untested, func(code string) bool { return code == c.code })
		faulty, twin := sound(), sound()
		c.spoil(faulty, true)
		c.spoil(twin, false)
		e, diags := faulty.run(t)
		found := withCode(e, c.code)
		if len(found) != 1 || !strings.Contains(found[0].Message+strings.Join(found[0].Details, "; "), c.says) || found[0].Advice == "" || !strings.Contains(studytest.Text(diags), "["+c.code+"]") {
			t.Errorf("%s: want %q once, got %+v", c.code, c.says, found)
		}
		if e, _ := twin.run(t); len(withCode(e, c.code)) > 0 {
			t.Errorf("%s (%s): the twin raised %+v", c.code, c.says, withCode(e, c.code))
		}
	}
	if len(untested) > 0 {
		t.Errorf("no case for %v", untested)
	}
}

func TestTheOrderOfFilesSaysNothingOfBlocks(t *testing.T) {
	const rows = "id,x\n1,1\n2,2\n3,3\n4,4\n"
	e := studytest.Must(t, "data: {runs: {files: 'raw/{side}.csv', design: {condition: side}}}", "", "raw/a.csv", rows, "raw/b.csv", rows).Evidence
	if check := e.Checks[slices.Index(audit.Codes(), "blocked-order")]; len(e.Findings) > 0 || check.Status != evidence.NotChecked {
		t.Errorf("%+v %+v", e.Findings, check)
	}
}

func TestErrorsThatStayInTheRows(t *testing.T) {
	rows := "side,x,error\n" + strings.Repeat("a,1,\nb,2,\n", 6) + strings.Repeat("a,3,\nb,0,Timed out\n", 4)
	rep := studytest.Must(t, "data: {runs: {files: rows.csv, design: {condition: side}}}\nstats: [{id: s, label: S, measure: {mean: x}}]", rows)
	if found := withCode(rep.Evidence, "uneven-exclusions"); len(found) != 1 || !strings.Contains(found[0].Message, "Errors fall unevenly: 4 of 10 rows for b") {
		t.Errorf("%+v", found)
	}
	if published, _ := studytest.File(t, rep, "runs.jsonl"); strings.Contains(published, "Timed out") {
		t.Error("the messages are published")
	}
}

func TestMissingValuesThatFallOnOneCondition(t *testing.T) {
	rows := "side,x\n" + strings.Repeat("a,1\nb,2\n", 6) + strings.Repeat("a,3\nb,\n", 4)
	rep := studytest.Must(t, "data: {runs: {files: rows.csv, design: {condition: side}}}\ncharts: [{id: c, title: C, kind: bar, by: side, measure: {mean: x}}]", rows)
	if found := withCode(rep.Evidence, "uneven-exclusions"); len(found) != 1 || !strings.Contains(found[0].Message, "4 of 10 rows for b") {
		t.Errorf("%+v", found)
	}
}

func TestReconstructedAndWithheldRows(t *testing.T) {
	for _, c := range cases {
		madeUp, withheld := sound(), sound()
		c.spoil(madeUp, true)
		madeUp.figures += "\nsources: [{id: r, title: R, kind: reconstruction}]"
		if e, _ := madeUp.run(t); (len(withCode(e, c.code)) > 0) != (c.code == "small-n" || c.code == "typed-number") {
			t.Errorf("%s on a reconstruction: %+v", c.code, e.Findings)
		}
		c.spoil(withheld, true)
		withheld.data = strings.TrimPrefix(withheld.data+", publish: none", "publish: fields, ")
		e, diags := withheld.run(t)
		if text := fmt.Sprint(e.Findings) + studytest.Text(diags); len(withCode(e, c.code)) != 1 || strings.Contains(text, "task0") || strings.Contains(text, "task2") || strings.Contains(text, "9,000") {
			t.Errorf("%s on withheld rows: %s", c.code, text)
		}
	}
}

func TestAcknowledgements(t *testing.T) {
	study := sound()
	study.figures += "answer: 55% or 66%\nacknowledge:\n  - {code: typed-number, subject: 55%, reason: From elsewhere.}\n  - {code: outlier, reason: Gone.}"
	e, diags := study.run(t)
	if e.Findings[0].Acknowledged != "From elsewhere." || e.Findings[1].Acknowledged != "" || diags.Count(diag.Warning) != 2 || !strings.Contains(studytest.Text(diags), "[stale-acknowledgement]") {
		t.Errorf("%s", studytest.Text(diags))
	}
}

// BenchmarkAudit has tasks grow with the rows, the worst case for pairing. Its time for each row should stay level.
func BenchmarkAudit(b *testing.B) {
	for _, tasks := range []int{1_000, 10_000, 100_000} {
		study := sound()
		study.attempts, study.data = nil, study.data+", publish: none"
		for i := range 8 * tasks {
			study.attempts = append(study.attempts, attempt{"one", pick(i%2 == 0, "a", "b"), i / 2 % tasks, i / 2 / tasks, i%3 == 0, false, 1000 + i*7919%500, i})
		}
		b.Run(fmt.Sprint(len(study.attempts), "rows"), func(b *testing.B) {
			for b.Loop() {
				study.run(b)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(study.attempts)), "ns/row")
		})
	}
}
