package jsonfile

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/jsonscan"
)

// parser reads JSON files for one thread.
type parser struct {
	plan         *plan
	layout       layout
	scanner      *jsonscan.Scanner
	outerScanner *jsonscan.Scanner // nil without plan.outers

	text   *formats.Text // that is being parsed
	around enclosing
	row    formats.Row
	held   formats.Holder
	tail   formats.Tail
	shapes map[uint64]bool // of the rows whose fields the sink has been told
	survey *survey         // set for that pass alone, which gives no rows

	rowsGiven  int
	besideKeys map[string]bool // whether the Job wants each
}

// layout is what is known of the file that is being read.
type layout struct {
	lines       bool     // it has a document on each line
	streams     bool     // the array at the end of plan.keys is entered
	opening     string   // how the elements of that array begin, once one has been met
	outerValues []string // by plan.outers: the JSON in the objects around that array, if a survey found it
}

func newParser(plan *plan) *parser {
	p := &parser{plan: plan, scanner: plan.paths.NewScanner()}
	p.row.Values = make([]expression.Value, len(plan.job.Paths))
	p.held.Type = p.typeHeld
	if len(plan.outers) > 0 {
		p.outerScanner = plan.outerPaths.NewScanner()
		p.around.outerValues = make([]string, len(plan.outers))
	}
	return p
}

func (p *parser) Clone() formats.Parser {
	clone := newParser(p.plan)
	clone.layout = p.layout
	return clone
}

func (p *parser) Newline() string { return "\n" }

func (p *parser) Start(ctx context.Context, head *formats.Text) bool {
	plan := p.plan
	p.layout = layout{streams: plan.hasArray}
	if len(plan.steps) > 0 {
		p.layout.lines = plan.alwaysLines || startsWithWholeLine(head.Content)
	}
	if len(plan.keys) == 0 {
		return true
	}

	// What is outside the array can come after it, and a torn document must give no rows. Both take a first pass.
	needsSurvey := len(plan.outers) > 0 || plan.job.Data.CutShort != ""
	switch {
	case p.layout.lines:
		p.layout.streams = false
	case needsSurvey && head.Final:
		p.layout.streams = false // it is all in memory already
	case needsSurvey:
		p.layout.outerValues, p.layout.streams = surveyFile(ctx, plan, head.File)
	}
	return true
}

// startsWithWholeLine reports whether the first line is a whole value, and more follows.
func startsWithWholeLine(head string) bool {
	first, rest, _ := strings.Cut(strings.TrimSpace(head), "\n")
	return rest != "" && new(jsonscan.Scanner).Skip(first, 0) > 0
}

func (p *parser) Parse(text *formats.Text, at formats.State) (int, formats.State) {
	p.text = text
	p.held.Begin(text)
	defer p.held.End()
	defer p.tail.Flush(text, lookAt)
	clear(p.around.outerValues)
	copy(p.around.outerValues, p.layout.outerValues)

	content := text.Content
	i := 0
	for at != formats.Abandoned && !text.Sink.Stopped() {
		if at.Expect == freshLine {
			skip := strings.Index(content[i:], "\n{")
			if skip < 0 {
				return max(i, len(content)-1), at // the last byte may be that line break
			}
			i += skip
			at.Expect = document
		}

		i = jsonscan.Space(content, i)
		mayStopHere := !text.Final || at.Expect == document
		if i == len(content) && mayStopHere {
			return i, at
		}

		next, after := p.step(i, at)
		switch {
		case next != jsonscan.Failed:
			i, at = next, after
		case p.needsMoreText():
			return i, at
		default:
			at = p.reportSyntax(i, at)
		}
	}
	return len(content), formats.Abandoned
}

// faultIsAtEnd reports whether the scanner failed only for want of text.
func (p *parser) faultIsAtEnd() bool {
	return jsonscan.Space(p.text.Content, p.scanner.Fault.At) == len(p.text.Content)
}

// needsMoreText reports whether the scanner's fault may go away, or be put better, with the next piece of the file.
func (p *parser) needsMoreText() bool {
	if p.text.Final {
		return false
	}
	return p.faultIsAtEnd() || !utf8.FullRuneInString(p.text.Content[p.scanner.Fault.At:])
}

// reportSyntax reports the scanner's fault in what starts at an offset, and returns the state to go on in.
func (p *parser) reportSyntax(start int, at formats.State) formats.State {
	text := p.text
	fault := p.scanner.Fault
	line := text.LineAt(start)
	if p.faultIsAtEnd() {
		if at.Expect == document && p.isOneRow(text.Content[start:]) {
			text.TornLine(line)
		} else {
			text.CutShort(line)
		}
		return formats.Abandoned
	}

	place := text.PlaceAt(fault.At)
	if fault.TooDeep {
		text.FailAt(place, diag.CodeLimit, fault.Message, "flatten the rows")
		return formats.Abandoned
	}

	found := text.Content[fault.At:]
	metNextRow := at.Expect == document && place.Line > line && place.Column == 0 && found[0] == '{'
	if metNextRow || found[0] == '\n' {
		hint := `if a killed run was resumed, delete the torn line; a line break inside a string is written \n`
		text.Fail(line, diag.CodeBadJSON, "the row breaks off: "+fault.Message, hint)
	} else {
		text.FailAt(place, diag.CodeBadJSON, "not valid JSON: "+fault.Message, syntaxHint(found))
	}
	if at.Expect != document {
		return formats.Abandoned
	}
	return formats.State{Expect: freshLine}
}

// isOneRow reports whether a torn document holds one row and no more, which is all that may be skipped.
func (p *parser) isOneRow(torn string) bool {
	torn = strings.TrimSpace(torn)
	if len(p.plan.steps) > 0 {
		return !strings.Contains(torn, "\n")
	}
	return !strings.Contains(torn, "\n{")
}

// syntaxHint guesses the mistake from the text at which the scanner stopped.
func syntaxHint(found string) string {
	isNone := strings.HasPrefix(found, "one") // the N passed for the start of NaN
	switch {
	case found[0] == '`':
		return "remove the Markdown fence around the JSON"
	case found[0] == '\'', found[0] == 'T', found[0] == 'F', isNone:
		return "this looks like Python's print(); write the rows with json.dumps"
	}
	return "JSON has double quotes, no comments and no comma before a closing bracket"
}
