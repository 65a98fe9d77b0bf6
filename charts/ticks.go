package charts

import (
	"math"
	"strings"

	"github.com/recount/recount/internal/units"
)

const (
	mostTickSteps = 6
	// roundingSlack keeps an error in the last digits from adding a tick or a decimal.
	roundingSlack = 1e-9
)

// tickStep is the smallest 1, 2 or 5 times a power of ten that covers spread in few enough steps.
func tickStep(spread float64, unit string) float64 {
	if unit == units.Rate && spread == 1 {
		return 0.25
	}

	power := math.Pow10(int(math.Floor(math.Log10(spread / mostTickSteps))))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if spread/(factor*power) <= mostTickSteps+roundingSlack {
			step = factor * power
		}
	}

	wholeNumbers := unit == units.Count || unit == units.Tokens
	if wholeNumbers && spread >= 1 {
		return max(step, 1)
	}
	return step
}

// tickFormats are the units whose ticks are more than a number.
var tickFormats = map[string]struct {
	prefix, suffix string
	hundredths     bool
}{
	units.Rate:    {suffix: "%", hundredths: true},
	units.Change:  {suffix: "%", hundredths: true},
	units.Points:  {hundredths: true},
	units.USD:     {prefix: "$"},
	units.Seconds: {suffix: " s"},
	units.Millis:  {suffix: " ms"},
	units.Ratio:   {suffix: "×"},
}

// tickLabel prints a tick exactly, and as briefly as that allows: "25%", "$0.05", "200k".
func tickLabel(value, step float64, d domain) string {
	format := tickFormats[d.unit]
	size := math.Abs(value)
	if format.hundredths {
		size *= 100
		step *= 100
	}

	multiple := ""
	for _, letter := range []string{"k", "M", "B", "T"} {
		if step < 1000 || size == 0 {
			break
		}
		size /= 1000
		step /= 1000
		multiple = letter
	}

	decimals := max(0, int(math.Ceil(-math.Log10(step)-roundingSlack)))
	if d.unit == units.USD && decimals == 1 {
		decimals = 2
	}
	digits := units.Fixed(size, decimals)

	sign := ""
	switch {
	case value == 0:
		digits, _, _ = strings.Cut(digits, ".")
	case value < 0:
		sign = "-"
	case d.signed():
		sign = "+"
	}
	return sign + format.prefix + digits + multiple + format.suffix
}
