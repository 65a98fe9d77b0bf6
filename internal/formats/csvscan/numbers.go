package csvscan

import (
	"regexp"
	"strings"

	"github.com/recount/recount/internal/scalar"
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
func numberPattern(decimal, thousands string) *regexp.Regexp {
	const spacer = `[ '’\x{a0}\x{202f}\x{2009}]`
	grouped := `[1-9]\d{0,2}((` + thousands + `\d{3})+|(` + spacer + `\d{3})+)`
	return regexp.MustCompile(`^[-+]?(\d+|` + grouped + `)(` + decimal + `\d+)?([eE][-+]\d+)?$`)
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

// markedRecords is how many records decide the decimal marks.
const markedRecords = 200

// FindMarks tells the decimal mark of each column from the first records, unless given says it. A column goes by
// its own numbers, and failing that by the other columns', if these agree with the custom of the delimiter.
func (l Layout) FindMarks(head string, whole bool, given Marks) []Marks {
	marks, excessWords := l.sampleMarks(head, whole)
	var file Marks
	for i := range marks {
		if excessWords[i] <= 0 {
			file |= marks[i]
		}
	}

	for i := range marks {
		switch {
		case excessWords[i] > 0:
			marks[i] = Words
		case given != 0:
			marks[i] = given
		case marks[i] == 0:
			marks[i] = l.customary(file)
		}
	}
	return marks
}

// sampleMarks gives, for each column, the marks that its cells prove, and how many more are words than are numbers
// or truth values.
func (l Layout) sampleMarks(head string, whole bool) (marks []Marks, excessWords []int) {
	marks = make([]Marks, len(l.Header))
	excessWords = make([]int, len(l.Header))
	var cells []string
	for at, count := l.Body, 0; at < len(head) && count < markedRecords; count++ {
		var err error
		cells, at, err = l.Split(head, at, cells[:0], whole)
		if err != nil {
			break
		}

		for i, cell := range cells[:min(len(cells), len(marks))] {
			cell = withHyphen(Text(cell))
			possible := readings(cell)
			if possible != Either {
				marks[i] |= possible
			}
			_, isValue := scalar.OfText(cell).AsNumber()
			if possible != 0 || isValue {
				excessWords[i]--
			} else if cell != "" && !IsMissing(cell) && cell != l.Header[i] {
				excessWords[i]++
			}
		}
	}
	return marks, excessWords
}

// customary is the mark of a column that proves none, given those of the file. Semicolons go with decimal commas.
func (d Dialect) customary(file Marks) Marks {
	switch {
	case file == Point && d.Delimiter != ';':
		return Point
	case file == Comma && d.Delimiter != ',':
		return Comma
	case file == Point, file == 0 && d.Delimiter != ';':
		return Likely
	}
	return Either
}
