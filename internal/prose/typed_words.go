package prose

import (
	"strings"

	"github.com/recount/recount/internal/lazy"
)

// This file has the forms of a typed number that only words tell from a version, a date or a setting.

var (
	pValue = lazy.Compile(`\b[pP](?:[- ]values?)? ?(<=|>=|[=<>≈≤≥]|(?:of|is|was) ) ?` +
		`(\d?\.\d+|\d(?:\.\d+)?[eE]-\d{1,2})`)
	relations = map[string]Relation{"<": Below, "<=": Below, "≤": Below, ">": Above, ">=": Above, "≥": Above}
	// "Significant at p < 0.05" is a rule, and "top p = 0.9" a setting.
	statesRule = lazy.Compile(`(?i)\b(?:at|if|when|where|unless|needs?|requires?|` +
		`(?:threshold|level)(?: of| is)?) $`)
	endsInTop = lazy.Compile(`(?i)\b(?:top|min) $`)
)

func readPValue(m mention) (Typed, bool) {
	groups := pValue.FindStringSubmatch(m.text)
	typed, ok := parseTyped(groups[2], PValue)
	typed.Relation = relations[groups[1]]
	isRule := typed.Relation != Equal && statesRule.MatchString(m.before)
	return typed, ok && !isRule && !endsInTop.MatchString(m.before)
}

var (
	wordedNumber = lazy.Compile(`(` + typedSign + typedDigits + `)` +
		`(?:([ -](?:percentage[ -])?points?| ?pp| ?pts?)|( per cent)|(?:-fold| times))\b`)
	// "3 times as fast" is a ratio, and "ran 3 times" is not.
	compares = lazy.Compile(`^ (?:as|the|more|less|fewer|` +
		`(?:high|low|fast|slow|cheap|dear|long|short|larg|small)er)\b`)
	// "A 5-point scale" and "worth 10 points" describe the grading.
	startsScale = lazy.Compile(`(?i)^ (?:\w+ )?(?:scale|rubric|likert|each\b|per\b)`)
	endsInWorth = lazy.Compile(`(?i)\b(?:worth|up to|out of|maximum of|margin of|within) $`)
)

func readWorded(m mention) (Typed, bool) {
	groups := wordedNumber.FindStringSubmatch(m.text)
	number, points, perCent := groups[1], groups[2], groups[3]
	switch {
	case startsScale.MatchString(m.after) || endsInWorth.MatchString(m.before):
		return Typed{}, false
	case points != "":
		return parseTyped(number+" points", Worded)
	case perCent != "":
		return parseTyped(number+"%", Worded)
	case strings.HasSuffix(m.text, "-fold"):
		typed, ok := parseTyped(number+"×", Worded)
		return typed, ok && !strings.Contains(m.after, "validation")
	}
	typed, ok := parseTyped(number+"×", Worded)
	return typed, ok && compares.MatchString(m.after)
}

const hedges = `(?:(?:of|is|was|were|at|only|just|about|around|roughly|nearly|over|under) |[:=≈] ?| )*`

var (
	plainNumber = lazy.Compile(typedSign + `(?:` + typedDigits + `|\.\d+)` +
		`(?:[kKM]? tokens\b| ?(?:ms|s|seconds)\b)?`)
	fraction = lazy.Compile(`^` + typedSign + `0?\.\d\d+$`)

	// After one of these, any decimal or amount is a result: "scored 7.5", "a median of 17 seconds".
	endsInResult = lazy.Compile(`(?i)\b(?:scor(?:e[sd]?|ing)|mean|median|averag(?:e[sd]?|ing)|accuracy|` +
		`precision|recall|f1|auc|bleu|rouge|reward|rate|pass[@^]\d+|took|spent|achiev(?:e[sd]|ing)|` +
		`(?:leads?|trails?|led|ahead|behind|higher|lower) by)` + hedges + `$`)
	// After one of these, a fraction such as 0.95 is. After any other word it may be that word's version.
	endsInLink = lazy.Compile(`(?i)(?:^|[(\[=≈:|–]|[.!?]\s|[^\x00-\x7f]|` +
		`\b(?:is|was|are|were|of|to|at|from|by|and|with|than|against|versus|vs\.?|` +
		`got|gets|has|had|reach(?:es|ed)|only|just|about|a|b))\s*$`)
	namesSetting = lazy.Compile(`(?i)(?:α|\b(?:temp(?:eratures?)?|top.?p|alpha|threshold|cut-?off|level|` +
		`penalty|learning rate|weight|margin|limit|budget|time-?out|versions?|releases?|(?:up|down)graded?|` +
		`at least|at most)\b)(?:[^.;]|\.\d)*$`)
	statesBound = lazy.Compile(`^ or (?:more|less|higher|lower|above|below|later|newer)\b`)
)

func readInContext(m mention) (Typed, bool) {
	typed, ok := parseTyped(strings.Replace(m.text, "seconds", "s", 1), InContext)
	isWhole := typed.Unit == "" && !strings.Contains(m.text, ".")
	if !ok || isWhole {
		return Typed{}, false
	}
	isLinkedFraction := fraction.MatchString(m.text) && endsInLink.MatchString(m.before)
	looksLikeResult := isLinkedFraction || endsInResult.MatchString(m.before)
	return typed, looksLikeResult && !namesSetting.MatchString(m.before) && !statesBound.MatchString(m.after)
}
