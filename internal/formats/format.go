// Package formats says what a format of raw files is, and what its reader is given and hands back. The readers are
// in the folders below, and package catalog lists them.
//
// A reader gets a Job, which names the files and the paths that are wanted of each row, and gives each Row to a Sink.
// A row is values and their origin, so it need never have been text. A format whose rows have named columns leaves
// the work of making a Row to Columns.
package formats

import (
	"context"
	"io"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
)

// Format is one kind of raw file. It has either Read or NewParser.
type Format struct {
	Name       string   // as study.yaml writes it
	Title      string   // as a sentence names it
	Extensions []string // such as ".csv", by which a draft picks files from a folder

	// Recognise reports whether a file is of this format. It is nil for a format that has to be named.
	Recognise func(head *Head) bool
	// Resembles is a weaker test, tried only where no format recognises the file. It is nil for most.
	Resembles func(head *Head) bool
	// NamedOnly says that a draft recognises the format, but a build reads it only where the data set names it. Studies
	// that name no format read these files as plain JSON, by their own fields, and must go on doing so.
	NamedOnly bool

	// Read reads all the files of a data set, at any offset and in any order. The diagnostics that it returns are
	// shown as they are; of those that it gives to the sink, only the first few of each kind.
	Read func(ctx context.Context, job *Job, sink Sink) (Result, diag.List)

	// NewParser is for text that can be parsed as it streams by. Files of such formats can be mixed in a data set.
	NewParser func(job *Job) Parser

	// Harness says that the rows are attempts, in the fields that all harnesses share. The harness's own record is
	// under RawField, and ErrorField may be absent from every row.
	Harness bool
	// Fields names the fields of a harness's rows, apart from RawField.
	Fields []string
	// RoundsTimes says that an attempt can be quicker than the last digit of its time, so 0 is no cause for doubt.
	RoundsTimes bool

	Draft DraftHints
}

// The fields of a harness's rows that other packages ask for.
const (
	RawField              = "raw"
	ErrorField            = "error"
	RunField              = "run"
	SessionField          = "session"
	StatusField           = "status"
	GraderErrorField      = "graderError"
	SettingsField         = "settings" // what tells runs of one model apart; absent where none differ
	ScoreField            = "score"
	PassedField           = "passed"
	ErroredField          = "errored"
	CacheReadTokensField  = "cacheReadTokens"
	CacheWriteTokensField = "cacheWriteTokens"
)

// DraftHints is what `site new` should know of a format. The zero value suits most.
type DraftHints struct {
	// SetupInPath says that a file records neither its task nor its condition, so the parts of its path become fields.
	SetupInPath bool
	// UnsubmittedStatus is the status of a row for which nothing was submitted. A draft excludes those rows.
	UnsubmittedStatus string
	// UnsubmittedReason is the reason of that exclusion, where it is not that no prediction was submitted.
	UnsubmittedReason string
	// HiddenNames are the hidden files and folders that hold the format's results, which a draft does not pass over.
	HiddenNames []string
	// RunNamesBenchmark says that runs of one model can be on different benchmarks, and only their names say so.
	RunNamesBenchmark bool
	// SkippedStatus is the status of a row that the harness leaves out of its own rate.
	SkippedStatus string
	// EnclosesLogs says that a run's folder may hold the logs of other harnesses, which are not more attempts.
	EnclosesLogs bool
	// MayBeUnscored says that a file can have neither scores nor errors, and would then read as all failures.
	MayBeUnscored bool
	// Spreadsheet says that a file may end in a row of totals, and may be an export of another file beside it.
	Spreadsheet bool
	// Tables gives a value of `rows` for each table of a file that has several. It is nil for most.
	Tables func(ctx context.Context, file io.ReaderAt, size int64) []string
}

// Result is what the files say besides their rows.
type Result struct {
	Claims      []evidence.Claim // the files' own totals; a mismatch is Disputed, with no Reason
	RowsMissing bool             // a claim is disputed because the files count more rows than they hold
	Notes       []string         // for the page, so they hold no row values
	Settled     []string         // those of Notes that say what `reading: settled` left out
	Continuous  bool             // the scores are measurements, so that PassedField is no outcome
	Score       string           // where the data set needs a `score` and has none, a value that would do
}
