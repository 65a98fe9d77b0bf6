package pages

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

// drawing is a chart of the document, or the differences of a comparison.
type drawing struct {
	path        string // of its downloads in the study's folder, without an extension
	chart       schema.Chart
	order       []string            // of its categories, where the study gives one
	differences []string            // the figures behind a comparison's points
	comparison  evidence.Comparison // zero for a chart
}

func chartDrawing(rep *report.Report, chart schema.Chart) drawing {
	return drawing{path: "charts/" + chart.ID, chart: chart, order: rep.Categories[chart.ID]}
}

func comparisonDrawing(rep *report.Report, c evidence.Comparison) drawing {
	drawn := rep.Differences[c.ID]
	return drawing{path: "comparisons/" + c.ID, chart: drawn.Chart, differences: drawn.Figures, comparison: c}
}

func (d drawing) isComparison() bool { return d.differences != nil }

func drawings(rep *report.Report) []drawing {
	var all []drawing
	for _, chart := range rep.Document.Study.Charts {
		all = append(all, chartDrawing(rep, chart))
	}
	for _, c := range rep.Evidence.Comparisons {
		all = append(all, comparisonDrawing(rep, c))
	}
	return all
}

// pointFigure is the figure behind a point of a drawing, by their indexes.
func (s *studyPages) pointFigure(d drawing, series, point int) *evidence.Figure {
	if d.isComparison() {
		return s.numbers.byID[d.differences[point]]
	}
	drawn := d.chart.Series[series]
	return s.numbers.byPlace[evidence.PointPlace(d.chart.ID, drawn.Name, drawn.Points[point].Label)]
}

func (s *studyPages) originOf(d drawing) *origin {
	o := s.newOrigin(d.chart.SourceIDs...)
	for i, series := range d.chart.Series {
		for j := range series.Points {
			o.add(s.pointFigure(d, i, j))
		}
	}
	return o
}

func (s *studyPages) chartOptions(d drawing, o *origin) charts.Options {
	return charts.Options{
		Palette:     s.palette,
		ZeroLine:    d.isComparison(),
		Source:      o.credit(),
		Notice:      o.notice(disputeKey),
		Order:       d.order,
		Equivalence: s.equivalence(d.comparison),
		Range:       s.rangeOf(d),
		Mark:        func(series, point int) charts.Mark { return s.mark(s.pointFigure(d, series, point)) },
	}
}

// rangeOf is the range that the measures of all a drawing's points have, or nil.
func (s *studyPages) rangeOf(d drawing) *[2]float64 {
	var ranges []recipe.Range
	for i, series := range d.chart.Series {
		for j := range series.Points {
			f := s.pointFigure(d, i, j)
			if f == nil || f.Recipe == nil || f.Recipe.As != "" || f.Recipe.Measure.Range.IsZero() {
				return nil
			}
			ranges = lists.AppendOnce(ranges, f.Recipe.Measure.Range)
		}
	}
	if len(ranges) != 1 {
		return nil
	}
	return (*[2]float64)(&ranges[0])
}

// mark makes a point open the account of its figure, which may be nil.
func (s *studyPages) mark(f *evidence.Figure) charts.Mark {
	if f == nil {
		return charts.Mark{}
	}
	mark := charts.Mark{Href: s.numbers.href(f.ID), Figure: f.ID, Dispute: s.numbers.disputeInWords(f)}
	mark.Value, _ = f.Part(evidence.PartValue)
	if f.CI != nil {
		mark.Interval, _ = f.Part(evidence.PartCI)
	}
	return mark
}

// draw is a drawing with its downloads, still without its frame and data.
func (s *studyPages) draw(d drawing, o *origin) view.Chart {
	return view.Chart{
		Key:      d.path,
		Plot:     charts.Inline(d.chart, s.chartOptions(d, o)),
		SVG:      escape(d.path) + ".svg",
		CSV:      escape(d.path) + ".csv",
		FileName: s.report.Slug + "-" + d.chart.ID,
	}
}

func (s *studyPages) chart(chart schema.Chart) *view.Chart {
	d := chartDrawing(s.report, chart)
	o := s.originOf(d)

	v := s.draw(d, o)
	v.Frame = o.frame(chartAnchor+chart.ID, chart.Title)
	v.Subtitle = s.numbers.text(s.report.Prose.ChartSubtitles[chart.ID])
	v.Note = s.numbers.text(s.report.Prose.ChartNotes[chart.ID])
	v.Data = s.chartData(d)
	v.DataLabel = "Data table"
	return &v
}

func (s *studyPages) writeSVG(w io.Writer, d drawing) error {
	opts := s.chartOptions(d, s.originOf(d))
	if !d.isComparison() {
		subtitle := withDisputeSigns(s.report, s.report.Prose.ChartSubtitles[d.chart.ID])
		note := withDisputeSigns(s.report, s.report.Prose.ChartNotes[d.chart.ID])
		d.chart.Subtitle, d.chart.Note = subtitle, note
	}
	return charts.WriteSVG(w, d.chart, opts)
}

func (s *studyPages) writeCSV(w io.Writer, d drawing) error {
	o := s.originOf(d)
	opts := s.chartOptions(d, o)
	opts.Notice = o.notice(disputeNoticeInCSV)
	return charts.WriteCSV(w, d.chart, opts)
}

// writeExplore writes every chart's options as a script, because a page opened from disk may not fetch JSON.
func (s *studyPages) writeExplore(w io.Writer) error {
	script := []byte("window.recountCharts = {\n")
	for _, d := range drawings(s.report) {
		options, err := charts.ExploreOptions(d.chart, s.chartOptions(d, s.originOf(d)))
		if err != nil {
			return err
		}
		key, _ := json.Marshal(d.path) // strings always encode
		script = fmt.Appendf(script, "%s: %s,\n", key, options)
	}
	script = append(script, "};\n"...)
	_, err := w.Write(script)
	return err
}
