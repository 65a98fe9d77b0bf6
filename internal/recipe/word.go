// Package recipe says how rows are made from files and how a number is made from rows. A study's
// definition is parsed into these types, and evidence.json stores them, so a published site can be replayed.
package recipe

import (
	"encoding/json"

	"github.com/recount/recount/internal/diag"
)

// Word is a field name, pattern or expression with the place where the author wrote it. In JSON it is a string.
type Word struct {
	Text string
	Pos  diag.Pos
}

// IsZero reports whether the author left the word out.
func (w Word) IsZero() bool { return w.Text == "" }

// MarshalText gives JSON the text alone.
func (w Word) MarshalText() ([]byte, error) { return []byte(w.Text), nil }

// UnmarshalJSON reads the text alone.
func (w *Word) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &w.Text) }

// Texts drops the positions of words.
func Texts(words []Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	return texts
}

// Given returns those of words that the author wrote.
func Given(words ...Word) []Word { return appendGiven(nil, words...) }

func appendGiven(given []Word, words ...Word) []Word {
	for _, word := range words {
		if !word.IsZero() {
			given = append(given, word)
		}
	}
	return given
}
