package main

import (
	"context"
	"time"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/draft"
)

type newCommand struct {
	contentFlag
	Slug  string   `required:"" help:"The study's name in its address, such as two-prompts."`
	Paths []string `arg:"" name:"file-or-dir" help:"Results: JSON, JSONL, CSV or a harness's output."`
}

func (*newCommand) Help() string {
	return `It copies the files, writes a study.yaml that builds as it is, and says what it guessed.
No file is overwritten.

Examples:

	site new --slug prompts runs.jsonl
	site new --slug models logs/
	site new --slug agents sessions/ grades.csv`
}

func (n *newCommand) Run(c *console) error {
	if err := draft.CheckNewSlug(n.Slug); err != nil {
		return usageError{err}
	}
	progress := c.progress()
	drafted, diags := draft.New(c.ctx, draft.Request{
		Content: n.Content,
		Slug:    n.Slug,
		Paths:   n.Paths,
		Date:    time.Now().Format(time.DateOnly),
		Progress: func(share float64) {
			if progress != nil {
				progress("Looking at the files", share)
			}
		},
		Check: func(ctx context.Context, content string) diag.List {
			_, diags := build.Check(ctx, build.Options{Content: content, Progress: progress})
			return diags
		},
	})
	if drafted == nil {
		return c.fail(diags, "No study was written.")
	}
	c.print(diags)

	c.say("Wrote %s\n\nGuessed:", diag.Printable(drafted.File))
	for _, guess := range drafted.Guesses {
		c.say("  %s", diag.Printable(guess))
	}
	c.say("\nFor you to decide:")
	for _, decision := range drafted.Decisions {
		c.say("  - %s", diag.Printable(decision))
	}
	c.say("\nNext: `site serve` to look at it, `site build` to write it.")
	return nil
}
