package jsonscan

import "math/bits"

const (
	eachByte = 0x0101010101010101
	highBits = 0x8080808080808080
)

// Word is the first eight bytes of text, with the first as the lowest.
func Word(text string) uint64 {
	_ = text[7] // one check of bounds for all
	return uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
}

// halfWord is Word for the first four bytes.
func halfWord(text string) uint64 {
	_ = text[3]
	return uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24
}

// special returns the offset of the first quote, backslash or control character from i on. It tests eight bytes at
// once: subtracting n from each sets the high bit of those that were below n.
func special(text string, i int) int {
	for ; i+8 <= len(text); i += 8 {
		w := Word(text[i : i+8])
		// Flipping bit 1 makes a quote 0x20 and leaves control characters below it, so one test finds both.
		quotesAndControls := (w ^ eachByte*0x02) - eachByte*0x21
		backslashes := (w ^ eachByte*'\\') - eachByte
		hits := (quotesAndControls | backslashes) &^ w & highBits
		if hits != 0 {
			return i + bits.TrailingZeros64(hits)/8
		}
	}
	for i < len(text) && text[i] != '"' && text[i] != '\\' && text[i] >= ' ' {
		i++
	}
	return i
}

func (s *Scanner) quoted(text string, i int) int { return s.restOfString(text, i+1) }

func (s *Scanner) restOfString(text string, i int) int {
	for {
		i = special(text, i)
		if isAt(text, i, '"') {
			return i + 1
		}
		if !isAt(text, i, '\\') {
			return s.Expected(text, i, "the closing quote of a string")
		}

		i++
		if i >= len(text) {
			return s.Expected(text, i, "an escape")
		}
		switch text[i] {
		case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
			i++
		case 'u':
			i++
			for range escapeDigits {
				if i >= len(text) || hexDigit(text[i]) < 0 {
					return s.Expected(text, i, `four hexadecimal digits after \u`)
				}
				i++
			}
		default:
			return s.Expected(text, i, `one of "\/bfnrtu after a backslash`)
		}
	}
}

func (s *Scanner) literal(text string, i int, spelling string) int {
	for n := range len(spelling) {
		if !isAt(text, i+n, spelling[n]) {
			return s.Expected(text, i+n, "the word "+spelling)
		}
	}
	return i + len(spelling)
}

func skipDigits(text string, i int) int {
	for i < len(text) && IsDigit(text[i]) {
		i++
	}
	return i
}

func (s *Scanner) number(text string, i int) int {
	if text[i] == '-' {
		i++
		if isAt(text, i, 'I') {
			return s.literal(text, i, "Infinity")
		}
	}
	end := skipDigits(text, i)
	if end == i {
		return s.Expected(text, i, "a value")
	}
	if text[i] == '0' && end > i+1 {
		return s.Expected(text, i+1, "a number with no leading zero")
	}

	if isAt(text, end, '.') {
		fraction := end + 1
		end = skipDigits(text, fraction)
		if end == fraction {
			return s.Expected(text, fraction, "a digit")
		}
	}

	if end < len(text) && ToLower(text[end]) == 'e' {
		exponent := end + 1
		if isAt(text, exponent, '+') || isAt(text, exponent, '-') {
			exponent++
		}
		end = skipDigits(text, exponent)
		if end == exponent {
			return s.Expected(text, exponent, "a digit")
		}
	}
	return end
}
