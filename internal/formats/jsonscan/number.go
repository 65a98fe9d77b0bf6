package jsonscan

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// exactDigits is how many decimal digits always fit a float64.
const exactDigits = 15

// ShortNumber is the quick way to read digits, with perhaps a point among them. It counts those after the point. It is
// not ok for any other text, nor for one that is too long to be exact.
func ShortNumber(text string) (n float64, places int, ok bool) {
	if len(text) >= 4 && len(text) <= 8 {
		return numberInWord(text)
	}
	digits, point := addDigits(0, text)
	if point == 0 || len(text) > exactDigits {
		return 0, 0, false
	}
	if point == len(text) {
		return float64(digits), 0, true
	}
	digits, places = addDigits(digits, text[point+1:])
	if text[point] != '.' || places == 0 || point+1+places < len(text) {
		return 0, 0, false
	}
	return float64(digits) / math.Pow10(places), places, true // both are exact, so this rounds once
}

// addDigits writes the digits that a text starts with at the end of a number, and counts them.
func addDigits(number int64, text string) (_ int64, count int) {
	for count < len(text) && IsDigit(text[count]) {
		number = 10*number + int64(text[count]-'0')
		count++
	}
	return number, count
}

// Number reads a decimal number that has been checked. It is NaN or infinite where the text is, or is out of range.
func Number(text string) float64 {
	unsigned := strings.TrimPrefix(text, "-")
	var mantissa uint64
	var places int
	for i := range len(unsigned) {
		c := unsigned[i]
		switch {
		case IsDigit(c) && i < exactDigits:
			mantissa = mantissa*10 + uint64(c-'0')
		case c == '.':
			places = len(unsigned) - i - 1
		default:
			n, _ := strconv.ParseFloat(text, 64) // out of range, it is an infinity
			return n
		}
	}

	n := float64(mantissa)
	if places > 0 {
		n /= math.Pow10(places) // both are exact, so this rounds once
	}
	if len(unsigned) < len(text) {
		return -n
	}
	return n
}

// numberInWord is ShortNumber for four to eight bytes. It has no loop, whose end the processor could not foresee where
// numbers differ in length.
func numberInWord(text string) (n float64, places int, ok bool) {
	const point = '.' ^ '0'
	written := halfWord(text) | halfWord(text[len(text)-4:])<<(8*(len(text)-4))
	digits := (written ^ eachByte*'0') << (8 * (8 - len(text))) // "12.5" is now the bytes 0, 0, 0, 0, 1, 2, point, 5
	notDigits := (digits + eachByte*(0x80-10) | digits) & highBits
	if notDigits == 0 {
		return float64(joinDigits(digits)), 0, true
	}

	shift := bits.TrailingZeros64(notDigits) - 7
	places = 7 - shift/8
	isOnePoint := notDigits&(notDigits-1) == 0 && byte(digits>>shift) == point
	if !isOnePoint || places == 0 || places == len(text)-1 {
		return 0, 0, false
	}
	before := digits & (1<<shift - 1)
	after := digits &^ (1<<(shift+8) - 1)
	return float64(joinDigits(before<<8|after)) / math.Pow10(places), places, true
}

// joinDigits makes one number of eight bytes that are each a digit, the lowest first. It joins them in pairs, then in
// fours, and then the two halves.
func joinDigits(digits uint64) int64 {
	pairs := (digits*10 + digits>>8) & 0x00ff00ff00ff00ff
	fours := (pairs*100 + pairs>>16) & 0x0000ffff0000ffff
	return int64((fours*10_000 + fours>>32) & 0xffffffff)
}
