package endtoend

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv"
)

// attempt is one row. Its values are text, float64, bool or nil.
type attempt map[string]any

func (a attempt) text(field string) string { return fmt.Sprint(a[field]) }

func (a attempt) number(field string) float64 {
	if a[field] == true {
		return 1
	}
	number, _ := a[field].(float64)
	return number
}

// roles says which field of some rows is what. One that they lack is "".
type roles struct {
	task, condition, repeat, id, time string
	outcome, cost, tokens, duration   string
}

// trial is a seeded study: rows, and how they are saved and described.
type trial struct {
	roles
	random *rand.Rand
	rows   []attempt

	drafted bool   // by `site new`; the rest of these are then not used
	scored  bool   // the outcome is averaged, and is no pass or fail
	steps   string // more keys of the data set

	// save writes the files, by their names. It is nil for one file of CSV or JSON Lines.
	save func() map[string]string
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// between is a random number from low to high.
func (s *trial) between(low, high float64) float64 { return low + (high-low)*s.random.Float64() }

// values lists the different values of a field, as they first come.
func (s *trial) values(field string) []string {
	var values []string
	seen := map[string]bool{}
	for _, row := range s.rows {
		if value := row.text(field); !seen[value] {
			seen[value] = true
			values = append(values, value)
		}
	}
	return values
}

func where(rows []attempt, field, value string) []attempt {
	return slices.DeleteFunc(slices.Clone(rows), func(row attempt) bool { return row.text(field) != value })
}

// some picks a share of the items at random, and at least one.
func some[T any](random *rand.Rand, items []T, share float64) []T {
	picked := slices.Clone(items)
	random.Shuffle(len(picked), func(i, j int) { picked[i], picked[j] = picked[j], picked[i] })
	return picked[:max(1, int(share*float64(len(picked))))]
}

func mean(rows []attempt, field string) float64 {
	sum := 0.0
	for _, row := range rows {
		sum += row.number(field)
	}
	return sum / float64(len(rows))
}

func asJSON(value any) string {
	text, _ := json.Marshal(value) // an attempt's values always encode
	return string(text)
}

func asJSONLines(rows []attempt) string {
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(asJSON(row) + "\n")
	}
	return text.String()
}

func asCSV(rows []attempt) string {
	fields := attempt{}
	for _, row := range rows {
		maps.Copy(fields, row)
	}
	header := slices.Sorted(maps.Keys(fields))

	records := [][]string{header}
	for _, row := range rows {
		record := make([]string, len(header))
		for i, field := range header {
			if row[field] != nil {
				record[i] = strings.Trim(asJSON(row[field]), `"`)
			}
		}
		records = append(records, record)
	}
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(records) // a Builder does not fail
	return text.String()
}

func (s *trial) files() map[string]string {
	if s.save != nil {
		return s.save()
	}
	if s.random.IntN(2) == 0 {
		return map[string]string{"runs.csv": asCSV(s.rows)}
	}
	return map[string]string{"runs.jsonl": asJSONLines(s.rows)}
}

// definition is the study that a careful author would write: a design, a chart, a table and a comparison.
func (s *trial) definition() string {
	design := fmt.Sprintf("task: %s, condition: %s", s.task, s.condition)
	if s.repeat != "" {
		design += ", repeat: " + s.repeat
	}
	steps := s.steps
	if s.time != "" {
		steps += ", time: " + s.time
	}
	kind := "rate"
	if s.scored {
		kind = "mean"
	}
	columns := "{key: outcome, measure: outcome}"
	for _, spent := range [][2]string{{s.cost, "usd"}, {s.tokens, "tokens"}, {s.duration, "seconds"}} {
		field, unit := spent[0], spent[1]
		if field != "" {
			columns += fmt.Sprintf(", {key: %s, measure: {mean: %s, unit: %[1]s, cluster: %[3]s}}", unit, field, s.task)
		}
	}

	lines := []string{
		"edition: 2", "title: A trial", "date: 2026-12-01",
		fmt.Sprintf(`data: {runs: {files: "raw/*", design: {%s}%s}}`, design, steps),
		fmt.Sprintf("measures: {outcome: {%s: %s, cluster: %s, polarity: higher}}", kind, s.outcome, s.task),
		fmt.Sprintf("charts: [{id: chart, title: Outcome, kind: dot-range, measure: outcome, by: %s}]", s.condition),
		fmt.Sprintf("tables: [{id: table, title: Summary, by: %s, columns: [%s]}]", s.condition, columns),
	}
	if conditions := s.values(s.condition); len(conditions) > 1 {
		const comparison = "comparisons: [{id: gap, title: Gap, measure: outcome, " +
			"where: {%s: %q}, versus: {%[1]s: %[3]q}}]"
		lines = append(lines, fmt.Sprintf(comparison, s.condition, conditions[0], conditions[1]))
	}
	return strings.Join(lines, "\n") + "\n"
}

// check does what `site check` does.
func (s *trial) check(t *testing.T) site {
	t.Helper()
	var folder string
	if s.drafted {
		folder = filepath.Join(draftStudy(t, testenv.Files(t, s.files())), "studies", "s")
	} else {
		files := map[string]string{"s/study.yaml": s.definition()}
		for name, text := range s.files() {
			files["s/raw/"+name] = text
		}
		folder = filepath.Join(testenv.Files(t, files), "s")
	}

	checked := site{t: t}
	rep, problems := report.Run(t.Context(), folder, report.Options{})
	checked.problems = problems
	if rep != nil {
		checked.evidence = rep.Evidence
	}
	return checked
}
