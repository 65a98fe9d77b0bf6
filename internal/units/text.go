package units

import (
	"math"
	"strconv"
	"strings"
)

// Fixed prints a value to so many decimals, with thousands separators.
func Fixed(value float64, decimals int) string {
	rounded := Round(value, decimals)
	digits := plainDigits(math.Abs(rounded), decimals)
	whole, fraction, _ := strings.Cut(digits, ".")
	if rounded >= 0 && len(whole) <= 3 {
		return digits
	}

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

// plainDigits prints a size that has been rounded to so many decimals. Most are whole, and far quicker to print so.
func plainDigits(size float64, decimals int) string {
	const largestExact = 1 << 53
	if decimals == 0 && size < largestExact {
		return strconv.FormatInt(int64(size), 10)
	}
	return strconv.FormatFloat(size, 'f', decimals, 64)
}

// trimZeros drops the zeros at the end of a number's decimals: "7.50" becomes "7.5", and "7.00" becomes "7".
func trimZeros(number string) string {
	if !strings.Contains(number, ".") {
		return number
	}
	return strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
}

// Number prints a count, or a sum that need not be whole: "1,454", "7.5".
func Number(value float64) string {
	if value == math.Trunc(value) {
		return Fixed(value, 0)
	}
	return trimZeros(Fixed(value, significant(value, partDecimals)))
}

// Fraction prints k of n: "357/1,454".
func Fraction(k, n float64) string { return Number(k) + "/" + Number(n) }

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
