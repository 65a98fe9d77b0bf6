package report

import (
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/schema"
)

// titlesOf has what a reader knows each stat, chart and table of a document by.
func titlesOf(doc *schema.Document) map[evidence.Place]string {
	titles := map[evidence.Place]string{}
	for _, stat := range doc.Study.Stats {
		titles[evidence.StatPlace(stat.ID)] = stat.Label
	}
	for _, chart := range doc.Study.Charts {
		titles[evidence.ChartPlace(chart.ID)] = chart.Title
	}
	for _, table := range doc.Study.Tables {
		titles[evidence.TablePlace(table.ID)] = table.Title
	}
	return titles
}

// fillTitles fills in the text of stats, charts, tables and comparisons, and names each figure by its title.
func (r *run) fillTitles(def *study.Study, result *figures.Result) {
	titles := r.fillDefinedText(def)

	marked := &r.report.Prose
	s := &r.report.Document.Study
	for i := range s.Stats {
		stat := &s.Stats[i]
		stat.Note = marked.StatNotes[stat.ID].String()
	}
	for i := range s.Charts {
		chart := &s.Charts[i]
		chart.Title = titles[evidence.ChartPlace(chart.ID)]
		chart.Subtitle = marked.ChartSubtitles[chart.ID].String()
		chart.Note = marked.ChartNotes[chart.ID].String()
	}
	for i := range s.Tables {
		table := &s.Tables[i]
		table.Title = titles[evidence.TablePlace(table.ID)]
	}
	for i := range result.Plots {
		if plot := &result.Plots[i]; plot.Traits().InTable {
			plot.Subtitle = marked.ChartSubtitles[plot.ID].String()
			plot.Note = marked.ChartNotes[plot.ID].String()
		}
	}

	for _, c := range result.Comparisons {
		c.Title = titles[evidence.TablePlace(c.ID)]
	}
	for _, f := range result.Figures {
		f.Name = figureName(titles[f.Place.Whole()], f.Coordinates...)
	}
}

// fillDefinedText keeps the notes and subtitles of figures in the report's prose, and gives their titles. It goes by
// the definition, so that faults are found in the text of a figure that could not be computed too.
func (r *run) fillDefinedText(def *study.Study) map[evidence.Place]string {
	marked := &r.report.Prose
	titles := map[evidence.Place]string{}
	for _, stat := range def.Stats {
		titles[evidence.StatPlace(stat.ID)] = stat.Label
		marked.StatNotes[stat.ID] = r.live.Text(stat.Note)
	}
	for _, chart := range def.Charts {
		titles[chart.Place()] = r.live.Text(chart.Title).String()
		marked.ChartSubtitles[chart.ID] = r.live.Text(chart.Subtitle)
		marked.ChartNotes[chart.ID] = r.live.Text(chart.Note)
	}
	for _, table := range def.AllTables() {
		titles[evidence.TablePlace(table.ID)] = r.live.Text(table.Title).String()
	}
	for _, c := range def.Comparisons {
		titles[evidence.TablePlace(c.ID)] = r.live.Text(c.Title).String()
	}
	return titles
}

// figureName is a title with the series and category, or the row and column: "Pass rate: Sonnet, No memory".
func figureName(title string, coordinates ...string) string {
	if len(coordinates) == 0 {
		return title
	}
	return title + ": " + strings.Join(coordinates, ", ")
}
