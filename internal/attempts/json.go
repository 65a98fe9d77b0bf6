package attempts

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats/jsonscan"
)

// What a JSON parser can be about to read. The members are those of an object on the way to the array of rows.
const (
	aDocument = iota
	aFirstMember
	aMember
	afterMember
	aFirstElement
	anElement
	afterElement
	aFreshLine // after a broken document
	nothing    // after a fault that the rest of the file cannot outlive
)

// jsonFormat reads a sequence of documents, which covers JSON and JSONL alike. It enters a document that holds
// the array of rows, so that only one element at a time need be in memory.
type jsonFormat struct {
	streams bool   // an array at the end of keys is entered
	keys    []step // the plain keys that the `rows` path starts with
	within  []step // the rest of the path, for each element of that array
	lines   bool   // the file has a document on each line
	opening string

	surveyable bool     // it could stream, if outer were known
	outer      []string // by plan.outers: the values in the objects around the array
}

func newJSONFormat(p *plan, head string) *jsonFormat {
	f := &jsonFormat{}
	if len(p.steps) > 0 {
		first, rest, _ := strings.Cut(strings.TrimSpace(head), "\n")
		f.lines = p.data.Format.Text == "jsonl" || (rest != "" && new(jsonscan.Scanner).Skip(first, 0) > 0)
	}
	plain := slices.IndexFunc(p.steps, func(s step) bool { return s.every || s.index >= 0 })
	if plain < 0 {
		f.keys, f.streams = p.steps, true
	} else if s := p.steps[plain]; s.every && s.capture == "" {
		f.keys, f.within, f.streams = p.steps[:plain], p.steps[plain:], true
	}
	if len(f.keys) > 0 {
		f.surveyable = f.streams && !f.lines
		f.streams = f.surveyable && len(p.outers) == 0 && p.data.CutShort == "" // a torn line must give no rows
	}
	return f
}

func (f *jsonFormat) newline() string { return "\n" }

func (f *jsonFormat) parse(w *worker, at state, final bool) (int, state) {
	text, i := w.text, 0
	if clear(w.values); f.outer != nil {
		copy(w.values, f.outer)
	}
	for !w.stopped && at.expect != nothing {
		if at.expect == aFreshLine {
			skip := strings.Index(text[i:], "\n{")
			if skip < 0 {
				return max(i, len(text)-1), at
			}
			i, at.expect = i+skip, aDocument
		}
		if i = jsonscan.Space(text, i); i == len(text) && (!final || at.expect == aDocument) {
			return i, at
		}
		next, after := f.step(w, i, at, final)
		if next >= 0 {
			i, at = next, after
			continue
		}
		fault := w.scanner.Fault
		torn := jsonscan.Space(text, fault.At) == len(text)
		if !final && (torn || !utf8.FullRuneInString(text[fault.At:])) {
			return i, at
		}
		if w.reportSyntax(i, fault, torn, at); torn || fault.TooDeep || at.expect != aDocument {
			break
		}
		at.expect = aFreshLine
	}
	return len(text), state{expect: nothing}
}

func (w *worker) reportSyntax(row int, fault jsonscan.Fault, torn bool, at state) {
	line, where := w.lineAt(row), w.placeAt(fault.At)
	hint := "JSON has double quotes, no comments and no comma before a closing bracket"
	switch {
	case torn:
		rest := strings.TrimSpace(w.text[row:]) // one row, and no more, may be skipped
		w.cutShort(line, at.expect == aDocument && !strings.Contains(rest, "\n{") && (len(w.steps) == 0 || !strings.Contains(rest, "\n")))
		return
	case fault.TooDeep:
		w.fail(where.line, where.column+1, diag.CodeLimit, fault.Message, "flatten the rows")
		return
	case at.expect == aDocument && where.line > line && where.column == 0 && w.text[fault.At] == '{', w.text[fault.At] == '\n':
		w.fail(line, 0, diag.CodeBadJSON, "the row breaks off: "+fault.Message, "if a killed run was resumed, delete the torn line; a line break inside a string is written \\n")
		return
	case w.text[fault.At] == '`':
		hint = "remove the Markdown fence around the JSON"
	case w.text[fault.At] == '\'' || w.text[fault.At] == 'T' || w.text[fault.At] == 'F' || strings.HasPrefix(w.text[fault.At:], "one"):
		hint = "this looks like Python's print(); write the rows with json.dumps"
	}
	w.fail(where.line, where.column+1, diag.CodeBadJSON, "not valid JSON: "+fault.Message, hint)
}

// step reads one document, member, element or punctuation mark. If it fails, it has emitted nothing.
func (f *jsonFormat) step(w *worker, i int, at state, final bool) (int, state) {
	text, c := w.text, byte(0)
	if i < len(text) {
		c = text[i]
	}
	switch at.expect {
	case aDocument:
		switch {
		case c == '[' && f.streams && len(f.keys) == 0:
			return i + 1, state{expect: aFirstElement}
		case c == '{' && f.streams && len(f.keys) > 0:
			if w.survey != nil {
				w.survey.documents++
			}
			return i + 1, state{expect: aFirstMember, depth: 1}
		case strings.HasPrefix(text[i:], "\ufeff"): // left by joining files end to end
			return i + len("\ufeff"), at
		}
		return w.unit(i, w.steps, true, f.lines, final), at
	case aFirstElement, anElement:
		if c == ']' && at.expect == aFirstElement {
			return i + 1, at.leave(at.depth)
		}
		if w.opening == "" {
			w.opening = openingOf(text[i:])
		}
		if at.expect = afterElement; len(f.within) == 0 {
			return w.unit(i, nil, false, false, final), at
		}
		return w.unit(i, f.within[1:], true, true, final), at
	case afterElement:
		switch c {
		case ',':
			at.expect = anElement
			return i + 1, at
		case ']':
			return i + 1, at.leave(at.depth)
		}
		return w.scanner.Expected(text, i, "',' or ']'"), at
	}
	switch {
	case c == '}' && at.expect != aMember:
		if !at.found {
			w.barren++
		}
		return i + 1, at.leave(at.depth - 1)
	case at.expect != afterMember:
		return f.member(w, i, at, final)
	case c == ',':
		at.expect = aMember
		return i + 1, at
	}
	return w.scanner.Expected(text, i, "',' or '}'"), at
}

// leave is the state after the wanted member of the object at depth.
func (state) leave(depth int) state {
	if depth == 0 {
		return state{}
	}
	return state{expect: afterMember, depth: depth, found: true}
}

func (f *jsonFormat) member(w *worker, i int, at state, final bool) (int, state) {
	text, start := w.text, i
	if i == len(text) || text[i] != '"' {
		return w.scanner.Expected(text, i, "a key in double quotes"), at
	}
	end := w.scanner.Skip(text, i)
	if end < 0 {
		return end, at
	}
	key, _ := jsonscan.Unquote(text[i:end])
	if i = jsonscan.Space(text, end); i == len(text) || text[i] != ':' {
		return w.scanner.Expected(text, i, "':' after a key"), at
	}
	i = jsonscan.Space(text, i+1)
	switch last := at.depth == len(f.keys); {
	case key != f.keys[at.depth-1].key || i == len(text):
		at.expect = afterMember
		if end = w.whole(w.scanner.Skip(text, i), final); end >= 0 && w.survey != nil {
			w.survey.keep(at.depth, key, text[start:end])
		}
		return end, at
	case at.found:
		w.repeatedStep(i, key)
		return i, state{expect: nothing}
	case text[i] == '[' && last:
		return i + 1, state{expect: aFirstElement, depth: at.depth}
	case text[i] == '{' && !last:
		return i + 1, state{expect: aFirstMember, depth: at.depth + 1}
	}
	return w.unit(i, w.steps[at.depth:], true, false, final), at.leave(at.depth)
}

func (w *worker) repeatedStep(offset int, key string) {
	w.fail(w.lineAt(offset), 0, diag.CodeRepeatedJSONKey, fmt.Sprintf("the key %q on the way to the rows comes twice in one object", key), "merge the two, so that it is clear which rows count")
}

// whole fails a number that reaches the end of a chunk, because it may go on in the next.
func (w *worker) whole(end int, final bool) int {
	if end == len(w.text) && !final && w.text[end-1]-'0' <= 9 {
		return w.scanner.Expected(w.text, end, "more")
	}
	return end
}

// unit reads the value at i, and emits the rows that steps lead to. With spread, an array there is its elements.
// With distinct, rows under different values are never identical.
func (w *worker) unit(i int, steps []step, spread, distinct, final bool) int {
	if w.survey != nil {
		return w.whole(w.scanner.Skip(w.text, i), final)
	}
	if len(steps) == 0 && i < len(w.text) && w.text[i] == '{' {
		end := w.scanner.Pick(w.text, i)
		if end >= 0 {
			w.emitPicked(w.text[i:end], w.lineAt(i))
		}
		return end
	}
	end := w.whole(w.scanner.Skip(w.text, i), final)
	if end >= 0 {
		w.follow(w.text[i:end], i, steps, spread, distinct)
	}
	return end
}

func (w *worker) emitPicked(raw string, line int) {
	if w.visit != nil {
		w.show(expression.Native(raw).(map[string]any), line)
		return
	}
	if key := w.scanner.Repeated; key != "" && !w.quiet[slices.Index(w.inputs, key)] {
		w.warn(line, diag.CodeRepeatedJSONKey, fmt.Sprintf("the key %q comes twice in one object; the last was read", key), "mend what wrote the file, as other tools may read the first")
	}
	for i, found := range w.scanner.Found {
		w.env.Inputs[i] = expression.OfJSON(found)
	}
	for _, input := range w.spelt {
		w.env.Inputs[input] = asWritten(w.env.Inputs[input], w.scanner.Found[input])
	}
	w.emit(raw, line)
}

// asWritten gives a number as the text that it was read from.
func asWritten(v expression.Value, text string) expression.Value {
	if v.Kind == expression.Number {
		return expression.OfText(text)
	}
	return v
}

// enclosing is what a row takes from the objects and arrays around it.
type enclosing struct {
	scanner    *jsonscan.Scanner
	values     []string // by plan.outers
	captures   []capture
	parentHash uint64
}

// follow walks the `rows` path through a value that has been checked, and that stands at offset.
func (w *worker) follow(value string, offset int, steps []step, spread, distinct bool) {
	switch {
	case w.stopped:
	case len(steps) == 0 && value[0] == '{':
		w.scanner.Pick(value, 0)
		w.emitPicked(value, w.lineAt(offset))
	case len(steps) == 0 && value[0] == '[' && spread:
		for c := jsonscan.Children(value); c.Next(); {
			w.follow(c.Value, offset+c.Start, nil, false, false)
		}
	case len(steps) == 0 && (value[0] == '[' || len(w.steps) == 0):
		w.fail(w.lineAt(offset), 0, diag.CodeBadRow, "a row must be an object, and this is "+expression.OfJSON(value).Describe(),
			`each row is {"field": value, ...}; for arrays inside an array, end the data set's "rows" with *`)
	case value[0] != '{' && value[0] != '[':
		w.barren++
	default:
		saved := w.enclosing
		if distinct && w.findIdentical {
			w.parentHash = mix(0, value)
		}
		if value[0] == '{' && len(w.outers) > 0 {
			w.enterObject(value)
		}
		w.followChildren(value, offset, steps[0], steps[1:])
		w.enclosing = saved
	}
}

func (w *worker) followChildren(value string, offset int, s step, rest []step) {
	found, captures := s.every, slices.Clip(w.captures)
	for c, index := jsonscan.Children(value), 0; c.Next(); index++ {
		switch {
		case s.capture != "" && value[0] == '[':
			w.captures = append(captures, capture{s.capture, strconv.Itoa(index)})
		case s.capture != "":
			w.captures = append(captures, capture{s.capture, c.Key})
		case s.every:
		case (value[0] == '[' && index != s.index) || (value[0] == '{' && c.Key != s.key):
			continue
		case found:
			w.repeatedStep(offset+c.Start, s.key)
			return
		}
		found = true
		w.follow(c.Value, offset+c.Start, rest, true, s.every)
	}
	if !found {
		w.barren++
	}
}

func (w *worker) enterObject(object string) {
	scanner := w.enclosing.scanner
	scanner.Pick(object, 0)
	w.values = slices.Clone(w.values)
	for i, outer := range w.outers {
		if scanner.Found[outer.first] != "" || scanner.Found[outer.whole] != "" {
			w.values[i] = scanner.Found[outer.whole]
		}
	}
}
