package report

import (
	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/schema"
)

// adoptDocument takes a finished document as it is, and labels each of its numbers as reported, not recomputed.
func (r *run) adoptDocument() {
	doc, data, faults := r.folder.readDocument(address.FinishedStudyFile, r.pos, schema.Options{})
	if !r.refuseLeaks(r.pos.File, data) {
		return // without the faults, which may quote the secret
	}
	r.diags.Add(faults)
	if doc == nil || faults.HasErrors() {
		return
	}

	r.report.Document = doc
	r.report.Ties.related = relatedInDocument(doc.Study.Related, r.pos.File, data)
	r.report.Evidence.Figures = reportedFigures(doc)
	r.report.Evidence.Totals = reportedTotals(doc)
	for _, source := range doc.Sources {
		if source.Kind == schema.SourceReconstruction {
			r.report.Evidence.Notice = evidence.ReconstructionNotice
		}
	}
	for _, chart := range doc.Study.Charts {
		if err := charts.Check(chart); err != nil {
			r.diags.Error(r.pos, diag.CodeLimit, err.Error(), "split the chart")
		}
	}

	r.adoptProse(&doc.Study)
	r.offerToNotes(&doc.Study)
	r.renderNotes()
	recordDocumentChecks(r.report.Evidence, doc, faults)
}

// offerToNotes lists the stats that notes can name, and the charts and tables that they can place.
func (r *run) offerToNotes(s *schema.Study) {
	r.live.Figures = map[string]*evidence.Figure{}
	for i, stat := range s.Stats {
		r.live.Figures[stat.ID] = &r.report.Evidence.Figures[i] // the stats' figures come first
	}
	for _, chart := range s.Charts {
		r.live.Charts = append(r.live.Charts, chart.ID)
	}
	for _, table := range s.Tables {
		r.live.Tables = append(r.live.Tables, table.ID)
	}
}

func (r *run) adoptProse(s *schema.Study) {
	p := &r.report.Prose
	p.Description = prose.Plain(s.Description)
	p.Question = prose.Plain(s.Question)
	p.Answer = prose.Plain(s.Answer)
	for _, item := range s.Method {
		p.Method = append(p.Method, prose.Plain(item))
	}
	for _, stat := range s.Stats {
		p.StatNotes[stat.ID] = prose.Plain(stat.Note)
	}
	for _, chart := range s.Charts {
		p.ChartSubtitles[chart.ID] = prose.Plain(chart.Subtitle)
		p.ChartNotes[chart.ID] = prose.Plain(chart.Note)
	}

	errata, caveats := readCaveats(s.Caveats)
	r.adoptErrata(errata)
	for _, item := range caveats {
		p.Caveats = append(p.Caveats, prose.Plain(item))
	}
}
