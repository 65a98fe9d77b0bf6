package endtoend

import (
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/testenv/studytest"
)

func TestABoardThatRanksNobodySaysWhy(t *testing.T) {
	const formula = boardData + "measures: {wins: {count: ok}, odd: {formula: wins / 0}}\n"
	_, diags := studytest.Run(t, boardOn(formula, "rank: odd"), threeModels)
	wantSaid(t, diags, diag.CodeNoValue, "study.yaml:", "ranks nobody", "divides by 0")

	_, diags = studytest.Run(t, boardOn(boardData, "rank: {rate: ok}"), marks("ash -11", "birch 1-1", "cedar 11-"))
	wantSaid(t, diags, diag.CodeNoValue, "95% of its 3 tasks", "lower `coverage`")
}

func TestABoardWithoutRangesSaysWhy(t *testing.T) {
	for rank, why := range map[string]string{
		"{count: ok}":                "a count adds up what happened",
		"{sum: ok}":                  "a sum adds up what happened",
		"{median: ok}":               "uses “median” has no standard error",
		"{rate: ok, interval: none}": "gives this score no interval",
	} {
		_, diags := studytest.Run(t, boardOn(boardData, "rank: "+rank), threeModels)
		wantSaid(t, diags, diag.CodeNoRankRanges, why)
	}
	_, diags := studytest.Run(t, boardOn(boardData, "rank: {rate: ok}"), threeModels)
	wantSaid(t, diags, diag.CodeNoRankRanges)

	study := strings.Replace(boardOn(boardData, "rank: {median: ok}"), "rows.csv", "raw/rows.csv", 1)
	buildStudy(t, study, "rows.csv", threeModels).built().
		wantOnPage("Ranks have no range, since a score that uses “median” has no standard error")
}

func TestSpendingThatCountsAsBetterIsPointedOut(t *testing.T) {
	scatter := func(keys string) string {
		return boardData + "charts: [{id: c, kind: scatter, title: C, by: model, x: {rate: ok}, " + keys + "}]\n"
	}
	for study, wanted := range map[string][]string{
		boardOn(boardData, "rank: {mean: ok, unit: usd}"):                   {".yaml:7:", "highest ranks first"},
		boardOn(boardData, "rank: {mean: ok, unit: usd, polarity: higher}"): nil,
		boardOn(boardData, "rank: {mean: ok, unit: usd}, polarity: lower"):  nil,
		boardOn(boardData, "rank: {mean: ok}"):                              nil,
		scatter("y: {mean: ok, unit: tokens}, frontier: true"):              {"the frontier takes higher for better"},
		scatter("y: {mean: ok, unit: tokens}"):                              nil,
	} {
		_, diags := studytest.Run(t, study, threeModels)
		wantSaid(t, diags, diag.CodeDefaultPolarity, wanted...)
	}
}

func TestAReportedEntrantUnderAnotherSpelling(t *testing.T) {
	study := boardOn(reportedData, "rank: {rate: ok}, reported: {data: entries, value: score}")
	rows := marks("ash-3.1 1110", "birch 0010")
	for name, wanted := range map[string][]string{
		"Ash 3.1":  {"entries.csv:2", `"Ash 3.1" has no attempts but "ash-3.1" does`, "rows.csv:2"},
		"ash-31":   nil,
		"ash-3.1+": nil,
		"ash-3.1":  nil,
	} {
		_, diags := studytest.Run(t, study, rows, "entries.csv", "model,score\n"+name+",0.75\n")
		wantSaid(t, diags, diag.CodeSimilarLabels, wanted...)
	}
}

func TestAPercentageWithoutItsScale(t *testing.T) {
	study := boardOn(reportedData, "rank: {rate: ok}, reported: {data: entries, value: score}")
	for printed, hint := range map[string]string{"75": "add `scale: 100`", "70": "find out which is wrong"} {
		_, diags := studytest.Run(t, study, marks("ash 1110"), "entries.csv", "model,score\nash,"+printed+"\n")
		studytest.Fails(t, diags, hint)
	}
}

func TestFaultsNameTheKeyThatIsWrong(t *testing.T) {
	for keys, wanted := range map[string]string{
		"by: [model, task], rank: {rate: ok}":             "join them under `fields`",
		"by: score, rank: {rate: ok}":                     "`by` cannot have that name",
		"by: model, rank: {rate: ok, weight: host}":       "`weight` needs a number",
		"by: model, rank: {rate: ok, upTo: {domain: 50}}": "`upTo` needs a number",
	} {
		_, diags := studytest.Run(t, boardData+"leaderboards: [{id: b, title: B, "+keys+"}]\n", hostedRows)
		studytest.Fails(t, diags, wanted)
	}
}

func TestBenchmarksThatShareTaskIDs(t *testing.T) {
	const rows = "model,bench,task,ok\n" +
		"ash,math,1,1\nash,math,2,0\nash,code,1,0\nash,code,2,0\n" +
		"birch,math,1,1\nbirch,math,2,1\nbirch,code,1,0\nbirch,code,2,1\n" +
		"elm,math,1,1\nelm,math,2,1\n"
	const shared = "data: {runs: {files: rows.csv, design: {task: task, condition: model, within: [bench]}}}\n"
	const advised = `item: string(bench) + "/" + string(task)`
	const keys = "rank: {rate: ok}, where: {bench: [math, code]}"

	_, diags := studytest.Run(t, boardOn(shared, keys), rows)
	wantSaid(t, diags, diag.CodeMergedTasks, "study.yaml:", "4 tasks, and some", "too few: elm (2)", advised)
	_, diags = studytest.Run(t, boardOn(shared, keys), rows+"elm,code,1,0\nelm,code,2,0\n")
	wantSaid(t, diags, diag.CodeMergedTasks)
	_, diags = studytest.Run(t, boardOn(shared, keys+", breakdown: [bench]"), rows)
	studytest.Fails(t, diags, advised)

	mended := "data: {runs: {files: rows.csv, fields: {" + advised + "}, design: {task: item, condition: model}}}\n"
	rep := studytest.Must(t, boardOn(mended, keys), rows)
	wantStandings(t, rep, "birch 1 (1-2)", "ash 2 (1-2)", "elm unranked on 2")
}

// Ash beats Birch on 5 of 20 tasks, where the paired t has p = 0.021. That is the largest of Ash's p-values, which Holm
// leaves as it is. Birch is level with Cedar and Elm, so it is the least of Birch's, and is multiplied by 3.
func TestRangesThatDisagreeAreExplained(t *testing.T) {
	const why = "a narrow lead can be clear in the leader’s range but not in a rival’s"
	study := strings.Replace(boardOn(boardData, "rank: {rate: ok}"), "rows.csv", "raw/rows.csv", 1)
	rows := marks("ash 11111111111111111111", "birch 00000111111111111111",
		"cedar 11111000000111111111", "elm 11111111111000000111")
	buildStudy(t, study, "rows.csv", rows).built().wantOnPage(why)

	if page := buildStudy(t, study, "rows.csv", threeModels).built().file("index.html"); strings.Contains(page, why) {
		t.Error("ranges that agree are explained")
	}
}

func TestASummarySpeaksOnlyForTheRanked(t *testing.T) {
	rep := studytest.Must(t, boardOn(boardData, "rank: {rate: ok}"), marks("ash 1110", "birch 0110", "elm 11--"))
	const want = "Of the ranked models, ash has the highest score, but either could be the best."
	if got := rep.Evidence.Leaderboards[0].Phrases["summary"]; got != want {
		t.Errorf("Elm has 100%% against 75%%, and the summary is %q", got)
	}
}
