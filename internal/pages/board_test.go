package pages_test

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"
)

const (
	treesPage  = "benchmarks/trees/index.html"
	firstBoard = `[data-leaderboard="board"] > .scroller `
	hostile    = `Cedar <b>&"雪松"`
)

const treesStudy = `title: Made-up trees
date: 2026-01-01
answer: "Any of {{board.leaders}} could be the best."
data:
  runs: {files: runs.csv, design: {task: task, condition: model}}
  entries: {files: entries.csv}
measures:
  solved: {rate: ok}
  cost: {mean: cost, unit: usd}
  time: {median: seconds, unit: seconds, polarity: lower}
stats:
  - {id: all, label: Solved in all, data: runs, measure: solved}
hero: [all]
leaderboards:
  - id: board
    title: Tasks solved
    data: runs
    by: model
    rank: solved
    columns:
      - cost
      - {key: fee, label: Fee, field: fee, unit: usd}
      - {key: logs, label: Logs, link: logs}
      - {across: half}
    reported: {data: entries, value: percent, scale: 100, disputed: {Birch: An earlier run was counted.}}
  - {id: quick, title: Median time, data: runs, by: model, rank: time, coverage: 0}
  - {id: cheap, title: Mean cost, data: runs, by: model, rank: cost, polarity: lower}
`

// treeFiles is a made-up study in which each entrant solves its first tasks. With more, it has so many further
// entrants with long names, which solve none.
func treeFiles(more int) map[string]string {
	var runs strings.Builder
	runs.WriteString("model,task,half,ok,cost,seconds\n")
	add := func(name string, solved, tasks int, cost float64) {
		for task := range tasks {
			half := []string{"even", "odd"}[task%2]
			fmt.Fprintf(&runs, "%s,t%d,%s,%t,%g,%d\n", name, task, half, task < solved, cost, solved+task)
		}
	}
	add("Ash", 18, 20, 17.49)
	add("Birch", 17, 20, 3)
	add(`"`+strings.ReplaceAll(hostile, `"`, `""`)+`"`, 2, 20, 2)
	add("Dogwood", 4, 8, 0.004)
	for i := range more {
		add(strings.Repeat("a_long_name_", 8)+fmt.Sprint(i), 0, 20, 5)
	}

	return map[string]string{
		"studies/trees/study.yaml": treesStudy,
		"studies/trees/runs.csv":   runs.String(),
		"studies/trees/entries.csv": "model,percent,fee,logs\n" +
			"Ash,90,12.5,https://www.example.org/ash\nBirch,95,0.25,\nElm,60,3,https://example.com/elm\n",
		"studies/trees/notes.md": "## Cost\n\n{{cheap.first}} is cheapest.\n\n{{table cheap}}\n\n{{table board}}\n",
	}
}

func TestABoardShowsEachEntrantsStanding(t *testing.T) {
	page := siteOf(t, treeFiles(0)).page(t, treesPage)

	wantTexts(t, page, firstBoard+"tbody th > span", "Ash", "Birch", "Elm", hostile, "Dogwood")
	wantTexts(t, page, firstBoard+"td.rank", "1 1–2", "2 1–2", "", "3 3", "")
	wantTexts(t, page, firstBoard+"[data-leader] th", "Ash", "Birch")
	wantTexts(t, page, firstBoard+"tbody th > small", "Reported", "Unranked: 8 of 20 tasks")
	wantTexts(t, page, firstBoard+"td.score", "90%", "85%‡", "60%", "10%", "50%")
	wantTexts(t, page, firstBoard+"td.ci", "70% to 97%", "64% to 95%", "", "3% to 30%", "22% to 78%")

	// Wilson's interval for 18 of 20 is 0.699 to 0.972.
	wantTexts(t, page, firstBoard+"thead text", "0%", "20%", "40%", "60%", "80%", "100%")
	wantAttr(t, page, firstBoard+"line", "x1", "69.9%")
	wantAttr(t, page, firstBoard+"line", "x2", "97.2%")
	wantAttr(t, page, firstBoard+"circle", "cx", "90%")
	wantCount(t, page, firstBoard+`[data-status="reported"] circle`, 1)
	wantCount(t, page, firstBoard+`[data-status="reported"] line`, 0)

	credits := page.Find(`[data-leaderboard="board"] .credits`).Text()
	wantWithin(t, "the credits", credits, "An earlier run was counted.", "Reported, not recomputed", "“Fee” and “Logs”")
	wantWithin(t, "the standing", page.Find(".standing").Text(), "One table has values that are copied")
}

func TestABoardsColumnsKeepOnePrecisionAndMarkTheBestOfTheRanked(t *testing.T) {
	page := siteOf(t, treeFiles(0)).page(t, treesPage)
	column := func(n int) string { return fmt.Sprintf("%std:nth-child(%d)", firstBoard, n) }
	cost, fee, logs, even, odd := column(6), column(7), column(8), column(9), column(10)

	wantTexts(t, page, cost, "$17.490", "$3.000", "", "$2.000", "$0.004")
	wantTexts(t, page, fee, "$12.50", "$0.25", "$3.00", "", "")
	wantTexts(t, page, logs+" a", "example.org", "example.com")
	wantAttr(t, page, logs+" a", "href", "https://www.example.org/ash")

	wantTexts(t, page, cost+".best", "$2.000") // Dogwood is cheaper, but unranked
	wantTexts(t, page, even+".best", "90%", "90%")
	wantTexts(t, page, odd+".best", "90%")
	wantCount(t, page, firstBoard+".best", 4)
}

func TestABoardDoesNotPraiseAValueInDoubt(t *testing.T) {
	files := treeFiles(0)
	const study = "studies/trees/study.yaml"
	const runs = "studies/trees/runs.csv"
	// Birch then costs nothing although it used tokens, which the audit doubts.
	files[runs] = strings.NewReplacer(",3,", ",0,", "seconds", "tokens").Replace(files[runs])
	files[study] = strings.Replace(files[study], "median: seconds", "median: tokens", 1)

	page := siteOf(t, files).page(t, treesPage)
	wantTexts(t, page, firstBoard+`[data-entrant="1"] td:nth-child(6)`, "$0.000")
	wantTexts(t, page, firstBoard+".best", "90%", "90%", "90%")
}

func TestABoardsKeyExplainsOnlyWhatItShows(t *testing.T) {
	page := siteOf(t, treeFiles(0)).page(t, treesPage)
	for board, want := range map[string]string{
		"board": "ranges best reported unranked",
		"quick": "no-ranges lower",
		"cheap": "ranges lower unranked",
	} {
		var topics []string
		for _, sentence := range page.Find(`[data-leaderboard="` + board + `"] [data-says]`).EachIter() {
			topics = append(topics, sentence.AttrOr("data-says", ""))
		}
		if got := strings.Join(topics, " "); got != want {
			t.Errorf("the key of %s has %q, want %q", board, got, want)
		}
	}
	wantCount(t, page, `[data-leaderboard="quick"] .rank small`, 0)
	wantTexts(t, page, `[data-leaderboard="board"] .extent`, "5 models on 20 tasks")
}

func TestBoardsFollowTheAnswerOrStandInTheNotes(t *testing.T) {
	s := siteOf(t, treeFiles(0))
	page := s.page(t, treesPage)

	wantTexts(t, page, ".answer ~ .is-board > figcaption h3", "Tasks solved", "Median time")
	wantTexts(t, page, ".notes .is-board > figcaption h3", "Mean cost")
	wantCount(t, page, ".summary ~ .body .hero", 1)
	wantCount(t, page, id("study.tables"), 0)
	wantTexts(t, page, `.contents [href^="#table."]`, "Tasks solved", "Median time", "Mean cost")

	wantTexts(t, page, `.answer [data-board="board"][data-phrase="leaders"]`, "Ash and Birch")
	wantTexts(t, page, `.notes [data-board="cheap"][data-phrase="first"]`, hostile)

	accounts := s.page(t, "benchmarks/trees/figures/index.html")
	wantWithin(t, "the accounts' contents", accounts.Find(".contents").Text(), "Tasks solved", "Mean cost")
}

func TestListsShowTheTopOfTheFirstBoard(t *testing.T) {
	s := siteOf(t, treeFiles(4))
	for _, path := range []string{"index.html", "benchmarks/index.html"} {
		page := s.page(t, path)
		wantTexts(t, page, ".top-entrants td.rank b", "1", "2", "3", "4", "4")
		wantTexts(t, page, `.top-entrants [data-entrant="3"] th`, hostile) // Elm, being reported, is left out
		wantTexts(t, page, ".top-entrants td.score", "90%", "85%‡", "10%", "0%", "0%")
		wantTexts(t, page, `.top-entrants [data-phrase="summary"]`,
			"Of the ranked models, Ash has the highest score, but either Ash or Birch could be the best.")
	}
}

func TestACardDrawsTheTopEntrantsOnlyIfItCanWriteThemAll(t *testing.T) {
	hasAshsBar := func(files map[string]string) bool {
		picture, err := png.Decode(bytes.NewReader(siteOf(t, files).read(t, "benchmarks/trees/card.png")))
		if err != nil {
			t.Fatal(err)
		}
		red, _, _, _ := picture.At(1070, 303).RGBA()
		return red < 0xffff
	}

	files := treeFiles(0)
	if hasAshsBar(files) {
		t.Error("the card ranks entrants although its font lacks one's name")
	}
	files["studies/trees/runs.csv"] = strings.ReplaceAll(files["studies/trees/runs.csv"], "雪松", "")
	if !hasAshsBar(files) {
		t.Error("the card has no bar for the first entrant")
	}
}
