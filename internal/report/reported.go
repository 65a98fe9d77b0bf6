package report

import (
	"fmt"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// reported takes a finished document as it is, and labels each of its numbers as not recomputed.
func (r *run) reported() {
	doc, data, diags := r.readDocument(DocumentFile, r.pos, schema.Options{})
	if r.leaks(r.pos.File, data) {
		return
	}
	if r.diags.Add(diags); doc == nil || diags.HasErrors() {
		return
	}
	r.Document = doc
	s, p := &doc.Study, &r.Prose
	p.Description, p.Question, p.Answer = prose.Plain(s.Description), prose.Plain(s.Question), prose.Plain(s.Answer)
	for _, item := range s.Method {
		p.Method = append(p.Method, prose.Plain(item))
	}
	for _, item := range s.Caveats {
		if _, isErratum := parseErratum(item); !isErratum && item != evidence.ReconstructionNotice {
			p.Caveats = append(p.Caveats, prose.Plain(item))
		}
	}
	for _, source := range doc.Sources {
		if source.Kind == "reconstruction" {
			r.Evidence.Notice = evidence.ReconstructionNotice
		}
	}
	r.reportedStats()
	r.reportedCharts()
	r.reportedTables()
	r.live.Figures = map[string]*evidence.Figure{}
	for i := range s.Stats {
		r.live.Figures[s.Stats[i].ID] = &r.Evidence.Figures[i]
	}
	r.notes()
	status := evidence.Passed
	for _, d := range diags {
		if d.Code != diag.CodeUnknownKey { // an extra key casts no doubt on a number
			status = evidence.Found
			r.Evidence.Findings = append(r.Evidence.Findings, evidence.Finding{Code: d.Code, Subject: DocumentFile, Message: d.Message + ".", Advice: "Check it against the document's source."})
		}
	}
	r.Evidence.Checks = []evidence.Check{
		{Code: diag.CodeDocument, Title: "The document agrees with its schema and with itself", Status: status},
		{Code: diag.CodeRows, Title: "The rows give these figures", Status: evidence.NotChecked, Detail: "The study came as a finished document, without rows."},
	}
}

func (r *run) addReported(f evidence.Figure, sourceIDs []string) {
	f.Provenance, f.Account = evidence.Reported, "Taken from a finished document. No rows were available to recompute it."
	if sourceIDs = append(sourceIDs[:len(sourceIDs):len(sourceIDs)], r.Document.Study.SourceIDs...); len(sourceIDs) > 0 {
		f.Source = sourceIDs[0]
	}
	if f.Display == "" {
		f.Display = f.Printed()
	}
	r.Evidence.Figures = append(r.Evidence.Figures, f)
}

func (r *run) reportedStats() {
	for _, stat := range r.Document.Study.Stats {
		f := evidence.Figure{
			ID: evidence.StatID(stat.ID), Place: evidence.Place{Kind: evidence.InStat, ID: stat.ID}, Name: stat.Label, Unit: stat.Unit, Display: stat.Display,
			Estimate: evidence.Estimate{Value: stat.Value, N: stat.N, CI: stat.CI},
		}
		if printed, err := units.Parse(stat.Display); err == nil && printed.HasFraction && stat.N != nil {
			f.K = &printed.K
		}
		r.addReported(f, nil)
		r.Prose.StatNotes[stat.ID] = prose.Plain(stat.Note)
	}
}

func (r *run) reportedCharts() {
	for _, chart := range r.Document.Study.Charts {
		if err := charts.Check(chart); err != nil {
			r.diags.Error(r.pos, diag.CodeLimit, err.Error(), "split the chart")
		}
		r.Prose.ChartSubtitles[chart.ID], r.Prose.ChartNotes[chart.ID] = prose.Plain(chart.Subtitle), prose.Plain(chart.Note)
		r.live.Charts = append(r.live.Charts, chart.ID)
		for i, series := range chart.Series {
			for j, point := range series.Points {
				f := evidence.Figure{
					ID: evidence.PointID(chart.ID, i+1, j+1), Place: evidence.Place{Kind: evidence.InChart, ID: chart.ID, Series: series.Name, Label: point.Label},
					Name: figureName(chart.Title, series.Name, point.Label), Unit: chart.Unit, Estimate: evidence.Estimate{Value: &point.Value, N: point.N},
				}
				if point.Lo != nil && point.Hi != nil {
					f.CI = &[2]float64{*point.Lo, *point.Hi}
				}
				r.addReported(f, chart.SourceIDs)
			}
		}
	}
}

func (r *run) reportedTables() {
	for _, table := range r.Document.Study.Tables {
		r.live.Tables = append(r.live.Tables, table.ID)
		for i, row := range table.Rows {
			for j, column := range table.Columns {
				f := evidence.Figure{
					ID: evidence.CellID(table.ID, i+1, j+1), Place: evidence.Place{Kind: evidence.InTable, ID: table.ID, Row: i + 1, Column: column.Key},
					Name: figureName(table.Title, fmt.Sprint(row[table.Columns[0].Key]), column.Label), Unit: column.Unit,
				}
				switch cell := row[column.Key].(type) {
				case float64:
					f.Value = &cell
				case string:
					if printed, err := units.Parse(cell); j > 0 && err == nil && printed.HasFraction && !printed.HasNumber && printed.N > 0 && printed.K <= printed.N && cell == units.Fraction(printed.K, printed.N) {
						f.Unit, f.Show, f.Display = units.Rate, evidence.PartFraction, cell
						f.K, f.N, f.Value = &printed.K, &printed.N, new(printed.K/printed.N)
					}
				}
				if f.Value != nil {
					r.addReported(f, nil)
				}
			}
		}
	}
}
