package scalar

import (
	"slices"
	"strings"
	"unicode"
)

// TRUE and FALSE as spreadsheets write them in other languages. Turkish YANLIŞ has two lower cases.
var (
	trueWords = strings.Fields("true wahr vrai verdadero verdadeiro vero waar sant sand sann tosi prawda pravda igaz " +
		"doğru истина істина")
	falseWords = strings.Fields("false falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis " +
		"yanlış yanliş ложь хибність")
)

var (
	// endingWords are a pass beside a failure, but are also said of any attempt that did not crash.
	endingWords = strings.Fields("done ok okay complete completed finished success successful succeeded 成功")

	passWords = slices.Concat(trueWords, endingWords, strings.Fields(
		"pass passed passes passing correct right resolved solved succeed accept accepted match matched matches "+
			"fixed proved proven yes y ja oui sí sì sim да richtig korrekt bestanden correcto correto corretto réussi "+
			"верно 是 正确 通过 正解 合格 정답"))

	failWords = slices.Concat(falseWords, strings.Fields(
		"fail failed fails failing failure wrong reject rejected ko nok no n nein non nee não нет échec échoué "+
			"errado sbagliato неверно 否 错误 失败 未通过 不通过 失敗 不正解 不合格 오답"))
)

var (
	// fillerWords change no verdict: "Correct Answer", "all tests passed", "did not pass".
	fillerWords = strings.Fields(
		"answer result solution response output test tests task check exact all is was did does")
	negations = strings.Fields("not no non nicht")
	// negatingPrefixes make unsolved, incorrect and mismatch.
	negatingPrefixes = strings.Fields("un in mis not no non")
)

const (
	passMarks = "✅✓✔☑🗸√👍🟢⭕"
	failMarks = "❌✗✘✕✖×☒❎👎🔴"

	// longestVerdict, in bytes, keeps a prompt or an error message from being split into words.
	longestVerdict = 40
)

type verdict uint8

const (
	noVerdict verdict = iota
	passVerdict
	failVerdict
)

// SpellsPass reports whether text is a verdict such as PASS, "Correct Answer" or ✓.
func SpellsPass(text string) bool { return verdictOf(text) == passVerdict }

// SpellsFailure reports whether text is a verdict such as FAIL, "not resolved" or ✗.
func SpellsFailure(text string) bool { return verdictOf(text) == failVerdict }

func verdictOf(text string) verdict {
	if len(text) > longestVerdict {
		return noVerdict
	}
	words := tellingWords(text)
	switch len(words) {
	case 0:
		return verdictOfMark(text)
	case 1:
		return verdictOfWord(words[0])
	}

	// "not failed" is left alone: it need not be a pass.
	if len(words) == 2 && slices.Contains(negations, words[0]) && canBeNegated(words[1]) {
		return failVerdict
	}
	return noVerdict
}

// tellingWords gives "wrong" for "Wrong Answer", WRONG_ANSWER, WrongAnswer and "❌ wrong".
func tellingWords(text string) []string {
	var spaced strings.Builder
	var previous rune
	for _, r := range text {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}

	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(spaced.String(), isSeparator)
	isFiller := func(word string) bool { return slices.Contains(fillerWords, word) }
	telling := slices.DeleteFunc(slices.Clone(words), isFiller)
	if len(telling) == 1 && slices.Contains(negations, telling[0]) {
		return words // "no answer" is not "no"
	}
	return telling
}

func verdictOfWord(word string) verdict {
	if slices.Contains(passWords, word) {
		return passVerdict
	}
	if slices.Contains(failWords, word) {
		return failVerdict
	}
	for _, prefix := range negatingPrefixes {
		if rest, found := strings.CutPrefix(word, prefix); found && canBeNegated(rest) {
			return failVerdict
		}
	}
	return noVerdict
}

func canBeNegated(word string) bool { return len(word) > 1 && slices.Contains(passWords, word) }

func verdictOfMark(text string) verdict {
	hasPass := strings.ContainsAny(text, passMarks)
	hasFailure := strings.ContainsAny(text, failMarks)
	if hasPass == hasFailure {
		return noVerdict
	}
	if hasPass {
		return passVerdict
	}
	return failVerdict
}
