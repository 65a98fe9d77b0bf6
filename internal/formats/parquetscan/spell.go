package parquetscan

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/formats/jsonscan"
)

const (
	null          = "null"
	secondsPerDay = 24 * 60 * 60
)

func spellTruth(out []byte, number int64, _ string) []byte {
	return strconv.AppendBool(out, number != 0)
}

func spellInteger(out []byte, number int64, _ string) []byte {
	return strconv.AppendInt(out, number, 10)
}

func spellUnsigned32(out []byte, number int64, _ string) []byte {
	return strconv.AppendUint(out, uint64(uint32(number)), 10)
}

func spellUnsigned64(out []byte, number int64, _ string) []byte {
	return strconv.AppendUint(out, uint64(number), 10)
}

func spellDouble(out []byte, number int64, _ string) []byte {
	return appendFloat(out, math.Float64frombits(uint64(number)), 64)
}

// spellFloat gives the shortest number that is stored so: 0.1, and not 0.10000000149.
func spellFloat(out []byte, number int64, _ string) []byte {
	return appendFloat(out, float64(math.Float32frombits(uint32(number))), 32)
}

// appendFloat gives a large number an exponent, as a long run of digits would be read as an id.
func appendFloat(out []byte, value float64, bits int) []byte {
	const smallest, largest = 1e-6, 1 << 53
	size := math.Abs(value)
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return append(out, null...)
	case value == 0:
		return append(out, '0')
	case size < smallest || size >= largest:
		return strconv.AppendFloat(out, value, 'e', -1, bits)
	}
	return strconv.AppendFloat(out, value, 'f', -1, bits)
}

// spellHalf is spellFloat for 16 bits: a sign, 5 of exponent and 10 of fraction.
func spellHalf(out []byte, _ int64, text string) []byte {
	const signBit, infinity, mostDigits = 1 << 15, 0x7c00, 5
	bits := int(littleEndian([]byte(text)))
	size := bits &^ signBit
	if size >= infinity {
		return append(out, null...)
	}

	value := halfValue(size)
	above := (value + halfValue(size+1)) / 2
	below := (value + halfValue(max(size-1, 0))) / 2
	for digits := 1; digits <= mostDigits && value != math.Trunc(value); digits++ { // 4096 is not to become 4097
		short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', digits-1, 64), 64)
		if below < short && short < above {
			value = short
			break
		}
	}
	if bits&signBit != 0 {
		value = -value
	}
	return appendFloat(out, value, 64)
}

func halfValue(bits int) float64 {
	const fractionBits, leastExponent = 10, -24
	exponent, fraction := bits>>fractionBits, bits%(1<<fractionBits)
	if exponent == 0 {
		return math.Ldexp(float64(fraction), leastExponent)
	}
	return math.Ldexp(float64(1<<fractionBits+fraction), leastExponent+exponent-1)
}

// decimalSpeller leaves out the zeros at the end, which are the column's and not the value's.
func decimalSpeller(scale int) speller {
	const widest = 32 // bytes, of mostDecimals digits
	return func(out []byte, number int64, text string) []byte {
		if len(text) > widest {
			return spellBytes(out, number, text)
		}
		digits := strconv.FormatInt(number, 10)
		if text != "" {
			digits = twosComplement(text).String()
		}
		digits, isNegative := strings.CutPrefix(digits, "-")
		if isNegative {
			out = append(out, '-')
		}

		digits = strings.Repeat("0", max(0, scale+1-len(digits))) + digits
		point := len(digits) - scale
		out = append(out, digits[:point]...)
		if fraction := strings.TrimRight(digits[point:], "0"); fraction != "" {
			out = append(append(out, '.'), fraction...)
		}
		return out
	}
}

func twosComplement(bigEndian string) *big.Int {
	value := new(big.Int).SetBytes([]byte(bigEndian))
	if int8(bigEndian[0]) < 0 {
		value.Sub(value, new(big.Int).Lsh(big.NewInt(1), 8*uint(len(bigEndian))))
	}
	return value
}

func appendTime(out []byte, seconds, nanoseconds int64, layout string) []byte {
	out = append(out, '"')
	out = time.Unix(seconds, nanoseconds).UTC().AppendFormat(out, layout)
	return append(out, '"')
}

func spellDate(out []byte, days int64, _ string) []byte {
	return appendTime(out, days*secondsPerDay, 0, time.DateOnly)
}

func timeSpeller(unit time.Duration, layout string) speller {
	perSecond := int64(time.Second / unit)
	return func(out []byte, number int64, _ string) []byte {
		return appendTime(out, number/perSecond, number%perSecond*int64(unit), layout)
	}
}

// spellInt96 reads the timestamps of Spark and Impala: the nanoseconds of the day, and then its Julian number.
func spellInt96(out []byte, _ int64, text string) []byte {
	const julianEpoch = 2_440_588 // 1970-01-01
	nanoseconds := int64(littleEndian([]byte(text[:8])))
	days := int64(littleEndian([]byte(text[8:]))) - julianEpoch
	return appendTime(out, days*secondsPerDay, nanoseconds, time.RFC3339Nano)
}

// spellInterval gives seconds for months, days and milliseconds. A month has 30 days, as in SQL.
func spellInterval(out []byte, _ int64, text string) []byte {
	const daysPerMonth = 30
	part := func(i int) float64 { return float64(littleEndian([]byte(text[4*i : 4*i+4]))) }
	days := daysPerMonth*part(0) + part(1)
	return appendFloat(out, (days*secondsPerDay*1000+part(2))/1000, 64)
}

func spellUUID(out []byte, _ int64, id string) []byte {
	return fmt.Appendf(out, `"%x-%x-%x-%x-%x"`, id[:4], id[4:6], id[6:8], id[8:10], id[10:])
}

// spellBytes gives text as it is, and any other bytes in hex after 0x.
func spellBytes(out []byte, _ int64, text string) []byte {
	if utf8.ValidString(text) {
		out, _ = jsontext.AppendQuote(out, text) // it fails only on what is not UTF-8
		return out
	}
	out = append(out, `"0x`...)
	out = hex.AppendEncode(out, []byte(text))
	return append(out, '"')
}

// spellJSON gives a cell's own JSON, on one line. A cell that holds anything else is text.
func spellJSON(out []byte, number int64, text string) []byte {
	own := strings.Trim(text, " \t\r\n")
	scanner := jsonscan.Scanner{Depth: deepestSchema}
	if own == "" || scanner.Skip(own, 0) != len(own) {
		return spellBytes(out, number, text)
	}
	return append(out, bytes.ReplaceAll([]byte(own), []byte("\n"), []byte(" "))...)
}
