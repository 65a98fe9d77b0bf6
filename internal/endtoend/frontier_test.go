package endtoend

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/testenv/studytest"
)

func costAgainst(outcome string) string {
	return "charts: [{id: value, kind: scatter, title: Value, by: model, frontier: true, sort: x, " +
		"x: {mean: cost, unit: usd, scale: log}, y: {rate: " + outcome + "}}]\n"
}

func frontierOf(rep *report.Report) (names []string) {
	for _, row := range rep.Document.Study.Tables[0].Rows {
		if row[evidence.FrontierColumn] == evidence.OnFrontier {
			names = append(names, row["model"].(string))
		}
	}
	return names
}

func sharedFile(t *testing.T, parts ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(testenv.Shared(t, parts...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTheFrontierOfTheReference(t *testing.T) {
	var reference struct {
		Frontier []string
		Rows     json.RawMessage
	}
	if err := json.Unmarshal(sharedFile(t, "reference", "leave-one-out.json"), &reference); err != nil {
		t.Fatal(err)
	}

	definition := "edition: 2\ndata: {runs: {files: rows.json, design: {task: task}}}\n" + costAgainst("ok")
	rep := studytest.Must(t, definition, "", "rows.json", string(reference.Rows))
	if got := frontierOf(rep); !slices.Equal(got, reference.Frontier) {
		t.Errorf("got %q, want %q", got, reference.Frontier)
	}
}

func TestTheFrontierOfNonobenchAndItsCostsOfZero(t *testing.T) {
	var expected struct{ Recomputed struct{ Frontier []string } }
	if err := json.Unmarshal(sharedFile(t, "datasets", "nonobench", "expected.json"), &expected); err != nil {
		t.Fatal(err)
	}

	const data = "edition: 2\ndata: {runs: {files: rows.csv, design: {task: puzzleId, condition: model}}}\n"
	rep := studytest.Must(t, data+costAgainst("correct"), string(sharedFile(t, "datasets", "nonobench", "runs.csv")))
	if got, want := frontierOf(rep), expected.Recomputed.Frontier; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	isOfZeroCosts := func(f evidence.Finding) bool {
		namesChart := strings.Contains(f.Message, "“Value”")
		return f.Code == "zero-cost" && namesChart && slices.Contains(f.Figures, "t-value-1-2")
	}
	if !slices.ContainsFunc(rep.Evidence.Findings, isOfZeroCosts) {
		t.Errorf("no finding of zero costs reaches the chart: %v", rep.Evidence.Findings)
	}
}
