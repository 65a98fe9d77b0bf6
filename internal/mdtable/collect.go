package mdtable

import (
	"fmt"
	"slices"
	"strconv"

	"golang.org/x/net/html"

	"github.com/recount/recount/internal/mdlimit"
)

// summaryLevel puts the summary of a <details> below every heading.
const summaryLevel = 7

var headingLevels = map[string]int{"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6}

// collector follows the tags of a page. It asks for no end tag that HTML lets an author leave out.
type collector struct {
	line      int
	headings  []Heading
	outside   [][]Heading // for each <details> that is open, the headings before it
	paragraph string      // the last one since a heading or a table
	comment   string      // the last one
	text      *plainText  // of the heading, paragraph or caption that is open

	open   []*grid // a table in a cell comes after the table around it
	tables []Table
	cells  int
}

// collect reads the tables of a page. If they pass a limit, it gives the line at which it stopped, and why.
func collect(p *page) (tables []Table, stoppedAt int, excess string) {
	c := &collector{}
	tokens := html.NewTokenizer(&p.html)
	offset := 0
	for tokens.Next() != html.ErrorToken {
		c.line = p.lineAt(offset)
		offset += len(tokens.Raw())
		tokens.NextIsNotRawText() // GitHub shows a stray <title> or <textarea> as text, and goes on

		c.read(tokens.Token())
		if c.cells > mostCells {
			return nil, c.line, mdlimit.TooManyCells(mostCells)
		}
		if len(c.open)+len(c.outside) > deepestHTML {
			return nil, c.line, fmt.Sprintf("tables and <details> are nested more than %d deep", deepestHTML)
		}
	}
	for len(c.open) > 0 {
		c.endTable()
	}
	if c.cells > mostCells {
		return nil, c.line, mdlimit.TooManyCells(mostCells)
	}
	slices.SortStableFunc(c.tables, func(a, b Table) int { return a.Line - b.Line })
	return c.tables, 0, ""
}

func (c *collector) read(token html.Token) {
	switch token.Type {
	case html.StartTagToken, html.SelfClosingTagToken:
		c.start(token)
	case html.EndTagToken:
		c.end(token.Data)
	case html.CommentToken:
		c.comment = token.Data
	}
	if c.text != nil {
		c.text.add(token, c.line)
	}
}

func (c *collector) start(tag html.Token) {
	switch {
	case tag.Data == "table":
		table := &grid{line: c.line, headings: slices.Clone(c.headings), paragraph: c.paragraph, comment: c.comment}
		c.open = append(c.open, table)
		c.text = nil
	case len(c.open) > 0:
		c.startInTable(c.open[len(c.open)-1], tag)
	case tag.Data == "details":
		c.outside = append(c.outside, slices.Clone(c.headings))
	case tag.Data == "p" || tag.Data == "summary" || headingLevels[tag.Data] > 0:
		c.text = &plainText{line: c.line}
	}
}

func (c *collector) startInTable(table *grid, tag html.Token) {
	switch tag.Data {
	case "caption":
		table.caption = &plainText{}
		c.text = table.caption
	case "thead":
		table.isInHead = true
	case "tbody", "tfoot":
		table.isInHead = false
	case "tr":
		table.startRow()
		c.text = nil
	case "td", "th":
		c.text = &plainText{line: c.line}
		cell := spanningCell{text: c.text, columns: span(tag, "colspan"), rows: span(tag, "rowspan")}
		table.addCell(cell, tag.Data == "th")
	}
}

func (c *collector) end(name string) {
	if len(c.open) > 0 {
		c.endInTable(name)
		return
	}
	switch {
	case name == "details" && len(c.outside) > 0:
		c.headings = c.outside[len(c.outside)-1]
		c.outside = c.outside[:len(c.outside)-1]
	case c.text == nil:
	case name == "p":
		c.paragraph = c.text.String()
		c.text = nil
	case name == "summary":
		c.endHeading(summaryLevel + len(c.outside))
	case headingLevels[name] > 0:
		c.endHeading(headingLevels[name])
	}
}

func (c *collector) endInTable(name string) {
	switch name {
	case "table":
		c.endTable()
	case "thead":
		c.open[len(c.open)-1].isInHead = false
	case "td", "th", "caption":
		c.text = nil
	}
}

func (c *collector) endHeading(level int) {
	c.headings = slices.DeleteFunc(c.headings, func(h Heading) bool { return h.Level >= level })
	c.headings = append(c.headings, Heading{Text: c.text.String(), Level: level, Line: c.text.line})
	c.paragraph = ""
	c.text = nil
}

func (c *collector) endTable() {
	table, cells := c.open[len(c.open)-1].finish(mostCells - c.cells)
	c.open = c.open[:len(c.open)-1]
	c.cells += cells
	c.paragraph = ""
	c.text = nil
	if len(table.Rows) > 0 {
		c.tables = append(c.tables, table)
	}
}

func attribute(tag html.Token, name string) string {
	for _, a := range tag.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func span(tag html.Token, name string) int {
	count, _ := strconv.Atoi(attribute(tag, name)) // anything but a number means 1
	return min(max(count, 1), mostCells+1)
}
