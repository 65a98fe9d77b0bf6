package pages

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/plots"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

// drawing is a chart of the document, a table that is drawn as a plot, or the differences of a comparison.
type drawing struct {
	id, title string

	chart schema.Chart // zero where plot is set
	order []string     // of its categories, where the study gives one

	plot  *evidence.Plot // of a scatter or a heat map
	table schema.Table

	differences []string            // the figures behind a comparison's points
	comparison  evidence.Comparison // zero for a chart
}

func chartDrawing(rep *report.Report, chart schema.Chart) drawing {
	return drawing{id: chart.ID, title: chart.Title, chart: chart, order: rep.Categories[chart.ID]}
}

func comparisonDrawing(rep *report.Report, c evidence.Comparison) drawing {
	drawn := rep.Differences[c.ID]
	return drawing{id: c.ID, title: drawn.Chart.Title, chart: drawn.Chart, differences: drawn.Figures, comparison: c}
}

func (d drawing) isComparison() bool { return d.differences != nil }

// path is that of its downloads in the study's folder, without an extension.
func (d drawing) path() string {
	if d.isComparison() {
		return "comparisons/" + d.id
	}
	return "charts/" + d.id
}

// anchor is that of its frame on the study's page.
func (d drawing) anchor() string {
	if d.isComparison() {
		return comparisonAnchor + d.id
	}
	return chartAnchor + d.id
}

// place is where the document keeps its numbers.
func (d drawing) place() evidence.Place {
	if d.isComparison() || d.plot != nil {
		return evidence.TablePlace(d.id)
	}
	return evidence.ChartPlace(d.id)
}

func drawings(rep *report.Report) []drawing {
	all := chartDrawings(rep)
	for _, c := range rep.Evidence.Comparisons {
		all = append(all, comparisonDrawing(rep, c))
	}
	return all
}

// outputs is a drawing as package charts takes it.
func (s *studyPages) outputs(d drawing) charts.Drawing { return s.outputsWith(d, s.mark) }

func (s *studyPages) outputsWith(d drawing, mark plots.Marker) charts.Drawing {
	if d.plot != nil {
		return s.plotted(d).Drawing(mark)
	}
	return charts.Of(d.chart)
}

// pointFigure is the figure behind a point of a drawing, by their indexes.
func (s *studyPages) pointFigure(d drawing, series, point int) *evidence.Figure {
	if d.isComparison() {
		return s.numbers.byID[d.differences[point]]
	}
	return s.points[d.chart.ID][series][point]
}

func (s *studyPages) indexPoints() {
	s.points = map[string][][]*evidence.Figure{}
	s.marks = map[*evidence.Figure]charts.Mark{}
	for _, chart := range s.report.Document.Study.Charts {
		s.points[chart.ID] = lists.Map(chart.Series, func(series schema.Series) []*evidence.Figure {
			return lists.Map(series.Points, func(point schema.Point) *evidence.Figure {
				f := s.numbers.byPlace[evidence.PointPlace(chart.ID, series.Name, point.Label)]
				s.marks[f] = s.mark(f)
				return f
			})
		})
	}
}

// figuresOf lists the figure behind each value of a drawing, or nil for one that has none.
func (s *studyPages) figuresOf(d drawing) []*evidence.Figure {
	if d.plot != nil {
		p := s.plotted(d)
		return p.FiguresIn(p.ValueColumns()...)
	}
	var figures []*evidence.Figure
	for i, series := range d.chart.Series {
		for j := range series.Points {
			figures = append(figures, s.pointFigure(d, i, j))
		}
	}
	return figures
}

func (s *studyPages) originOf(d drawing) *origin {
	o := s.newOrigin(d.chart.SourceIDs...)
	for _, f := range s.figuresOf(d) {
		o.add(f)
	}
	if d.plot != nil && d.plot.Provenance != "" {
		o.addSource(s.report.Evidence.Data[s.dataSetIndex(d.plot.Data)].Source, d.plot.Provenance)
	}
	return o
}

func (s *studyPages) chartOptions(d drawing) charts.Options {
	return charts.Options{
		Palette:     s.palette,
		ZeroLine:    d.isComparison(),
		Overall:     len(d.differences) > 1 && d.differences[0] == d.comparison.Figure,
		Order:       d.order,
		Equivalence: s.equivalence(d.comparison),
		Range:       plots.SharedRange(s.figuresOf(d)),
		NumberLine:  s.numberLine(d),
		Mark:        func(series, point int) charts.Mark { return s.mark(s.pointFigure(d, series, point)) },
	}
}

// mark makes a point open the account of its figure, which may be nil.
func (s *studyPages) mark(f *evidence.Figure) charts.Mark {
	if f == nil {
		return charts.Mark{}
	}
	if mark, isKnown := s.marks[f]; isKnown {
		return mark
	}
	mark := charts.Mark{Href: s.numbers.href(f.ID), Figure: f.ID, Dispute: s.numbers.disputeInWords(f)}
	mark.Value, _ = f.Part(evidence.PartValue)
	if f.CI != nil {
		mark.Interval, _ = f.Part(evidence.PartCI)
	}
	return mark
}

// draw is a drawing with its downloads, still without its frame and data.
func (s *studyPages) draw(d drawing) view.Chart {
	return view.Chart{
		Key:      d.path(),
		Plot:     s.outputs(d).Inline(s.chartOptions(d)),
		SVG:      escape(d.path()) + ".svg",
		CSV:      escape(d.path()) + ".csv",
		FileName: s.report.Slug + "-" + d.id,
	}
}

func (s *studyPages) chart(d drawing) *view.Chart {
	o := s.originOf(d)

	v := s.draw(d)
	v.Frame = o.frame(d.anchor(), d.title)
	v.Remarks = append(s.plotRemarks(d), v.Remarks...)
	v.Subtitle = s.numbers.text(s.report.Prose.ChartSubtitles[d.id])
	v.Note = s.numbers.text(s.report.Prose.ChartNotes[d.id])
	v.Data = s.chartData(d)
	v.DataLabel = "Data table"
	return &v
}

// saved is a drawing and its options, for a file that is seen without the page.
func (s *studyPages) saved(d drawing) (charts.Drawing, charts.Options) {
	mark := func(f *evidence.Figure) charts.Mark { return s.savedMark(d, f) }
	saved := s.outputsWith(d, mark)
	if !d.isComparison() {
		saved.Subtitle = withDisputeSigns(s.report, s.report.Prose.ChartSubtitles[d.id])
		saved.Note = withDisputeSigns(s.report, s.report.Prose.ChartNotes[d.id])
	}

	opts := s.chartOptions(d)
	opts.Mark = func(series, point int) charts.Mark { return mark(s.pointFigure(d, series, point)) }
	return saved, opts
}

func (s *studyPages) writeSVG(w io.Writer, d drawing) error {
	picture, opts := s.saved(d)
	opts.Notice = joined(" ", s.originOf(d).gravestDoubts()...)
	opts.Caption = s.caption(d, mostFindingsInPicture)
	return picture.WriteSVG(w, opts)
}

func (s *studyPages) writeCSV(w io.Writer, d drawing) error {
	table, opts := s.saved(d)
	opts.Notice = joined(" ", s.originOf(d).notice(), s.frontierDoubt(d))
	opts.Caption = s.caption(d, len(s.report.Evidence.Findings))
	return table.WriteCSV(w, opts)
}

// writeExplore writes every chart's options as a script, because a page opened from disk may not fetch JSON.
func (s *studyPages) writeExplore(w io.Writer) error {
	if _, err := io.WriteString(w, "window.recountCharts = {\n"); err != nil {
		return err
	}
	for _, d := range drawings(s.report) {
		options, err := s.outputs(d).ExploreOptions(s.chartOptions(d))
		if err != nil {
			return err
		}
		key, _ := json.Marshal(d.path()) // strings always encode
		if _, err := fmt.Fprintf(w, "%s: %s,\n", key, options); err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, "};\n")
	return err
}
