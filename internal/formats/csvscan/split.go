// Package csvscan reads CSV as spreadsheets and scripts save it. UTF-8 text goes in; out come the file's
// dialect and header, and the cells of each record as substrings of the text.
package csvscan

import (
	"errors"
	"strings"
)

var (
	// ErrUnfinished says that the text ends inside a record.
	ErrUnfinished = errors.New("a quoted cell is never closed")
	// ErrAfterQuote says that a quoted cell goes on after its closing quote.
	ErrAfterQuote = errors.New("a quoted cell goes on after its closing quote")
)

// Dialect is how a file separates cells and records.
type Dialect struct {
	Delimiter byte
	Newline   byte // '\n', or '\r' in a file that has no other
	OneLine   bool // no cell holds a line break, so a quote that its line does not close is text
}

// Split appends the cells of the record at i, less their padding, and returns the offset of the next record.
// Quoted cells keep their quotes, for Unquote. The end of the text ends a record only if final.
func (d Dialect) Split(text string, i int, cells []string, final bool) (_ []string, next int, err error) {
	// A file's `sep=` line can declare any delimiter.
	hasShortWay := d.Delimiter != '"' && d.Delimiter != d.Newline
	for {
		if hasShortWay {
			cells, i = appendPlain(cells, text, i, d.Delimiter)
		}
		for i < len(text) && d.isPadding(text[i]) {
			i++
		}
		start := i
		quoted := i < len(text) && text[i] == '"'
		isStray := quoted && d.OneLine && !d.closesCell(text, i)
		quoted = quoted && !isStray
		if quoted {
			i = closingQuote(text, i)
			if i < 0 {
				return cells, len(text), ErrUnfinished
			}
		}

		afterQuote := i
		for i < len(text) && text[i] != d.Delimiter && text[i] != d.Newline {
			i++
		}
		if i == len(text) && !final {
			return cells, i, ErrUnfinished
		}

		end := i
		for end > afterQuote && d.isPadding(text[end-1]) {
			end--
		}
		if quoted && end > afterQuote {
			return cells, afterQuote, ErrAfterQuote
		}
		cells = append(cells, text[start:end])
		if isStray {
			cells[len(cells)-1] = `"` + strings.ReplaceAll(text[start:end], `"`, `""`) + `"`
		}

		if i == len(text) {
			return cells, i, nil
		}
		if text[i] == d.Newline {
			return cells, i + 1, nil
		}
		i++
	}
}

func (d Dialect) isPadding(c byte) bool {
	return c <= ' ' && (c == ' ' || c == '\t' || c == '\r') && c != d.Delimiter && c != d.Newline
}

// closesCell reports whether the quote at i is closed on its own line, at the end of a cell.
func (d Dialect) closesCell(text string, i int) bool {
	line, _, _ := strings.Cut(text[i:], string(d.Newline))
	end := closingQuote(line, 0)
	if end < 0 {
		return false
	}
	for end < len(line) && d.isPadding(line[end]) {
		end++
	}
	return end == len(line) || line[end] == d.Delimiter
}

// closingQuote returns the offset after the quoted cell at i, or -1.
func closingQuote(text string, i int) int {
	for i++; i < len(text); i++ {
		if text[i] != '"' {
			skip := strings.IndexByte(text[i:], '"')
			if skip < 0 {
				break
			}
			i += skip
		}
		i++
		isDoubled := i < len(text) && text[i] == '"'
		if !isDoubled {
			return i
		}
	}
	return -1
}

var unescape = strings.NewReplacer(`""`, `"`, "\r\n", "\n")

// Unquote gives the text of a cell from Split.
func Unquote(cell string) string {
	if cell == "" || cell[0] != '"' {
		return cell
	}
	cell = cell[1 : len(cell)-1]
	if strings.IndexByte(cell, '"') >= 0 || strings.IndexByte(cell, '\r') >= 0 {
		return unescape.Replace(cell)
	}
	return cell
}

// Text is what a cell from Split says: its text with no white space around it.
func Text(cell string) string { return strings.TrimSpace(Unquote(cell)) }

// Width is the number of cells up to the last that is not empty.
func Width(cells []string) int {
	n := len(cells)
	for n > 0 && (cells[n-1] == "" || cells[n-1] == `""`) {
		n--
	}
	return n
}

// Cut guesses where the last whole record of text ends, or returns 0: at the last line break that has an even number
// of quotes before it. It is right if text starts at a record, and has quotes only around cells.
func (d Dialect) Cut(text string) int {
	if d.OneLine {
		return strings.LastIndexByte(text, d.Newline) + 1
	}
	quotes := strings.Count(text, `"`)
	for end := len(text); end > 0; {
		newline := strings.LastIndexByte(text[:end], d.Newline)
		quotes -= strings.Count(text[newline+1:end], `"`)
		if quotes%2 == 0 {
			return newline + 1
		}
		end = newline
	}
	return 0
}
