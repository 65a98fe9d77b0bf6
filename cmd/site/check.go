package main

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/secrets"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

type checkCommand struct {
	contentFlag
	JSON   bool     `name:"json" help:"Print the diagnostics as JSON on standard output."`
	Strict bool     `help:"Fail on warnings too, such as findings that are not acknowledged."`
	Slugs  []string `arg:"" optional:"" name:"slug" help:"The studies to check (default: all)."`
}

func (*checkCommand) Help() string {
	return `It lists each study's leaders and stats, what to add to have more checked, and the files and columns
that would be public, with a few values of each text column.

Examples:

	site check
	site check --json contexer`
}

func (k *checkCommand) Run(c *console) error {
	opts, err := k.options("")
	if err != nil {
		return err
	}
	opts.Strict = k.Strict
	opts.Progress = c.progress()

	reports, diags := build.Check(c.ctx, opts, k.Slugs...)
	c.endProgress()
	if k.JSON {
		err := printJSON(c, reports, diags)
		if err == nil && opts.Fails(diags) {
			return errReported
		}
		return err
	}

	for _, rep := range reports {
		describeReport(c, rep)
	}
	if opts.Fails(diags) {
		return c.fail(diags, "The check failed.")
	}
	c.print(diags)
	warnings := diags.Sorted().Count(diag.Warning) // sorting drops repeats
	c.say("Checked %s: %s.", describeStudies(reports), units.Plural(warnings, "warning"))
	return nil
}

const mostEntrantsChecked = 5 // of each leaderboard; --json has them all

// claimChecks are the checks that hold our figures against someone else's.
var claimChecks = []string{evidence.FromPublished, evidence.FromExpect, evidence.FromHarness}

func describeReport(c *console, rep *report.Report) {
	c.say("%s: %s", rep.Slug, units.Plural(len(rep.Evidence.Figures), "figure"))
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
	}
	for _, check := range rep.Evidence.Checks {
		if slices.Contains(claimChecks, check.Code) {
			line("claims", check.Code+": "+check.Detail)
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

// checkResult is what `site check --json` prints.
type checkResult struct {
	Diagnostics  diag.List                   `json:"diagnostics"`
	Public       map[string][]string         `json:"public"`       // by slug
	Checks       map[string][]evidence.Check `json:"checks"`       // by slug
	Samples      map[string][]report.Sample  `json:"samples"`      // by slug
	Leaderboards map[string][]boardResult    `json:"leaderboards"` // by slug
}

func printJSON(c *console, reports []*report.Report, diags diag.List) error {
	result := checkResult{
		Diagnostics:  diags.Sorted(),
		Public:       map[string][]string{},
		Checks:       map[string][]evidence.Check{},
		Samples:      map[string][]report.Sample{},
		Leaderboards: map[string][]boardResult{},
	}
	for _, rep := range reports {
		result.Public[rep.Slug] = append([]string{}, rep.Public...) // [], never null
		result.Checks[rep.Slug] = rep.Evidence.Checks
		result.Samples[rep.Slug] = append([]report.Sample{}, rep.Samples...)
		result.Leaderboards[rep.Slug] = boardsOf(rep)
	}
	encoder := json.NewEncoder(c.stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}
