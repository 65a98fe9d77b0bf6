package units

import (
	"math"
	"strings"

	"github.com/recount/recount/internal/lazy"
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
	minus    = "-"
	onePoint = "1 point"

	percent         = 100
	percentDecimals = 2 // a whole percent is the second decimal

	// A rate of more trials than this shows tenths of a percent.
	mostTrialsForWholePercent = 100
	// A rate just under 1 gains decimals up to this many, so as not to read "100%".
	mostRateDecimals = 10
	// An amount under a dollar shows tenths of a cent.
	smallAmountDecimals = 3
)

// style is how the values of one unit are stored and shown.
type style struct {
	unit           string
	stored, shown  int  // decimals in the document, and on the page after scaling
	inPercent      bool // shown as a hundred times the value
	signed         bool // a positive value shows "+"
	trimsZeros     bool
	prefix, suffix string
}

// styles is a list, since printing a number asks several times and so few are searched faster than hashed.
var styles = []style{
	{unit: Rate, stored: 4, inPercent: true, trimsZeros: true, suffix: "%"},
	{unit: Count, stored: 1, shown: 1, trimsZeros: true},
	{unit: Score, stored: 4, shown: 3},
	{unit: USD, stored: 4, shown: 2, prefix: "$"},
	{unit: Tokens, stored: 1, trimsZeros: true},
	{unit: Seconds, stored: 1, shown: 1, suffix: " s"},
	{unit: Millis, stored: 1, trimsZeros: true, suffix: " ms"},
	{unit: Ratio, stored: 2, shown: 1, suffix: "×"},
	{unit: Change, stored: 4, shown: 1, inPercent: true, signed: true, suffix: "%"},
	{unit: Points, stored: 4, shown: 1, inPercent: true, signed: true, trimsZeros: true, suffix: " points"},
}

// scale gives a value as the page shows it: 40 for a rate of 0.4.
func (s *style) scale(value float64) float64 {
	if s.inPercent {
		return value * percent
	}
	return value
}

// Format says how the values of one figure are stored and shown.
type Format struct {
	Unit     string
	Decimals *int    // the author's choice of decimals in the document; nil for the unit's own
	Places   *int    // the decimals that every value of a column shows, after scaling; nil for each value's own
	N        float64 // trials behind a rate, where known
	Signed   bool    // show "+" on a positive value, as for a difference
}

func (f Format) style() *style {
	for i := range styles {
		if styles[i].unit == f.Unit {
			return &styles[i]
		}
	}
	return Format{Unit: Score}.style()
}

// storedDecimals is the number of decimals that value has in a document.
func (f Format) storedDecimals(value float64) int {
	if f.Decimals == nil {
		return significant(value, f.style().stored)
	}
	if Round(value, *f.Decimals) == 0 {
		return significant(value, *f.Decimals)
	}
	return *f.Decimals
}

// Stored is value as a document holds it.
func (f Format) Stored(value float64) float64 {
	return Round(value, f.storedDecimals(value))
}

// Show prints an exact value: "40%", "$0.116", "21.9 s".
func (f Format) Show(value float64) string {
	style := f.style()
	scaled := style.scale(value)
	decimals := f.shownDecimals(value)

	digits := Fixed(scaled, decimals)
	if f.trimsZeros(value) {
		digits = trimZeros(digits)
	}

	digits, negative := strings.CutPrefix(digits, minus)
	sign := ""
	if negative {
		sign = minus
	} else if (style.signed || f.Signed) && Round(scaled, decimals) != 0 {
		sign = "+"
	}
	if digits == "1" && f.Unit == Points {
		return sign + onePoint
	}
	return sign + style.prefix + digits + style.suffix
}

// SameText reports whether two texts print the same values in the same way. Sites and releases from the first release
// say "1 points" for "1 point".
func SameText(a, b string) bool {
	return a == b || withOnePoint(a) == withOnePoint(b)
}

// oneInPlural takes only a whole numeral, and so not the end of "11 points" or "0.1 points".
var oneInPlural = lazy.Compile(`(^|[^\d.,])` + onePoint + `s\b`)

func withOnePoint(text string) string { return oneInPlural.ReplaceAllString(text, "${1}"+onePoint) }

// trimsZeros reports whether value is shown without zeros at the end of its decimals.
func (f Format) trimsZeros(value float64) bool {
	if f.Decimals != nil || f.Places != nil || !f.style().trimsZeros {
		return false
	}
	// A rate of many trials reads "40.0%", but still "0%" and "100%".
	return f.Unit != Rate || f.N <= mostTrialsForWholePercent || value == 0 || value == 1
}

func (f Format) shownDecimals(value float64) int {
	style := f.style()
	scaled := style.scale(value)

	var decimals int
	switch {
	case f.Places != nil:
		decimals = *f.Places
	case f.Decimals != nil && style.inPercent:
		decimals = max(0, f.storedDecimals(value)-percentDecimals)
	case f.Decimals != nil:
		decimals = f.storedDecimals(value)
	case f.Unit == Rate && f.N > mostTrialsForWholePercent:
		decimals = significant(scaled, 1)
	case f.Unit == USD && value != 0 && math.Abs(Round(value, smallAmountDecimals)) < 1:
		decimals = significant(scaled, smallAmountDecimals)
	default:
		decimals = significant(scaled, style.shown)
	}
	return f.honestPlaces(value, decimals)
}

// OfDifference is the format of a distance between two values, such as a standard error: points, for a rate.
func (f Format) OfDifference() Format {
	if f.style().inPercent {
		f.Unit = Points
	}
	return f
}

// Interval prints a pair of bounds: "20% to 64%".
func (f Format) Interval(lo, hi float64) string {
	return f.Show(lo) + " to " + f.Show(hi)
}

// SizeInterval prints the interval of a value's size: "2 to 8" for -5 with the bounds -8 and -2.
// Only a bound on the other side of zero has a sign.
func (f Format) SizeInterval(value, lo, hi float64) string {
	if value < 0 {
		lo, hi = -hi, -lo
	}
	return strings.ReplaceAll(f.Interval(lo, hi), "+", "")
}

// ShowAtLeast prints a size without a sign, rounded up, for a bound that must not be understated.
func (f Format) ShowAtLeast(size float64) string {
	decimals := f.shownDecimals(size)
	if f.style().inPercent {
		decimals += percentDecimals
	}
	digit := math.Pow10(-decimals)
	return f.ShowSize(math.Ceil(size/digit) * digit)
}

// ShowSize prints a value without its sign.
func (f Format) ShowSize(value float64) string {
	return strings.TrimLeft(f.Show(value), "+"+minus)
}
