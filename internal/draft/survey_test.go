package draft

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/catalog"
	"github.com/recount/recount/internal/survey"
	"github.com/recount/recount/internal/testenv"
)

func TestFilesAndRowsThatDoNotCount(t *testing.T) {
	runCases(t, map[string]draftCase{
		"a copy of the file": {
			files:   files{"r.csv": gridCSV, "r (1).csv": gridCSV},
			stats:   gridStats,
			phrases: []string{"A copy of another file"},
		},
		"two runs that agree": {
			files: files{"a.jsonl": setupJSON(0, "\n"), "b.jsonl": setupJSON(0, "\n")},
			stats: "25% (2/8); 25% (2/8); 16; 4",
		},
		"settings beside them": {
			files:   files{"r.csv": gridCSV, "config.json": "{ // a comment\n}"},
			stats:   gridStats,
			phrases: []string{"config.json"},
		},
		"a total below": {
			files:   files{"r.csv": gridCSV + "Total,,,8,\n"},
			stats:   gridStats,
			phrases: []string{"exclude:"},
		},
		"a second total that adds nothing up": {
			files: files{"r.csv": "task,ok\na,1\nb,0\nc,1\nTotal,2\nd,1\nTotal,1\n"},
			stats: "75% (3/4); 4; 4",
		},
		"a task called sum": {
			files: files{"r.csv": "task,ok\nadd,1\nsum,0\n"},
			stats: "50% (1/2); 2; 2",
		},
		"a torn last line": {
			files:   files{"r.jsonl": setupJSON(0, "\n") + "\n" + `{"task": "t`},
			stats:   "25% (2/8); 8; 4",
			phrases: []string{"cutShort: skip", "cut short"},
		},
	})
}

func TestRowsInsideADocument(t *testing.T) {
	a, b := setupJSON(0, ","), setupJSON(1, ",")
	runCases(t, map[string]draftCase{
		"rows in an object": {
			files:   files{"r.json": `{"score": 0.99, "summary": [{"passed": true}], "results": [` + a + "]}"},
			stats:   "25% (2/8); 8; 4",
			phrases: []string{"rows: results"},
		},
		"rows under keys": {
			files:   files{"r.json": `{"models": {"a": {"runs": [` + a + `]}, "b": {"runs": [` + b + "]}}}"},
			stats:   gridStats,
			phrases: []string{"models.{key}.runs"},
		},
		"rows in a list of runs": {
			files: files{"r.json": `[{"model": "a", "accuracy": 0.9, "cases": [` + a + `]}, ` +
				`{"model": "b", "accuracy": 0.9, "cases": [` + b + "]}]"},
			stats:   gridStats,
			phrases: []string{"*.cases", "outer.model"},
		},
		"checks inside attempts": {
			files: files{"r.json": `{"runs": [{"task": "a", "ok": true, "checks": [{"ok": true}, {"ok": true}]}, ` +
				`{"task": "b", "ok": false, "checks": [{"ok": true}, {"ok": false}]}]}`},
			stats:   "50% (1/2); 2; 2",
			phrases: []string{"rows: runs\n"},
		},
	})
}

func TestKeyedRowsWithMoreFieldsThanAreSurveyed(t *testing.T) {
	fields := ""
	for i := range 900 {
		fields += fmt.Sprintf(`, "detail%d": 7`, i)
	}
	const rows = `{"results": {"a": {"correct": true%s}, "b": {"correct": false%[1]s}, "summary": {"n": 2}}}`
	got := mustDraft(t, request(t, testenv.Files(t, files{"r.json": fmt.Sprintf(rows, fields)})))
	got.want("50% (1/2); 2", `== "summary"`)
}

func TestGrades(t *testing.T) {
	runCases(t, map[string]draftCase{
		"beside plain rows": {
			files: files{
				"runs.jsonl": `{"task": "a", "seconds": 3}` + "\n" + `{"task": "b", "seconds": 5}`,
				"grades.csv": "task,passed\nb,0\na,1\n",
			},
			stats:   "50% (1/2); 2; 2",
			phrases: []string{"on: [task]", "median: seconds"},
		},
		"by the parts of a path": {
			files: files{
				"a/1.jsonl": codexLog("1"),
				"a/2.jsonl": codexLog("2"),
				"b/1.jsonl": codexLog("3"),
				"b/2.jsonl": codexLog("4"),
				"g.csv":     "passed,task,model\nyes,1,a\nno,2,a\nyes,1,b\nyes,2,b\n",
			},
			stats:   "50% (1/2); 100% (2/2); 4; 2",
			phrases: []string{"Compared by: model (2 values)\n"},
		},
		"by file name": {
			files: files{
				"x/a.jsonl": codexLog("1"),
				"x/b.jsonl": codexLog("2"),
				"x/c.jsonl": codexLog("3"),
				"g.csv":     "log,task,passed\nx/a.jsonl,p,true\nx/b.jsonl,q,false\nx/z.jsonl,r,true\n",
			},
			stats:   "50% (1/2); 3; 2",
			phrases: []string{"missing: skip", "match 2 of 3", "1 row of the grades"},
		},
		"by session": {
			files: files{
				"a.txt":   codexLog("s1") + codexLog("s2"),
				"g.jsonl": `{"thread": "s2", "score": 1}` + "\n" + `{"thread": "s1", "score": 1}`,
			},
			stats:   "100% (2/2); 2",
			phrases: []string{"on: [session]"},
		},
		"logs alone": {
			files:   files{"a.jsonl": codexLog("1")},
			stats:   "9; 1",
			phrases: []string{"holds no grade"},
		},
	})
}

func TestHarnessThatDisagreesWithItself(t *testing.T) {
	const report = `{"total_instances": 3, "resolved_instances": 2, ` +
		`"resolved_ids": ["a"], "unresolved_ids": ["b"], "incomplete_ids": ["c"]}`
	got := mustDraft(t, request(t, testenv.Files(t, files{"m.r.json": report})))
	got.want("50% (1/2); 2; 2", "disputed:", "2 printed, 1 recounted", "No prediction was submitted")
}

// tally is a made-up harness. Its file has the word TALLY, and then the status of each task.
var tally = &formats.Format{
	Name:      "tally",
	Title:     "Tally",
	Harness:   true,
	Draft:     formats.DraftHints{UnsubmittedStatus: "absent"},
	Recognise: func(head *formats.Head) bool { return bytes.HasPrefix(head.Bytes, []byte("TALLY ")) },
	Read: func(_ context.Context, job *formats.Job, sink formats.Sink) (formats.Result, diag.List) {
		file := job.Files[0]
		text, err := io.ReadAll(io.NewSectionReader(file.ReaderAt, 0, file.Size))
		if err != nil {
			return formats.Result{}, failure(file.OnDisk(), diag.CodeUnreadable, err.Error(), "")
		}
		columns := formats.NewColumns(job, []string{"task", "status", "passed"})
		for i, status := range strings.Fields(string(text))[1:] {
			task := expression.OfText(fmt.Sprint("t", i))
			passed := expression.OfBool(status == "won")
			columns.Emit(sink, file, 1, []expression.Value{task, expression.OfText(status), passed})
		}
		return formats.Result{}, nil
	},
}

func TestNewFormatNeedsOnlyItsEntry(t *testing.T) {
	known := catalog.All
	t.Cleanup(func() { catalog.All = known })
	catalog.All = append(slices.Clone(known), tally)

	got := mustDraft(t, request(t, testenv.Files(t, files{"r.tally": "TALLY won lost absent won"})))
	got.want("67% (2/3); 3; 3", "format: tally", "title: Tally runs", `when: 'status == "absent"'`)
}

func TestFilesBeyondTheSurveyAreStillCompared(t *testing.T) {
	req := request(t, testenv.Files(t, files{
		"a.csv": "ok\n" + strings.Repeat("true\n", survey.MostRows),
		"b.csv": "ok\n" + strings.Repeat("false\n", 1000),
	}))
	reports := 0
	req.Progress = func(float64) { reports++ }
	mustDraft(t, req).want("100% (200,000/200,000); 0% (0/1,000); 201,000", "not all were looked at")
	if reports < 2 {
		t.Errorf("progress was reported %d times", reports)
	}
}
