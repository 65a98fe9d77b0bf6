package csvfile

import (
	"strings"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats/csvscan"
	"github.com/recount/recount/internal/formats/jsonscan"
)

// mostPlaces is how many decimals a float64 is sure to give back as they were written.
const mostPlaces = 15

// readCell types a cell. A number stays text if its spelling may matter, as that of 007 does.
func readCell(cell string, marks csvscan.Marks) expression.Value {
	cell = csvscan.Text(cell)
	switch {
	case cell == "":
		return expression.Value{Kind: expression.Null}
	case marks == csvscan.Words:
		return expression.OfText(cell)
	case cell == "true" || cell == "false":
		return expression.OfBool(cell == "true")
	case isPlainWord(cell):
		return expression.OfText(cell)
	}

	number, isNumber := plainNumber(cell)
	pointIsDecimal := marks == csvscan.Point || marks == csvscan.Likely
	if isNumber && (pointIsDecimal || !strings.Contains(cell, ".")) {
		return number
	}
	if csvscan.IsMissing(cell) {
		return expression.Value{Kind: expression.Null}
	}

	plain, ambiguous := marks.Plain(cell)
	if ambiguous {
		fault := expression.Faultf("the number is ambiguous: the mark in %s may set off decimals or thousands", cell)
		return fault.WithCause(expression.AmbiguousNumber)
	}
	if number, isNumber := plainNumber(plain); isNumber {
		return number
	}
	return expression.OfText(plain)
}

// isPlainWord tells, by its first letter and its length, a cell that is neither a number nor NaN, null or Infinity.
func isPlainWord(cell string) bool {
	initial := jsonscan.ToLower(cell[0])
	return cell[0] >= 'A' && cell[0] <= 'z' && len(cell) != len("NaN") && initial != 'n' && initial != 'i'
}

// simpleNumber reads a cell such as 5483 or 0.17838 in one pass, as readCell would. Most numbers are such. It leaves
// to readCell whatever is signed, padded with zeros, too long to be exact, or may have a mark of thousands.
func simpleNumber(cell string, marks csvscan.Marks) (number float64, ok bool) {
	number, places, ok := jsonscan.ShortNumber(cell)
	return number, ok && marks != csvscan.Words && isSimple(cell, places, marks)
}

// isSimple is given a short number, with its decimal places.
func isSimple(cell string, places int, marks csvscan.Marks) bool {
	const placesOfThousands = 3
	if places == 0 {
		return cell[0] != '0' || len(cell) == 1
	}
	pointIsDecimal := marks == csvscan.Point || marks == csvscan.Likely
	isPadded := cell[len(cell)-1] == '0' || (cell[0] == '0' && cell[1] != '.')
	return pointIsDecimal && places != placesOfThousands && !isPadded
}

// plainNumber reads a number that is written as in JSON. It remembers the decimals of one that ends in 0.
func plainNumber(text string) (expression.Value, bool) {
	var scanner jsonscan.Scanner
	startsAsNumber := jsonscan.IsDigit(text[0]) || text[0] == '-'
	if !startsAsNumber || scanner.Skip(text, 0) != len(text) {
		return expression.Value{}, false
	}

	point := -1
	for i := range len(text) {
		if text[i] == '.' {
			point = i
		} else if jsonscan.ToLower(text[i]) == 'e' {
			hasSign := text[i+1] == '-' || text[i+1] == '+'
			return expression.OfJSON(text), point >= 0 || hasSign // 12e4 may be a commit
		}
	}

	value := expression.OfJSON(text)
	isPadded := point >= 0 && text[len(text)-1] == '0'
	if isPadded && len(text) <= mostPlaces && value.Kind == expression.Number {
		value.Places = uint8(len(text) - point - 1)
	}
	return value, true
}
