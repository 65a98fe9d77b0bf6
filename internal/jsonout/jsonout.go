// Package jsonout writes JSON without reflection, for the figures that a site has hundreds of thousands of.
// Anything rarer is left to encoding/json, which takes three times as long.
package jsonout

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// Writer gathers JSON, and puts the commas between its values.
type Writer struct {
	written []byte
	err     error
}

// Reset starts again in the same memory.
func (w *Writer) Reset() { *w = Writer{written: w.written[:0]} }

// Bytes gives all that was written. It fails if some value has no JSON.
func (w *Writer) Bytes() ([]byte, error) { return w.written, w.err }

// Open starts an object or a list, with '{' or '['.
func (w *Writer) Open(bracket byte) {
	w.separate()
	w.written = append(w.written, bracket)
}

// Close ends an object or a list, with '}' or ']'.
func (w *Writer) Close(bracket byte) { w.written = append(w.written, bracket) }

// EndLine parts one value of JSON Lines from the next.
func (w *Writer) EndLine() { w.written = append(w.written, '\n') }

func (w *Writer) separate() {
	if len(w.written) == 0 {
		return
	}
	switch w.written[len(w.written)-1] {
	case '{', '[', ':', '\n':
	default:
		w.written = append(w.written, ',')
	}
}

// Key starts a member, whose value is to be written next.
func (w *Writer) Key(key string) *Writer {
	w.Text(key)
	w.written = append(w.written, ':')
	return w
}

// Text writes a string. A byte that is not UTF-8 becomes U+FFFD.
func (w *Writer) Text(text string) {
	w.separate()
	if !w.quoteUsual(text) {
		w.written, _ = jsontext.AppendQuote(w.written, text) // its one error is of such a byte
	}
}

// isPlain is 1 for the bytes of ASCII that stand for themselves in a string. As numbers, several take one test.
var isPlain = func() (plain [256]uint8) {
	for b := ' '; b < utf8.RuneSelf; b++ {
		if b != '"' && b != '\\' {
			plain[b] = 1
		}
	}
	return plain
}()

// skipPlain gives the offset of the next byte that is not plain, or else the text's length.
func skipPlain(text string, from int) int {
	rest := text[from:]
	for len(rest) >= 4 && isPlain[rest[0]]&isPlain[rest[1]]&isPlain[rest[2]]&isPlain[rest[3]] == 1 {
		rest = rest[4:]
	}
	for rest != "" && isPlain[rest[0]] == 1 {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}

// quoteUsual is the quick way for UTF-8 without control characters. It writes nothing of any other text.
func (w *Writer) quoteUsual(text string) (isWritten bool) {
	quoted := append(w.written, '"')
	done := 0
	for i := skipPlain(text, 0); i < len(text); i = skipPlain(text, i) {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case r < ' ' || r == utf8.RuneError:
			return false
		case size == 1:
			quoted = append(append(quoted, text[done:i]...), '\\')
			done = i
		}
		i += size
	}
	w.written = append(append(quoted, text[done:]...), '"')
	return true
}

// Number refuses NaN and the infinities.
func (w *Writer) Number(number float64) {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		w.err = fmt.Errorf("JSON has no number %v", number)
	}
	w.separate()
	w.written = jsontext.AppendFloat(w.written, number, 64)
}

// Bool writes true or false.
func (w *Writer) Bool(value bool) {
	w.separate()
	w.written = strconv.AppendBool(w.written, value)
}

// Null writes null.
func (w *Writer) Null() {
	w.separate()
	w.written = append(w.written, "null"...)
}

// Any writes a value as encoding/json does.
func (w *Writer) Any(value any) {
	encoded, err := json.Marshal(value)
	w.err = errors.Join(w.err, err)
	w.separate()
	w.written = append(w.written, encoded...)
}

// Reopen takes the end off the object that was just written, so that more members can follow.
func (w *Writer) Reopen() {
	if w.err == nil {
		w.written = w.written[:len(w.written)-len("}")]
	}
}

// TextIfGiven writes a member, unless its text is empty.
func (w *Writer) TextIfGiven(key, text string) {
	if text != "" {
		w.Key(key).Text(text)
	}
}

// TextsIfGiven writes a member, unless its list is empty.
func (w *Writer) TextsIfGiven(key string, texts []string) {
	if len(texts) == 0 {
		return
	}
	w.Key(key).Open('[')
	for _, text := range texts {
		w.Text(text)
	}
	w.Close(']')
}

// NumberIfGiven writes a member, unless its number is nil.
func NumberIfGiven[N int | float64](w *Writer, key string, number *N) {
	if number != nil {
		w.Key(key).Number(float64(*number))
	}
}

// NumberUnlessZero writes a member, unless its number is 0.
func NumberUnlessZero[N int | float64](w *Writer, key string, number N) {
	if number != 0 {
		w.Key(key).Number(float64(number))
	}
}

// TrueIfGiven writes a member, unless it is false.
func (w *Writer) TrueIfGiven(key string, value bool) {
	if value {
		w.Key(key).Bool(true)
	}
}
