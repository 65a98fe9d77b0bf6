package pages

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

// drawing is a chart of the document, or the differences of a comparison.
type drawing struct {
	path        string // of its downloads in the study's folder, without an extension
	chart       schema.Chart
	order       []string // of its categories, where the study gives one
	differences []string // the figures behind a comparison's points
}

func chartDrawing(rep *report.Report, chart schema.Chart) drawing {
	return drawing{path: "charts/" + chart.ID, chart: chart, order: rep.Categories[chart.ID]}
}

func comparisonDrawing(rep *report.Report, id string) (drawing, bool) {
	d, ok := rep.Differences[id]
	return drawing{path: "comparisons/" + id, chart: d.Chart, differences: d.Figures}, ok
}

func drawings(rep *report.Report) []drawing {
	var all []drawing
	for _, chart := range rep.Document.Study.Charts {
		all = append(all, chartDrawing(rep, chart))
	}
	for _, c := range rep.Evidence.Comparisons {
		if d, ok := comparisonDrawing(rep, c.ID); ok {
			all = append(all, d)
		}
	}
	return all
}

func (s *studyPages) figureAt(d drawing, series, point int) *evidence.Figure {
	if d.differences != nil {
		return s.byID[d.differences[point]]
	}
	line := d.chart.Series[series]
	return s.byPlace[evidence.Place{Kind: evidence.InChart, ID: d.chart.ID, Series: line.Name, Label: line.Points[point].Label}]
}

func (s *studyPages) originOf(d drawing) *origin {
	o := s.newOrigin(d.chart.SourceIDs...)
	for i, series := range d.chart.Series {
		for j := range series.Points {
			o.add(s.figureAt(d, i, j))
		}
	}
	return o
}

func (s *studyPages) options(d drawing, o *origin) charts.Options {
	opts := charts.Options{Palette: s.palette, ZeroLine: d.differences != nil, Source: o.line(), Order: d.order}
	opts.Notice = o.notice()
	opts.Mark = func(series, point int) charts.Mark {
		f := s.figureAt(d, series, point)
		if f == nil {
			return charts.Mark{}
		}
		mark := charts.Mark{Href: s.href(f.ID), Figure: f.ID}
		mark.Value, _ = f.Part(evidence.PartValue)
		if f.CI != nil {
			mark.Interval, _ = f.Part(evidence.PartCI)
		}
		return mark
	}
	return opts
}

func (s *studyPages) draw(d drawing, o *origin, frame view.Frame) view.Chart {
	return view.Chart{
		Frame: frame, Key: d.path, Plot: charts.Inline(d.chart, s.options(d, o)),
		SVG: escape(d.path) + ".svg", CSV: escape(d.path) + ".csv", FileName: s.Slug + "-" + d.chart.ID,
	}
}

func (s *studyPages) chart(chart schema.Chart) *view.Chart {
	d := chartDrawing(s.Report, chart)
	o := s.originOf(d)
	v := s.draw(d, o, o.frame("chart."+chart.ID, chart.Title))
	v.Subtitle, v.Note = s.text(s.Prose.ChartSubtitles[chart.ID]), s.text(s.Prose.ChartNotes[chart.ID])
	v.Data, v.DataLabel = s.chartData(d), "Data table"
	return &v
}

// chartData has a row for each point, and only the columns that some point fills.
func (s *studyPages) chartData(d drawing) view.Grid {
	g := view.Grid{
		Label:   "Data of " + d.chart.Title,
		Columns: []view.Column{{Label: "Category"}, {Label: "Series"}, {Label: "Value", Numeric: true}, {Label: "Interval", Numeric: true}, {Label: "n", Numeric: true}},
	}
	used := []bool{true, len(d.chart.Series) > 1, true, false, false}
	for i, series := range d.chart.Series {
		for j, point := range series.Points {
			row := view.Row{
				{Span: view.Span{Text: point.Label}, Header: true}, {Span: view.Span{Text: series.Name}},
				numberCell(view.Span{Text: units.Format{Unit: d.chart.Unit}.Show(point.Value)}, &point.Value), {}, {},
			}
			if f := s.figureAt(d, i, j); f != nil {
				row[2].Span = s.flagged(f, evidence.PartValue)
				if f.CI != nil {
					row[3], used[3], g.Columns[3].Label = numberCell(s.part(f, evidence.PartCI), point.Lo), true, intervalName(f)
				}
				if f.N != nil {
					row[4], used[4] = numberCell(s.part(f, evidence.PartN), f.N), true
				}
			}
			g.Rows = append(g.Rows, row)
		}
	}
	for column := len(used) - 1; column >= 0; column-- {
		if !used[column] {
			g.Columns = slices.Delete(g.Columns, column, column+1)
			for i := range g.Rows {
				g.Rows[i] = slices.Delete(g.Rows[i], column, column+1)
			}
		}
	}
	return g
}

func numberCell(span view.Span, value *float64) view.Cell {
	cell := view.Cell{Span: span, Class: "num"}
	if value != nil {
		cell.Sort = strconv.FormatFloat(*value, 'g', 12, 64)
	}
	return cell
}

func (s *studyPages) writeSVG(w io.Writer, d drawing) error {
	return charts.WriteSVG(w, d.chart, s.options(d, s.originOf(d)))
}

func (s *studyPages) writeCSV(w io.Writer, d drawing) error {
	return charts.WriteCSV(w, d.chart, s.options(d, s.originOf(d)))
}

// writeExplore writes every chart's options as a script, because a page opened from disk may not fetch JSON.
func (s *studyPages) writeExplore(w io.Writer) error {
	script := []byte("window.recountCharts = {\n")
	for _, d := range drawings(s.Report) {
		options, err := charts.ExploreOptions(d.chart, s.options(d, s.originOf(d)))
		if err != nil {
			return err
		}
		key, _ := json.Marshal(d.path) // strings always encode
		script = fmt.Appendf(script, "%s: %s,\n", key, options)
	}
	_, err := w.Write(append(script, "};\n"...))
	return err
}
