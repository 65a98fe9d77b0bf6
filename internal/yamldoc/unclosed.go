package yamldoc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/token"

	"github.com/recount/recount/internal/lazy"
)

// The parser meets an unclosed quote or bracket only where the text after it stops making sense. The opening is found
// by pairing the marks, and where that leaves a doubt, by indentation: a value's further lines stand to the right of
// its key.

var closingMarks = map[string]string{`"`: `"`, "'": "'", "{": "}", "[": "]"}

var (
	// lineOpening matches a line's indentation, the dashes of its list items, and a key if it has one.
	lineOpening = lazy.Compile(`^( *)((?:- +)*)([^\s{\[#][^{\[]*?:(?: |$))?`)
	entryLine   = lazy.Compile(`^ *(?:- |[\w-]+:(?: |$))`)
)

// enclosure is what stands between quotes, braces or brackets.
type enclosure struct {
	opening  *token.Token
	mark     string // the opening one
	lastLine int
	isBroken bool // nothing closes it, or the wrong mark does
}

func (e *enclosure) firstLine() int { return e.opening.Position.Line }

func (e *enclosure) isQuote() bool { return e.mark == `"` || e.mark == "'" }

// pairing has the enclosures of a text in the order that they open, as far as the first that is broken. The tokens
// after that one mean nothing.
type pairing struct {
	lines      []string
	enclosures []*enclosure
	open       []*enclosure // the brackets, outermost first
}

func pairMarks(text string, tokens token.Tokens) *pairing {
	p := &pairing{lines: strings.Split(text, "\n")}
	for _, t := range tokens {
		if !p.take(t) {
			p.breakOverrunBrackets(t.Position.Line)
			return p
		}
	}
	p.breakOpenBrackets(len(p.lines))
	return p
}

// take reports whether the tokens after this one are still worth reading.
func (p *pairing) take(t *token.Token) (goesOn bool) {
	switch t.Type {
	case token.MappingStartType, token.SequenceStartType:
		bracket := &enclosure{opening: t, mark: t.Value}
		p.enclosures = append(p.enclosures, bracket)
		p.open = append(p.open, bracket)
	case token.MappingEndType, token.SequenceEndType:
		return p.closeBracket(t)
	case token.DoubleQuoteType, token.SingleQuoteType:
		return p.takeQuote(t)
	case token.InvalidType:
		if strings.IndexAny(p.restOfLine(t), `"'`) == 0 {
			p.takeQuote(t)
		}
		return false
	}
	return true
}

func (p *pairing) closeBracket(t *token.Token) (goesOn bool) {
	if len(p.open) == 0 {
		return false
	}
	innermost := p.open[len(p.open)-1]
	if closingMarks[innermost.mark] != t.Value {
		p.breakOpenBrackets(t.Position.Line)
		return false
	}
	innermost.lastLine = t.Position.Line
	p.open = p.open[:len(p.open)-1]
	return true
}

func (p *pairing) breakOpenBrackets(lastLine int) {
	for _, bracket := range p.open {
		bracket.lastLine = lastLine
		bracket.isBroken = true
	}
}

// breakOverrunBrackets finds the brackets that should have closed before the line at which the pairing stops.
func (p *pairing) breakOverrunBrackets(lastLine int) {
	for _, bracket := range p.open {
		bracket.lastLine = lastLine
		bracket.isBroken = bracket.isBroken || p.overrun(bracket) > 0
	}
}

// takeQuote calls a quote broken if words follow it directly, since it was then closed by one that opens them.
func (p *pairing) takeQuote(t *token.Token) (goesOn bool) {
	typed := strings.TrimSpace(t.Origin)
	quote := &enclosure{opening: t, mark: typed[:1], lastLine: t.Position.Line + strings.Count(typed, "\n")}
	isFollowed := t.Next != nil && t.Next.Position.Line == quote.lastLine && !mayFollowQuote(t.Next)
	quote.isBroken = t.Type == token.InvalidType || isFollowed
	p.enclosures = append(p.enclosures, quote)
	return !quote.isBroken
}

func mayFollowQuote(t *token.Token) bool {
	return slices.Contains([]token.Type{
		token.MappingValueType, token.CollectEntryType, token.MappingEndType, token.SequenceEndType, token.CommentType,
	}, t.Type)
}

// restOfLine is a token's line, from the token on.
func (p *pairing) restOfLine(t *token.Token) string {
	if t.Position.Line < 1 || t.Position.Line > len(p.lines) {
		return ""
	}
	line := []rune(p.lines[t.Position.Line-1])
	return string(line[min(max(t.Position.Column-1, 0), len(line)):])
}

// overrun is the first line of an enclosure that is indented too little to belong to it, or 0.
func (p *pairing) overrun(e *enclosure) int {
	lastLine := min(e.lastLine, len(p.lines))
	if lastLine <= e.firstLine() {
		return 0
	}
	owner := ownerIndent(p.lines[e.firstLine()-1])
	for number := e.firstLine() + 1; number <= lastLine; number++ {
		line := p.lines[number-1]
		words := strings.TrimLeft(line, " ")
		isExempt := words == "" || strings.IndexAny(words, "#}]") == 0
		if !isExempt && len(line)-len(words) <= owner {
			return number
		}
	}
	return 0
}

// ownerIndent is how far the key, or else the list's item, that a line starts with is indented.
func ownerIndent(line string) int {
	opening := lineOpening.FindStringSubmatch(line)
	spaces, dashes, key := opening[1], opening[2], opening[3]
	if key == "" {
		return len(spaces)
	}
	return len(spaces) + len(dashes)
}

// unclosed picks the enclosure that lacks its closing mark, or nil where all are paired.
func (p *pairing) unclosed() *enclosure {
	var innermost *enclosure
	for _, e := range p.enclosures {
		if e.isBroken {
			innermost = e
		}
	}
	if innermost == nil || len(p.open) == 0 {
		return innermost
	}

	// A bracket that lacks its mark takes that of one around it, which then looks like the unclosed one.
	blamed, earliest := innermost, len(p.lines)
	for _, e := range p.enclosures[slices.Index(p.enclosures, p.open[0]):] {
		line := p.overrun(e)
		if line > 0 && line <= earliest && (e.isBroken || e.mark == innermost.mark) {
			blamed, earliest = e, line
		}
	}
	return blamed
}

// closedByAccident lists the enclosures that are paired, but have swallowed a key or an item that follows them.
func (p *pairing) closedByAccident() (found []*enclosure) {
	for _, e := range p.enclosures {
		line := p.overrun(e)
		if line == 0 || !entryLine.MatchString(p.lines[line-1]) {
			continue
		}
		above := strings.TrimSpace(p.lines[line-2])
		isContinued := !e.isQuote() && strings.TrimRight(above, ",{[") != above
		if !isContinued {
			found = append(found, e)
		}
	}
	return found
}

// behind is the enclosure that explains a syntax error in a line, or nil.
func (p *pairing) behind(errorLine int) *enclosure {
	for _, e := range p.closedByAccident() {
		if !e.isBroken && e.firstLine() <= errorLine && errorLine <= e.lastLine+1 {
			return e
		}
	}
	if e := p.unclosed(); e != nil && p.firstOpenLine(e) <= errorLine {
		return e
	}
	return nil
}

// firstOpenLine is the first line on which the parser can blame an enclosure: its own, or that of one around it.
func (p *pairing) firstOpenLine(e *enclosure) int {
	if len(p.open) > 0 {
		return min(e.firstLine(), p.open[0].firstLine())
	}
	return e.firstLine()
}

// explain words the fault of an enclosure.
func (p *pairing) explain(e *enclosure) (message, hint string) {
	closing := closingMarks[e.mark]
	message = fmt.Sprintf("the %s that opens here is not closed", e.mark)
	endsInItsLine := e.opening.Type != token.InvalidType && e.lastLine == e.firstLine()
	switch {
	case e.isQuote() && endsInItsLine:
		message += " where its value ends"
		inside := map[string]string{`"`: `\"`, "'": "''"}[e.mark]
		return message, fmt.Sprintf("put a %s at each end of the text, and write %s for one inside it", e.mark, inside)
	case e.isQuote():
		return message, fmt.Sprintf("add the closing %s at the end of the text", closing)
	case strings.HasPrefix(p.restOfLine(e.opening), "{{"):
		return message, "end a live number with }}, and " + quoteLiveNumbers
	}
	return message, fmt.Sprintf("add the closing %s after its last item", closing)
}
