package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

func TestSyncLeavesAFileThatWouldBeTooLargeOnceFilled(t *testing.T) {
	const definition = `title: Made up
date: 2026-01-01
data: {runs: {files: runs.csv}}
tables: [{id: all, title: All, by: task, columns: [{label: Rows, measure: {count: rows}}]}]
`
	// The table takes a little over 100,000 bytes, so the 42nd, on line 124, passes 4 MiB.
	rows := "task\n"
	for i := range 100 {
		rows += fmt.Sprintf("%03d%s\n", i, strings.Repeat("x", 997))
	}
	const region = "<!-- recount: s table all -->\n<!-- /recount -->\n\n"
	for name, c := range map[string]struct{ readme, line string }{
		"by its tables":     {strings.Repeat(region, 50), "124"},
		"with its own text": {region + strings.Repeat("x", 4<<20-50_000), "1"},
	} {
		dir := testenv.Files(t, map[string]string{
			"content/studies/s/study.yaml": definition,
			"content/studies/s/runs.csv":   rows,
			"README.md":                    c.readme,
		})
		var out, errs strings.Builder
		args := []string{"sync", "--content", filepath.Join(dir, "content"), filepath.Join(dir, "README.md")}
		status := run(t.Context(), args, &out, &errs)
		if status != 1 {
			t.Errorf("%s: exit %d", name, status)
		}
		for _, want := range []string{"README.md:" + c.line + ":", "once filled, the file is larger than 4 MiB"} {
			if !strings.Contains(errs.String(), want) {
				t.Errorf("%s: no %q in:\n%.1000s", name, want, errs.String())
			}
		}
		if testenv.Tree(t, dir)["README.md"] != c.readme {
			t.Errorf("%s: the file was changed", name)
		}
	}
}
