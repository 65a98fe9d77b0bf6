package main

import (
	"os"
	"path/filepath"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// readDocument parses a document. One with an evidence.json beside it may use methods other than Wilson's.
func readDocument(path string) (*schema.Document, diag.List) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "data.json")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		var diags diag.List
		diags.Error(diag.Pos{File: path}, diag.CodeUnreadableFile, err.Error(), "name an agent-public-bench@1 file, such as public/benchmarks/<slug>/data.json")
		return nil, diags
	}
	_, noEvidence := os.Stat(filepath.Join(filepath.Dir(path), "evidence.json"))
	return schema.Parse(path, data, schema.Options{HasEvidence: noEvidence == nil})
}

type validateCommand struct {
	Files []string `arg:"" name:"file" help:"The documents."`
}

func (*validateCommand) Help() string {
	return `Each document is checked against the JSON Schema and against itself.

Example:

	site validate public/benchmarks/*/data.json`
}

func (v *validateCommand) Run(c *console) error {
	var all diag.List
	for _, path := range v.Files {
		doc, diags := readDocument(path)
		if all.Add(diags); !diags.HasErrors() {
			c.say("%s: valid, with %s", path, units.Plural(len(schema.Numbers(doc)), "number"))
		}
	}
	return c.finish(all, all.HasErrors(), "Not valid.")
}

type diffCommand struct {
	ExitCode bool   `help:"Exit with 1 if the documents differ."`
	Old      string `arg:"" help:"The earlier document, or the folder that holds its data.json."`
	New      string `arg:"" help:"The later one."`
}

func (*diffCommand) Help() string {
	return `Example:

	site diff content/studies/prompts/releases/2026-12-01.json public/benchmarks/prompts/data.json`
}

func (d *diffCommand) Run(c *console) error {
	var docs [2]*schema.Document
	var unreadable diag.List
	for i, path := range []string{d.Old, d.New} {
		var diags diag.List
		if docs[i], diags = readDocument(path); docs[i] == nil {
			unreadable.Add(diags)
		}
	}
	if len(unreadable) > 0 {
		return c.finish(unreadable, true, "Nothing was compared.")
	}
	differences := schema.Compare(docs[0], docs[1])
	for _, difference := range differences {
		c.say("%s", diag.Printable(report.DescribeDifference(difference)))
	}
	if len(differences) == 0 {
		c.say("No figure differs.")
	} else if c.say("%s.", units.Plural(len(differences), "difference")); d.ExitCode {
		return errReported
	}
	return nil
}

type freezeCommand struct {
	contentFlag
	Slug string `arg:"" help:"The study."`
}

func (*freezeCommand) Help() string {
	return `From then on, a build in which one of them changes or goes fails until the study has a new erratum.

Example:

	site freeze prompts`
}

func (f *freezeCommand) Run(c *console) error {
	opts, err := f.options("")
	if err != nil {
		return err
	}
	const consequence = "Nothing was frozen."
	opts.Progress = c.progress()
	reports, diags := build.Check(c.ctx, opts, f.Slug)
	if err := c.finish(withoutNotes(diags), diags.HasErrors(), consequence); err != nil {
		return err
	}
	path, wrote, diags := report.Freeze(filepath.Join(f.Content, content.StudiesFolder, f.Slug), reports[0])
	if err := c.finish(diags, diags.HasErrors(), consequence); err != nil {
		return err
	}
	if wrote {
		c.say("Froze %s as %s. Commit it with the study.", units.Plural(len(schema.Numbers(reports[0].Document)), "number"), path)
	} else {
		c.say("%s has these figures already.", path)
	}
	return nil
}
