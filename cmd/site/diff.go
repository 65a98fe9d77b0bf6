package main

import (
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/moves"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

type diffCommand struct {
	ExitCode bool   `help:"Exit with 1 if the documents differ."`
	Old      string `arg:"" help:"The earlier document, or the folder that holds its data.json."`
	New      string `arg:"" help:"The later one."`
}

func (*diffCommand) Help() string {
	return `It sums up who joined a leaderboard and what moved, and then lists each number.

Example:

	site diff content/studies/prompts/releases/2026-12-01.json public/benchmarks/prompts/data.json`
}

func (d *diffCommand) Run(c *console) error {
	// A document that contradicts itself can still be compared.
	var unreadable diag.List
	read := func(path string) *schema.Document {
		doc, diags := readDocument(path)
		if doc == nil {
			unreadable.Add(diags)
		}
		return doc
	}
	before := read(d.Old)
	after := read(d.New)
	if len(unreadable) > 0 {
		return c.fail(unreadable, "Nothing was compared.")
	}

	differences := schema.Compare(before, after)
	if len(differences) == 0 {
		c.say("No number differs.")
		return nil
	}
	for _, table := range moves.Between(before, after) {
		c.say("%s", diag.Printable(table.Title))
		for _, sentence := range table.Sentences {
			c.say("  %s", diag.Printable(sentence))
		}
		c.say("")
	}
	for _, difference := range differences {
		c.say("%s", diag.Printable(report.DescribeDifference(difference)))
	}
	c.say("%s.", units.Plural(len(differences), "difference"))
	if d.ExitCode {
		return errReported
	}
	return nil
}
