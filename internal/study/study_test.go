package study

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// head is the first three lines of a sound study.
const head = "title: T\ndate: 2026-01-01\ndata: {runs: {files: r.csv}}\n"

// wantOneFault checks that a fourth line gives one fault, on that line, with a hint, and with some text in its report.
func wantOneFault(t *testing.T, line, want string) {
	t.Helper()
	_, diags := Parse("study.yaml", head+line)
	var out strings.Builder
	if err := diags.Print(&out, false); err != nil {
		t.Fatal(err)
	}

	isOneFault := len(diags) == 1 && diags[0].Line == 4 && diags[0].Hint != ""
	if !isOneFault || !strings.Contains(out.String(), want) {
		t.Errorf("%s: want one fault on line 4 with %q, got:\n%s", line, want, out.String())
	}
}

func TestFaultsOfAStudy(t *testing.T) {
	for _, c := range []struct{ line, want string }{
		{"chrats: []", `did you mean "charts"?`},
		{"updated: 2026-02-30", "a real date"},
		{"updated: 2025-01-01", "before `date`"},
		{"tags: {a: b}", "expected text, found a mapping"},
		{"hero: [nobody]", `no stat has the id "nobody"`},
		{"sources: [{id: a, title: A, url: 'javascript:x'}]", "a web address"},
		{"labels: {m: {a: Curated, 11 lines}}", "holds a comma in quotes"},
		{"stats: [{id: ../a, label: A, quoted: 1}]", "cannot be an id"},
		{"stats: [{id: a, label: A, quoted: 1}, {id: A, label: B, quoted: 2}]", "used twice"},
		{"charts: [{id: a, title: A, kind: bar, measure: {count: rows}}]", "needs `by` or `points`"},
		{"charts: [{id: a, title: A, kind: bar, by: a}]", "needs a `measure`"},
		{"tables: [{id: a, title: A, columns: [{measure: {count: rows}}]}]", "add `by`"},
	} {
		wantOneFault(t, c.line, c.want)
	}
}

func TestFaultsOfAMeasure(t *testing.T) {
	for _, c := range []struct{ measure, want string }{
		{"passed", "such as {rate: passed}"},
		{"{rat: ok}", `did you mean "rate"?`},
		{"{rate: ok, mean: x}", "exactly one kind"},
		{"{median: x, cluster: t}", "is for rate, mean, sum and formula"},
		{"{mean: x, k: many}", "`k` does not go with `mean`"},
		{"{rate: ok, any: t, of: n}", "`any` does not go with `of`"},
		{"{mean: x, interval: clopper-pearson}", "Clopper-Pearson is for a rate"},
		{"{mean: x, missing: fail}", "score ?? 0"},
		{"{rate: ok, level: 95}", "between 0 and 1"},
		{"{quantile: x, q: 1}", "use `min` and `max`"},
		{"{share: x, by: t}", "`share` needs `top`"},
		{"{passAt: ok, k: 2}", "design: {task"},
	} {
		wantOneFault(t, "stats: [{id: a, label: A, measure: "+c.measure+"}]", c.want)
	}
}

func TestFaultsOfAStat(t *testing.T) {
	for _, c := range []struct{ keys, want string }{
		{"measure: {count: rows}, data: run", `did you mean "runs"?`},
		{"measure: {count: rows}, versus: {a: b}", "go together"},
		{"measure: {count: rows}, where: {a: null}", "write [null]"},
		{"measure: {count: rows}, expect: 1,396", "a comma ends a value"},
		{"measure: {count: rows}, expect: about 3", "a printed figure"},
		{"measure: {count: rows}, quoted: 3", "a quoted figure has no"},
		{"quoted: 50% (6/15)", "does not add up"},
		{"quoted: 17.4s, unit: ms", "not in the unit ms"},
	} {
		wantOneFault(t, "stats: [{id: a, label: A, "+c.keys+"}]", c.want)
	}
}

func TestFaultsOfAComparison(t *testing.T) {
	for _, c := range []struct{ keys, want string }{
		{"measure: {mean: x}, quoted: 1", `unknown key "quoted"`},
		{"measure: {sum: x}", "no test over attempts"},
		{"measure: {rate: x, cluster: t}", "treat those clusters as independent"},
		{"measure: {rate: x}, claim: equivalent", "needs `margin`"},
		{"measure: {rate: x}, claim: equivalent, margin: 10", "0.1 or 10 points"},
	} {
		wantOneFault(t, "comparisons: [{id: a, title: A, where: {c: x}, versus: {c: y}, "+c.keys+"}]", c.want)
	}
}

func TestInnerFiguresAddToOuterOnes(t *testing.T) {
	s, diags := Parse("study.yaml", head+`
charts:
  - id: c
    title: C
    kind: bar
    by: model
    where: {suite: a, level: 1.10}
    measure: {median: tokens, unit: tokens}
    series:
      - {name: One, where: {suite: b, rep: [1, 2]}}
      - {name: Two, where: {level: null}, versus: {suite: b}, as: ratio}`)
	if len(diags) > 0 {
		t.Fatalf("%#v", diags)
	}

	describe := func(f Figure) string {
		text := ""
		for _, c := range f.Where {
			text += c.Field.Text + "=" + c.Values[0].Text + " "
		}
		return text + f.Unit
	}
	series := s.Charts[0].Series
	one, two := describe(series[0].Figure), describe(series[1].Figure)
	if one != "level=1.10 suite=b rep=1 tokens" || two != "suite=a ratio" {
		t.Errorf("got %q and %q", one, two)
	}
}

// shipped gives the text of each study that comes with the program, by its path.
func shipped(t testing.TB) map[string]string {
	paths, err := filepath.Glob(filepath.Join(testenv.Root(t), "content", "studies", "*", "study.yaml"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no shipped study", err)
	}

	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

func FuzzParse(f *testing.F) {
	for _, text := range shipped(f) {
		f.Add(text)
	}
	const column = "{across: z, measure: {count: rows}, expect: {a: {b: {c: {n: 1}}}}}"
	f.Add(head + "tables: [{id: a, title: A, by: [x, y], total: true, columns: [x, " + column + "]}]")

	f.Fuzz(func(t *testing.T, text string) {
		s, diags := Parse("study.yaml", text)
		if s == nil && !diags.HasErrors() {
			t.Fatal("no study and no error")
		}
		for _, d := range diags {
			if d.File != "study.yaml" || d.Line < 1 || d.Hint == "" {
				t.Fatalf("a diagnostic without place or hint: %#v", d)
			}
		}
	})
}
