package build

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/pages"
	"github.com/recount/recount/internal/report"
)

// study is what a site keeps of a study without errors. Its report is far larger, and is only in a cache.
type study struct {
	slug      string
	figures   int
	ties      report.Ties
	entry     *pages.Entry
	inventory *inventory

	// What it takes to make the report again, and to tell that it came out the same.
	dir         string
	options     report.Options
	fingerprint uint64
}

func newStudy(site *content.Site, rep *report.Report, options report.Options) *study {
	options.Progress = nil
	st := &study{
		slug:        rep.Slug,
		figures:     len(rep.Evidence.Figures),
		ties:        rep.Ties,
		entry:       pages.NewEntry(rep),
		inventory:   studyInventory(site, rep),
		dir:         site.StudyDir(rep.Slug),
		options:     options,
		fingerprint: rep.Fingerprint,
	}
	rep.NoteAttachments(st.inventory.attachments)
	return st
}

// runAgain makes the report anew. It fails if the study's files have changed, since a page would then disagree with
// the downloads and lists that were made before.
func (st *study) runAgain(ctx context.Context) (*report.Report, error) {
	rep, diags := report.Run(ctx, st.dir, st.options)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	first := slices.IndexFunc(diags, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })
	if rep == nil && first >= 0 {
		return nil, &rerunError{diags[first]}
	}
	if rep == nil || rep.Fingerprint != st.fingerprint {
		return nil, &report.ChangedError{Path: st.dir}
	}
	rep.NoteAttachments(st.inventory.attachments)
	return rep, nil
}

// rerunError is the first error of a study that had none when it was first run.
type rerunError struct{ first diag.Diagnostic }

func (e *rerunError) Error() string { return fmt.Sprintf("%s: %s", e.first.Pos, e.first.Message) }

// ourFault describes a panic in the study in dir.
func ourFault(dir string, cause any) (diags diag.List) {
	message := fmt.Sprintf("Recount failed on this study: %v", cause)
	hint := "this is a fault in Recount; please report it with: " + string(debug.Stack())
	diags.Error(diag.Pos{File: dir}, diag.CodeInternalError, message, hint)
	return diags
}
