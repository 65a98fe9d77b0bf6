package main

import (
	"os"
	"path/filepath"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

type validateCommand struct {
	Files []string `arg:"" name:"file" help:"The documents."`
}

func (*validateCommand) Help() string {
	return `Each file must fit the JSON Schema, and its values, counts and intervals must agree with each other.

Example:

	site validate public/benchmarks/*/data.json`
}

func (v *validateCommand) Run(c *console) error {
	var all diag.List
	for _, path := range v.Files {
		doc, diags := readDocument(path)
		all.Add(diags)
		if !diags.HasErrors() {
			c.say("%s: valid, with %s", path, units.Plural(len(schema.Numbers(doc)), "number"))
		}
	}
	if all.HasErrors() {
		return c.fail(all, "Not valid.")
	}
	c.print(all)
	return nil
}

// readDocument parses a document. One with an evidence.json beside it may use methods other than Wilson's.
func readDocument(path string) (*schema.Document, diag.List) {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		path = filepath.Join(path, address.DocumentFile)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		var diags diag.List
		hint := "name an agent-public-bench@1 file, such as public/benchmarks/<slug>/data.json"
		diags.Error(diag.Pos{File: path}, diag.CodeUnreadableFile, err.Error(), hint)
		return nil, diags
	}

	_, err = os.Stat(filepath.Join(filepath.Dir(path), address.EvidenceFile))
	return schema.Parse(path, data, schema.Options{HasEvidence: err == nil})
}
