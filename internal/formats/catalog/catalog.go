// Package catalog lists the formats of raw files, and picks the one that a file is in.
package catalog

import (
	"slices"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/csvfile"
	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/formats/jsonfile"
	"github.com/recount/recount/internal/formats/parquetfile"
	"github.com/recount/recount/internal/formats/xlsxfile"
)

// All is every format, in the order in which messages name them. A file is of the first that recognises it.
var All = []*formats.Format{
	jsonfile.JSON,
	jsonfile.Lines,
	jsonfile.Columns,
	csvfile.Format,
	parquetfile.New(jsonfile.Lines),
	xlsxfile.Format,
	harness.Inspect,
	harness.Promptfoo,
	harness.LMEval,
	harness.Harbor,
	harness.SWEBench,
	harness.DeepEval,
	harness.EveryEval,
	harness.JUnit, // before captured output, whose events a test may have printed
	harness.ClaudeCode,
	harness.Codex,
}

// Names lists the values that a data set's `format` can have.
func Names() []string {
	names := make([]string, len(All))
	for i, format := range All {
		names[i] = format.Name
	}
	return names
}

// Named is the format of that name, or nil.
func Named(name string) *formats.Format {
	for _, format := range All {
		if format.Name == name {
			return format
		}
	}
	return nil
}

// IsKnownHidden reports whether some format keeps results in a hidden file or folder of that name.
func IsKnownHidden(name string) bool {
	return slices.ContainsFunc(All, func(format *formats.Format) bool {
		return slices.Contains(format.Draft.HiddenNames, name)
	})
}
