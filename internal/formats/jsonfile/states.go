package jsonfile

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/jsonscan"
)

// What the parser can expect next. The members are those of an object on the way to the array of rows, and the
// elements are that array's. A State's Depth is how many such objects are open, and Found says that the innermost
// has had the key that leads on.
const (
	document = iota
	firstMember
	laterMember
	afterMember
	firstElement
	laterElement
	afterElement
	freshLine // after a broken document
)

const byteOrderMark = "\ufeff"

// step reads one document, member, element or punctuation mark at offset i, and returns the offset and the state
// after it. If the offset is jsonscan.Failed, it has given no rows.
func (p *parser) step(i int, at formats.State) (int, formats.State) {
	switch at.Expect {
	case document:
		return p.stepAtTop(i)
	case firstElement, laterElement, afterElement:
		return p.stepInArray(i, at)
	}
	return p.stepInObject(i, at)
}

// byteAt is 0 at the end of the text.
func (p *parser) byteAt(i int) byte {
	if i < len(p.text.Content) {
		return p.text.Content[i]
	}
	return 0
}

func (p *parser) expected(i int, what string) int { return p.scanner.Expected(p.text.Content, i, what) }

func (p *parser) stepAtTop(i int) (int, formats.State) {
	next := p.byteAt(i)
	hasKeys := len(p.plan.keys) > 0
	switch {
	case next == '[' && p.layout.streams && !hasKeys:
		return i + 1, formats.State{Expect: firstElement}
	case next == '{' && p.layout.streams && hasKeys:
		if p.survey != nil {
			p.survey.documents++
		}
		p.mark(formats.Enter)
		return i + 1, formats.State{Expect: firstMember, Depth: 1}
	case strings.HasPrefix(p.text.Content[i:], byteOrderMark): // left by joining files end to end
		return i + len(byteOrderMark), formats.State{}
	}
	return p.readValue(i, route{steps: p.plan.steps, arrayIsRows: true, setsApart: p.layout.lines}), formats.State{}
}

func (p *parser) stepInArray(i int, at formats.State) (int, formats.State) {
	next := p.byteAt(i)
	if next == ']' && at.Expect != laterElement {
		return i + 1, afterKey(at.Depth)
	}
	if at.Expect == afterElement {
		if next != ',' {
			return p.expected(i, "',' or ']'"), at
		}
		at.Expect = laterElement
		return i + 1, at
	}

	if p.layout.opening == "" {
		p.layout.opening = openingOf(p.text.Content[i:])
	}
	at.Expect = afterElement
	if len(p.plan.rest) == 0 {
		return p.readValue(i, route{}), at
	}
	return p.readValue(i, route{steps: p.plan.rest[1:], arrayIsRows: true, setsApart: true}), at
}

func (p *parser) stepInObject(i int, at formats.State) (int, formats.State) {
	next := p.byteAt(i)
	if next == '}' && at.Expect != laterMember {
		if !at.Found {
			p.text.Sink.DeadEnd()
		}
		p.mark(formats.Leave)
		return i + 1, afterKey(at.Depth - 1)
	}
	if at.Expect != afterMember {
		return p.readMember(i, at)
	}
	if next != ',' {
		return p.expected(i, "',' or '}'"), at
	}
	at.Expect = laterMember
	return i + 1, at
}

// afterKey is the state after the member that leads to the rows, in the object at a depth.
func afterKey(depth int) formats.State {
	if depth == 0 {
		return formats.State{}
	}
	return formats.State{Expect: afterMember, Depth: depth, Found: true}
}

// readMember enters the member that leads to the rows, and skips any other.
func (p *parser) readMember(start int, at formats.State) (int, formats.State) {
	key, i := p.readKey(start)
	if i == jsonscan.Failed {
		return jsonscan.Failed, at
	}

	if key != p.plan.keys[at.Depth-1].Key || i == len(p.text.Content) {
		end := p.skipValue(i)
		if end == jsonscan.Failed {
			return end, at
		}
		if p.survey != nil {
			p.survey.keep(at.Depth, key, p.text.Content[start:end])
		}
		p.passOver(key, p.text.Content[i:end], i)
		at.Expect = afterMember
		return end, at
	}

	isLastKey := at.Depth == len(p.plan.keys)
	switch {
	case at.Found:
		p.reportRepeatedStep(i, key)
		return i, formats.Abandoned
	case p.byteAt(i) == '[' && isLastKey:
		return i + 1, formats.State{Expect: firstElement, Depth: at.Depth}
	case p.byteAt(i) == '{' && !isLastKey:
		p.mark(formats.Enter)
		return i + 1, formats.State{Expect: firstMember, Depth: at.Depth + 1}
	}
	return p.readValue(i, route{steps: p.plan.steps[at.Depth:], arrayIsRows: true}), afterKey(at.Depth)
}

// readKey reads a key and its colon, and returns the offset of the value.
func (p *parser) readKey(i int) (key string, value int) {
	content := p.text.Content
	if p.byteAt(i) != '"' {
		return "", p.expected(i, "a key in double quotes")
	}
	end := p.scanner.Skip(content, i)
	if end == jsonscan.Failed {
		return "", jsonscan.Failed
	}
	colon := jsonscan.Space(content, end)
	if p.byteAt(colon) != ':' {
		return "", p.expected(colon, "':' after a key")
	}
	key, _ = jsonscan.Unquote(content[i:end])
	return key, jsonscan.Space(content, colon+1)
}

// skipValue checks the value at i. A number that reaches the end of a piece fails, because it may go on in the next.
func (p *parser) skipValue(i int) int {
	content := p.text.Content
	end := p.scanner.Skip(content, i)
	if end == len(content) && !p.text.Final && jsonscan.IsDigit(content[end-1]) {
		return p.expected(end, "more")
	}
	return end
}

func (p *parser) reportRepeatedStep(offset int, key string) {
	message := fmt.Sprintf("the key %q on the way to the rows comes twice in one object", key)
	hint := "merge the two, so that it is clear which rows count"
	p.text.Fail(p.lineAt(offset), diag.CodeRepeatedJSONKey, message, hint)
}
