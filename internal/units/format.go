package units

import (
	"math"
	"strings"
)

// The units of a figure. Text is for table columns alone.
const (
	Rate    = "rate"
	Count   = "count"
	Score   = "score"
	USD     = "usd"
	Tokens  = "tokens"
	Seconds = "seconds"
	Millis  = "ms"
	Ratio   = "ratio"
	Change  = "change"
	Points  = "points"
	Text    = "text"
)

// Numeric lists every unit but Text.
var Numeric = []string{Rate, Count, Score, USD, Tokens, Seconds, Millis, Ratio, Change, Points}

// NoValue is shown where there was nothing to measure or to divide by.
const NoValue = "no value"

const (
	minus = "-"
	// A rate of more trials than this shows tenths of a percent.
	mostTrialsForWholePercent = 100
)

type style struct {
	stored, shown  int // decimals in the document, and on the page after scaling
	hundredths     bool
	signed, trim   bool
	prefix, suffix string
}

var styles = map[string]style{
	Rate:    {stored: 4, hundredths: true, trim: true, suffix: "%"},
	Count:   {stored: 1, shown: 1, trim: true},
	Score:   {stored: 4, shown: 3},
	USD:     {stored: 4, shown: 2, prefix: "$"},
	Tokens:  {stored: 1, trim: true},
	Seconds: {stored: 1, shown: 1, suffix: " s"},
	Millis:  {stored: 1, trim: true, suffix: " ms"},
	Ratio:   {stored: 2, shown: 1, suffix: "×"},
	Change:  {stored: 4, shown: 1, hundredths: true, signed: true, suffix: "%"},
	Points:  {stored: 4, shown: 1, hundredths: true, signed: true, trim: true, suffix: " points"},
}

// Format says how the values of one figure are stored and shown.
type Format struct {
	Unit     string
	Decimals *int    // the author's choice of decimals in the document; nil for the unit's own
	N        float64 // trials behind a rate, where known
	Signed   bool    // show "+" on a positive value, as for a difference
}

func (f Format) style() style {
	if s, ok := styles[f.Unit]; ok {
		return s
	}
	return styles[Score]
}

// StoredDecimals is the number of decimals that value has in a document.
func (f Format) StoredDecimals(value float64) int {
	if f.Decimals != nil && Round(value, *f.Decimals) != 0 {
		return *f.Decimals
	}
	if f.Decimals != nil {
		return significant(value, *f.Decimals)
	}
	return significant(value, f.style().stored)
}

// Stored is value as a document holds it.
func (f Format) Stored(value float64) float64 { return Round(value, f.StoredDecimals(value)) }

// Show prints an exact value: "40%", "$0.116", "21.9 s".
func (f Format) Show(value float64) string {
	s := f.style()
	scaled := value
	if s.hundredths {
		scaled *= 100
	}
	decimals := f.shownDecimals(value, scaled)
	digits := Fixed(scaled, decimals)
	if f.Decimals == nil && s.trim && (f.Unit != Rate || f.N <= mostTrialsForWholePercent || value == 0 || value == 1) {
		digits = trimmed(scaled, decimals)
	}
	digits, negative := strings.CutPrefix(digits, minus)
	sign := ""
	if negative {
		sign = minus
	} else if (s.signed || f.Signed) && Round(scaled, decimals) != 0 {
		sign = "+"
	}
	return sign + s.prefix + digits + s.suffix
}

func (f Format) shownDecimals(value, scaled float64) int {
	s := f.style()
	decimals := s.shown
	switch {
	case f.Decimals != nil && s.hundredths:
		decimals = max(0, f.StoredDecimals(value)-2)
	case f.Decimals != nil:
		decimals = f.StoredDecimals(value)
	case f.Unit == Rate && f.N > mostTrialsForWholePercent:
		decimals = significant(scaled, 1)
	case f.Unit == USD && value != 0 && math.Abs(Round(value, 3)) < 1:
		decimals = significant(scaled, 3)
	default:
		decimals = significant(scaled, decimals)
	}
	// Only a rate with no failure may read "100%".
	for f.Unit == Rate && value < 1 && Round(scaled, decimals) >= 100 && decimals < 10 {
		decimals++
	}
	return decimals
}

// Interval prints a pair of bounds: "20% to 64%".
func (f Format) Interval(lo, hi float64) string { return f.Show(lo) + " to " + f.Show(hi) }

// Fraction prints k of n: "357/1,454".
func Fraction(k, n float64) string { return Number(k) + "/" + Number(n) }

// ShowAtLeast prints a size without a sign, rounded up, for a bound that must not be understated.
func (f Format) ShowAtLeast(size float64) string {
	scaled, shift := size, 0
	if f.style().hundredths {
		scaled, shift = 100*size, 2
	}
	digit := math.Pow10(-f.shownDecimals(size, scaled) - shift)
	return f.ShowSize(math.Ceil(size/digit) * digit)
}

// ShowSize prints a value without its sign.
func (f Format) ShowSize(value float64) string { return strings.TrimLeft(f.Show(value), "+"+minus) }
