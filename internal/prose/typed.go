package prose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/units"
)

// Typed is a number that looks like a result. Its author typed it, so it cannot follow the rows.
type Typed struct {
	units.Printed
	Pos      diag.Pos
	Form     Form
	Relation Relation // of a p-value to the number
}

// Form is what shows a typed number to be a result.
type Form int

// The forms of a typed number.
const (
	Marked    Form = iota // by a sign of its own: 6/15, 40%, $3 or 1.6×
	PValue                // p = 0.001
	Worded                // by the words after it: 65 points, 3 times as fast
	InContext             // by the words before it: scored 0.95, took 17 seconds
)

// Relation tells "p = 0.01" from "p < 0.01" and "p > 0.01".
type Relation int

// The relations of a p-value to a number.
const (
	Equal Relation = iota
	Below
	Above
)

// mention is a piece of text that may be a typed number, with what stands on either side.
type mention struct {
	before, text, after string
}

// finder finds the numbers of one Form.
type finder struct {
	pattern *lazy.Regexp
	read    func(mention) (Typed, bool) // false where the mention is something else
}

// finders are in order of precedence: the 0.001 of "p = 0.001" is not a decimal as well.
var finders = []finder{
	{markedNumber, readMarked},
	{pValue, readPValue},
	{wordedNumber, readWorded},
	{plainNumber, readInContext},
}

const (
	typedSign   = `[-+−]?`
	typedDigits = `(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?`
)

var (
	markedNumber = lazy.Compile(typedSign + `\$` + typedDigits + `(?:[kKMB]\b)?|` + typedSign + typedDigits +
		`(?: ?%| percent\b| ?×|x\b|/` + typedDigits + `| (?:out )?of ` + typedDigits + `)`)
	plainWords = strings.NewReplacer(" percent", "%", " out of ", " of ")
)

// What stands next to a number can show it to be part of a date, a path, a version or a size,
// or the level of an interval.
var (
	joinedBefore = lazy.Compile(`[\pL\d_./]$|\pL-$`)
	joinedAfter  = lazy.Compile(`^(?:[\d/]|\.\d|\pL|[ -]?` +
		`(?i:CIs?\b|confidence|credible|intervals?\b|level\b|Wilson|Clopper|bootstrap|t interval))`)
	startsDigit = lazy.Compile(`^ ?\d`)
	endsNumber  = lazy.Compile(`[\d%]$`)
)

// noteTyped adds the typed numbers of some text, in its order.
func (l *Live) noteTyped(text string, pos diag.Pos) {
	if !strings.ContainsAny(text, "0123456789") {
		return
	}
	type placed struct {
		start int
		typed Typed
	}
	var found []placed
	taken := make([]bool, len(text))
	for _, f := range finders {
		for _, match := range f.pattern.FindAllStringIndex(text, -1) {
			start, end := match[0], match[1]
			if slices.Contains(taken[start:end], true) {
				continue
			}
			for i := start; i < end; i++ {
				taken[i] = true
			}
			if typed, ok := f.readAt(text, start, end); ok {
				typed.Pos = pos
				found = append(found, placed{start: start, typed: typed})
			}
		}
	}

	slices.SortFunc(found, func(a, b placed) int { return cmp.Compare(a.start, b.start) })
	for _, number := range found {
		l.Typed = append(l.Typed, number.typed)
	}
}

func (f finder) readAt(text string, start, end int) (Typed, bool) {
	const reach = 48 // bytes either side that the patterns of context can need
	m := mention{
		before: text[max(0, start-reach):start],
		text:   text[start:end],
		after:  text[end:min(len(text), end+reach)],
	}
	// In a range such as 10-20%, the hyphen is no minus sign.
	if strings.HasPrefix(m.text, "-") && endsNumber.MatchString(m.before) {
		m.before += "- "
		m.text = m.text[1:]
	}
	if m.isPartOfSomethingElse() {
		return Typed{}, false
	}
	typed, ok := f.read(m)
	typed.Text = m.text
	return typed, ok
}

func readMarked(m mention) (Typed, bool) { return parseTyped(plainWords.Replace(m.text), Marked) }

func parseTyped(figure string, form Form) (Typed, bool) {
	printed, err := units.Parse(figure)
	return Typed{Printed: printed, Form: form}, err == nil
}

func (m mention) isPartOfSomethingElse() bool {
	continuesWord := joinedBefore.MatchString(m.before) && isLatin(m.before[len(m.before)-1])
	startsWord := joinedAfter.MatchString(m.after) && isLatin(m.after[0])
	isProduct := strings.HasSuffix(m.text, "×") && startsDigit.MatchString(m.after)
	return continuesWord || startsWord || isProduct
}

// isLatin tells a word that a number is part of from a script that puts no spaces around numbers.
func isLatin(b byte) bool { return b < 0x80 }
