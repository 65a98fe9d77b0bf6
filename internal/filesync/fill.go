package filesync

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/export"
	"github.com/recount/recount/internal/markers"
)

// filler makes the Markdown for the regions of one file.
type filler struct {
	studies  *Studies
	file     *markers.File
	pictures []savedPicture
	diags    diag.List
}

func (f *filler) markdownOf(region markers.Region) string {
	s := f.studies.bySlug[region.Slug]
	switch region.Kind {
	case markers.Table:
		return f.table(s, region)
	case markers.Chart:
		return f.chart(s, region)
	case markers.Notice:
		return export.EscapeMarkdown(s.report.Evidence.Notices())
	default:
		return f.number(s, region)
	}
}

func (f *filler) table(s *study, region markers.Region) string {
	table, isKnown := s.exports().Table(region.ID)
	if !isKnown {
		f.refuseUnknown(region, s.exports().IDs())
		return ""
	}

	if region.Top > 0 {
		table = table.Top(region.Top)
	}
	return table.Markdown()
}

func (f *filler) refuseUnknown(region markers.Region, known []string) {
	message := fmt.Sprintf("%s has no %s %.80q", region.Slug, region.Kind, region.ID)
	f.diags.Error(region.Pos, diag.CodeUnknownFigure, message, diag.Suggest(region.ID, known))
}

// number spells out a number's mark, since the file has no key to it.
func (f *filler) number(s *study, region markers.Region) string {
	live := s.live()
	live.Diags = nil
	span := live.Named(region.ID, region.Pos)
	if len(live.Diags) > 0 {
		f.refuseNumber(s, region, live.Diags)
		return ""
	}

	text := span.Text
	if span.Flag != "" {
		text += " (" + span.Flag + ")"
	}
	return export.EscapeMarkdown(text)
}

func (f *filler) refuseNumber(s *study, region markers.Region, faults diag.List) {
	if !slices.Contains(s.exports().IDs(), region.ID) {
		f.diags.Add(faults)
		return
	}
	kind := markers.Chart
	if slices.Contains(s.exports().TableIDs(), region.ID) {
		kind = markers.Table
	}
	message := fmt.Sprintf("%s is a %s, not a number", region.ID, kind)
	hint := fmt.Sprintf("write <!-- recount: %s %s %s -->", region.Slug, kind, region.ID)
	f.diags.Error(region.Pos, diag.CodeBadMarker, message, hint)
}
