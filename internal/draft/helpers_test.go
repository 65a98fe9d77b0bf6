package draft

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv"
)

// The rows in these tests are made up, but for those of TestRealData.

// files maps names to contents.
type files = map[string]string

func check(ctx context.Context, content string) diag.List {
	_, problems := build.Check(ctx, build.Options{Content: content})
	return problems
}

func request(t *testing.T, paths ...string) Request {
	content := filepath.Join(t.TempDir(), "content")
	return Request{Content: content, Slug: "s", Paths: paths, Date: "2026-12-01", Check: check}
}

// drafted is a draft with all that it said and the report that it builds to.
type drafted struct {
	t          *testing.T
	report     *report.Report
	yaml, said string
}

func mustDraft(t *testing.T, req Request) drafted {
	t.Helper()
	draft, problems := New(t.Context(), req)
	if draft == nil {
		t.Fatalf("no draft: %#v", problems)
	}
	text, err := os.ReadFile(draft.File)
	reports, problems := build.Check(t.Context(), build.Options{Content: req.Content}, req.Slug)
	if err != nil || problems.HasErrors() {
		t.Fatalf("the draft does not build: %v %#v\n%s", err, problems, text)
	}
	said := strings.Join(slices.Concat(draft.Guesses, draft.Decisions, draft.Unread), "\n")
	return drafted{t: t, report: reports[0], yaml: string(text), said: said}
}

// fellBack is in the account of a draft that attempts less than it could.
const fellBack = "fuller draft"

// topScores are the first three of each leaderboard.
func (d drafted) topScores() (displays []string) {
	for _, f := range d.report.Evidence.Figures {
		isScore := f.Place == evidence.CellPlace(f.Place.ID, f.Place.Row, evidence.ScoreColumn)
		if isScore && f.Place.Row <= 3 && d.report.Evidence.LeaderboardOf(f.Place.ID) != nil {
			displays = append(displays, f.Display)
		}
	}
	return displays
}

// want checks the top scores and the stats, and that the YAML or the printed account holds each phrase, or lacks one
// that starts with "!". A draft may fall back only where that is among the phrases.
func (d drafted) want(stats string, phrases ...string) {
	d.t.Helper()
	displays := d.topScores()
	for _, stat := range d.report.Document.Study.Stats {
		displays = append(displays, stat.Display)
	}
	if got := strings.Join(displays, "; "); got != stats {
		d.t.Errorf("stats are %q, want %q", got, stats)
	}
	if strings.Contains(d.said, fellBack) != slices.Contains(phrases, fellBack) {
		d.t.Error("the draft fell back where it should not, or did not where it should")
	}
	for _, phrase := range phrases {
		text, isUnwanted := strings.CutPrefix(phrase, "!")
		if strings.Contains(d.yaml+d.said, text) == isUnwanted {
			d.t.Errorf("the draft does not meet %q", phrase)
		}
	}
	if d.t.Failed() {
		d.t.Logf("%s\n%s", d.said, d.yaml)
	}
}

// draftCase is some files, with what drafted.want expects of their draft.
type draftCase struct {
	files   files
	stats   string
	phrases []string
}

func runCases(t *testing.T, cases map[string]draftCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			mustDraft(t, request(t, testenv.Files(t, c.files))).want(c.stats, c.phrases...)
		})
	}
}

// filesUnder lists the files in a folder, and any scratch folder that a draft left there.
func filesUnder(t *testing.T, dir string) (names []string) {
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (!entry.IsDir() || strings.HasPrefix(entry.Name(), ".draft")) {
			names = append(names, filepath.ToSlash(strings.TrimPrefix(path, dir)))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

// attempt is one row of the grid.
type attempt struct {
	setup, task, repeat int
	passed              bool
}

// gridAttempts has an attempt for each of 2 setups, 4 tasks and 2 repeats. Setup 0 passes 2 of 8, and setup 1 passes 6.
func gridAttempts() (attempts []attempt) {
	for repeat := range 2 {
		for task := range 4 {
			for setup := range 2 {
				passed := task < 1+2*setup
				attempts = append(attempts, attempt{setup: setup, task: task, repeat: repeat, passed: passed})
			}
		}
	}
	return attempts
}

const gridStats = "25% (2/8); 75% (6/8); 16; 4"

// outcome is the one word for a pass, and the other for a failure.
func (a attempt) outcome(pass, fail string) string {
	if a.passed {
		return pass
	}
	return fail
}

// gridLines writes a line for each attempt of the grid.
func gridLines(line func(a attempt) string) string {
	return lists.Join(gridAttempts(), "\n", line) + "\n"
}

var gridCSV = "model,task,rep,passed,ts\n" + gridLines(func(a attempt) string {
	return fmt.Sprintf("m%d,t%d,%d,%t,2026-01-02 10:00:00", a.setup, a.task, a.repeat, a.passed)
})

// setupJSON writes the attempts of one setup as objects, with a separator between them.
func setupJSON(setup int, separator string) string {
	own := lists.Where(gridAttempts(), func(a attempt) bool { return a.setup == setup })
	return lists.Join(own, separator, func(a attempt) string {
		return fmt.Sprintf(`{"task": "t%d", "trial": %d, "ok": %t}`, a.task, a.repeat, a.passed)
	})

}

func codexLog(thread string) string {
	const usage = `{"input_tokens": 9, "cached_input_tokens": 4, "output_tokens": 1}`
	return `{"type": "thread.started", "thread_id": "` + thread + `"}` + "\n" +
		`{"type": "turn.completed", "usage": ` + usage + "}\n"
}
