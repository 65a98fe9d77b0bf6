// Package harness reads the output of evaluation harnesses. Files go in; out come one JSON object for each
// attempt, in the same fields whatever the harness, and the harness's own totals, recomputed by its rule.
package harness

import (
	"context"
	"io"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
)

// Input is one file of a data set.
type Input struct {
	Path     string // inside the study's folder, with slashes
	Display  string // as a diagnostic names it
	Size     int64
	ReaderAt io.ReaderAt
}

// Options are the settings of the data set.
type Options struct {
	Format, Score string
	Pos           diag.Pos // of the data set in study.yaml
	Raw           bool     // include the native row under "raw"
	SkipTorn      bool
}

// Result is what the files say besides their rows.
type Result struct {
	Claims []evidence.Claim // a mismatch is Disputed, with no Reason
	Notes  []string         // for the page, so they hold no row values
}

// Read calls emit for each attempt, with the index of its input and its line there. rowJSON is valid only during the call.
func Read(_ context.Context, opts Options, _ []Input, _ func(input, line int, rowJSON []byte)) (Result, diag.List) {
	var problems diag.List
	problems.Error(opts.Pos, "unknown-format", "there is no reader for "+opts.Format, "")
	return Result{}, problems
}

// Detect names the harness that wrote a file, from its name and its first bytes, or returns "".
func Detect(_ string, _ []byte) string { return "" }
