package prose

import (
	"bytes"
	"sort"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"github.com/recount/recount/internal/lazy"
)

// separator takes the place of a comment that stands between blank lines, where it may be parting two lists.
const separator = commentOpening + commentClosing

// shift says where in the file the Markdown goes on after a comment was cut out of it.
type shift struct{ inMarkdown, inFile int }

// cutComments fills c.markdown with the file's text, but for its comments.
func (c *converter) cutComments(markdown parser.Parser) {
	source := c.source.Text
	done := 0
	for _, found := range findComments(source, markdown) {
		if !found.isClosed {
			warnOfUnclosed(c.diags, c.posInFile(found.start))
		}
		c.markdown = append(c.markdown, source[done:found.start]...)
		done = c.closeGap(withTrailingSpace(source, found.stretch).end)
		c.shifts = append(c.shifts, shift{inMarkdown: len(c.markdown), inFile: done})
	}
	c.markdown = append(c.markdown, source[done:]...)
}

var (
	// onlyMarkers matches a line that has no text yet. Its group is the marker of a list's item.
	onlyMarkers = lazy.Compile(`^[ \t>]*((?:[-*+]|\d+[.)])[ \t]+)?$`)
	blankLine   = lazy.Compile(`^[ \t\r>]*(?:\n|$)`)
)

// closeGap drops the line of a comment that has it to itself, since a blank one would end a paragraph or a table.
// It is given where the file goes on after the comment, and gives where it then does.
func (c *converter) closeGap(next int) int {
	isSpaceInLine := func(r rune) bool { return r != '\n' && unicode.IsSpace(r) }
	rest := strings.TrimLeftFunc(c.source.Text[next:], isSpaceInLine)
	below, isLastInLine := strings.CutPrefix(rest, "\n")
	if !isLastInLine && rest != "" {
		return next
	}
	lineStart := startOfLastLine(c.markdown)
	markers := onlyMarkers.FindSubmatch(c.markdown[lineStart:])
	if markers == nil {
		return next
	}
	isItem := len(markers[1]) > 0
	if itemGoesOn := isItem && strings.HasPrefix(below, " "); itemGoesOn {
		return next
	}

	above := c.markdown[:max(0, lineStart-1)]
	if !isItem && blankLine.Match(above[startOfLastLine(above):]) && blankLine.MatchString(below) {
		c.markdown = append(c.markdown, separator...)
		return next
	}
	c.markdown = c.markdown[:lineStart]
	for len(c.shifts) > 0 && c.shifts[len(c.shifts)-1].inMarkdown > lineStart {
		c.shifts = c.shifts[:len(c.shifts)-1]
	}
	return len(c.source.Text) - len(below)
}

func startOfLastLine(text []byte) int { return bytes.LastIndexByte(text, '\n') + 1 }

// offsetInFile is where the file has a byte of c.markdown.
func (c *converter) offsetInFile(offset int) int {
	next := sort.Search(len(c.shifts), func(i int) bool { return c.shifts[i].inMarkdown > offset })
	if next == 0 {
		return offset
	}
	last := c.shifts[next-1]
	return last.inFile + offset - last.inMarkdown
}

// dropSeparators takes out the paragraphs that stand for comments, once they have done their work.
func (c *converter) dropSeparators(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; {
		next := node.NextSibling()
		html, isHTML := node.FirstChild().(*ast.RawHTML)
		if isHTML && string(html.Segments.Value(c.markdown)) == separator {
			parent.RemoveChild(parent, node)
		} else {
			c.dropSeparators(node)
		}
		node = next
	}
}
