package csvscan

import (
	"strings"

	"github.com/recount/recount/internal/lazy"
)

// Marks says which decimal marks a column may use.
type Marks uint8

// The marks. A column has one of these, or Either.
const (
	Point  Marks = 1 << iota // 1,234.5
	Comma                    // 1.234,5
	Likely                   // a point that nothing proves, so 1,234 is ambiguous
	Words                    // the column is text

	Either = Point | Comma // both 1,234 and 1.234 are ambiguous
)

var (
	withPoint = numberPattern(`\.`, `,`)
	withComma = numberPattern(`,`, `\.`)
)

// numberPattern matches a number with these marks. Spaces and apostrophes may set off thousands too.
func numberPattern(decimal, thousands string) *lazy.Regexp {
	const spacer = `[ '’\x{a0}\x{202f}\x{2009}]`
	grouped := `[1-9]\d{0,2}((` + thousands + `\d{3})+|(` + spacer + `\d{3})+)`
	return lazy.Compile(`^[-+]?(\d+|` + grouped + `)(` + decimal + `\d+)?([eE][-+]\d+)?$`)
}

// withHyphen replaces the minus sign that a spreadsheet may print.
func withHyphen(cell string) string { return strings.Replace(cell, "−", "-", 1) }

// readings says under which decimal marks a cell is a number.
func readings(cell string) (marks Marks) {
	if cell == "" || strings.IndexByte("0123456789-+", cell[0]) < 0 {
		return 0
	}
	if strings.Trim(cell, "0123456789") == "" {
		return Either
	}
	if withPoint.MatchString(cell) {
		marks |= Point
	}
	if withComma.MatchString(cell) {
		marks |= Comma
	}
	return marks
}

// Plain rewrites a number that has a decimal comma or thousands separators as a program would write it.
// It returns any other cell as it is.
func (m Marks) Plain(cell string) (plain string, ambiguous bool) {
	number := withHyphen(cell)
	reading := readings(number)
	if reading == 0 || (m == Point && reading == Comma) {
		return cell, false
	}

	if reading == Either {
		switch {
		case m == Point || m == Comma:
			reading = m
		case strings.Contains(number, ","), m == Either && strings.Contains(number, "."):
			return cell, true
		default:
			reading = Point
		}
	}
	return rewrite(number, reading), false
}

// rewrite turns a number's decimal mark into a point, and drops whatever sets off its thousands.
func rewrite(number string, mark Marks) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '.' && mark == Point, r == ',' && mark == Comma:
			return '.'
		case r >= '0' && r <= '9', r == '-', r == 'e', r == 'E', r == '+':
			return r
		}
		return -1
	}, strings.TrimPrefix(number, "+"))
}

// IsMissing reports whether a cell spells no value, in a column that is not text.
func IsMissing(cell string) bool {
	switch strings.ToLower(strings.TrimLeft(cell, "+-")) {
	case "nan", "inf", "infinity", "null":
		return true
	}
	return false
}
