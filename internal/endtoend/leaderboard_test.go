package endtoend

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv/studytest"
)

const boardData = `edition: 2
data:
  runs: {files: rows.csv, design: {task: task, condition: model}}
`

// boardOn is a study of one leaderboard by model, with more of its keys.
func boardOn(data, keys string) string {
	return data + "leaderboards:\n  - {id: board, title: Board, by: model, " + keys + "}\n"
}

// marks makes rows of lines such as "ash 110-1": a pass, a failure or no attempt for each task, and ? for no outcome.
func marks(lines ...string) string {
	rows := "model,task,ok\n"
	for _, line := range lines {
		model, outcomes, _ := strings.Cut(line, " ")
		for task, outcome := range strings.Split(outcomes, "") {
			if outcome != "-" {
				rows += fmt.Sprintf("%s,t%d,%s\n", model, task, strings.TrimPrefix(outcome, "?"))
			}
		}
	}
	return rows
}

// standings prints a board as "ash 1 (1-2)", or "elm unranked on 3" where it has no rank.
func standings(rep *report.Report) []string {
	var lines []string
	for _, e := range rep.Evidence.Leaderboards[0].Entrants {
		line := fmt.Sprintf("%s %d (%d-%d)", e.Name, e.Rank, e.BestRank, e.WorstRank)
		if e.Status != evidence.EntrantRanked {
			line = fmt.Sprintf("%s %s on %d", e.Name, e.Status, e.Tasks)
		}
		lines = append(lines, line)
	}
	return lines
}

func wantStandings(t *testing.T, rep *report.Report, want ...string) {
	t.Helper()
	if got := standings(rep); !slices.Equal(got, want) {
		t.Errorf("the board is %q, and should be %q", got, want)
	}
}

// Ash and Birch differ on two tasks, one each way. Each beats Cedar on 9 of 10, where the paired t has p = 8.5e-6.
var threeModels = marks("cedar 0000000000", "ash 1111111110", "birch 0111111111")

func TestTiesShareARankAndPolarityTurnsTheBoard(t *testing.T) {
	rep := studytest.Must(t, boardOn(boardData, "rank: {rate: ok}"), threeModels)
	wantStandings(t, rep, "ash 1 (1-2)", "birch 1 (1-2)", "cedar 3 (3-3)")

	var keys []string
	for _, column := range rep.Document.Study.Tables[0].Columns {
		keys = append(keys, column.Key)
	}
	if want := []string{"model", "rank", "rank-best", "rank-worst", "score"}; !slices.Equal(keys, want) {
		t.Errorf("the columns are %q", keys)
	}

	rep = studytest.Must(t, boardOn(boardData, "rank: {rate: ok, polarity: lower}"), threeModels)
	wantStandings(t, rep, "cedar 1 (1-1)", "ash 2 (2-3)", "birch 2 (2-3)")
}

func TestAcrossShowsTheScoreForEachValueInNumericOrder(t *testing.T) {
	rows := "model,task,size,ok\nash,t1,10x10,0\nash,t2,5x5,1\n"
	rep := studytest.Must(t, boardOn(boardData, "rank: {rate: ok}, columns: [{across: size}]"), rows)
	table := rep.Document.Study.Tables[0]
	small, large := table.Columns[5].Key, table.Columns[6].Key
	if small != "5x5" || table.Rows[0][small] != 1.0 || table.Rows[0][large] != 0.0 {
		t.Errorf("the columns are %v, and the row %v", table.Columns, table.Rows[0])
	}
}

func TestScoresThatDifferOnlyByRoundingTie(t *testing.T) {
	rows := "model,task,x\nash,t1,0.1\nash,t2,0.2\nbirch,t1,0.3\nbirch,t2,0\n"
	rep := studytest.Must(t, boardOn(boardData, "rank: {mean: x}"), rows)
	wantStandings(t, rep, "ash 1 (1-2)", "birch 1 (1-2)")
}

func TestAMeasureWithNoIntervalHasNoRanges(t *testing.T) {
	for _, rank := range []string{"{count: ok}", "{sum: ok}", "{rate: ok, interval: none}", "{median: ok}"} {
		rep := studytest.Must(t, boardOn(boardData, "rank: "+rank), threeModels)
		wantStandings(t, rep, "ash 1 (0-0)", "birch 1 (0-0)", "cedar 3 (0-0)")
		if cell := rep.Document.Study.Tables[0].Rows[0]["rank-best"]; cell != nil {
			t.Errorf("%s has the best rank %v", rank, cell)
		}
	}

	_, diags := studytest.Run(t, boardOn(boardData, "rank: {count: ok}")+"answer: '{{board.leaders}}'", threeModels)
	studytest.Fails(t, diags, "study.yaml:8:", "no rank ranges")
}

func TestWhoIsRanked(t *testing.T) {
	// Only Elm ran the last task, so it is none of the board's.
	rows := marks("ash 1010", "birch 0010", "cedar 11?1", "elm 1---1")
	for keys, want := range map[string][]string{
		"rank: {rate: ok, missing: skip}": {"ash 1 (1-2)", "birch 2 (1-2)", "cedar unranked on 3", "elm unranked on 1"},
		"rank: {rate: ok, missing: fail}": {"cedar 1 (1-3)", "ash 2 (1-3)", "birch 3 (1-3)", "elm unranked on 1"},
		"rank: {rate: ok, missing: skip}, coverage: 0.75": {
			"cedar 1 (1-3)", "ash 2 (1-3)", "birch 3 (1-3)", "elm unranked on 1",
		},
	} {
		rep := studytest.Must(t, boardOn(boardData, keys), rows)
		wantStandings(t, rep, want...)
		if tasks := rep.Evidence.Leaderboards[0].Tasks; tasks != 4 {
			t.Errorf("%s: the board has %d tasks", keys, tasks)
		}
	}
}

func TestOneTaskInTwentyMayBeLost(t *testing.T) {
	all := strings.Repeat("0", 20)
	rows := marks("ash "+all, "birch "+all, "cedar "+all[1:], "elm "+all[2:])
	rep := studytest.Must(t, boardOn(boardData, "rank: {rate: ok}"), rows)
	wantStandings(t, rep, "ash 1 (1-3)", "birch 1 (1-3)", "cedar 1 (1-3)", "elm unranked on 18")
}

func TestReportedScoresAreNotAuditedAsAttempts(t *testing.T) {
	keys := "rank: {rate: ok}, reported: {data: entries, value: score}"
	rep := studytest.Must(t, boardOn(reportedData, keys), threeModels, "entries.csv", "model,score\nfir,0.5\n")
	for _, check := range rep.Evidence.Checks {
		if said := fmt.Sprint(check); strings.Contains(said, "entries") || strings.Contains(said, "`task`") {
			t.Errorf("a check speaks of the reported scores: %s", said)
		}
	}
}

func TestEntrantsWithoutTasksAreTestedOverAttempts(t *testing.T) {
	rep := studytest.Must(t, boardOn("data: {runs: {files: rows.csv}}\n", "rank: {rate: ok}"), threeModels+"elm,t0,1\n")
	// One row gives no standard error, so nothing is clear about Elm.
	wantStandings(t, rep, "elm 1 (1-4)", "ash 2 (1-3)", "birch 2 (1-3)", "cedar 4 (3-4)")
}

func TestWhatTextSaysOfABoard(t *testing.T) {
	const won, lost, near = "1111111111", "0000000000", "1111111110"
	const answer = "answer: '{{board.first}} | {{board.first.score}} | {{board.leaders}} | {{board.summary}}'"
	for want, lines := range map[string][]string{
		"a | 100% (10/10) | a | a has the highest score.": {"a " + won},
		"a | 100% (10/10) | a | a has the highest score, and is clearly ahead of every other ranked entrant.": {
			"a " + won, "b " + lost,
		},
		"a | 100% (10/10) | a and b | a has the highest score, but either could be the best.": {
			"a " + won, "b " + near,
		},
		"a and b | 100% (10/10) | a and b | a and b share the highest score, and either could be the best.": {
			"a " + won, "b " + won, "z " + lost,
		},
		"a | 100% (10/10) | a, b and c | a has the highest score, but any of a, b and c could be the best.": {
			"a " + won, "b " + near, "c " + near, "z " + lost,
		},
		"a | 100% (10/10) | 5 models | a has the highest score, but 5 of the 6 ranked models could be the best.": {
			"a " + won, "b " + near, "c " + near, "d " + near, "e " + near, "z " + lost,
		},
		"a, b, c, d and e | 100% (10/10) | 5 models | " +
			"5 models share the highest score, and any of them could be the best.": {
			"a " + won, "b " + won, "c " + won, "d " + won, "e " + won,
		},
	} {
		rep := studytest.Must(t, boardOn(boardData, "rank: {rate: ok}")+answer, marks(lines...))
		if got := rep.Document.Study.Answer; got != want {
			t.Errorf("the answer is %q, and should be %q", got, want)
		}
	}
}

const reportedData = boardData + "  entries: {files: entries.csv}\n"

func TestReportedScores(t *testing.T) {
	const keys = "rank: {rate: ok}, filters: [org], columns: [{field: org}, {link: logs}], " +
		"reported: {data: entries, value: pct, scale: 100%s}"
	const entries = "model,pct,org,logs\nash,%s,North,https://example.org/a\nfir,45.5,South,\noak,,South,\n"
	run := func(more, ash string) (*report.Report, string) {
		definition := boardOn(reportedData, fmt.Sprintf(keys, more))
		rep, diags := studytest.Run(t, definition, threeModels, "entries.csv", fmt.Sprintf(entries, ash))
		return rep, studytest.Text(diags)
	}

	rep, text := run("", "90.0")
	if rep == nil {
		t.Fatal(text)
	}
	wantStandings(t, rep, "ash 1 (1-2)", "birch 1 (1-2)", "fir reported on 0", "cedar 3 (3-3)", "oak reported on 0")
	rows := rep.Document.Study.Tables[0].Rows
	ash, birch, reported, unscored := rows[0], rows[1], rows[2], rows[4]
	got := fmt.Sprintln(ash["org"], ash["logs"], birch["org"], reported["org"], reported["score"], unscored["score"])
	if want := "North https://example.org/a <nil> South 0.455 <nil>\n"; got != want {
		t.Errorf("the cells are %q, and should be %q", got, want)
	}
	if fir := studytest.Figure(t, rep, "t-board-3-5"); fir.Provenance != evidence.Reported || fir.CI != nil {
		t.Errorf("a score with no rows is %s, with the interval %v", fir.Provenance, fir.CI)
	}

	rep, text = run("", "91.0")
	if rep != nil || !strings.Contains(text, "entries.csv:2") {
		t.Errorf("a score that the rows do not give passed:\n%s", text)
	}
	rep, text = run(", disputed: {ash: It was scored on a second run.}", "91.0")
	if rep == nil || !studytest.Figure(t, rep, "t-board-1-5").Disputed {
		t.Errorf("a disputed score is not shown as one:\n%s", text)
	}
}

func TestAnEntrantThatWhereLeavesOutIsNotListedAsReported(t *testing.T) {
	rows := "model,task,ok,open\nash,t1,1,true\nbirch,t1,0,false\n"
	keys := "rank: {rate: ok}, where: {open: true}, reported: {data: entries, value: score}"
	rep := studytest.Must(t, boardOn(reportedData, keys), rows, "entries.csv", "model,score\nbirch,0\nfir,0.5\n")
	wantStandings(t, rep, "ash 1 (1-1)", "fir reported on 0")
}

func TestFaultsOfALeaderboard(t *testing.T) {
	const rows = "model,task,ok,org,size,url,rank\n" +
		"ash,t1,1,North,small,javascript:alert(1),1\n" +
		"ash,t2,1,South,large,javascript:alert(1),1\n" +
		"birch,t1,0,East,large,,2\n"
	const entries = "model,pct,twice,word\nfir,45,1,n/a%\n"
	for keys, wanted := range map[string][]string{
		"filters: [org]":                   {"rows.csv:3", `"ash" has two values of "org"`, "rows.csv:2", "hint:"},
		"columns: [{field: org}]":          {"rows.csv:3", `"ash" has two values of "org"`},
		"filters: [orgs]":                  {"study.yaml:8:", `did you mean "org"`},
		"filters: [url, url]":              {"study.yaml:8:", "used twice"},
		"breakdown: [size]":                {"rows.csv:4", `the task "t1" has two values of "size"`},
		"columns: [{link: url}]":           {"rows.csv:2", "not a web address", "https://"},
		"columns: [{field: rank}]":         {"study.yaml:8:", `a column of its own with the key "rank"`},
		"columns: [{key: score, link: x}]": {"study.yaml:8:"},
		"coverage: 95":                     {"study.yaml:8:", "a share from 0 to 1"},

		"reported: {data: entries, value: pct}":                 {"entries.csv:2", "scale: 100"},
		"reported: {data: entries, value: word}":                {"entries.csv:2", "which is not a number"},
		"reported: {data: runs, value: ok}":                     {"study.yaml:8:", "one row for each entrant"},
		"reported: {data: entries, value: twice}, filters: [x]": {"study.yaml:8:", `"runs" or "entries"`},
	} {
		t.Run(keys, func(t *testing.T) {
			_, diags := studytest.Run(t, boardOn(reportedData, "rank: {rate: ok}, "+keys), rows, "entries.csv", entries)
			studytest.Fails(t, diags, wanted...)
		})
	}

	_, diags := studytest.Run(t, boardOn(boardData, "rank: {rate: ok}"), threeModels+",t0,1\n")
	studytest.Fails(t, diags, "rows.csv:32", "belongs to no entrant", "hint:")

	keys := "rank: {rate: ok}, reported: {data: entries, value: score}"
	_, diags = studytest.Run(t, boardOn(reportedData, keys), threeModels, "entries.csv", "model,score\nx,1\nx,0\n")
	studytest.Fails(t, diags, "entries.csv:3", "listed twice")
}

func TestPublishedRanksAreChecked(t *testing.T) {
	definition := boardOn(boardData, "rank: {rate: ok}")
	document, _ := studytest.File(t, studytest.Must(t, definition, threeModels), "data.json")
	run := func(published, document string) diag.List {
		_, diags := studytest.Run(t, definition+"published: "+published, threeModels, "theirs.json", document)
		return diags
	}
	if diags := run("theirs.json", document); len(diags) > 0 {
		t.Errorf("a study's own document does not pass:\n%s", studytest.Text(diags))
	}

	wrong := regexp.MustCompile(`("rank": ?)3`).ReplaceAllString(document, "${1}2")
	studytest.Fails(t, run("theirs.json", wrong), "cedar, Rank: 3 by the rows, but 2 as published")
	const disputed = "{file: theirs.json, disputed: {board: {cedar: They count ties as one place.}}}"
	if diags := run(disputed, wrong); diags.HasErrors() {
		t.Errorf("a disputed rank fails:\n%s", studytest.Text(diags))
	}
}
