package charts

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"

	"github.com/a-h/templ"

	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

const (
	// MaxMarks is the most points that one chart may have, over all its series.
	MaxMarks = 2000
	// MaxSeries is the most series that colour and shape can tell apart.
	MaxSeries = colourCount * symbolCount

	largestValue = 1e100
)

// DisputeSign follows a disputed value.
const DisputeSign = "‡"

// Mark is what a page knows of one point beyond the document.
type Mark struct {
	Href   string // where the mark leads; empty for no link
	Figure string // the data-figure attribute of its printed numbers

	// Printed from the exact value, so that nothing is rounded twice. Where empty, the point is formatted by its unit.
	Value, Interval string

	// Dispute says what was printed elsewhere in place of the value. Where it is set, DisputeSign follows the value in
	// every drawing, and a CSV has it in a column of its own.
	Dispute string
}

// Options are the same for every output of a chart. The zero value works.
type Options struct {
	Palette  Palette
	Mark     func(series, point int) Mark // may be nil
	Source   string                       // one line for the foot of pictures
	Notice   string                       // such as that the rows are a reconstruction; in pictures and CSV
	ZeroLine bool                         // the values are differences: show zero and mark it

	// Order is that of the categories, which a document leaves open where its series have different ones.
	Order []string

	Equivalence *Equivalence // may be nil

	// Range is the least and the most that a value can be, where that is known. Either may be infinite. The axis stays
	// within it if round ticks allow, though bars still start at zero.
	Range *[2]float64
}

func (o Options) mark(series, point int) Mark {
	if o.Mark == nil {
		return Mark{}
	}
	return o.Mark(series, point)
}

// Check says why a chart cannot be drawn. Everything that draws returns the same error.
func Check(chart schema.Chart) error {
	if err := drawable(chart); err != nil {
		return fmt.Errorf("chart %q %w", chart.ID, err)
	}
	return nil
}

func drawable(chart schema.Chart) error {
	if kindNamed(chart.Kind) == nil {
		return fmt.Errorf("is of the unknown kind %q", chart.Kind)
	}
	if len(chart.Series) > MaxSeries {
		count := units.Integer(len(chart.Series))
		return fmt.Errorf("has %s series, and at most %d can be told apart", count, MaxSeries)
	}

	points := 0
	for _, series := range chart.Series {
		points += len(series.Points)
		if slices.ContainsFunc(series.Points, outOfRange) {
			return errors.New("has a number that no axis can hold")
		}
	}
	if points > MaxMarks {
		return fmt.Errorf("has %s, and at most %s can be drawn", units.Plural(points, "point"), units.Integer(MaxMarks))
	}
	return nil
}

func outOfRange(pt schema.Point) bool {
	for _, number := range []*float64{&pt.Value, pt.Lo, pt.Hi, pt.N} {
		if number != nil && (math.IsNaN(*number) || math.Abs(*number) > largestValue) {
			return true
		}
	}
	return false
}

// Inline is a chart's legend and plot, for a page that loads charts.css. It fits any width from 256 px.
// The title, notes and downloads are the page's to add.
func Inline(chart schema.Chart, opts Options) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		p, err := newPlot(chart, opts)
		if err != nil {
			return err
		}
		return inline(p).Render(ctx, w)
	})
}

// WriteSVG writes a picture of fixed size that needs no stylesheet, with its title, legend and source.
func WriteSVG(w io.Writer, chart schema.Chart, opts Options) error {
	p, err := newPlot(chart, opts)
	if err != nil {
		return err
	}
	return standalone(newPicture(p, opts)).Render(context.Background(), w)
}

//go:embed assets
var embedded embed.FS

// Assets holds charts.css, explore.js, echarts.min.js and echarts.LICENSE.txt.
func Assets() fs.FS {
	assets, err := fs.Sub(embedded, "assets")
	if err != nil {
		panic(err) // only for a malformed constant
	}
	return assets
}
