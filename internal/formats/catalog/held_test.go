package catalog

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/testenv"
)

// byRows takes one row at a time, and reads on past an error.
type byRows struct{ *formats.Visitor }

func (byRows) Stopped() bool { return false }

func (s byRows) NewBatch() formats.Batch { return s }

// byStretches makes a parser hold its rows.
type byStretches struct {
	byRows
	stretches *int
}

func (s byStretches) NewBatch() formats.Batch { return s }

func (s byStretches) AddStretch(stretch *formats.Stretch) {
	*s.stretches++
	stretch.AddEachTo(s)
}

// readBothWays gives all that each kind of sink was told.
func readBothWays(t *testing.T, text string) (single, held []string) {
	dir := testenv.Files(t, map[string]string{"rows": text})
	var told []string
	visitor := &formats.Visitor{Visit: func(row *formats.Row) {
		told = append(told, fmt.Sprintf("%d %d %+v", row.Line, row.Hash, row.Values))
	}}
	read := func(sink formats.Sink) []string {
		told, visitor.Faults = nil, nil
		locate := func(path string) string { return filepath.Join(dir, path) }
		Read(t.Context(), nil, &formats.Job{
			Data:      &recipe.Data{NAIsMissing: len(text)%2 == 0},
			Files:     []*formats.File{{Path: "rows", Size: int64(len(text)), Locate: locate}},
			Paths:     []formats.Path{{Name: "a"}, {Name: "b"}, {Name: "c"}, {Name: "d", Verbatim: true}, {Name: "e"}},
			RowHashes: true,
			Open:      func(file *formats.File) (*os.File, error) { return os.Open(file.OnDisk()) },
			Limits:    formats.Limits{Threads: 1, Head: 1 << 20, Chunk: 1 << 20, Row: 1 << 20},
		}, sink)
		describe := func(d diag.Diagnostic) string { return fmt.Sprint(d.Line, d.Message) }
		return append(told, lists.Map(visitor.Faults, describe)...)
	}

	stretches := 0
	single, held = read(byRows{visitor}), read(byStretches{byRows{visitor}, &stretches})
	if stretches == 0 {
		t.Fatal("no row was held")
	}
	return single, held
}

func TestHeldRowsAreReadAsAnyOthers(t *testing.T) {
	usual := [][]string{{"7", "0.25", "12345"}, {"true", "false"}, {`"x"`, `"y z"`}, {"1", "4.5"}}
	for _, format := range []struct {
		head, row string
		odd       []string
	}{
		{"a,b,c,d\n", "%s,%s,%s,%s\n", []string{
			"", " w ", "NA", "null", "007", "1.10", "1.234", `"1,234"`, "-3", "1e+5", "5.", "TRUE", "\u00a0é", `"a""b"`,
			"\"two\nlines\"", "1,2", "12345678901234567890",
		}},
		{"", `{"a":%s,"b":%s,"c":%s,"d":%s}` + "\n", []string{
			"null", `""`, `"a\"b"`, `"\ud800"`, "-0", "-3", "1e5", "1.10", "NaN", "[1]", "{}", `1,"a":2`, "tru",
			"12345678901234567890",
		}},
	} {
		for seed := range uint64(40) {
			random := rand.New(rand.NewPCG(seed, 0))
			var text strings.Builder
			text.WriteString(format.head)
			for row := range 600 {
				cells := lists.Map(usual, func(values []string) any {
					if row > 0 && random.IntN(200) == 0 {
						values = format.odd
					}
					return values[random.IntN(len(values))]
				})
				fmt.Fprintf(&text, format.row, cells...)
			}
			if single, held := readBothWays(t, text.String()); len(single) < 500 || !slices.Equal(single, held) {
				t.Fatalf("seed %d: one by one\n%q\nheld\n%q", seed, single, held)
			}
		}
	}
}
