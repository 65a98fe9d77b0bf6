package build_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
)

// contexerReport is what Contexer's own report says of one campaign.
type contexerReport struct {
	Runs            int
	RunsByCondition map[string]int `json:"runs_by_condition"`
	Medians         map[string]map[string]json.Number
	Deltas          map[string]map[string]struct{ Delta, Pct *json.Number }
	ChainMedians    map[string]map[string]map[string]map[string]json.Number `json:"chain_medians"`
	Paired          map[string]map[string]struct{ Wins, Losses, Ties int }
	Validation      struct {
		ShortCells []struct {
			Task           string `json:"task_id"`
			Condition      string
			Rows, Expected int
		} `json:"short_cells"`
		SingleTask []struct {
			Metric, Comparison string
			Task               string `json:"task_id"`
		} `json:"single_task_driven"`
	}
}

const restatedHead = `title: T
date: 2026-01-01
data:
  runs:
    files: raw/%s/runs.jsonl
    design: {task: task_id, condition: condition, repeat: rep, repeats: %d}
`

// restate writes a study that expects every median and change of the report, and compares what it pairs.
func (c contexerReport) restate(campaign string, repeats int) (definition string, claims int) {
	definition = fmt.Sprintf(restatedHead, campaign, repeats) + "stats:\n"
	expect := func(measure, selection, printed string) {
		claims++
		const stat = "  - {id: s%d, label: S, measure: %s, %s, expect: %q}\n"
		definition += fmt.Sprintf(stat, claims, measure, selection, printed)
	}

	expect("{count: rows}", "where: {}", fmt.Sprint(c.Runs))
	for condition, runs := range c.RunsByCondition {
		expect("{count: rows}", "where: {condition: "+condition+"}", fmt.Sprint(runs))
	}
	for metric, conditions := range c.Medians {
		for condition, median := range conditions {
			expect("{median: "+metric+"}", "where: {condition: "+condition+"}", asReported(metric, median))
		}
	}
	for chain, steps := range c.ChainMedians {
		for step, conditions := range steps {
			for condition, metrics := range conditions {
				where := fmt.Sprintf("where: {chain: %s, step: %s, condition: %s}", chain, step, condition)
				for metric, median := range metrics {
					expect("{median: "+metric+"}", where, asReported(metric, median))
				}
			}
		}
	}
	for pair, metrics := range c.Deltas {
		for metric, change := range metrics {
			if change.Delta != nil {
				expect("{median: "+metric+"}", sides(pair)+", as: difference", asReported(metric, *change.Delta))
			}
			if change.Pct != nil {
				expect("{median: "+metric+"}", sides(pair)+", as: change", change.Pct.String()+"%")
			}
		}
	}

	definition += "comparisons:\n"
	for pair, metrics := range c.Paired {
		for metric := range metrics {
			const comparison = "  - {id: %s-%s, title: C, measure: {median: %s}, %s}\n"
			definition += fmt.Sprintf(comparison, pair, metric, metric, sides(pair))
		}
	}
	return definition, claims
}

// asReported prints costs to three decimals, and everything else in full, as the report does.
func asReported(metric string, number json.Number) string {
	value, _ := number.Float64()
	if metric == "cost_usd" {
		return fmt.Sprintf("%.3f", value)
	}
	return fmt.Sprintf("%.6f", value)
}

func sides(pair string) string {
	side, baseline, _ := strings.Cut(pair, "_vs_")
	return fmt.Sprintf("where: {condition: %s}, versus: {condition: %s}", side, baseline)
}

func findings(rep *report.Report, code string) map[string][]string {
	details := map[string][]string{}
	for _, f := range rep.Evidence.Findings {
		if f.Code == code {
			details[f.Subject] = slices.Sorted(slices.Values(f.Details))
		}
	}
	return details
}

func TestContexersOwnReportsAreReproduced(t *testing.T) {
	var campaigns map[string]struct {
		Campaign  struct{ Reps int }
		Published contexerReport
	}
	must(t, json.Unmarshal([]byte(read(t, "testdata", "contexer-reported.json")), &campaigns))
	for name, campaign := range campaigns {
		t.Run(name, func(t *testing.T) {
			theirs := campaign.Published
			content, dir := copyStudy(t, "contexer")
			definition, claims := theirs.restate(name, campaign.Campaign.Reps)
			must(t, os.WriteFile(filepath.Join(dir, "study.yaml"), []byte(definition), 0o644))
			must(t, os.Remove(filepath.Join(dir, "notes.md")))
			rep := check(t, content, "contexer")

			ours := rep.Evidence.Claims
			isUnmatched := func(c evidence.Claim) bool { return c.Status != evidence.Matched }
			if len(ours) != claims || slices.ContainsFunc(ours, isUnmatched) {
				t.Errorf("%d claims of %d", len(ours), claims)
			}
			theirs.wantSamePairCounts(t, rep)
			theirs.wantSameShortCells(t, rep)
			theirs.wantSameDecisiveTasks(t, rep)

			warnings := theirs.Validation
			t.Logf("%d figures, %d pair counts, %d short cells, %d single-task warnings",
				claims, len(rep.Evidence.Comparisons), len(warnings.ShortCells), len(warnings.SingleTask))
		})
	}
}

func (c contexerReport) wantSamePairCounts(t *testing.T, rep *report.Report) {
	for _, ours := range rep.Evidence.Comparisons {
		pair, metric, _ := strings.Cut(ours.ID, "-")
		want := c.Paired[pair][metric]
		if ours.Lower != want.Wins || ours.Higher != want.Losses || ours.Tied != want.Ties {
			t.Errorf("%s: got %+v, want %+v", ours.ID, *ours.Pairs, want)
		}
	}
}

func (c contexerReport) wantSameShortCells(t *testing.T, rep *report.Report) {
	var want []string
	for _, cell := range c.Validation.ShortCells {
		want = append(want, fmt.Sprintf("%s, %s: %d of %d", cell.Task, cell.Condition, cell.Rows, cell.Expected))
	}
	slices.Sort(want)
	if got := findings(rep, "short-cell"); !slices.Equal(got["runs"], want) {
		t.Errorf("short cells: got %q, want %q", got, want)
	}
}

// Their report names one decisive task for each comparison. We name them all.
func (c contexerReport) wantSameDecisiveTasks(t *testing.T, rep *report.Report) {
	ours := findings(rep, "single-task")
	for _, warning := range c.Validation.SingleTask {
		id := warning.Comparison + "-" + warning.Metric
		if !strings.Contains(strings.Join(ours[id], ";"), "Without "+warning.Task+",") {
			t.Errorf("%s rests on %s, and we say %q", id, warning.Task, ours[id])
		}
		delete(ours, id)
	}
	if len(ours) > 0 {
		t.Errorf("we alone warn of %v: %v", slices.Sorted(maps.Keys(ours)), ours)
	}
}

// The overhead campaign's report gives five tasks: one at -27%, and two from +43% to +47%.
func TestContexersChangesByTask(t *testing.T) {
	content, dir := copyStudy(t, "contexer")
	edit(t, filepath.Join(dir, "study.yaml"), "\ncharts:\n", `
charts:
  - {id: by-task, title: T, kind: bar, by: task_id, sort: value, measure: tokens, decimals: 2,
     where: {campaign: campaign7-overhead, condition: with}, versus: {condition: without}, as: change}
`)
	points := check(t, content, "contexer").Document.Study.Charts[0].Series[0].Points
	if len(points) != 5 || points[0].Value != -0.27 || points[3].Value != 0.43 || points[4].Value != 0.47 {
		t.Errorf("%+v", points)
	}
}

func TestContexersPageShowsBothReadings(t *testing.T) {
	rep := check(t, shipped(t), "contexer")
	verdict := rep.Evidence.Comparisons[0].Verdict
	for _, reading := range []string{"63.8% below that for CLAUDE.md", "higher in 30 of 45 pairs"} {
		if !strings.Contains(verdict, reading) {
			t.Errorf("no %q in %q", reading, verdict)
		}
	}
	if _, found := findings(rep, "pooled-vs-paired")["tool-vs-file"]; !found {
		t.Error("the contradiction is not a finding")
	}
}
