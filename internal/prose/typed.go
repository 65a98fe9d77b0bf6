package prose

import (
	"regexp"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
)

// Typed is a fraction, percentage, price or ratio that an author typed, and that so cannot follow the rows.
type Typed struct {
	units.Printed
	Pos diag.Pos
}

const typedDigits = `(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?`

var (
	typedNumber = regexp.MustCompile(`[-+−]?\$` + typedDigits + `(?:[kKMB]\b)?|[-+−]?` + typedDigits +
		`(?: ?%| percent\b| ?×|x\b|/` + typedDigits + `| (?:out )?of ` + typedDigits + `)`)
	plainWords = strings.NewReplacer(" percent", "%", " out of ", " of ")
)

// What stands next to a number can show it to be part of a date, a path, a version or a size,
// or the level of an interval.
var (
	joinedBefore = regexp.MustCompile(`[\pL\d_./]$|\pL-$`)
	joinedAfter  = regexp.MustCompile(`^(?:[\d/]|\.\d|\pL|[ -]?` +
		`(?i:CIs?\b|confidence|credible|intervals?\b|level\b|Wilson|Clopper|bootstrap|t interval))`)
	startsDigit = regexp.MustCompile(`^ ?\d`)
	endsNumber  = regexp.MustCompile(`[\d%]$`)
)

func (l *Live) noteTyped(text string, pos diag.Pos) {
	const reach = 24 // bytes either side that the patterns above can need
	for _, match := range typedNumber.FindAllStringIndex(text, -1) {
		start, end := match[0], match[1]
		before := text[max(0, start-reach):start]
		found := text[start:end]
		after := text[end:min(len(text), end+reach)]

		// In a range such as 10-20%, the hyphen is no minus sign.
		if strings.HasPrefix(found, "-") && endsNumber.MatchString(before) {
			before = ""
			found = found[1:]
		}
		if isPartOfSomethingElse(before, found, after) {
			continue
		}
		printed, err := units.Parse(plainWords.Replace(found))
		if err != nil {
			continue
		}
		printed.Text = found
		l.Typed = append(l.Typed, Typed{Printed: printed, Pos: pos})
	}
}

func isPartOfSomethingElse(before, found, after string) bool {
	continuesWord := joinedBefore.MatchString(before) && isLatin(before[len(before)-1])
	startsWord := joinedAfter.MatchString(after) && isLatin(after[0])
	isProduct := strings.HasSuffix(found, "×") && startsDigit.MatchString(after)
	return continuesWord || startsWord || isProduct
}

// isLatin tells a word that a number is part of from a script that puts no spaces around numbers.
func isLatin(b byte) bool { return b < 0x80 }
