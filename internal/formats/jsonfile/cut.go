package jsonfile

import (
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/jsonscan"
)

// A guess at an element's start is tried on at least lookAhead bytes, in which an inner array would likely close.
const (
	lookAhead   = 8 << 10
	mostGuesses = 200
)

// openingOf is an object's text up to the end of its first key, or "".
func openingOf(text string) string {
	key := jsonscan.Space(text, 1)
	if !strings.HasPrefix(text, "{") || !strings.HasPrefix(text[key:], `"`) {
		return ""
	}
	end := new(jsonscan.Scanner).Skip(text, key)
	if end == jsonscan.Failed {
		return ""
	}
	return strings.Clone(text[:end])
}

func (p *parser) CanCut(at formats.State) bool {
	inArray := at.Expect == laterElement || at.Expect == afterElement
	return at == formats.State{} || (inArray && p.layout.opening != "")
}

// Cut looks for a line that starts an object or, in an array, for an element that opens as the first one did.
func (p *parser) Cut(text string) (int, formats.State) {
	if p.layout.opening == "" {
		return strings.LastIndex(text, "\n{") + 1, formats.State{}
	}

	guess := len(text) - min(lookAhead, len(text)/4)
	for range mostGuesses {
		guess = strings.LastIndex(text[:guess], p.layout.opening)
		if guess <= 0 {
			break
		}
		followsComma := strings.HasSuffix(strings.TrimRight(text[:guess], " \t\r\n"), ",")
		if followsComma && staysInArray(text, guess) {
			return guess, formats.State{Expect: laterElement, Depth: len(p.plan.keys)}
		}
	}
	return 0, formats.State{}
}

// staysInArray reports whether the text from i on is elements and commas to its end.
func staysInArray(text string, i int) bool {
	var scanner jsonscan.Scanner
	for {
		end := scanner.Skip(text, jsonscan.Space(text, i))
		if end == jsonscan.Failed {
			return scanner.Fault.At == len(text)
		}
		i = jsonscan.Space(text, end)
		if i == len(text) || text[i] != ',' {
			return i == len(text)
		}
		i++
	}
}
