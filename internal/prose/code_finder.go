package prose

import (
	"bytes"
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/recount/recount/internal/lazy"
)

// codeFinder tells what is code in a text, by parsing it. It is asked about offsets in rising order. Since a comment
// can make it parse again, it parses only a window around each.
type codeFinder struct {
	parser parser.Parser
	text   []byte

	window      stretch          // what was parsed last; it is empty once that is in doubt
	code        []stretch        // of the window, in order
	tags        map[stretch]bool // of the window: what the parser took for HTML
	freshStarts []int            // of the window, in order: the lines that read the same with nothing above them
}

// holds reports whether the byte at an offset is code.
func (f *codeFinder) holds(at int) bool {
	if at >= f.window.end {
		f.startAtOrBefore(f.window.end)
		// Parsing as far again ahead keeps a long block from being parsed anew for each comment in it.
		f.window.end = f.endOfParagraph(at + (at - f.window.start))
		f.parse()
	}
	next := sort.Search(len(f.code), func(i int) bool { return f.code[i].end > at })
	return next < len(f.code) && f.code[next].start <= at
}

// startAtOrBefore moves the window's start on, as far as it can go without passing an offset.
func (f *codeFinder) startAtOrBefore(at int) {
	if after := sort.SearchInts(f.freshStarts, at+1); after > 0 {
		f.window.start = f.freshStarts[after-1]
	}
	f.freshStarts = nil
}

// paragraphBreak matches the end of a line, and a line that no paragraph goes on into: a blank one, or a list's item.
var paragraphBreak = lazy.Compile(`\n(?:[ \t]*\r?\n|[-*+] \w)`)

// endOfParagraph is an offset beyond which nothing can make code of the byte at another.
func (f *codeFinder) endOfParagraph(at int) int {
	at = min(at, len(f.text))
	found := paragraphBreak.FindIndex(f.text[at:])
	if found == nil {
		return len(f.text)
	}
	return at + found[0] + len("\n")
}

// mayShapeCode matches what, inside a comment, could make the parser misjudge what comes after it: a backtick, a fence,
// a list's marker, an indented line or a blank one.
var mayShapeCode = lazy.Compile("`|~~~|\n[ \t]*(?:[-*+]|\\d+[.)])[ \t]|\n(?: {4}|\t)|\n[ \t\r]*\n")

// forget makes a comment one plain word of the same length.
func (f *codeFinder) forget(found stretch) {
	inside := f.text[found.start:found.end]
	if !f.wasPassedOver(found) && mayShapeCode.Match(inside) {
		f.startAtOrBefore(found.start)
		f.window.end = f.window.start
	}
	for i := range inside {
		inside[i] = 'x'
	}
}

// wasPassedOver reports whether the parser took a comment for one, so that what it holds changed nothing. On the line
// of a fence, a backtick in it has still spoilt the fence.
func (f *codeFinder) wasPassedOver(found stretch) bool {
	const longestFenceLine = 100
	before := f.text[max(0, found.start-longestFenceLine):found.start]
	return f.tags[found] && !bytes.Contains(before[startOfLastLine(before):], []byte("```"))
}

func (f *codeFinder) parse() {
	source := f.text[f.window.start:f.window.end]
	f.code, f.tags = nil, map[stretch]bool{}
	visit := func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		for _, code := range codeOf(node, source) {
			f.code = append(f.code, stretch{f.window.start + code.start, f.window.start + code.end})
		}
		if tag, isTag := node.(*ast.RawHTML); isTag {
			first, last := tag.Segments.At(0), tag.Segments.At(tag.Segments.Len()-1)
			f.tags[stretch{f.window.start + first.Start, f.window.start + last.Stop}] = true
		}
		if isFreshStart(node, source) {
			f.freshStarts = append(f.freshStarts, f.window.start+node.Pos())
		}
		return ast.WalkContinue, nil
	}
	_ = ast.Walk(f.parser.Parse(text.NewReader(source)), visit) // visit returns no error

	// Footnotes are together in the tree, wherever they were written.
	sort.Slice(f.code, func(a, b int) bool { return f.code[a].start < f.code[b].start })
	sort.Ints(f.freshStarts)
}

// isFreshStart reports whether a block starts a line, and is a list's item or a footnote, or comes after a blank line.
func isFreshStart(node ast.Node, source []byte) bool {
	at := node.Pos()
	if node.Type() != ast.TypeBlock || at < 1 || source[at-1] != '\n' || util.IsSpace(source[at]) {
		return false
	}
	above := source[:at-1]
	isAfterBlank := util.IsBlank(above[startOfLastLine(above):])
	return isAfterBlank || node.Kind() == ast.KindListItem || node.Kind() == extensionast.KindFootnote
}

// codeOf lists the lines of code that one node holds.
func codeOf(node ast.Node, source []byte) (code []stretch) {
	if node.Kind() == ast.KindCodeBlock || node.Kind() == ast.KindFencedCodeBlock {
		for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
			code = append(code, stretch{line.Start, line.Stop})
		}
		return code
	}

	piece, isText := node.(*ast.Text)
	if !isText || node.Parent().Kind() != ast.KindCodeSpan {
		return nil
	}
	// A comment that starts a line ends the paragraph above it, so a stray backtick there does not make it code.
	opensLine := node.PreviousSibling() != nil && strings.HasPrefix(string(piece.Value(source)), commentOpening)
	if opensLine {
		return nil
	}
	return []stretch{{piece.Segment.Start, piece.Segment.Stop}}
}
