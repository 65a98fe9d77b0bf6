package endtoend

import (
	"encoding/csv"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// realRows has, for each public data set, a way to take one of its experiments at random.
var realRows = []struct {
	name       string
	experiment func(t *testing.T, random *rand.Rand) *trial
}{
	{"contexer", contexerCampaign},
	{"context-files", contextFilesAgent},
	{"nonobench", nonobenchModels},
}

func shippedRaw(study string, path ...string) string {
	return filepath.Join("..", "..", "content", "studies", study, "raw", filepath.Join(path...))
}

func contexerCampaign(t *testing.T, random *rand.Rand) *trial {
	t.Helper()
	s := &trial{random: random, drafted: random.IntN(2) == 0, roles: roles{
		task: "task_id", condition: "condition", repeat: "rep", time: "ts",
		outcome: "success", cost: "cost_usd", tokens: "tokens_total", duration: "duration_ms",
	}}
	campaign := pick(random, "campaign4-opus", "campaign4-sonnet")
	for line := range strings.Lines(readFile(t, shippedRaw("contexer", campaign, "runs.jsonl"))) {
		var row attempt
		decode(t, line, &row)
		s.rows = append(s.rows, row)
	}
	return s
}

func contextFilesAgent(t *testing.T, random *rand.Rand) *trial {
	t.Helper()
	s := &trial{random: random, drafted: random.IntN(2) == 0, roles: roles{
		task: "task_id", condition: "strategy", repeat: "repeat_index", id: "run_id", time: "created_at",
		outcome: "task_passed", tokens: "total_cache_read_tokens", duration: "total_duration_s",
	}}
	rows := readCSV(t, shippedRaw("context-files", "results_summary.csv"))
	rows = where(rows, "agent", pick(random, "claude_code", "codex"))

	// The file has three attempts twice, and its authors count the later ones.
	slices.SortStableFunc(rows, func(a, b attempt) int { return strings.Compare(a.text(s.time), b.text(s.time)) })
	for _, row := range rows {
		s.rows = slices.DeleteFunc(s.rows, func(earlier attempt) bool {
			return earlier[s.task] == row[s.task] && earlier[s.condition] == row[s.condition] &&
				earlier[s.repeat] == row[s.repeat]
		})
		s.rows = append(s.rows, row)
	}
	return s
}

func nonobenchModels(t *testing.T, random *rand.Rand) *trial {
	t.Helper()
	s := &trial{random: random, drafted: random.IntN(2) == 0, roles: roles{
		task: "puzzleId", condition: "model", time: "timestamp",
		outcome: "correct", cost: "cost", tokens: "tokens", duration: "durationMs",
	}}
	s.rows = readCSV(t, testenv.Shared(t, "datasets", "nonobench", "runs.csv"))
	models := some(random, s.values(s.condition), s.between(0.1, 1))
	isOfAnother := func(row attempt) bool { return !slices.Contains(models, row.text(s.condition)) }
	s.rows = slices.DeleteFunc(s.rows, isOfAnother)
	return s
}

func readCSV(t *testing.T, path string) []attempt {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(readFile(t, path))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}

	var rows []attempt
	for _, record := range records[1:] {
		row := attempt{}
		for i, field := range records[0] {
			row[field] = cellValue(record[i])
		}
		rows = append(rows, row)
	}
	return rows
}

func cellValue(cell string) any {
	number, err := strconv.ParseFloat(cell, 64)
	switch {
	case cell == "":
		return nil
	case cell == "true", cell == "false":
		return cell == "true"
	case err == nil && !strings.Contains(cell, "e"): // an id in hexadecimal can look like a number
		return number
	}
	return cell
}
