package csvscan

import (
	"slices"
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
func (l *Layout) JudgeLines(record string, cells []string) Verdict {
	lineEnd := strings.IndexByte(record, l.Newline)
	if lineEnd < 0 {
		return OneCell
	}
	firstLine, rest := record[:lineEnd], record[lineEnd+1:]
	if !l.isWideEnough(rest) || !l.isWideEnough(firstLine) || l.endsInNumberList(rest) {
		return OneCell
	}
	column := slices.IndexFunc(cells, func(cell string) bool { return strings.IndexByte(cell, l.Newline) >= 0 })

	var lines, rows, total int
	for line := range strings.SplitSeq(rest, string(l.Newline)) {
		if lines == judgedLines {
			break
		}
		if strings.Trim(line, " \r"+string(l.Delimiter)) == "" {
			continue
		}
		lines++
		if !l.isWideEnough(line) || l.isSpacedOut(line) != l.isSpacedOut(firstLine) {
			continue
		}
		if points := likeness(l.cellsBeside(firstLine, column), l.cellsBeside(line, column)); points > 0 {
			rows++
			total += points
		}
	}
	switch {
	case rows == lines && total >= enoughToBeSure && !l.isQuotedOnPurpose(Unquote(cells[column])):
		return AreRows
	case 2*rows > lines:
		return MayBeRows
	}
	return OneCell
}

// isQuotedOnPurpose knows the text of a cell that a CSV writer made: it had quotes to escape, or it is a table of its
// own, with a first line that is a whole row and not the end of one.
func (l Layout) isQuotedOnPurpose(text string) bool {
	firstLine, _, _ := strings.Cut(text, string(l.Newline))
	isTable := l.isWideEnough(firstLine) && !l.isSpacedOut(firstLine)
	hasQuotes := strings.Contains(text, `"`)
	return isTable || hasQuotes
}

func (l *Layout) isWideEnough(text string) bool {
	delimiters := len(l.Header) - 1
	return len(text) >= delimiters && strings.Count(text, string(l.Delimiter)) >= delimiters
}

// cellsBeside splits one line, and gives its cells but that of one column, which takes any that are over. It gives nil
// if the line has too few.
func (l Layout) cellsBeside(line string, column int) []string {
	l.OneLine = true
	cells, _, _ := l.Split(line, 0, nil, true)
	if len(cells) < len(l.Header) {
		return nil
	}
	after := len(l.Header) - column - 1
	return append(cells[:column], cells[len(cells)-after:]...)
}

// endsInNumberList knows an answer such as 1,2,3, which is like any row of numbers.
func (l Layout) endsInNumberList(lines string) bool {
	lines = strings.TrimSpace(lines)
	last := lines[strings.LastIndexByte(lines, l.Newline)+1:]
	return strings.Contains(last, ",") && strings.Trim(last, `0123456789.,- "`) == ""
}

// isSpacedOut reports whether a line's first delimiter has a space after it, as a comma has in a sentence.
func (l Layout) isSpacedOut(line string) bool {
	_, rest, _ := strings.Cut(line, string(l.Delimiter))
	return strings.HasPrefix(rest, " ")
}

func likeness(model, cells []string) (points int) {
	for i := range min(len(model), len(cells)) {
		want, got := shapeOf(model[i]), shapeOf(cells[i])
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
