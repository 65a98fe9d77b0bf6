// Package expression compiles a data set's expressions. Source in the expr language goes in; out come functions
// over one row, and the list of fields that they read.
//
// It uses expr's parser and plain builtins but not its machine, which has no notion of a missing value and
// allocates for each operation. Missing passes through every path, operator and function.
package expression

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/formats/jsonscan"
	"github.com/recount/recount/internal/scalar"
)

// exactIntegers bounds the whole numbers that a float64 holds exactly.
const exactIntegers = 1 << 53

// Kind is the type of a Value.
type Kind uint8

// An Absent value is missing, and so is a Null one, whose field the row at least has.
// A Fault is a wrong type, and matters only if a counted row needs the value.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	Text
	List
	Object
	Fault
)

// Value is what a field or expression gives. Its Text may lie in a read buffer, so copy it to keep it.
// It is kept to four fields and four words, the most that the compiler holds in registers.
type Value struct {
	Kind   Kind
	Places uint8   // a CSV number that ends in 0 has its decimals, to write 1.10 again; a Fault has its Cause
	Num    float64 // a Bool has 0 or 1; a List or Object made by an expression has its index in Env.built
	Text   string  // a List or Object from a file has its JSON; a Fault has its message
}

var null = Value{Kind: Null}

// OfNumber wraps a number. NaN and the infinities are missing.
func OfNumber(n float64) Value {
	if n-n != 0 { // one test for NaN and both infinities
		return null
	}
	if n == 0 {
		n = 0 // drops the sign of -0
	}
	return Value{Kind: Number, Num: n}
}

// OfText wraps a string.
func OfText(text string) Value { return Value{Kind: Text, Text: text} }

// OfBool wraps a truth value.
func OfBool(truth bool) Value {
	if truth {
		return Value{Kind: Bool, Num: 1}
	}
	return Value{Kind: Bool}
}

// Cause tells kinds of Fault apart, for a caller that gives each its own advice.
type Cause uint8

// The causes of a Fault. An expression itself gives only WrongType, and passes the others on.
const (
	WrongType       Cause = iota
	AmbiguousNumber       // a cell such as 1,234, which can be read as two different numbers
	NotSingle             // an array or object, where a single value is needed
	NotComputed           // a spreadsheet's formula whose result was not saved
)

// Faultf makes a Fault of the cause WrongType.
func Faultf(format string, args ...any) Value {
	return Value{Kind: Fault, Text: fmt.Sprintf(format, args...)}
}

// WithCause gives a Fault another cause.
func (v Value) WithCause(cause Cause) Value {
	v.Places = uint8(cause)
	return v
}

// Cause is the cause of a Fault.
func (v Value) Cause() Cause { return Cause(v.Places) }

// OfJSON wraps JSON that jsonscan has passed, or "" for absent.
// A whole number too large to be exact stays text, as it is likely an id.
func OfJSON(raw string) Value {
	if raw == "" {
		return Value{}
	}
	switch raw[0] {
	case '"':
		text, whole := jsonscan.Unquote(raw)
		if !whole {
			return Faultf("the text holds half of a surrogate pair")
		}
		return OfText(text)
	case '{':
		return Value{Kind: Object, Text: raw}
	case '[':
		return Value{Kind: List, Text: raw}
	case 't', 'f':
		return OfBool(raw[0] == 't')
	case 'n':
		return null
	}

	n := jsonscan.Number(raw)
	if math.Abs(n) >= exactIntegers && !strings.ContainsAny(raw, ".eEI") {
		return OfText(raw)
	}
	return OfNumber(n)
}

// IsMissing reports whether the value is absent or null.
func (v Value) IsMissing() bool { return v.Kind <= Null }

// IsCollection reports whether the value is a List or an Object.
func (v Value) IsCollection() bool { return v.Kind == List || v.Kind == Object }

func (v Value) isMissingOrFault() bool { return v.IsMissing() || v.Kind == Fault }

func (v Value) isScalar() bool { return v.Kind >= Bool && v.Kind <= Text }

// isBuilt reports whether the value is a List or Object that an expression made.
func (v Value) isBuilt() bool { return v.IsCollection() && v.Text == "" }

// Spelling is a truth value, number or text as text.
func (v Value) Spelling() string {
	switch {
	case v.Kind == Bool:
		return strconv.FormatBool(v.Num == 1)
	case v.Kind == Number && v.Places > 0:
		return strconv.FormatFloat(v.Num, 'f', int(v.Places), 64)
	case v.Kind == Number:
		return strconv.FormatFloat(v.Num, 'f', -1, 64)
	}
	return v.Text
}

// Describe names the value in a message.
func (v Value) Describe() string {
	switch v.Kind {
	case Absent, Null:
		return "missing"
	case List:
		return "an array"
	case Object:
		return "an object"
	case Text:
		short := fmt.Sprintf("%.40s", v.Text)
		if short != v.Text {
			return strconv.Quote(short + "...")
		}
		return strconv.Quote(v.Text)
	}
	return v.Spelling()
}

// AsNumber reads a number, a truth value as 1 or 0, or text that spells either.
func (v Value) AsNumber() (n float64, ok bool) {
	if v.Kind == Text {
		return scalar.OfText(v.Text).AsNumber()
	}
	return v.Num, v.Kind == Number || v.Kind == Bool
}

// conversion is AsTruth, toNumber or toText.
type conversion func(v Value, name string) Value

// AsTruth gives a Bool, or a missing value, or a Fault that calls the value name.
func (v Value) AsTruth(name string) Value {
	if v.Kind <= Bool || v.Kind == Fault {
		return v
	}
	n, ok := v.AsNumber()
	if ok && (n == 0 || n == 1) {
		return OfBool(n == 1)
	}
	return v.wrongType(name, "true or false")
}

// toNumber gives a Number, or a missing value, or a Fault.
func (v Value) toNumber(name string) Value {
	if n, ok := v.AsNumber(); ok {
		return Value{Kind: Number, Num: n}
	}
	return v.wrongType(name, "a number")
}

// toText gives a Text, or a missing value, or a Fault.
func (v Value) toText(name string) Value {
	if v.isScalar() {
		return OfText(v.Spelling())
	}
	return v.wrongType(name, "text")
}

// wrongType is the Fault of needing something else of v. A value that is missing or already a Fault passes through.
func (v Value) wrongType(name, needed string) Value {
	if v.isMissingOrFault() {
		return v
	}
	return Faultf("%s is %s, where %s is needed", name, v.Describe(), needed)
}

// propagate gives the result of any operation where an operand is a Fault or missing, and reports whether one is.
func propagate(a, b Value) (result Value, settled bool) {
	switch {
	case a.Kind == Fault:
		return a, true
	case b.Kind == Fault:
		return b, true
	}
	return null, a.IsMissing() || b.IsMissing()
}

// IsEmptyCollection reports whether the value is an array or object from a file, with nothing in it.
func (v Value) IsEmptyCollection() bool {
	if !v.IsCollection() || v.Text == "" {
		return false
	}
	return jsonscan.Space(v.Text, 1) == len(v.Text)-1
}
