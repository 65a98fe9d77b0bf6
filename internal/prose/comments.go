package prose

import (
	"strings"

	"github.com/yuin/goldmark/parser"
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
func findComments(source string, markdown parser.Parser) (comments []comment) {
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

// withTrailingSpace widens a comment over the spaces after it, unless they are all that parts two words.
func withTrailingSpace(source string, found stretch) stretch {
	followsWord := found.start > 0 && !util.IsSpace(source[found.start-1])
	if !followsWord {
		found.end = len(source) - len(strings.TrimLeft(source[found.end:], " \t"))
	}
	return found
}
