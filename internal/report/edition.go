package report

import (
	"context"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/edition"
	"github.com/recount/recount/internal/study"
)

// traceChangesToEdition tells an author whose released numbers moved when the edition's defaults are the only cause.
// A release does not record its edition, so the study is worked out once more by the rules of the first.
func (r *run) traceChangesToEdition(ctx context.Context) {
	at := slices.IndexFunc(r.diags, func(d diag.Diagnostic) bool { return d.Code == diag.CodeReleasedFigureChanged })
	if at < 0 || r.rules == (edition.Rules{}) {
		return
	}

	first := newRun(r.folder.dir, Options{Allowances: r.opts.Allowances})
	first.parse = study.ParseAsFirstEdition
	first.checkStudy(ctx)
	if first.diags.HasErrors() {
		return
	}
	r.diags[at].Hint = "they are all unchanged in edition 1, so this edition's defaults moved them " +
		"(see docs/reference/editions.md); " +
		"write `edition: 1` to keep them, or take the new ones with `errata: [{date: <today>, note: <what changed>}]`"
}
