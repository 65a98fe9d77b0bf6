package endtoend

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv/studytest"
)

// growingStudy is a study's folder that a test changes and freezes.
type growingStudy struct {
	t   *testing.T
	dir string
}

const (
	growsByModel = "grows: [model]\n"
	boardAndMore = boardData + `leaderboards: [{id: board, title: Board, by: model, rank: {rate: ok}}]
stats: [{id: all, label: All, measure: {rate: ok}}]
charts: [{id: passed, title: Passed, kind: bar, by: model, measure: {rate: ok}}]
`
)

var (
	twoModels = []string{"ash 1110", "birch 0010"}
	cedar     = "cedar 1111"
)

// frozenWith freezes a study of some lines of marks.
func frozenWith(t *testing.T, definition string, lines ...string) growingStudy {
	s := growingStudy{t: t, dir: t.TempDir()}
	s.write("entries.csv", "model,score\nash,0.75\ncedar,1\n")
	s.change(definition, lines...)
	s.freeze()
	return s
}

func (s growingStudy) write(name, text string) {
	if err := os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o644); err != nil {
		s.t.Fatal(err)
	}
}

func (s growingStudy) change(definition string, lines ...string) {
	s.write("study.yaml", studytest.Head+definition)
	s.write("rows.csv", marks(lines...))
}

func (s growingStudy) run() (*report.Report, diag.List) {
	return report.Run(s.t.Context(), s.dir, report.Options{Downloads: true})
}

func (s growingStudy) history() evidence.Corrections {
	s.t.Helper()
	rep, diags := s.run()
	if rep == nil {
		s.t.Fatalf("the study failed:\n%s", studytest.Text(diags))
	}
	return rep.Evidence.Corrections
}

func (s growingStudy) freeze() {
	s.t.Helper()
	rep, diags := s.run()
	if rep != nil {
		_, _, diags = report.Freeze(s.dir, rep)
	}
	if diags.HasErrors() {
		s.t.Fatalf("the study was not frozen:\n%s", studytest.Text(diags))
	}
}

func (s growingStudy) wantJoined(want ...string) {
	s.t.Helper()
	var joined []string
	for _, update := range s.history().Updates {
		for _, field := range update.Joined {
			joined = append(joined, update.Date+" "+strings.Join(field.Names, " "))
		}
	}
	if !slices.Equal(joined, want) {
		s.t.Errorf("the updates are %q, and should be %q", joined, want)
	}
}

func TestUpdatesAreListedByRelease(t *testing.T) {
	const study = growsByModel + boardAndMore
	s := frozenWith(t, study, twoModels...)
	s.wantJoined()

	s.change(study+"updated: 2026-02-01", append(twoModels, cedar)...)
	s.wantJoined("2026-02-01 cedar")
	said := s.history().Updates[0].Moves[0].Sentences
	want := []string{
		"Joined: cedar (rank 1).", "First before: ash.", "First now: cedar.",
		"Changed rank: ash (1 to 2) and birch (2 to 3).", "2 rank ranges changed.",
	}
	if !slices.Equal(said, want) {
		t.Errorf("the moves are %q", said)
	}

	s.freeze()
	s.change(study+"updated: 2026-03-01", append(twoModels, cedar, "elm 0000", "fir 01")...)
	s.wantJoined("2026-02-01 cedar", "2026-03-01 elm fir")

	// Once frozen, a newcomer is held to its numbers like any other.
	s.change(study+"updated: 2026-03-01", append(twoModels, "cedar 1101", "elm 0000")...)
	_, diags := s.run()
	studytest.Fails(t, diags, diag.CodeReleasedFigureChanged, "cedar, Score: was 1, now 0.75")
}

func TestWhatIsNoUpdate(t *testing.T) {
	for name, lines := range map[string][]string{
		"an old row changed":           {"ash 1110", "birch 0011", cedar},
		"an old model has more rows":   {"ash 11101", "birch 0010", cedar},
		"an old model left":            {"ash 1110", cedar},
		"an old model was renamed":     {"ash 1110", "beech 0010"},
		"nobody joined, and one moved": {"ash 1110", "birch 0011"},
	} {
		t.Run(name, func(t *testing.T) {
			s := frozenWith(t, growsByModel+boardAndMore, twoModels...)
			s.change(growsByModel+boardAndMore, lines...)
			_, diags := s.run()
			studytest.Fails(t, diags, diag.CodeReleasedFigureChanged)
		})
	}

	s := frozenWith(t, boardAndMore, twoModels...)
	s.change(boardAndMore, append(twoModels, cedar)...)
	_, diags := s.run()
	studytest.Fails(t, diags, diag.CodeReleasedFigureChanged, "`grows: [model]`")
}

func TestWhatIsAnUpdate(t *testing.T) {
	const (
		listed   = "tables: [{id: some, title: Some, by: model, columns: [{measure: {count: ok}}], where: {model: [ash"
		reported = reportedData + "leaderboards: [{id: board, title: Board, by: model, rank: {rate: ok}, " +
			"reported: {data: entries, value: score}}]\n"
		grouped = "data: {runs: {files: rows.csv, group: {by: [task], fields: {share: {rate: ok}}}}}\n" +
			"stats: [{id: mean, label: Mean, measure: {mean: share}}]\n"
	)
	grown := append(twoModels, cedar)
	for name, c := range map[string]struct {
		before, after string
		lines         []string
		joined        string
	}{
		"frozen without grows":  {boardAndMore, growsByModel + boardAndMore, grown, "cedar"},
		"a reported one's rows": {growsByModel + reported, growsByModel + reported, grown, "cedar"},
		"grouped rows":          {growsByModel + grouped, growsByModel + grouped, grown, "cedar"},
		"a filter that names the newcomer": {
			growsByModel + boardAndMore + listed + "]}}]",
			growsByModel + boardAndMore + listed + ", cedar]}}]",
			grown, "cedar",
		},
		"new tasks": {
			"grows: task\n" + boardAndMore, "grows: task\n" + boardAndMore, []string{"ash 11100", "birch 00101"}, "t4",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := frozenWith(t, c.before, twoModels...)
			s.change(c.after, c.lines...)
			s.wantJoined("2026-01-01 " + c.joined)
		})
	}
}

func TestAbsentAttemptsAreFilledInWithoutTheNewRows(t *testing.T) {
	const study = growsByModel + `edition: 2
data: {runs: {files: rows.csv, fill: true, design: {task: task, condition: model}}}
leaderboards: [{id: board, title: Board, by: model, rank: {rate: ok, missing: fail}}]
stats: [{id: all, label: All, measure: {rate: ok, missing: fail}}]
`
	for _, newcomer := range []string{"cedar 1-11", "cedar 11111"} { // with a gap, and with a task of its own
		s := frozenWith(t, study, "ash 1110", "birch 0-1-")
		s.change(study, "ash 1110", "birch 0-1-", newcomer)
		s.wantJoined("2026-01-01 cedar")

		s.change(study, "ash 1110", "birch 011-", newcomer)
		_, diags := s.run()
		studytest.Fails(t, diags, diag.CodeReleasedFigureChanged)
	}
}

func TestAnErratumBesideAnUpdateListsOnlyWhatItCorrected(t *testing.T) {
	const study = growsByModel + boardData + "leaderboards: [{id: board, title: Board, by: model, rank: {count: ok}}]\n"
	s := frozenWith(t, study, twoModels...)
	erratum := "updated: 2026-02-01\nerrata: [{date: 2026-02-01, note: A pass was lost.}]"
	s.change(study+erratum, "ash 1110", "birch 0011", cedar)

	for _, when := range []string{"before freezing", "after"} {
		history := s.history()
		changes := history.Errata[0].Changes
		if len(changes) != 1 || changes[0].Name != "Board, birch, Score" || changes[0].New != "2" {
			t.Errorf("%s, the erratum lists %+v", when, changes)
		}
		// Cedar pushed both ranks down.
		if update := history.Updates[0]; update.Moved != 2 || update.Corrected != 1 {
			t.Errorf("%s, the update is %+v", when, update)
		}
		s.freeze()
	}
}

func TestFaultsOfGrows(t *testing.T) {
	_, diags := studytest.Run(t, "grows: [modl]\n"+boardAndMore, marks(twoModels...))
	studytest.Fails(t, diags, "study.yaml:3:", `did you mean "model"`)

	withheld := strings.Replace(boardAndMore, "rows.csv,", "rows.csv, publish: none,", 1)
	_, diags = studytest.Run(t, "grows: [task]\n"+withheld, marks(twoModels...))
	studytest.Fails(t, diags, "study.yaml:3:", diag.CodeWithheldRows)
	studytest.Must(t, growsByModel+withheld, marks(twoModels...))
}
