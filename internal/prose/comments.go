package prose

import (
	"regexp"
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/recount/recount/internal/diag"
)

// Comments are cut out of the text before it is parsed, since to the parser one ends where its paragraph does.

const (
	commentOpening = "<!--"
	commentClosing = "-->"
)

// stretch is the bytes of a text from start up to end.
type stretch struct{ start, end int }

// comment is the stretch from <!-- to -->, or to the end of the text.
type comment struct {
	stretch
	isClosed bool
}

func warnOfUnclosed(diags *diag.List, pos diag.Pos) {
	const message = "this comment is never closed, so none of the text after it is published"
	diags.Advise(pos, diag.CodeUnclosedComment, message, "end it with -->, or put it between backticks to show it")
}

// findComments lists the comments that stand outside what a parser takes for code.
func findComments(source string, markdown parser.Parser) []comment {
	var comments []comment
	code := codeFinder{parser: markdown, text: []byte(source)}
	for from := 0; ; {
		skipped := strings.Index(source[from:], commentOpening)
		if skipped < 0 {
			return comments
		}
		start := from + skipped
		if isEscaped(source, start) || code.holds(start) {
			from = start + len(commentOpening)
			continue
		}

		found := commentAt(source, start)
		comments = append(comments, found)
		code.forget(found.stretch)
		from = found.end
	}
}

func commentAt(source string, start int) comment {
	afterBang := start + len("<!") // <!--> is a whole comment
	length := strings.Index(source[afterBang:], commentClosing)
	if length < 0 {
		return comment{stretch: stretch{start, len(source)}}
	}
	return comment{stretch: stretch{start, afterBang + length + len(commentClosing)}, isClosed: true}
}

func isEscaped(source string, at int) bool {
	backslashes := at - len(strings.TrimRight(source[:at], `\`))
	return backslashes%2 == 1
}

// codeFinder tells what is code in a text, by parsing it.
type codeFinder struct {
	parser parser.Parser
	text   []byte

	code     []stretch // in order
	isParsed bool
}

// holds reports whether the byte at an offset is code.
func (f *codeFinder) holds(at int) bool {
	if !f.isParsed {
		f.parse()
	}
	next := sort.Search(len(f.code), func(i int) bool { return f.code[i].end > at })
	return next < len(f.code) && f.code[next].start <= at
}

// mayShapeCode matches what, inside a comment, could make the parser misjudge the code after it: a backtick, a fence,
// a list's marker, or an indented line.
var mayShapeCode = regexp.MustCompile("`|~~~|\n[ \t]*(?:[-*+]|\\d+[.)])[ \t]|\n(?: {4}|\t)")

// forget makes a comment one plain word of the same length.
func (f *codeFinder) forget(found stretch) {
	inside := f.text[found.start:found.end]
	if mayShapeCode.Match(inside) {
		f.isParsed = false
	}
	for i := range inside {
		inside[i] = 'x'
	}
}

func (f *codeFinder) parse() {
	f.code = nil
	visit := func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			f.code = append(f.code, f.codeOf(node)...)
		}
		return ast.WalkContinue, nil
	}
	_ = ast.Walk(f.parser.Parse(text.NewReader(f.text)), visit) // visit returns no error

	// Footnotes come last in the tree, wherever they were written.
	sort.Slice(f.code, func(a, b int) bool { return f.code[a].start < f.code[b].start })
	f.isParsed = true
}

// codeOf lists the lines of code that one node holds.
func (f *codeFinder) codeOf(node ast.Node) (code []stretch) {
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
	opensLine := node.PreviousSibling() != nil && strings.HasPrefix(string(piece.Value(f.text)), commentOpening)
	if opensLine {
		return nil
	}
	return []stretch{{piece.Segment.Start, piece.Segment.Stop}}
}

// withTrailingSpace widens a comment over the spaces after it, unless they are all that parts two words.
func withTrailingSpace(source string, found stretch) stretch {
	followsWord := found.start > 0 && !util.IsSpace(source[found.start-1])
	if !followsWord {
		found.end = len(source) - len(strings.TrimLeft(source[found.end:], " \t"))
	}
	return found
}
