// Package mdlimit finds Markdown that would take the parser far more time or memory than its size suggests.
package mdlimit

import (
	"bytes"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/units"
)

const (
	// deepest is in quotations, lists and footnotes. The parser's work on a line grows with the square of its depth.
	deepest = 100
	// The parser keeps something of each line for each of those that it is in.
	mostLines = 500_000
	// For each piece of code in a table, the parser goes through all the pipes that are escaped in any.
	mostEscapedPipes = 10_000
)

var (
	// delimiterRow is the row of dashes under a table's headings, in a quotation too.
	delimiterRow = lazy.Compile(`^[\s>|:]*-[\s:-]*\|[\s|:-]*$`)
	container    = lazy.Compile(`^[ \t]*(?:>|\[\^[^\]]+\]:|(?:[-*+]|\d+[.)])[ \t])`)
)

// IsDelimiterRow reports whether a line could be the row of dashes under a table's headings.
func IsDelimiterRow(line []byte) bool { return delimiterRow.Match(line) }

// Excess finds the line at which a text becomes too much to parse, or gives 0.
func Excess(text []byte, mostCells int) (number int, excess string) {
	var sofar tally
	for line := range bytes.Lines(text) {
		number++
		sofar.add(line)
		switch {
		case sofar.depth > deepest:
			return number, "the line is within more than " + units.Integer(deepest) + " quotations or lists"
		case sofar.cells > mostCells:
			return number, TooManyCells(mostCells)
		case sofar.lines > mostLines:
			return number, "the file has more than " + units.Plural(mostLines, "line") +
				", counting each again for every list or quotation that it is in"
		case sofar.escapedPipes > mostEscapedPipes:
			return number, "the tables have more than " + units.Integer(mostEscapedPipes) + ` \| beside code`
		}
	}
	return 0, ""
}

// tally counts what the parser would make of some lines.
type tally struct {
	lines, cells, escapedPipes int

	depth        int // of the last line that was in a list or a quotation, while those may be open
	followsBlank bool
	width        int // of the table that may be open; the parser fills every short row up to it
}

func (t *tally) add(line []byte) {
	isBlank := len(bytes.TrimSpace(line)) == 0
	switch {
	case isBlank:
		t.width = 0
	case IsDelimiterRow(line):
		t.width = max(t.width, 1+bytes.Count(bytes.Trim(line, "|> \t\r\n"), []byte("|")))
	}
	if depth := depthOf(line); depth > 0 {
		t.depth = depth
	} else if t.followsBlank && !isBlank && line[0] > ' ' {
		t.depth = 0
	}
	t.followsBlank = isBlank

	t.lines += 1 + t.depth
	t.cells += t.width
	if t.width > 0 && bytes.IndexByte(line, '`') >= 0 {
		t.escapedPipes += bytes.Count(line, []byte(`\|`))
	}
}

// TooManyCells is the excess of tables that pass a limit.
func TooManyCells(most int) string { return "the tables have more than " + units.Plural(most, "cell") }

// depthOf counts the markers that start a line, and takes two spaces before one for a list that it is in. It stops
// counting once that is too deep.
func depthOf(line []byte) (depth int) {
	for ; depth <= deepest; depth++ {
		marker := container.Find(line)
		if marker == nil {
			break
		}
		depth += (len(marker) - len(bytes.TrimLeft(marker, " \t"))) / 2
		line = line[len(marker):]
	}
	return depth
}
