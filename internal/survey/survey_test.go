package survey

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/testenv"
)

// The rows in these tests are made up. The tests of package draft take many more layouts through to their figures.

func TestEachOpeningHasItsOwnFields(t *testing.T) {
	const rows = `{"results": [{"task": "x", "passed": true}, {"task": "y", "passed": false}]}`
	dir := testenv.Files(t, map[string]string{"a.json": rows, "b.json": rows})
	found := Files(t.Context(), []string{dir}, nil, nil)

	first, _ := found.Open(nil)
	first.RenameCapture(first.Table.Get("file"), "model")
	second, _ := found.Open(nil)
	if first.Pattern() != "raw/{model}.json" || second.Pattern() != "raw/{file}.json" {
		t.Errorf("the patterns are %s and %s", first.Pattern(), second.Pattern())
	}
	names := profile.Names(second.Table.Columns)
	if !slices.Equal(names, []string{"passed", "position", "task", "file"}) {
		t.Errorf("the fields are %v", names)
	}
}

// BenchmarkManyTasks has a key and two rows for each task. Its time should grow as the tasks do.
func BenchmarkManyTasks(b *testing.B) {
	for _, tasks := range []int{10_000, 40_000} {
		var members []string
		for i := range tasks {
			const member = `"k%d": [{"task": "t%[1]d", "ok": 1}, {"task": "t%[1]d", "ok": 0}]`
			members = append(members, fmt.Sprintf(member, i))
		}
		dir := testenv.Files(b, map[string]string{"r.json": `{"results": {` + strings.Join(members, ",") + "}}"})
		b.Run(fmt.Sprint(tasks), func(b *testing.B) {
			for b.Loop() {
				Files(b.Context(), []string{dir}, nil, nil)
			}
		})
	}
}
