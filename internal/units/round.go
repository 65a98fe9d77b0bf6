// Package units turns exact values into the numbers that are stored and shown, and reads printed figures back.
package units

import (
	"math"
	"strconv"
	"strings"
)

// A tie such as 26.85 reaches us as 26.849999999999998 after binary arithmetic. A value this close to a tie is one.
const (
	tieTolerance    = 1e-12 // relative to the value
	widestTieWindow = 1e-3  // in units of the last digit kept
	mostDecimals    = 20
)

// Round rounds once, half away from zero.
func Round(value float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	scaled := math.Abs(value) * scale
	if scaled >= 1<<52 {
		return value
	}
	whole := math.Floor(scaled)
	if scaled-whole >= 0.5-min(scaled*tieTolerance, widestTieWindow) {
		whole++
	}
	if whole == 0 {
		return 0
	}
	return math.Copysign(whole/scale, value)
}

// significant raises decimals until a small value keeps two significant digits.
func significant(value float64, decimals int) int {
	for value != 0 && decimals < mostDecimals && math.Abs(Round(value*math.Pow10(decimals), 0)) < 10 {
		decimals++
	}
	return decimals
}

// Fixed prints a value to so many decimals, with thousands separators.
func Fixed(value float64, decimals int) string {
	rounded := Round(value, decimals)
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(math.Abs(rounded), 'f', decimals, 64), ".")
	var out strings.Builder
	if rounded < 0 {
		out.WriteString(minus)
	}
	for i := range len(whole) {
		if i > 0 && (len(whole)-i)%3 == 0 {
			out.WriteByte(',')
		}
		out.WriteByte(whole[i])
	}
	if fraction != "" {
		out.WriteString("." + fraction)
	}
	return out.String()
}

// trimmed is Fixed without zeros at the end of the decimals.
func trimmed(value float64, decimals int) string {
	text := Fixed(value, decimals)
	if strings.Contains(text, ".") {
		text = strings.TrimRight(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// Number prints a count, or a sum that need not be whole: "1,454", "7.5".
func Number(value float64) string { return trimmed(value, significant(value, 4)) }

// Integer prints a count with thousands separators.
func Integer(count int) string { return Number(float64(count)) }

// Plural prints a count with its noun: "1 row", "1,200 rows".
func Plural(count int, noun string) string { return PluralAs(count, noun, noun+"s") }

// PluralAs is Plural for a noun that does not just add an s: "1 study", "2 studies".
func PluralAs(count int, singular, plural string) string {
	if count == 1 {
		return "1 " + singular
	}
	return Integer(count) + " " + plural
}

// PValue prints a p-value to two significant digits, or three decimals near the 0.05 line.
func PValue(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	if p < 0.1 {
		return Fixed(p, significant(p, 3))
	}
	return Fixed(p, 2)
}
