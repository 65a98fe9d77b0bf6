package catalog

import (
	"cmp"
	"slices"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/csvfile"
)

// Detect tells a file's format among those that have a Read, or returns nil: the file is then plain text, if anything.
func Detect(head *formats.Head) *formats.Format { return detect(head, hasRead) }

// Choose gives the format that a Job's data set names, or else the one that Detect finds for its first file and that
// is not NamedOnly, or nil. A name must be one of Names. A data set with a `rows` path means to read a harness's files
// as the JSON that they are.
func Choose(job *formats.Job) *formats.Format {
	if job.Data.Format.IsZero() && job.Data.Rows.IsZero() {
		needsNoName := func(format *formats.Format) bool { return hasRead(format) && !format.NamedOnly }
		return detect(job.ReadHead(job.Files[0]), needsNoName)
	}
	return ChoosePlain(job)
}

// ChoosePlain is Choose, but takes a harness only if the data set names it.
func ChoosePlain(job *formats.Job) *formats.Format {
	if !job.Data.Format.IsZero() {
		return Named(job.Data.Format.Text)
	}

	isCandidate := func(format *formats.Format) bool { return hasRead(format) && !format.Harness }
	if !slices.ContainsFunc(All, isCandidate) {
		return nil // with no need to read a head
	}
	return detect(job.ReadHead(job.Files[0]), isCandidate)
}

// detectText takes any text that no format knows for CSV.
func detectText(head *formats.Head) *formats.Format {
	return cmp.Or(detect(head, hasParser), csvfile.Format)
}

func hasRead(format *formats.Format) bool { return format.Read != nil }

func hasParser(format *formats.Format) bool { return format.NewParser != nil }

func detect(head *formats.Head, isCandidate func(*formats.Format) bool) *formats.Format {
	for _, format := range All {
		if isCandidate(format) && format.Recognise != nil && format.Recognise(head) {
			return format
		}
	}
	for _, format := range All {
		if isCandidate(format) && format.Resembles != nil && format.Resembles(head) {
			return format
		}
	}
	return nil
}
