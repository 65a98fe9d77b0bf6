// Package mdtable reads the tables of a Markdown file as its reader sees them on GitHub: pipe tables and HTML ones, as
// plain text, with the line of each cell and the headings above each table.
package mdtable

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/textfile"
	"github.com/recount/recount/internal/mdlimit"
	"github.com/recount/recount/internal/units"
)

const (
	largestFile = 2 << 20
	mostCells   = 50_000
	mostColumns = 500
	// The parser's work grows with the square of the length of a line.
	longestLine = 20_000
	// So it does with the number of footnotes and of links that are defined.
	mostDefinitions = 2000
	deepestHTML     = 100 // in tables and <details>
)

// Cell is the text of one cell, without markup, footnote marks and what is struck out.
type Cell struct {
	Text string
	Line int
}

// Heading is the title of a section, or the summary of a <details>.
type Heading struct {
	Text  string
	Level int // 1 to 6, and more for a summary
	Line  int
}

// Table is a grid: each row is as wide as the header. A cell that spans others stands in each of their places.
type Table struct {
	Line     int
	Headings []Heading // of the sections that it is in, outermost first
	Caption  string    // its <caption>, or else the paragraph before it
	Comment  string    // the last one before it
	Header   []Cell    // several rows of headings are joined by " / "
	Rows     [][]Cell
}

// Read reads the tables of a file.
func Read(path string) ([]Table, diag.List) {
	text, err := readText(path)
	if err != nil {
		var diags diag.List
		message := fmt.Sprintf("cannot read the file: %v", diag.Cause(err))
		diags.Error(diag.Pos{File: path}, diag.CodeUnreadableFile, message, "name a Markdown file, such as README.md")
		return nil, diags
	}
	return Parse(path, text)
}

// readText gives UTF-8, and at most a byte more than Parse takes.
func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	decoded, err := textfile.Open(file)
	if err != nil {
		return nil, err
	}
	defer decoded.Close()
	return io.ReadAll(io.LimitReader(decoded, largestFile+1))
}

// Parse finds the tables in some UTF-8. It reports text that was meant for a table and is not shown as one.
func Parse(file string, text []byte) (tables []Table, diags diag.List) {
	const hint = "move the results to a smaller file"
	if len(text) > largestFile {
		message := fmt.Sprintf("the file is larger than %d MiB", largestFile>>20)
		diags.Error(diag.Pos{File: file, Line: 1}, diag.CodeLimit, message, hint)
		return nil, diags
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	text = withoutEmbeddedFiles(text)

	if line, excess := findExcess(text); line > 0 {
		diags.Error(diag.Pos{File: file, Line: line}, diag.CodeLimit, excess, hint)
		return nil, diags
	}

	page := render(text)
	if offset, isSpent := page.meter.Spent(); isSpent {
		pos := diag.Pos{File: file, Line: page.sourceLine(offset)}
		diags.Error(pos, diag.CodeLimit, mdlimit.TooMuchMarkup, mdlimit.MarkupHint)
		return nil, diags
	}
	for _, line := range page.brokenTables {
		message := "this is not shown as a table, so it cannot be checked"
		advice := "give the row of dashes as many cells as the headings above it"
		diags.Error(diag.Pos{File: file, Line: line}, diag.CodeBrokenTable, message, advice)
	}

	tables, lastLine, excess := collect(page)
	if lastLine > 0 {
		diags.Error(diag.Pos{File: file, Line: lastLine}, diag.CodeLimit, excess, hint)
		return nil, diags
	}
	for _, table := range tables {
		if len(table.Header) > mostColumns {
			message := "the table has more than " + units.Plural(mostColumns, "column")
			diags.Error(diag.Pos{File: file, Line: table.Line}, diag.CodeLimit, message, "split it")
			return nil, diags
		}
	}
	return tables, diags
}

// findExcess finds the line at which a text becomes too much to parse, or gives 0.
func findExcess(text []byte) (number int, excess string) {
	definitions := 0
	for line := range bytes.Lines(text) {
		number++
		definitions += bytes.Count(line, []byte("]:"))
		if definitions > mostDefinitions {
			return number, "the file defines more than " + units.Integer(mostDefinitions) + " footnotes and links"
		}
		if len(bytes.TrimSuffix(line, []byte("\n"))) > longestLine {
			return number, "the line is longer than " + units.Plural(longestLine, "byte")
		}
	}
	return mdlimit.Excess(text, mostCells)
}
