package charts

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/recount/recount/schema"
)

func TestSeriesKeepTheirStyleAndDifferWithinAChart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(rapid.SampledFrom(numbered("%d", 30)), 1, 14, rapid.ID)
		var study []schema.Chart
		for _, series := range rapid.SliceOfN(names, 1, 6).Draw(t, "charts") {
			study = append(study, madeUp("rate", series, nil, 0, 1))
		}

		palette := NewPalette(study)
		earlier := map[string]seriesStyle{}
		for _, chart := range study {
			styles := palette.stylesOf(seriesNames(chart))
			for i, series := range chart.Series {
				before, met := earlier[series.Name]
				changed := met && before != styles[i]
				repeated := slices.Index(styles, styles[i]) != i
				if changed || repeated {
					t.Fatalf("series %s looks %v among %v, and %v before", series.Name, styles[i], styles, before)
				}
				earlier[series.Name] = styles[i]
			}
		}
	})
}

func TestSeriesOfOneNameDiffer(t *testing.T) {
	chart := madeUp("rate", slices.Repeat([]string{"same"}, MaxSeries), nil, 0, 1)
	styles := NewPalette([]schema.Chart{chart}).stylesOf(seriesNames(chart))
	for i := range styles {
		if slices.Index(styles, styles[i]) != i {
			t.Errorf("series %d of one name looks like an earlier one", i)
		}
	}
}
