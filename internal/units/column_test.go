package units

import (
	"strings"
	"testing"
)

func TestAColumnKeepsOnePrecision(t *testing.T) {
	rate, usd, count := Format{Unit: Rate}, Format{Unit: USD}, Format{Unit: Count}
	cases := []struct {
		name           string
		format         Format
		values, bounds []float64
		want           string
	}{
		{"dollars", usd, []float64{17.49, 3, 0.4, 0}, nil, "$17.49 $3.00 $0.40 $0.00"},
		{"cents", usd, []float64{2, 0.116, 0.05}, nil, "$2.000 $0.116 $0.050"},
		{"one cheap", usd, []float64{17.49, 3, 0.004}, nil, "$17.490 $3.000 $0.004"},
		{"one far too cheap", usd, []float64{17.49, 3, 2e-8}, nil, "$17.49 $3.00 $0.00000002"},
		{"negative", usd, []float64{-5, -0.004, 2}, nil, "-$5.000 -$0.004 $2.000"},
		{"few trials", rate, []float64{17.0 / 30, 0.5, 1.0 / 30, 0}, nil, "57% 50% 3% 0%"},
		{"many trials", Format{Unit: Rate, N: 500}, []float64{1, 0.5, 0}, nil, "100.0% 50.0% 0.0%"},
		{"nearly perfect", rate, []float64{1, 0.9996, 0.5, 0.4}, nil, "100.00% 99.96% 50.00% 40.00%"},
		{"close rates", rate, []float64{0.571, 0.568, 0.2}, nil, "57.1% 56.8% 20.0%"},
		{"tied rates", rate, []float64{0.3, 0.30000000000000004}, nil, "30% 30%"},
		{"a bound near 0", rate, []float64{0.5, 0.2}, []float64{0.003}, "50.0% 20.0%"},
		{"whole counts", count, []float64{3, 1200}, nil, "3 1,200"},
		{"mean counts", count, []float64{3, 12.5}, nil, "3.0 12.5"},
		{"the author's", Format{Unit: Score, Decimals: new(1)}, []float64{7, 0.26}, nil, "7.0 0.3"},
		{"all zero", usd, []float64{0, 0}, nil, "$0.00 $0.00"},
	}
	for _, c := range cases {
		format := c.format.ForColumn(c.values, c.bounds)
		var shown []string
		for _, value := range c.values {
			shown = append(shown, format.Show(value))
			if format.Stored(value) != c.format.Stored(value) {
				t.Errorf("%s: the column changes how %v is stored", c.name, value)
			}
		}
		if got := strings.Join(shown, " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
