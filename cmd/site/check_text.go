package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/secrets"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

const mostEntrantsChecked = 5 // of each leaderboard; --json has them all

// againstOthers are the checks that hold our numbers against someone else's.
var againstOthers = []string{evidence.FromPublished, evidence.FromExpect, evidence.FromHarness}

func describeReport(c *console, rep *report.Report) {
	c.say("%s: %s", rep.Slug, units.Plural(len(rep.Evidence.Figures), "number"))
	line := func(kind, text string) { c.say("  %-7s %s", kind, diag.Printable(secrets.Mask(text))) }
	for _, data := range rep.Evidence.Data {
		counts := make([]string, len(data.Steps))
		for i, step := range data.Steps {
			counts[i] = units.Integer(step.Rows)
		}
		line("rows", data.Name+": "+strings.Join(slices.Compact(counts), " -> "))
	}
	for _, board := range boardsOf(rep) {
		line("board", board.ID+": "+cmp.Or(board.Summary, "No entrant is ranked."))
		for _, text := range board.lines(mostEntrantsChecked) {
			line("", text)
		}
	}
	for _, stat := range rep.Document.Study.Stats {
		line("stat", stat.ID+": "+stat.Display)
	}
	for _, table := range rep.Document.Study.Tables {
		if copied := rep.Evidence.CopiedIn(table).Columns; len(copied) > 0 {
			line("copied", table.ID+": "+columnKeys(copied)+" (from the rows, not recomputed)")
		}
	}
	for _, comparison := range rep.Evidence.Comparisons {
		line("compare", comparison.ID+": "+comparison.Verdict)
		for _, gate := range rep.Reviews[comparison.ID].Gates {
			line("gate", comparison.ID+": "+gate.Rule+", "+gate.Status+": "+gate.Message)
		}
	}
	for _, check := range rep.Evidence.Checks {
		if slices.Contains(againstOthers, check.Code) {
			line("against", check.Code+": "+check.Detail)
		}
	}
	for _, text := range describeCoverage(rep.Evidence.Checks) {
		line("checks", text)
	}
	for _, public := range rep.Public {
		line("public", public)
	}
	for _, sample := range rep.Samples {
		line("values", describeSample(sample))
	}
}

// describeSample gives a line such as `runs.model: "large", "small", …`.
func describeSample(sample report.Sample) string {
	name := sample.Data + "." + sample.Column
	if sample.Raw {
		name += " (raw)"
	}
	values := `"` + strings.Join(sample.Values, `", "`) + `"`
	if sample.More {
		values += ", …"
	}
	return name + ": " + values
}

func columnKeys(columns []schema.Column) string {
	keys := make([]string, len(columns))
	for i, column := range columns {
		keys[i] = column.Key
	}
	return strings.Join(keys, ", ")
}
