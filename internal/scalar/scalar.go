// Package scalar is one value of one field of one row, and the rules for reading it as a number or a truth value.
package scalar

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Kind is the type of a Value.
type Kind uint8

// Missing is the zero Kind, so a Value that was never set is missing, not zero or false.
const (
	Missing Kind = iota
	Bool
	Number
	Text
)

// Value is comparable with ==, so it can key a map. A Bool keeps 0 or 1 in Num.
type Value struct {
	Kind Kind
	Num  float64
	Text string
}

// OfNumber wraps a number. NaN and the infinities are missing.
func OfNumber(n float64) Value {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return Value{}
	}
	if n == 0 {
		n = 0 // drops the sign of -0
	}
	return Value{Kind: Number, Num: n}
}

// OfText wraps a string.
func OfText(s string) Value { return Value{Kind: Text, Text: s} }

// OfBool wraps a truth value.
func OfBool(b bool) Value {
	if b {
		return Value{Kind: Bool, Num: 1}
	}
	return Value{Kind: Bool}
}

// AsNumber reads the value where a number is needed: a number, a truth value as 1 or 0, or text that spells either.
func (v Value) AsNumber() (n float64, ok bool) {
	if v.Kind != Text {
		return v.Num, v.Kind != Missing
	}
	if n, ok := ParseNumber(v.Text); ok {
		return n, true
	}
	truth, ok := ParseTruth(v.Text)
	return OfBool(truth).Num, ok
}

// AsTruth reads the value where true or false is needed: anything that AsNumber reads as 1 or 0.
func (v Value) AsTruth() (truth, ok bool) {
	n, ok := v.AsNumber()
	return n == 1, ok && (n == 0 || n == 1)
}

// ParseNumber reads a finite decimal number, with none of the other forms (hex, "Inf", "1_000") that Go accepts.
func ParseNumber(text string) (float64, bool) {
	text = strings.TrimSpace(text)
	if text == "" {
		return 0, false
	}
	for i := range len(text) {
		if !canBeInNumber(text[i]) {
			return 0, false
		}
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil
}

func canBeInNumber(c byte) bool {
	return ('0' <= c && c <= '9') || c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E'
}

// ParseTruth reads true, false, yes or no in any case.
func ParseTruth(text string) (truth, ok bool) {
	text = strings.TrimSpace(text)
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "yes") {
		return true, true
	}
	return false, strings.EqualFold(text, "false") || strings.EqualFold(text, "no")
}

// String is the value as a label.
func (v Value) String() string {
	switch v.Kind {
	case Bool:
		return strconv.FormatBool(v.Num == 1)
	case Number:
		return strconv.FormatFloat(v.Num, 'f', -1, 64)
	case Text:
		return v.Text
	}
	return "(missing)"
}

// MarshalJSON writes a JSON scalar; missing is null.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.Kind {
	case Bool:
		return json.Marshal(v.Num == 1)
	case Number:
		return json.Marshal(v.Num)
	case Text:
		return json.Marshal(v.Text)
	}
	return []byte("null"), nil
}

// UnmarshalJSON reads a JSON scalar.
func (v *Value) UnmarshalJSON(data []byte) error {
	var decoded any
	if err := json.Unmarshal(data, &decoded); err != nil {
		return err
	}
	switch decoded := decoded.(type) {
	case nil:
		*v = Value{}
	case bool:
		*v = OfBool(decoded)
	case float64:
		*v = OfNumber(decoded)
	case string:
		*v = OfText(decoded)
	default:
		return fmt.Errorf("%s is not a single value", data)
	}
	return nil
}
