package attempts

import (
	"strings"

	"github.com/recount/recount/internal/formats/jsonscan"
)

// A guess at an element's start is tried on at least lookAhead bytes, in which an inner array would likely close.
const (
	lookAhead   = 8 << 10
	mostGuesses = 200
)

// openingOf is an object's text up to the end of its first key, or "".
func openingOf(text string) string {
	if i := jsonscan.Space(text, 1); strings.HasPrefix(text, "{") && i < len(text) && text[i] == '"' {
		if end := new(jsonscan.Scanner).Skip(text, i); end > 0 {
			return strings.Clone(text[:end])
		}
	}
	return ""
}

func (f *jsonFormat) prepare(w *worker, at state) bool {
	f.opening = w.opening
	return at == state{} || (f.opening != "" && (at.expect == anElement || at.expect == afterElement))
}

func (f *jsonFormat) cut(text string) (int, state) {
	if f.opening == "" {
		return strings.LastIndex(text, "\n{") + 1, state{}
	}
	end := len(text) - min(lookAhead, len(text)/4)
	for range mostGuesses {
		if end = strings.LastIndex(text[:end], f.opening); end <= 0 {
			break
		}
		if strings.HasSuffix(strings.TrimRight(text[:end], " \t\r\n"), ",") && staysInArray(text, end) {
			return end, state{expect: anElement, depth: len(f.keys)}
		}
	}
	return 0, state{}
}

// staysInArray reports whether the text from i on is elements and commas to its end.
func staysInArray(text string, i int) bool {
	var scanner jsonscan.Scanner
	for {
		if i = scanner.Skip(text, jsonscan.Space(text, i)); i < 0 {
			return scanner.Fault.At == len(text)
		}
		if i = jsonscan.Space(text, i); i == len(text) || text[i] != ',' {
			return i == len(text)
		}
		i++
	}
}
