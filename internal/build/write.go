package build

import (
	"context"
	"errors"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/publish"
	"github.com/recount/recount/internal/report"
)

// Summary counts what a build wrote.
type Summary struct {
	Studies int
	Figures int
	BaseURL string
	Files   int
	Bytes   int64
}

// Write builds the site and puts it in the place of out.
// If the diagnostics stop the build, the summary is nil and out is as it was.
func Write(ctx context.Context, opts Options, out string) (*Summary, diag.List) {
	// The lock comes before reading, so that of two builds at once the later content wins.
	staging, err := publish.Begin(ctx, out, opts.Content)
	if err != nil {
		return nil, explain(err, out)
	}
	defer staging.Abort()

	session := NewSession(opts)
	w := newWriter(session, staging.Add)
	session.onStudy = w.writeStudy
	site, diags := session.run(ctx, nil)
	if site == nil {
		return nil, diags
	}
	if all := slices.Concat(diags, w.faultsSoFar(site)); opts.Fails(all) {
		return nil, all
	}

	if err := w.finish(ctx, site); err != nil {
		return nil, append(diags, explain(err, out)...)
	}
	diags.Add(site.faults()) // again, now that every size and every link is known
	if opts.Fails(diags) {
		return nil, diags
	}

	if err := staging.Commit(); err != nil {
		return nil, append(diags, explain(err, out)...)
	}
	summary := &Summary{Studies: len(site.studies), BaseURL: site.content.BaseURL}
	for _, st := range site.studies {
		summary.Figures += st.figures
	}
	summary.Files, summary.Bytes = site.size()
	return summary, diags
}

// explain turns an error in writing the site into a diagnostic.
func explain(err error, out string) (diags diag.List) {
	if refusal, ok := errors.AsType[*publish.Error](err); ok {
		diags.Error(diag.Pos{File: refusal.Path}, refusal.Code, refusal.Message, refusal.Hint)
		return diags
	}
	if known := explainRendering(err); known != nil {
		return known
	}
	diags.Error(diag.Pos{File: out}, diag.CodeWriteFailed, err.Error(), "the site that was there is unchanged")
	return diags
}

// explainRendering knows the errors in making a file that are no fault of ours or of the disk. It is nil for others.
func explainRendering(err error) (diags diag.List) {
	if rerun, ok := errors.AsType[*rerunError](err); ok {
		return diag.List{rerun.first}
	}
	if changed, ok := errors.AsType[*report.ChangedError](err); ok {
		diags.Error(diag.Pos{File: changed.Path, Line: 1}, diag.CodeFileChanged,
			"the file changed while the site was being built", "build again once nothing is rewriting it")
		return diags
	}
	if errors.Is(err, context.Canceled) {
		return interrupted()
	}
	return nil
}
