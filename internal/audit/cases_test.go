package audit_test

import (
	"fmt"
	"strings"
)

// faultCase spoils a sound trial in one way. The trial raises the code when faulty is true, and is the near twin that
// does not when it is false.
type faultCase struct {
	code, says string
	spoil      func(t *trial, faulty bool)
}

func (c faultCase) faulty() *trial {
	t := soundTrial()
	c.spoil(t, true)
	return t
}

func (c faultCase) twin() *trial {
	t := soundTrial()
	c.spoil(t, false)
	return t
}

// faultCases has the checks that one spoilt trial can raise.
var faultCases = []faultCase{
	{"short-cell", "one: task2, a: 3 of 4", func(t *trial, faulty bool) {
		t.drop(func(a attempt) bool { return a.rep == 3 && (!faulty || (a.task == 2 && a.side == "a")) })
	}},
	{"short-cell", "task2, b: 0 of 4", func(t *trial, faulty bool) {
		t.drop(func(a attempt) bool { return a.task == 2 && (!faulty || a.side == "b") })
	}},
	{"short-cell", "12 have fewer than the 5 attempts planned", func(t *trial, faulty bool) {
		t.data = strings.Replace(t.data, "[run]}", fmt.Sprintf("[run], repeats: %d}", pick(faulty, 5, 4)), 1)
	}},
	{"short-cell", "task2, a: 3 of 4", func(t *trial, faulty bool) {
		t.each(func(a *attempt) { a.err = a.task == 2 && a.side == "a" && a.rep == 0 })
		t.drop(func(a attempt) bool { return a.err && faulty })
	}},
	{"short-cell", "task0, a: 3 of 4", func(t *trial, faulty bool) {
		t.data = strings.Replace(t.data, "key: [run, side, task, rep]", "key: [clock]", 1)
		t.attempts[0].rep = pick(faulty, 1, 0)
	}},

	{"duplicate-rows", "rows.csv:50 repeats rows.csv:2", func(t *trial, faulty bool) {
		t.data = "publish: fields"
		again := t.attempts[0]
		again.clock += pick(faulty, 0, 1)
		t.attempts = append(t.attempts, again)
	}},

	{"uneven-exclusions", "4 of 24 rows for one, a, against 0 of 24", func(t *trial, faulty bool) {
		crashes := map[string]int{"a": 4, "b": pick(faulty, 0, 3)}
		t.each(func(a *attempt) { a.err = a.rep == 0 && a.task < crashes[a.side] })
	}},

	{"blocked-order", "a had nearly finished before b began", func(t *trial, faulty bool) {
		t.sortBySide()
		t.each(func(a *attempt) { a.clock += pick(faulty && a.side == "b", 1000, 0) })
	}},
	{"blocked-order", "ran one after another", func(t *trial, faulty bool) {
		t.sortBySide()
		t.each(func(a *attempt) { a.clock += pick(a.side == "b", 1000, 0) })
		if !faulty {
			t.data = strings.Replace(t.data, "time: clock, ", "", 1)
		}
	}},

	{"pooled-vs-paired", "yet lower in 20 of 24 pairs", func(t *trial, faulty bool) {
		extra := pick(faulty, 400, 200)
		t.each(func(a *attempt) { a.tokens += pick(a.task == 0 && a.side == "a", extra, 0) })
	}},

	{"single-task", "Without task0, the lead vanishes", func(t *trial, faulty bool) {
		costlyTasks := pick(faulty, 1, 2)
		t.each(func(a *attempt) { a.tokens = 1000 + a.rep + pick(a.side == "a" && a.task < costlyTasks, 100, 0) })
	}},

	{"correlated-repeats", "nearer 6 tasks than 24 attempts", func(t *trial, faulty bool) {
		t.each(func(a *attempt) { a.ok = a.task < 3 })
		if !faulty {
			t.figures = strings.Replace(t.figures, "{rate: ok}", "{rate: ok, cluster: task}", 1)
		}
	}},

	{"mixed-pool", "without saying so in “T”", func(t *trial, faulty bool) {
		t.splitIntoTwoRuns()
		by := pick(faulty, "side", "run")
		t.figures = "tables: [{id: all, title: T, by: " + by + ", total: true, columns: [{measure: {rate: ok}}]}]"
	}},
	{"mixed-pool", "not repeats of one another", func(t *trial, faulty bool) {
		where := pick(faulty, "", ", where: {side: a}")
		t.figures = "stats: [{id: k, label: K, measure: {passAt: ok, k: 2}" + where + "}]"
	}},
	{"mixed-pool", "task5: only a", func(t *trial, faulty bool) {
		t.drop(func(a attempt) bool { return a.task == 5 && (!faulty || a.side == "b") })
	}},
	{"mixed-pool", "“run”, which separates experiments", func(t *trial, faulty bool) {
		t.splitIntoTwoRuns()
		if !faulty {
			t.figures = strings.ReplaceAll(t.figures, "{side: a}", "{side: a, run: [one, two]}")
		}
	}},

	{"outlier", "of the same task.", func(t *trial, faulty bool) {
		t.drop(func(a attempt) bool { return a.rep == 3 })
		t.attempts[0].tokens = pick(faulty, 9000, 3000)
	}},
	{"outlier", "rows.csv:2: “tokens” is 9,000", func(t *trial, faulty bool) {
		t.attempts[0].tokens = pick(faulty, 9000, 3000)
	}},
	{"outlier", "1 attempt succeeded with no tokens", func(t *trial, faulty bool) {
		t.data = "key: [side, task, rep]"
		t.attempts[0].tokens = 0
		t.attempts[0].ok = faulty
	}},

	{"small-n", "“Few” rests on 2 values", func(t *trial, faulty bool) {
		tasks := pick(faulty, "[task0, task1]", "[task0, task1, task2]")
		where := "{side: a, rep: 0, task: " + tasks + "}"
		t.figures = "stats: [{id: few, label: Few, measure: {mean: tokens}, where: " + where + "}]"
	}},

	{"typed-number", "The text says 55%", func(t *trial, faulty bool) {
		t.figures += "answer: It passed " + pick(faulty, "55%", `50%, or 12/24, at a fee of {{"1.25%"}}`)
	}},
}
