package attempts

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/testenv"
)

// BenchmarkLoad is for profiling the readers alone. `make bench` measures the whole command.
func BenchmarkLoad(b *testing.B) {
	const jsonRow = `{"model":"model-%d","condition":"condition-%d","task":"task-%d","passed":%t,"usage":{"input":%d,"cacheRead":%d,"output":3120},"costUsd":%.6f,"wallMs":81234,` +
		`"checks":[{"id":"tests","passed":true},{"id":"lint","passed":true},{"id":"changelog","passed":false}],"summary":"Changed the \"refund\" path; ran the tests.\nAll done."}`
	const csvRow = `model-%d,condition-%d,task-%d,%t,%d,%d,3120,%.6f,81234,"Changed the ""refund"" path; ran the tests.` + "\nAll done.\""
	for _, c := range []struct {
		name, head, row, between, tail, tokens string
		rows                                   int
	}{
		{"jsonl", "", jsonRow, "\n", "\n", "usage.input + usage.cacheRead", 100_000},
		{"array", "[", jsonRow, ",", "]", "usage.input + usage.cacheRead", 100_000},
		{"csv", "model,condition,task,passed,usage.input,usage.cacheRead,usage.output,costUsd,wallMs,summary\n", csvRow, "\n", "\n", "usage.input + usage.cacheRead", 100_000},
		{"predicate", "", jsonRow, "\n", "\n", `count(checks, .id != "lint" && .passed)`, 100_000},
		{"small", "", jsonRow, "\n", "\n", "usage.input + usage.cacheRead", 200},
	} {
		b.Run(c.name, func(b *testing.B) {
			random, rows := rand.New(rand.NewPCG(1, 2)), make([]string, c.rows)
			for i := range rows {
				rows[i] = fmt.Sprintf(c.row, i%4, i/4%8, i/32%500, random.IntN(2) == 0, random.IntN(900), random.IntN(99000), random.Float64())
			}
			text := c.head + strings.Join(rows, c.between) + c.tail
			req := Request{
				Dir:   testenv.Files(b, map[string]string{"runs": text}),
				Data:  []*recipe.Data{{Name: "runs", Files: []recipe.Word{{Text: "runs"}}, Fields: []recipe.Formula{{Name: "tokens", Expr: recipe.Word{Text: c.tokens}}}}},
				Needs: map[string][]recipe.Word{"runs": {{Text: "model"}, {Text: "condition"}, {Text: "passed"}, {Text: "tokens"}, {Text: "costUsd"}}},
			}
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if _, faults := Load(b.Context(), req); len(faults) > 0 {
					b.Fatal(faults)
				}
			}
		})
	}
}
