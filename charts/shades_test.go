package charts

import (
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/recount/recount/internal/lists"
)

func shadesFor(unit, polarity string, values []float64) shadeScale {
	return newShadeScale(domain{lo: slices.Min(values), hi: slices.Max(values), unit: unit}, values, polarity)
}

func TestTheBetterEndIsStrongest(t *testing.T) {
	for _, tc := range []struct {
		name, unit, polarity string
		values               []float64
		want                 []int // 0 is the weakest shade, 10 the strongest blue and -10 the strongest orange
	}{
		{"higher", "rate", "higher", []float64{0, 0.3, 1}, []int{0, 3, 10}},
		{"lower", "rate", "lower", []float64{0, 0.3, 1}, []int{10, 7, 0}},
		{"close together", "rate", "", []float64{0.8, 0.83, 0.9}, []int{0, 3, 10}},
		{"both signs", "score", "", []float64{-5, 0, 5, 10}, []int{-5, 0, 5, 10}},
		{"both signs, lower", "score", "lower", []float64{-5, 0, 5, 10}, []int{5, 0, -5, -10}},
		{"below zero", "score", "", []float64{-10, -3, 0}, []int{10, 3, 0}},
		{"skewed", "usd", "", []float64{1, 10, 100000}, []int{0, 2, 10}},
		{"skewed rates", "rate", "", []float64{0.01, 0.02, 1}, []int{0, 0, 10}},
		{"zeros", "count", "", []float64{0, 0}, []int{0, 0}},
		{"all passed", "rate", "", []float64{1, 1}, []int{10, 10}},
	} {
		s := shadesFor(tc.unit, tc.polarity, tc.values)
		if got, want := lists.Map(tc.values, s.colour), lists.Map(tc.want, shadeAfter); !slices.Equal(got, want) {
			t.Errorf("%s: the colours are %v, want %v", tc.name, got, want)
		}
	}
}

func TestTheLegendHasEachValuesColourAtItsPlace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float64Range(-largestValue, largestValue), 1, 6).Draw(t, "values")
		unit := rapid.SampledFrom([]string{"rate", "count", "usd", "points"}).Draw(t, "unit")
		s := shadesFor(unit, rapid.SampledFrom([]string{"", "lower", "higher"}).Draw(t, "polarity"), values)
		for _, value := range values {
			const slack = 1e-4
			share := s.values.at(value)
			covers := func(step shadeStep) bool {
				return step.Colour == s.colour(value) && step.From-slack <= share && share <= step.To+slack
			}
			if !slices.ContainsFunc(s.steps(), covers) {
				t.Fatalf("%v, at %v, has colour %d, and the legend %v", value, share, s.colour(value), s.steps())
			}
		}
	})
}

// luminance is WCAG's, of "#rrggbb".
func luminance(t *testing.T, hex string) float64 {
	sum := 0.0
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		channel, err := strconv.ParseUint(hex[1+2*i:3+2*i], 16, 8)
		must(t, err)
		share := float64(channel) / 255
		linear := math.Pow((share+0.055)/1.055, 2.4)
		if share <= 0.04045 {
			linear = share / 12.92
		}
		sum += weight * linear
	}
	return sum
}

func TestTextCanBeReadOnEveryColourOfBothThemes(t *testing.T) {
	css, err := fs.ReadFile(Assets(), "charts.css")
	must(t, err)
	rules := regexp.MustCompile(`--rc-colour: (#\w{6}); --rc-on: (#fff|#000);`).FindAllStringSubmatch(string(css), -1)
	if len(rules) != 2*len(colours) {
		t.Fatalf("charts.css has %d colours, want %d", len(rules), 2*len(colours))
	}
	for _, rule := range rules {
		contrast := (luminance(t, rule[1]) + 0.05) / 0.05
		if rule[2] == "#fff" {
			contrast = 21 / contrast
		}
		if contrast < 4.5 {
			t.Errorf("%s on %s has a contrast of %.2f", rule[2], rule[1], contrast)
		}
	}
}
