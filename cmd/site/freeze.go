package main

import (
	"path/filepath"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

type freezeCommand struct {
	contentFlag
	Slug string `arg:"" help:"The study."`
}

func (*freezeCommand) Help() string {
	return `After that, the build fails if one of those numbers changes or disappears, until you add an erratum
that says why.

Example:

	site freeze prompts`
}

func (f *freezeCommand) Run(c *console) error {
	const consequence = "Nothing was frozen."
	opts, err := f.options("")
	if err != nil {
		return err
	}
	opts.Progress = c.progress()
	opts.FiguresOnly = true // the notes may link the release that is about to be frozen

	reports, diags := build.Check(c.ctx, opts, f.Slug)
	if diags.HasErrors() {
		return c.fail(withoutNotes(diags), consequence)
	}
	c.print(withoutNotes(diags))

	rep := reports[0]
	path, wrote, diags := report.Freeze(filepath.Join(f.Content, address.ContentStudies, f.Slug), rep)
	if diags.HasErrors() {
		return c.fail(diags, consequence)
	}
	if !wrote {
		c.say("%s has these numbers already.", path)
		return nil
	}
	numbers := units.Plural(len(schema.Numbers(rep.Document)), "number")
	c.say("Froze %s, counting each bound and n, as %s. Commit it with the study.", numbers, path)
	return nil
}
