package attempts

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/testenv"
)

// fileLayout is how a benchmark's rows are written.
type fileLayout struct{ head, row, between, tail string }

func (l fileLayout) text(count int) string {
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([]string, count)
	for i := range rows {
		passed := random.IntN(2) == 0
		input := random.IntN(900)
		cacheRead := random.IntN(99000)
		rows[i] = fmt.Sprintf(l.row, i%4, i/4%8, i/32%500, passed, input, cacheRead, random.Float64())
	}
	return l.head + strings.Join(rows, l.between) + l.tail
}

// BenchmarkLoad is for profiling the readers alone. `make bench` measures the whole command.
func BenchmarkLoad(b *testing.B) {
	const (
		jsonRow = `{"model":"model-%d","condition":"condition-%d","task":"task-%d","passed":%t,` +
			`"usage":{"input":%d,"cacheRead":%d,"output":3120},"costUsd":%.6f,"wallMs":81234,` +
			`"checks":[{"id":"tests","passed":true},{"id":"lint","passed":true},{"id":"changelog","passed":false}],` +
			`"summary":"Changed the \"refund\" path; ran the tests.\nAll done."}`
		csvHead = "model,condition,task,passed,usage.input,usage.cacheRead,usage.output,costUsd,wallMs,summary\n"
		csvRow  = `model-%d,condition-%d,task-%d,%t,%d,%d,3120,%.6f,81234,` +
			`"Changed the ""refund"" path; ran the tests.` + "\nAll done.\""
		sum = "usage.input + usage.cacheRead"
	)
	lines := fileLayout{row: jsonRow, between: "\n", tail: "\n"}
	for _, c := range []struct {
		name   string
		layout fileLayout
		tokens string
		rows   int
	}{
		{"jsonl", lines, sum, 100_000},
		{"array", fileLayout{head: "[", row: jsonRow, between: ",", tail: "]"}, sum, 100_000},
		{"csv", fileLayout{head: csvHead, row: csvRow, between: "\n", tail: "\n"}, sum, 100_000},
		{"predicate", lines, `count(checks, .id != "lint" && .passed)`, 100_000},
		{"small", lines, sum, 200},
	} {
		b.Run(c.name, func(b *testing.B) { benchmarkLoad(b, c.layout.text(c.rows), c.tokens) })
	}
}

func benchmarkLoad(b *testing.B, text, tokens string) {
	data := &recipe.Data{
		Name:   "runs",
		Files:  []recipe.Word{{Text: "runs"}},
		Fields: []recipe.Formula{{Name: "tokens", Expr: recipe.Word{Text: tokens}}},
	}
	needs := []recipe.Word{{Text: "model"}, {Text: "condition"}, {Text: "passed"}, {Text: "tokens"}, {Text: "costUsd"}}
	req := Request{
		Dir:   testenv.Files(b, map[string]string{"runs": text}),
		Data:  []*recipe.Data{data},
		Needs: map[string][]recipe.Word{"runs": needs},
	}

	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, faults := Load(b.Context(), req); len(faults) > 0 {
			b.Fatal(faults)
		}
	}
}
