package catalog

import (
	"context"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/formats/jsonscan"
)

var (
	inspect    = adapt("inspect", "Inspect", formats.DraftHints{MayBeUnscored: true})
	promptfoo  = adapt("promptfoo", "promptfoo", formats.DraftHints{})
	lmEval     = adapt("lm-eval", "lm-evaluation-harness", formats.DraftHints{})
	harbor     = adapt("harbor", "Harbor", formats.DraftHints{ZeroCostIsUnknown: true})
	sweBench   = adapt("swebench", "SWE-bench", formats.DraftHints{UnsubmittedStatus: "incomplete", RunNamesBenchmark: true})
	claudeCode = adapt("claude-code", "Claude Code", formats.DraftHints{SetupInPath: true})
	codex      = adapt("codex", "Codex", formats.DraftHints{SetupInPath: true})
)

var harnessFields = strings.Fields(`benchmark task model agent prompt repeat run session status metric score passed
	error errored inputTokens cacheReadTokens cacheWriteTokens outputTokens costUsd seconds raw`)

func adapt(name, title string, hints formats.DraftHints) *formats.Format {
	format := &formats.Format{Name: name, Title: title, Harness: true, Draft: hints}
	format.Recognise = func(head *formats.Head) bool {
		if head.Parsed == nil {
			head.Parsed = harness.Detect(head.Name, head.Bytes)
		}
		return head.Parsed == name
	}
	format.Read = func(ctx context.Context, job *formats.Job, sink formats.Sink) (formats.Result, diag.List) {
		var inputs []harness.Input
		for _, file := range job.Files {
			inputs = append(inputs, harness.Input{Path: file.Path, Display: file.Display, Size: file.Size, ReaderAt: file.ReaderAt})
		}
		options := harness.Options{Format: name, Score: job.Data.Score.Text, Pos: job.Data.Pos, SkipTorn: job.SkipsTornLine(), Raw: job.Wants(formats.RawField)}
		columns := formats.NewColumns(job, harnessFields)
		result, faults := harness.Read(ctx, options, inputs, func(input, line int, row []byte) {
			values := make([]expression.Value, len(harnessFields))
			for c := jsonscan.Children(string(row)); c.Next(); {
				values[slices.Index(harnessFields, c.Key)] = expression.OfJSON(c.Value)
			}
			columns.Emit(sink, job.Files[input], line, values)
		})
		missing := slices.ContainsFunc(result.Claims, func(c evidence.Claim) bool {
			return c.Status == evidence.Disputed && strings.Contains(c.Name, "rows are missing")
		})
		return formats.Result{Claims: result.Claims, Notes: result.Notes, Score: result.Score, RowsMissing: missing}, faults
	}
	return format
}
