package main

import (
	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/summary"
	"github.com/recount/recount/internal/units"
)

type checkCommand struct {
	contentFlag
	againstFlags
	JSON     bool     `name:"json" xor:"output" help:"Print the diagnostics, figures and comparisons as JSON."`
	Markdown bool     `xor:"output" help:"Print a summary for a pull request: verdicts, tasks that flipped, findings."`
	Strict   bool     `help:"Fail on warnings too, such as findings that are not acknowledged."`
	Slugs    []string `arg:"" optional:"" name:"slug" help:"The studies to check (default: all)."`
}

func (*checkCommand) Help() string {
	return `For each study, it prints the main results and what you could add so that more checks run.
It also lists the files and columns that would be public, with a few values of each text column.

Examples:

	site check
	site check --strict --markdown > summary.md
	site check --json prompts
	site check prompts --against README.md --column "Avg Cost=cost"`
}

func (k *checkCommand) Run(c *console) error {
	opts, err := k.options("")
	if err != nil {
		return err
	}
	rules, err := k.rules(k.Slugs)
	if err != nil {
		return err
	}
	opts.Strict = k.Strict
	opts.ForReview = true
	opts.FiguresOnly = len(k.Against) > 0 // a dead link on the site says nothing of a file's tables
	opts.Progress = c.progress()

	reports, diags := build.Check(c.ctx, opts, k.Slugs...)
	c.endProgress()
	files, fileDiags := k.checkFiles(c, opts, reports, rules)
	diags.Add(fileDiags)
	if k.JSON {
		err := printJSON(c, reports, files, diags, !opts.Fails(diags))
		if err == nil && opts.Fails(diags) {
			return errReported
		}
		return err
	}

	if k.Markdown {
		check := summary.Check{Reports: reports, Diagnostics: diags, Failed: opts.Fails(diags)}
		check.Files = summariseFiles(k.Against, files)
		return printSummary(c, check)
	}

	if rules != nil {
		return describeFiles(c, opts, files, diags)
	}
	figures := 0
	for _, rep := range reports {
		describeReport(c, rep)
		figures += len(rep.Evidence.Figures)
	}
	if opts.Fails(diags) {
		return c.fail(diags, "The check failed.")
	}
	c.print(diags)
	warnings := diags.Sorted().Count(diag.Warning) // sorting drops repeats
	c.say("Checked %s: %s.", describeStudies(len(reports), figures), units.Plural(warnings, "warning"))
	return nil
}
