package verify

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/testenv"
)

// These tests hold recount.js to values that were worked out elsewhere. The Go engine has no part in them.

// rankAnswers is the shape of internal/stats/testdata/leave-one-out.json, and of what testdata/rank.mjs prints.
type rankAnswers struct {
	Rows         []object
	Figures      []answeredFigure
	Leaderboards []answeredBoard
	Frontier     []string
}

type answeredFigure struct {
	Measure   string
	Value, SE float64
	CI        [2]float64
}

type answeredBoard struct {
	Rank     string
	Entrants map[string]map[string]float64
	Pairs    []answeredPair
}

type answeredPair struct {
	A, B              string
	Difference, SE, P float64
}

// measureOf is a recipe's measure in edition 2, with more keys.
func measureOf(kind, field string, more ...object) object {
	measure := object{"kind": kind, "field": field, "level": usualLevel, "cluster": "task", "interval": "leave-one-out"}
	for _, keys := range more {
		maps.Copy(measure, keys)
	}
	return measure
}

func countOf(field string) object { return measureOf("count", field) }

// referenceMeasures has the recipe of each measure that the reference writes as in a study.yaml.
var referenceMeasures = map[string]object{
	"{rate: ok}":                                   measureOf("rate", "ok"),
	"{rate: ok, macro: domain}":                    measureOf("rate", "ok", object{"macro": "domain"}),
	"{mean: cost, polarity: lower}":                measureOf("mean", "cost"),
	"{rate: ok, cluster: task}":                    measureOf("rate", "ok"),
	"{mean: cost, cluster: task}":                  measureOf("mean", "cost"),
	"{rate: ok, cluster: task, macro: domain}":     measureOf("rate", "ok", object{"macro": "domain"}),
	"{rate: ok, cluster: task, weight: w}":         measureOf("rate", "ok", object{"weight": "w"}),
	"{rate: ok, cluster: none, weight: w}":         measureOf("rate", "ok", object{"weight": "w", "cluster": nil}),
	"{mean: cost, cluster: task, weight: w}":       measureOf("mean", "cost", object{"weight": "w"}),
	"{rate: ok, cluster: task, upTo: {steps: 50}}": measureOf("rate", "ok", object{"upTo": object{"steps": 50}}),
	"{sum: cost, per: ok, cluster: task}":          measureOf("sum", "cost", object{"per": "ok"}),
	"{formula: 2 * tp / (2 * tp + fp + fn), unit: rate, cluster: task}": measureOf("formula", "", object{
		"formula": "2 * tp / (2 * tp + fp + fn)",
		"terms":   object{"tp": countOf("tp"), "fp": countOf("fp"), "fn": countOf("fn")},
		"bounded": true,
	}),
	"{formula: solved / spent, cluster: task}": measureOf("formula", "", object{
		"formula": "solved / spent",
		"terms":   object{"solved": measureOf("rate", "ok"), "spent": measureOf("mean", "cost")},
	}),
}

func boardOf(measure object, task, polarity string) object {
	return object{
		"by": "model", "task": task, "measure": measure, "polarity": polarity, "coverage": 0.95, "ranges": true,
	}
}

// askNode also asks for the frontier of mean cost against the rate of an outcome.
func askNode(t *testing.T, rows, figures, boards []object, outcome string) (answers rankAnswers) {
	t.Helper()
	axes := object{
		"x": object{"measure": measureOf("mean", "cost", object{"interval": "none"}), "polarity": "lower"},
		"y": object{"measure": measureOf("rate", outcome, object{"interval": "none"}), "polarity": "higher"},
	}
	dir := testenv.Files(t, map[string]string{
		"recount.mjs":    string(readFile(t, testenv.Root(t), "templates", "assets", "recount.js")),
		"questions.json": toJSON(t, object{"rows": rows, "figures": figures, "boards": boards, "axes": axes}),
	})
	runDriver(t, &answers, "rank.mjs", filepath.Join(dir, "recount.mjs"), filepath.Join(dir, "questions.json"))
	return answers
}

func wantClose(t *testing.T, what string, got, want []float64) {
	t.Helper()
	isClose := func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*math.Abs(b) }
	if !slices.EqualFunc(got, want, isClose) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantSameBoard(t *testing.T, got, want answeredBoard) {
	t.Helper()
	if len(got.Entrants) != len(want.Entrants) || len(want.Entrants) == 0 {
		t.Errorf("%s: got %d entrants, want %d", want.Rank, len(got.Entrants), len(want.Entrants))
	}
	standing := func(of map[string]float64) []float64 {
		return []float64{of["score"], of["rank"], of["rank-best"], of["rank-worst"]}
	}
	for name, entrant := range want.Entrants {
		wantClose(t, want.Rank+" "+name, standing(got.Entrants[name]), standing(entrant))
	}

	tests := map[[2]string][]float64{}
	for _, pair := range got.Pairs {
		tests[[2]string{pair.A, pair.B}] = []float64{pair.Difference, pair.SE, pair.P}
	}
	for _, pair := range want.Pairs {
		test := tests[[2]string{pair.A, pair.B}]
		wantClose(t, want.Rank+" "+pair.A+" against "+pair.B, test, []float64{pair.Difference, pair.SE, pair.P})
	}
}

func TestRecountJSLeavesOneOutAsTheReferenceDoes(t *testing.T) {
	var want rankAnswers
	must(t, json.Unmarshal(readFile(t, testenv.Root(t), "internal", "stats", "testdata", "leave-one-out.json"), &want))
	figures := lists.Map(want.Figures, func(figure answeredFigure) object {
		return object{"measure": referenceMeasures[figure.Measure], "where": object{"model": []string{"cedar"}}}
	})
	boards := lists.Map(want.Leaderboards, func(board answeredBoard) object {
		if strings.Contains(board.Rank, "polarity: lower") {
			return boardOf(referenceMeasures[board.Rank], "task", "lower")
		}
		return boardOf(referenceMeasures[board.Rank], "task", "higher")
	})

	got := askNode(t, want.Rows, figures, boards, "ok")
	numbers := func(of answeredFigure) []float64 { return []float64{of.Value, of.SE, of.CI[0], of.CI[1]} }
	for i, figure := range want.Figures {
		wantClose(t, figure.Measure, numbers(got.Figures[i]), numbers(figure))
	}
	for i, board := range want.Leaderboards {
		wantSameBoard(t, got.Leaderboards[i], board)
	}
	if len(want.Frontier) == 0 || !slices.Equal(got.Frontier, want.Frontier) {
		t.Errorf("the frontier is %v, want %v", got.Frontier, want.Frontier)
	}
}

// nonobenchAnswers is the data set's expected.json.
type nonobenchAnswers struct {
	Published map[string]struct {
		Correct, Total float64
		BySize         map[string]struct{ Correct, TotalTokens, TotalCost float64 }
	}
	Recomputed struct {
		Leaderboard map[string]map[string]float64
		Frontier    []string
	}
}

// totals gives a question for each total that Nonobench printed, and that total.
func (n nonobenchAnswers) totals() (figures []object, printed []float64) {
	ask := func(kind, field string, where object, total float64) {
		figures = append(figures, object{"measure": object{"kind": kind, "field": field}, "where": where})
		printed = append(printed, total)
	}
	for model, published := range n.Published {
		ask("count", "correct", object{"model": []string{model}}, published.Correct)
		ask("count", "", object{"model": []string{model}}, published.Total)
		for size, part := range published.BySize {
			where := object{"model": []string{model}, "size": []string{size}}
			ask("count", "correct", where, part.Correct)
			ask("sum", "tokens", where, part.TotalTokens)
			ask("sum", "cost", where, part.TotalCost)
		}
	}
	return figures, printed
}

func TestRecountJSRanksNonobenchAsExpected(t *testing.T) {
	dir := testenv.Shared(t, "datasets", "nonobench")
	var want nonobenchAnswers
	must(t, json.Unmarshal(readFile(t, dir, "expected.json"), &want))
	records, err := csv.NewReader(bytes.NewReader(readFile(t, dir, "runs.csv"))).ReadAll()
	must(t, err)
	rows := lists.Map(records[1:], func(cells []string) object {
		row := object{}
		for i, field := range records[0] {
			row[field] = cells[i]
		}
		return row
	})

	figures, printed := want.totals()
	solved := measureOf("rate", "correct", object{"cluster": "puzzleId"})
	got := askNode(t, rows, figures, []object{boardOf(solved, "puzzleId", "higher")}, "correct")
	for i, total := range printed {
		const halfTheLastPlace = 0.51e-8 // costs were printed to eight decimals
		if math.Abs(got.Figures[i].Value-total) > halfTheLastPlace {
			t.Errorf("%v: got %v, want %v", figures[i], got.Figures[i].Value, total)
		}
	}
	wantSameBoard(t, got.Leaderboards[0], answeredBoard{Entrants: want.Recomputed.Leaderboard})
	if !slices.Equal(got.Frontier, want.Recomputed.Frontier) {
		t.Errorf("the frontier is %v, want %v", got.Frontier, want.Recomputed.Frontier)
	}
}
