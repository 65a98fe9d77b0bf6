package export

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/recount/recount/internal/lazy"
)

// charCommand sets a character that LaTeX has no command for, given its code and the character itself.
const charCommand = `\recountchar`

// charDefinition shows the code where the character would stop pdflatex, or be dropped by a font that lacks it.
// The packages xeCJK and luatexja change the font by themselves, from U+2E80 to U+FFFF.
const charDefinition = `% Sets a character, or its code where the font lacks it.
\providecommand*{\recountchar}[2]{\ifnum0\ifdefined\Umathcode
  \iffontchar\font` + "`#2 1\\fi\\ifnum`#2>11903 \\ifnum`#2<65536" + `
  \ifdefined\xeCJKsetup1\fi\ifdefined\ltjsetparameter1\fi\fi\fi\fi>0 #2\else[U+#1]\allowbreak\fi}
`

// ligatures are the pairs that TeX would join into another character, such as a dash.
var ligatures = lazy.Compile(`^(-[-–]|–-|['’]['’]|[‘!?]‘|,,)`)

// signedNumber finds the hyphen that a negative number starts with.
var signedNumber = lazy.Compile(`(^|[ (])-(\$?\d)`)

// escapeLaTeX makes any text one line that LaTeX sets as it is, with no package.
func escapeLaTeX(text string) string {
	return escapeLaTeXWith(text, func(r rune) string { return fmt.Sprintf(`\protect%s{%04X}{%c}`, charCommand, r, r) })
}

// escapeLaTeXNumbers is for a text in which a hyphen before a number is a minus.
func escapeLaTeXNumbers(text string) string { return escapeLaTeX(withMinus(text)) }

func withMinus(text string) string {
	if !strings.Contains(text, "-") {
		return text
	}
	return signedNumber.ReplaceAllString(text, "${1}−${2}")
}

// escapeLaTeXWith sets by unknown each character that LaTeX has no command for.
func escapeLaTeXWith(text string, unknown func(rune) string) string {
	text = norm.NFC.String(oneLine(text))

	var out strings.Builder
	for i, r := range text {
		if standsForItself(r) {
			out.WriteRune(r)
			continue
		}
		source, known := latexOf(r)
		if !known {
			source = unknown(r)
		}
		out.WriteString(source)
		if strings.ContainsRune("-–'’‘!?,", r) && ligatures.MatchString(text[i:]) {
			out.WriteString(`{\kern0pt}`) // LuaTeX joins across empty braces
		}
	}
	return out.String()
}

// standsForItself spares most characters a search of three tables.
func standsForItself(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == ' ')
}

// latexOf reports false for a character that LaTeX has no command for.
func latexOf(r rune) (source string, known bool) {
	if source, ok := textSymbols[r]; ok {
		return source, true
	}
	if name, ok := mathSymbols[r]; ok {
		return `\ensuremath{` + name + `}`, true
	}
	if name, ok := t1Symbols[r]; ok {
		return `\protect\UseTextSymbol{T1}{` + name + `}`, true
	}
	switch {
	case r <= unicode.MaxASCII:
		return string(r), true
	case unicode.Is(unicode.Zs, r):
		return " ", true
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector): // a page does not show these either
		return "", true
	}
	return accentedLetter(r)
}

// accentedLetter sets a letter of ASCII with accents, of which only one can stand above it.
func accentedLetter(r rune) (source string, known bool) {
	parts := []rune(norm.NFD.String(string(r)))
	letter, marks := parts[0], parts[1:]
	if letter > unicode.MaxASCII || !unicode.IsLetter(letter) {
		return "", false
	}

	source = string(letter)
	if last := len(marks) - 1; last >= 0 && accentsAbove[marks[last]] != "" {
		if letter == 'i' || letter == 'j' {
			source = `\` + source // without its dot
		}
		source = accentsAbove[marks[last]] + "{" + source + "}"
		marks = marks[:last]
	}
	for _, mark := range marks {
		accent, isBelow := accentsBelow[mark]
		if !isBelow {
			return "", false
		}
		source = accent + "{" + source + "}"
	}
	return source, true
}
