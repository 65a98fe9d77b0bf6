package attempts

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/testenv"
)

// enclosuresOf reads a file, and describes each enclosure as "first-end key=number@line".
func enclosuresOf(t *testing.T, text, rows string, limits formats.Limits) []string {
	t.Helper()
	data := &recipe.Data{Name: "d", Files: []recipe.Word{{Text: "rows.json"}}, Rows: recipe.Word{Text: rows}}
	sets, faults := load(t.Context(), Request{
		Dir:    testenv.Files(t, map[string]string{"rows.json": text}),
		Data:   []*recipe.Data{data},
		Needs:  map[string][]recipe.Word{"d": {{Text: "id"}}},
		Beside: func(key string) bool { return key != "config" },
	}, limits)
	if faults.HasErrors() {
		t.Fatal(faults)
	}

	var described []string
	for _, enclosure := range sets["d"].Enclosures.List {
		text := fmt.Sprintf("%d-%d", enclosure.First, enclosure.End)
		for _, number := range enclosure.Numbers {
			text += fmt.Sprintf(" %s=%s@%d", strings.Join(number.Keys, "."), number.Text, number.Line)
		}
		if enclosure.Partial {
			text += " partial"
		}
		described = append(described, text)
	}
	return described
}

func TestNumbersBesideTheRowsDoNotDependOnChunks(t *testing.T) {
	const entries = 60
	var lines, want []string
	for i := range entries {
		lines = append(lines, fmt.Sprintf(`{"n": %d, "runs": [{"id": 1}, {"id": 2}], "rate": "50.0%%"}`, i))
		want = append(want, fmt.Sprintf("%d-%d n=%d@%d rate=50.0%%@%[4]d", 2*i, 2*i+2, i, i+2))
	}
	text := `{"total": 120, "config": {"n": 1}, "entries": [` + "\n" + strings.Join(lines, ",\n") + "\n" +
		`], "board": [{"model": "a", "passed": 7}]}`
	want = append(want, "0-120 total=120@1 board.a.passed=7@62")

	for _, chunk := range []int{16, 100, 700, 1 << 16} {
		for _, threads := range []int{1, 4} {
			got := enclosuresOf(t, text, "entries.*.runs", limits(threads, 64, chunk))
			if strings.Join(got, "\n") != strings.Join(want, "\n") {
				t.Errorf("with chunks of %d on %d threads:\n%s", chunk, threads, strings.Join(got, "\n"))
			}
		}
	}
}

func TestAnEnclosureWithUnreadRowsIsPartial(t *testing.T) {
	const text = `{"total": 2, "tasks": [{"plain": {"n": 1, "runs": [{"id": 1}]}, "guided": {"runs": [{"id": 2}]}}]}`
	got := enclosuresOf(t, text, "tasks.*.plain.runs", defaultLimits())
	if want := "0-1 n=1@1 | 0-1 total=2@1 partial"; strings.Join(got, " | ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
