package jsonfile

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/jsonscan"
	"github.com/recount/recount/internal/lazy"
)

// A summary is small and shallow. Anything more is other data, which would take time to walk.
const (
	largestSummary = 64 << 10
	deepestSummary = 4
	mostKeysKnown  = 1000
)

// quotedFigure is a number that was written as text: "48.0%", "12/25" or "$1.50".
var quotedFigure = lazy.Compile(`^"(\$?[\d.,]{1,20} ?%?|\d{1,9} ?/ ?\d{1,9})"$`)

// marks reports whether the sink is to be told what stands around the rows.
func (p *parser) marks() bool { return p.plan.job.Beside != nil && p.survey == nil }

func (p *parser) mark(kind formats.MarkKind) {
	if p.marks() {
		p.text.Sink.Mark(formats.Mark{Kind: kind})
	}
}

// passOver takes a child, at offset, that gave no rows though it lies on the way to them.
func (p *parser) passOver(key, value string, offset int) {
	if !p.marks() {
		return
	}
	if p.holdsRows(value) {
		p.mark(formats.Unread)
	}
	if len(value) <= largestSummary && p.wantsBeside(key) {
		p.markNumbers([]string{key}, value, offset)
	}
}

// holdsRows reports whether a value has an array under the last key of the `rows` path, as the other model has where
// the path is "first.results".
func (p *parser) holdsRows(value string) bool {
	steps := p.plan.steps
	if len(steps) < 2 || value[0] == '"' {
		return false
	}
	for _, step := range slices.Backward(steps) {
		if !step.Every && step.Index < 0 {
			_, after, found := strings.Cut(value, `"`+step.Key+`":`)
			return found && strings.HasPrefix(strings.TrimSpace(after), "[")
		}
	}
	return false
}

// wantsBeside remembers the Job's answers, since every entry of a file has the same keys.
func (p *parser) wantsBeside(key string) bool {
	wanted, known := p.besideKeys[key]
	if known {
		return wanted
	}
	wanted = p.plan.job.Beside(key)
	if p.besideKeys == nil {
		p.besideKeys = map[string]bool{}
	}
	if len(p.besideKeys) < mostKeysKnown {
		p.besideKeys[strings.Clone(key)] = wanted
	}
	return wanted
}

// markNumbers tells the sink of each number in a value that lies under some keys, at offset.
func (p *parser) markNumbers(keys []string, value string, offset int) {
	if jsonscan.IsDigit(value[0]) || quotedFigure.MatchString(value) {
		number := formats.Mark{Kind: formats.Beside, Keys: keys, Text: strings.Trim(value, `"`)}
		number.Line = p.lineAt(offset)
		p.text.Sink.Mark(number)
		return
	}
	if len(keys) == deepestSummary || (value[0] != '{' && value[0] != '[') {
		return
	}

	for c := jsonscan.Children(value); c.Next(); {
		key := c.Key
		if value[0] == '[' {
			key = firstText(c.Value)
		}
		if key != "" {
			p.markNumbers(append(slices.Clip(keys), key), c.Value, offset+c.Start)
		}
	}
}

// firstText is the first member of an object that is text, or "".
func firstText(value string) string {
	if value[0] != '{' {
		return ""
	}
	for c := jsonscan.Children(value); c.Next(); {
		if c.Value[0] == '"' {
			text, _ := jsonscan.Unquote(c.Value)
			return text
		}
	}
	return ""
}
