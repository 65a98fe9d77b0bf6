package charts

import (
	"fmt"
	"io"

	"github.com/a-h/templ"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/schema"
)

// Of is the drawing of a document's chart.
func Of(chart schema.Chart) Drawing {
	return Drawing{
		Heading: Heading{ID: chart.ID, Title: chart.Title, Subtitle: chart.Subtitle, Note: chart.Note},
		kind:    chart.Kind,
		series:  seriesNames(chart),
		content: documentChart{chart},
	}
}

// Check is short for Of(chart).Check.
func Check(chart schema.Chart) error { return Of(chart).Check() }

// Inline is short for Of(chart).Inline.
func Inline(chart schema.Chart, opts Options) templ.Component { return Of(chart).Inline(opts) }

// WriteSVG is short for Of(chart).WriteSVG.
func WriteSVG(w io.Writer, chart schema.Chart, opts Options) error {
	return Of(chart).WriteSVG(w, opts)
}

// WriteCSV is short for Of(chart).WriteCSV.
func WriteCSV(w io.Writer, chart schema.Chart, opts Options) error {
	return Of(chart).WriteCSV(w, opts)
}

// ExploreOptions is short for Of(chart).ExploreOptions.
func ExploreOptions(chart schema.Chart, opts Options) ([]byte, error) {
	return Of(chart).ExploreOptions(opts)
}

// documentChart is content of one of the kinds in kinds.go.
type documentChart struct{ chart schema.Chart }

func seriesNames(chart schema.Chart) []string {
	return lists.Map(chart.Series, func(series schema.Series) string { return series.Name })
}

func (d documentChart) check() error {
	if kindNamed(d.chart.Kind) == nil {
		return fmt.Errorf("is of the unknown kind %q", d.chart.Kind)
	}
	if err := checkSeries(len(d.chart.Series)); err != nil {
		return err
	}

	for _, series := range d.chart.Series {
		for _, pt := range series.Points {
			if err := checkNumbers(&pt.Value, pt.Lo, pt.Hi, pt.N); err != nil {
				return err
			}
		}
	}
	return checkPoints(countPoints(d.chart))
}

func (d documentChart) layOut(opts Options) layout {
	p := newPlot(d.chart, opts)
	if p.isEmpty() {
		return nil
	}
	return p.kind.layOut(p)
}
