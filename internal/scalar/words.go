package scalar

import (
	"slices"
	"strings"
)

// wordsForNothing are what Python, R, JavaScript, databases and spreadsheets write for a missing value.
var wordsForNothing = []string{
	"null", "none", "nil", "nan", "na", "n/a", "<na>", "#n/a", "(null)", "<nil>", `\n`, "undefined", "-",
}

// SpellsNothing reports whether text is empty, or a word such as null or N/A.
func SpellsNothing(text string) bool {
	text = strings.TrimSpace(text)
	for _, word := range wordsForNothing {
		if len(word) == len(text) && strings.EqualFold(word, text) {
			return true
		}
	}
	return text == ""
}

// NA is how R writes a missing value. It is also Namibia, and North America.
const NA = "NA"

// naCodes are what pandas and spreadsheets, in English and a few other languages, write where they have no value.
var naCodes = strings.Fields("<NA> #N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! " +
	"#NV #WERT! #BEZUG! #ZAHL! #N/D #N/B #VALEUR! #NOM? #NOMBRE! #¡DIV/0! #¡VALOR! #¡REF! #VALOR! #VALORE! #Н/Д")

// SpellsNA reports whether text is what a program wrote for a missing value: NA, or a code such as #DIV/0!.
func SpellsNA(text string) bool {
	isCodeLike := text != "" && (text[0] == '#' || text[0] == '<')
	return text == NA || (isCodeLike && slices.Contains(naCodes, text))
}
