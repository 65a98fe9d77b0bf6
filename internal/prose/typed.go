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
	// What stands next to a number shows it to be part of a date, a path, a version or a size, or the level of an interval.
	joinedBefore = regexp.MustCompile(`[\pL\d_./]$|\pL-$`)
	joinedAfter  = regexp.MustCompile(`^(?:[\d/]|\.\d|\pL|[ -]?(?i:CIs?\b|confidence|credible|intervals?\b|level\b|Wilson|Clopper|bootstrap|t interval))`)
	startsDigit  = regexp.MustCompile(`^ ?\d`)
	plainWords   = strings.NewReplacer(" percent", "%", " out of ", " of ")
)

func (l *Live) noteTyped(text string, pos diag.Pos) {
	const context = 24 // bytes either side that the patterns above can need
	for _, at := range typedNumber.FindAllStringIndex(text, -1) {
		before, found, after := text[max(0, at[0]-context):at[0]], text[at[0]:at[1]], text[at[1]:min(len(text), at[1]+context)]
		if unsigned, signed := strings.CutPrefix(found, "-"); signed && before != "" && strings.ContainsAny(before[len(before)-1:], "0123456789%") {
			before, found = "", unsigned // the end of a range such as 10-20%
		}
		isProduct := strings.HasSuffix(found, "×") && startsDigit.MatchString(after)
		if joinedBefore.MatchString(before) && isLatin(before[len(before)-1]) || joinedAfter.MatchString(after) && isLatin(after[0]) || isProduct {
			continue
		}
		if printed, err := units.Parse(plainWords.Replace(found)); err == nil {
			printed.Text = found
			l.Typed = append(l.Typed, Typed{printed, pos})
		}
	}
}

// isLatin tells a word that a number is part of from a script that puts no spaces around numbers.
func isLatin(b byte) bool { return b < 0x80 }
