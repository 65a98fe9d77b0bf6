package catalog

import (
	"context"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/stream"
)

// Read gives the rows of a Job's files to the sink. Without a format, each file is parsed as the text that it
// looks like.
func Read(
	ctx context.Context, format *formats.Format, job *formats.Job, sink formats.Sink,
) (formats.Result, diag.List) {
	if format != nil && format.Read != nil {
		return job.ReadWith(ctx, format, sink)
	}

	chooser := stream.Chooser{Text: detectText, Other: Detect}
	if format != nil {
		chooser.Text = func(*formats.Head) *formats.Format { return format }
	}
	stream.Read(ctx, job, sink, chooser)
	return formats.Result{}, nil
}
