package charts

import "github.com/recount/recount/internal/lists"

// Scatter sets two values of each entrant against each other, such as its cost and its score.
type Scatter struct {
	Heading

	X, Y   Axis
	Points []ScatterPoint
}

// ScatterPoint is one entrant. Its mark leads where that of Y does, or else where that of X does.
type ScatterPoint struct {
	Label  string
	Series string // the legend lists these as it meets them
	X, Y   *Value // a point that lacks either is named under the chart

	// Frontier is for the caller to decide, who has the exact values.
	Frontier  bool
	Highlight bool
}

// Drawing gives the outputs of a scatter.
func (s Scatter) Drawing() Drawing {
	return Drawing{Heading: s.Heading, kind: "scatter", series: s.seriesNames(), content: s}
}

func (s Scatter) seriesNames() []string {
	return lists.Distinct(lists.Map(s.Points, func(pt ScatterPoint) string { return pt.Series }))
}

func (s Scatter) check() error {
	for _, pt := range s.Points {
		for _, value := range lists.Given(pt.X, pt.Y) {
			if err := value.check(); err != nil {
				return err
			}
		}
	}
	if err := checkSeries(len(s.seriesNames())); err != nil {
		return err
	}
	return checkPoints(len(s.Points))
}

func (s Scatter) layOut(Options) layout      { return nil }
func (s Scatter) records(Options) [][]string { return nil }
func (s Scatter) explore(Options) any        { return nil }
