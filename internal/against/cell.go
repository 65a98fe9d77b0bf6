package against

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/mdtable"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// cell is a cell of the file, taken apart. It has any of the parts of "87.5% (70/80) ± 2.1 [80, 90] n=80".
type cell struct {
	mdtable.Cell
	isNumeric bool // it starts as a number does, or does so after one word

	value, spread, low, high, size *number
	fraction                       *units.Printed
	level                          float64 // of the interval, if the cell says
	unread                         string  // what is left, if that has digits
	wordAfter                      string  // the value
	pointsDown                     bool    // an arrow stands for the sign, if the value is a difference
}

const (
	longestCell = 200

	digitsPattern = `(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+`
	numberPattern = `[<>]? ?[-+]?\$? ?-?(?:` + digitsPattern + `)(?:[eE][-+]?\d{1,2})?` +
		`(?: ?(?:[%×¢]|(?:[kKMB]|x|ms|s|min|h|pp|pts?|points?)\b))?`
	oneNumber = `(` + numberPattern + `)`
)

var (
	startsAsNumber = lazy.Compile(`^[\[(]?(n ?= ?)?[<>≤≥]? ?[-+±$€£¥ ]*\.?\d`)
	dateOrVersion  = lazy.Compile(`^\d{4}[-/]\d\d?[-/]\d|^\d\d?/\d\d?/\d\d(\d\d)?$|^\d+\.\d+\.\d`)

	// afterWord is a figure that a word comes before, and may change: "over 80%".
	afterWord = lazy.Compile(`^\pL+[.:]? \(?(\$\d|[\d.]+ ?%|\d+/\d+\b)`)
	twoWords  = lazy.Compile(`\pL{3}.* .*\pL{3}`)

	decimalComma  = lazy.Compile(`^[<>]? ?[-+]?\$? ?(\d+,\d\d?(\D|$)|0,\d)`)
	commaInNumber = lazy.Compile(`(\d),(\d)`)
	leadingWord   = lazy.Compile(`^\s*(\pL+|\p{Sc})`)

	sizePart     = lazy.Compile(`\b[nN] ?= ?(` + digitsPattern + `)`)
	spreadPart   = lazy.Compile(`± ?` + oneNumber)
	fractionPart = lazy.Compile(`(?:^|[\s(\[])((?:` + digitsPattern + `)(?: ?/ ?| of )(?:` + digitsPattern +
		`))(?:$|[\s)\],])`)
	boundsParts = []*lazy.Regexp{
		lazy.Compile(`\[` + oneNumber + ` ?[,;] ?` + oneNumber + `\]`),
		lazy.Compile(`\( ?` + oneNumber + ` ?[,;] ` + oneNumber + `\)`),
		lazy.Compile(oneNumber + `(?: to | ?– ?|-| - | ?\.\. ?)` + oneNumber),
	}
	valuePart = lazy.Compile(`^[\s(\[]*` + oneNumber + `(?:$|[\s()\[\],;])`)

	minutesAndSeconds = lazy.Compile(`\b(\d{1,6}) ?m(?:in)? ?(\d\d?)(\.\d+)? ?s\b`)
	hoursAndMinutes   = lazy.Compile(`\b(\d{1,6}) ?h ?(\d\d?)(\.\d+)? ?m(?:in)?\b`)
)

// respellings bring the ways to write a number down to those of numberPattern.
var respellings = []struct {
	pattern *lazy.Regexp
	with    string
}{
	{lazy.Compile(`\+/-|\+-|\\pm`), "±"},
	{lazy.Compile(`(^|[\s(\[])[‐‑‒–—](\$?\d)|[−－]`), "$1-$2"},
	{lazy.Compile(`^\$(.+)\$$`), "$1"},
	{lazy.Compile(`^#(\d+)$|^(\d+)(?:st|nd|rd|th|\.|=)$|^=(\d+)$`), "$1$2$3"},
	{lazy.Compile(`^(\d{1,3}) (\d{3})(?: (\d{3}))?$`), "$1$2$3"},
	{lazy.Compile(`^(?:USD ?|US\$)([\d.,]+)|^([\d.,]+) ?(?:USD|\$)`), "$$$1$2"},
	{lazy.Compile(`(\d) ?(?:secs?|seconds?)\b`), "${1}s"},
	{lazy.Compile(`(\d) ?(?:mins|minutes?)\b`), "${1}min"},
	{lazy.Compile(`(\d) ?(?:hrs?|hours?)\b`), "${1}h"},
	{lazy.Compile(`(\d) ?cents?\b`), "${1}¢"},
	{lazy.Compile(`(\d) ?percent\b`), "${1}%"},
	{lazy.Compile(`(\$[\d.,]+) USD\b`), "$1"},
	{perAttempt, ""},
}

var medals = map[string]string{"🥇": "1", "🥈": "2", "🥉": "3"}

func readCell(source mdtable.Cell) cell {
	c := cell{Cell: source}
	text := withoutOrnaments(cmp.Or(medals[source.Text], source.Text))
	if len(text) > longestCell || !strings.ContainsFunc(text, unicode.IsDigit) {
		return c
	}
	for _, r := range respellings {
		text = r.pattern.ReplaceAllString(text, r.with)
	}
	if decimalComma.MatchString(text) {
		text = commaInNumber.ReplaceAllString(text, "$1.$2")
	}
	c.isNumeric = startsAsNumber.MatchString(text) && !dateOrVersion.MatchString(text)
	if !c.isNumeric {
		c.unread = text
		c.isNumeric = afterWord.MatchString(text)
		return c
	}

	text = inSmallerUnit(text, minutesAndSeconds, "s")
	text = inSmallerUnit(text, hoursAndMinutes, "min")
	rest := c.takeParts(text)
	if strings.ContainsFunc(rest, unicode.IsDigit) {
		c.unread = strings.TrimSpace(rest)
	} else if c.value != nil {
		c.wordAfter = strings.TrimSpace(leadingWord.FindString(rest))
	}
	c.pointsDown = strings.ContainsAny(source.Text, "↓▼⬇🔻") && !strings.Contains(text, "+")
	return c
}

// withoutOrnaments drops emoji, arrows, footnote marks and the signs for "about".
func withoutOrnaments(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		isPicture := unicode.In(r, unicode.So, unicode.Variation_Selector, unicode.Cf)
		if isPicture || strings.ContainsRune("*†‡§¹²³⁴⁵⁶⁷⁸⁹~≈↑↓", r) {
			return -1
		}
		return r
	}, withoutNamedOrnaments(text)))
}

// inSmallerUnit turns "1m 23s" into "83s".
func inSmallerUnit(text string, pattern *lazy.Regexp, unit string) string {
	return pattern.ReplaceAllStringFunc(text, func(both string) string {
		groups := pattern.FindStringSubmatch(both)
		large, _ := strconv.Atoi(groups[1]) // the pattern leaves no error
		small, _ := strconv.Atoi(groups[2])
		return strconv.Itoa(large*60+small) + groups[3] + unit
	})
}

// takeParts reads each part that the text has, and gives what is left.
func (c *cell) takeParts(text string) (rest string) {
	take := func(pattern *lazy.Regexp) []string {
		groups := pattern.FindStringSubmatch(text)
		if groups != nil {
			text = strings.Replace(text, groups[0], " ", 1)
		}
		return groups
	}
	takeNumber := func(pattern *lazy.Regexp) *number {
		groups := pattern.FindStringSubmatch(text)
		if groups == nil || readNumber(groups[1]) == nil {
			return nil
		}
		return readNumber(take(pattern)[1])
	}

	var interval phrase
	text = interval.takeSpread(text)
	c.level = interval.level
	c.size = takeNumber(sizePart)
	c.spread = takeNumber(spreadPart)
	if groups := fractionPart.FindStringSubmatch(text); groups != nil {
		if printed, err := units.Parse(groups[1]); err == nil {
			c.fraction = &printed
			take(fractionPart)
		}
	}
	for _, pattern := range boundsParts {
		groups := pattern.FindStringSubmatch(text)
		if groups != nil && c.low == nil && readNumber(groups[1]) != nil && readNumber(groups[2]) != nil {
			c.low, c.high = readNumber(groups[1]), readNumber(groups[2])
			take(pattern)
		}
	}
	c.value = takeNumber(valuePart)
	return text
}

// isBlank reports whether a cell says that it has nothing: "", "—" or "N/A".
func (c cell) isBlank() bool {
	return !c.isNumeric && (spellingKey(c.Text) == "" || scalar.SpellsNothing(c.Text))
}

// hasDigits reports whether a cell has something that might be a figure, if only within a text.
func (c cell) hasDigits() bool { return c.isNumeric || c.unread != "" }

// leading is the number that shows what unit a cell is in, or nil.
func (c cell) leading() *number { return cmp.Or(c.value, c.high) }

// isFigure reports whether a cell is a number and no sentence.
func (c cell) isFigure() bool { return c.isNumeric && !twoWords.MatchString(c.Text) }
