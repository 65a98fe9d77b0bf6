package csvscan

import (
	"regexp"
	"strings"

	"github.com/recount/recount/internal/scalar"
)

// Marks says which decimal marks a column may use.
type Marks uint8

// Either makes both 1,234 and 1.234 ambiguous. Likely, which is a point that nothing proves, makes only 1,234 so.
const (
	Point Marks = 1 << iota
	Comma
	Likely
	Words  // the column is text
	Either = Point | Comma
)

var (
	withPoint = regexp.MustCompile(`^[-+]?(\d+|[1-9]\d{0,2}((,\d{3})+|([ '’\x{a0}\x{202f}\x{2009}]\d{3})+))(\.\d+)?([eE][-+]\d+)?$`)
	withComma = regexp.MustCompile(`^[-+]?(\d+|[1-9]\d{0,2}((\.\d{3})+|([ '’\x{a0}\x{202f}\x{2009}]\d{3})+))(,\d+)?([eE][-+]\d+)?$`)
)

// readings says under which decimal marks a cell is a number.
func readings(cell string) (marks Marks) {
	if cell == "" || (cell[0]-'0' > 9 && cell[0] != '-' && cell[0] != '+') {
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
	number := strings.Replace(cell, "−", "-", 1)
	possible := readings(number)
	switch {
	case possible == 0, m == Point && possible == Comma:
		return cell, false
	case possible != Either:
	case m == Point || m == Comma:
		possible = m
	case strings.Contains(number, ","), m == Either && strings.Contains(number, "."):
		return cell, true
	default:
		possible = Point
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '.' && possible == Point, r == ',' && possible == Comma:
			return '.'
		case r >= '0' && r <= '9', r == '-', r == 'e', r == 'E', r == '+':
			return r
		}
		return -1
	}, strings.TrimPrefix(number, "+")), false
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
	marks, balance := make([]Marks, len(l.Header)), make([]int, len(l.Header)) // balance is words less values
	var cells []string
	for at, n := l.Body, 0; at < len(head) && n < markedRecords; n++ {
		var err error
		if cells, at, err = l.Split(head, at, cells[:0], whole); err != nil {
			break
		}
		for i, cell := range cells[:min(len(cells), len(marks))] {
			cell = strings.Replace(strings.TrimSpace(Unquote(cell)), "−", "-", 1)
			possible := readings(cell)
			if possible != Either {
				marks[i] |= possible
			}
			if _, isValue := scalar.OfText(cell).AsNumber(); possible != 0 || isValue {
				balance[i]--
			} else if cell != "" && !IsMissing(cell) && cell != l.Header[i] {
				balance[i]++
			}
		}
	}
	var file Marks
	for i := range marks {
		if balance[i] <= 0 {
			file |= marks[i]
		}
	}
	for i := range marks {
		switch {
		case balance[i] > 0:
			marks[i] = Words
		case given != 0:
			marks[i] = given
		case marks[i] == 0:
			marks[i] = l.customary(file)
		}
	}
	return marks
}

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
