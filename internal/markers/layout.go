package markers

import (
	"bytes"
	"slices"
	"sort"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/mdlimit"
)

const (
	commentOpening = "<!--"
	commentClosing = "-->"
)

const footnotePriority = 999 // just ahead of paragraphs

// newOutliner finds blocks and code. It leaves out links and emphasis, which hide no comment.
func newOutliner(meter *mdlimit.Meter) parser.Parser {
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(parser.DefaultBlockParsers()...),
			parser.WithBlockParsers(util.Prioritized(extension.NewFootnoteBlockParser(), footnotePriority)),
			meter.AheadOfOthers(),
			parser.WithInlineParsers(
				util.Prioritized(parser.NewCodeSpanParser(), 1),
				util.Prioritized(parser.NewRawHTMLParser(), 2), // a backtick in a tag starts no code
			),
		)),
		goldmark.WithExtensions(extension.Table),
	).Parser()
}

// stretches are parts of a text, in order and apart.
type stretches []text.Segment

func (all stretches) holds(offset int) bool {
	next := sort.Search(len(all), func(i int) bool { return all[i].Stop > offset })
	return next < len(all) && all[next].Start <= offset
}

// layout says how each part of a file is read.
type layout struct {
	code, html  stretches
	startsBlock map[int]bool // the offsets at which a comment turns a line of Markdown into HTML
}

func layoutOf(file source, diags *diag.List) layout {
	if file.isHTML {
		return layout{html: stretches{text.NewSegment(0, len(file.text))}}
	}

	// Spaces keep the offsets, and let the first line be a fence or a marker.
	markdown := []byte(file.text)
	if strings.HasPrefix(file.text, byteOrderMark) {
		copy(markdown, strings.Repeat(" ", len(byteOrderMark)))
	}

	l := layout{startsBlock: map[int]bool{}}
	visit := func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			l.add(node, file.text)
		}
		return ast.WalkContinue, nil
	}
	holdsComment := func(block []byte) bool { return bytes.Contains(block, []byte(commentOpening)) }
	meter := &mdlimit.Meter{Marks: "`<", Matters: holdsComment}
	_ = ast.Walk(newOutliner(meter).Parse(text.NewReader(markdown)), visit) // visit returns no error
	if offset, isSpent := meter.Spent(); isSpent {
		diags.Error(file.pos(offset), diag.CodeLimit, mdlimit.TooMuchMarkup, mdlimit.MarkupHint)
	}

	// Footnotes stand together in the tree, wherever they were written.
	byStart := func(a, b text.Segment) int { return a.Start - b.Start }
	slices.SortFunc(l.code, byStart)
	slices.SortFunc(l.html, byStart)
	return l
}

func (l *layout) add(node ast.Node, markdown string) {
	switch node := node.(type) {
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		l.code = append(l.code, linesOf(node)...)
	case *ast.Text:
		if node.Parent().Kind() == ast.KindCodeSpan {
			l.code = append(l.code, node.Segment)
		}
	case *ast.HTMLBlock:
		lines := linesOf(node)
		if node.HasClosure() {
			lines = append(lines, node.ClosureLine)
		}
		l.html = append(l.html, lines...)
		if node.HTMLBlockType == ast.HTMLBlockType2 {
			first := lines[0]
			l.startsBlock[first.Start+strings.Index(markdown[first.Start:first.Stop], commentOpening)] = true
		}
	}
}

func linesOf(node ast.Node) stretches {
	return slices.Clone(node.Lines().Sliced(0, node.Lines().Len()))
}

// comment is the bytes from <!-- up to and with -->, or to the end of the text.
type comment struct {
	start, end int
	inside     string
	isClosed   bool
}

// comments lists those outside code. In code, a marker is an example.
func (l layout) comments(file string) (found []comment) {
	for from := 0; ; {
		skipped := strings.Index(file[from:], commentOpening)
		if skipped < 0 {
			return found
		}
		start := from + skipped
		from = start + len(commentOpening)
		backslashes := start - len(strings.TrimRight(file[:start], `\`))
		isEscaped := backslashes%2 == 1 && !l.html.holds(start)
		if isEscaped || l.code.holds(start) {
			continue
		}

		inside, rest, isClosed := strings.Cut(file[from:], commentClosing)
		from = len(file) - len(rest)
		found = append(found, comment{start: start, end: from, inside: inside, isClosed: isClosed})
	}
}
