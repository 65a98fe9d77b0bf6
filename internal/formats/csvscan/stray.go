package csvscan

import (
	"strings"
	"unicode"

	"github.com/recount/recount/internal/scalar"
)

// Verdict says whether the lines inside a quoted cell are rows that a stray quote swallowed.
type Verdict uint8

// The verdicts.
const (
	OneCell Verdict = iota
	MayBeRows
	AreRows
)

// judgedLines is how many lines of a cell are enough to tell.
const judgedLines = 12

// What a cell of a swallowed line counts for, beside the cell of the record's own first line in that column.
const (
	sameTruthKind  = 2
	sameKind       = 1
	otherKind      = -2
	enoughToBeSure = 2
)

// JudgeLines takes a record of several lines, and its cells. Its lines are rows if each would have the header's cells
// without the quotes, with numbers, truth values and words where the first line has them.
func (l Layout) JudgeLines(record string, cells []string) Verdict {
	column := 0
	for column < len(cells)-1 && strings.IndexByte(cells[column], l.Newline) < 0 {
		column++
	}
	firstLine, rest, _ := strings.Cut(record, string(l.Newline))
	model := l.cellsBeside(firstLine, column)
	if len(model) == 0 || isNumberList(record, l.Delimiter) {
		return OneCell
	}

	var lines, rows, total int
	for line := range strings.SplitSeq(rest, string(l.Newline)) {
		if lines == judgedLines {
			break
		}
		if strings.Trim(line, " \r"+string(l.Delimiter)) == "" {
			continue
		}
		lines++
		points := likeness(model, l.cellsBeside(line, column))
		if points > 0 && l.isSpacedOut(line) == l.isSpacedOut(firstLine) {
			rows++
			total += points
		}
	}
	switch {
	case rows == lines && total >= enoughToBeSure:
		return AreRows
	case 2*rows > lines:
		return MayBeRows
	}
	return OneCell
}

// cellsBeside splits one line, and gives its cells but that of one column, which takes any that are over. It gives nil
// if the line has too few.
func (l Layout) cellsBeside(line string, column int) []string {
	after := len(l.Header) - column - 1
	if after < 0 || strings.Count(line, string(l.Delimiter)) < len(l.Header)-1 {
		return nil
	}
	l.OneLine = true
	cells, _, _ := l.Split(line, 0, nil, true)
	if len(cells) < len(l.Header) {
		return nil
	}
	return append(cells[:column], cells[len(cells)-after:]...)
}

// isNumberList knows an answer such as a grid, whose lines are like any row of numbers.
func isNumberList(record string, delimiter byte) bool {
	lastLine := record[strings.LastIndexAny(strings.TrimSpace(record), "\r\n")+1:]
	return strings.Trim(lastLine, "0123456789.- \r\n\""+string(delimiter)) == "" && delimiter == ','
}

// isSpacedOut reports whether a line's first delimiter has a space after it, as a comma has in a sentence.
func (l Layout) isSpacedOut(line string) bool {
	_, rest, _ := strings.Cut(line, string(l.Delimiter))
	return strings.HasPrefix(rest, " ")
}

func likeness(model, cells []string) (points int) {
	for i, cell := range cells {
		want, got := shapeOf(model[i]), shapeOf(cell)
		switch {
		case want == 0 || got == 0:
		case want == got && want == truthShape:
			points += sameTruthKind
		case want == got:
			points += sameKind
		case (want|got)&(truthShape|numberShape) != 0:
			points += otherKind
		}
	}
	return points
}

// The shape of a cell is one of the first two of these, or else which of the others it has. It is 0 for no value.
const (
	truthShape = 1 << iota
	numberShape
	hasDigit
	hasCapital
	hasLetter
	hasOther
)

func shapeOf(cell string) (shape int) {
	text := Text(cell)
	if _, isTruth := scalar.ParseTruth(text); isTruth {
		return truthShape
	}
	if _, isNumber := scalar.ParseNumber(text); isNumber || readings(text) != 0 {
		return numberShape
	}
	if scalar.SpellsNothing(text) {
		return 0
	}

	for _, r := range text {
		switch {
		case unicode.IsDigit(r):
			shape |= hasDigit
		case unicode.IsUpper(r):
			shape |= hasCapital
		case unicode.IsLetter(r):
			shape |= hasLetter
		case !strings.ContainsRune("-_./", r):
			shape |= hasOther
		}
	}
	return shape
}
