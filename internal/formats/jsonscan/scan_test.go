package jsonscan

import (
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

func accepts(text string) bool {
	end := new(Scanner).Skip(text, Space(text, 0))
	return end >= 0 && Space(text, end) == len(text)
}

func TestPick(t *testing.T) {
	scanner := NewPaths([]string{"a", "u.in", "u", "s.1.x", "m.pass@0.5"}).NewScanner()
	for _, c := range []struct {
		text, repeated string
		want           []string
	}{
		{
			`{"a": "x" , "u":{"in":1}, "s":[{"x":1},{"x":NaN}], "m":{"pass@0.5":2}}`,
			"",
			[]string{`"x"`, "1", `{"in":1}`, "NaN", "2"},
		},
		{`{"\u0061":null,"u.in":2,"z":{"a":1},"z":0}`, "", []string{"null", "2", "", "", ""}},
		{`{"u":{"in":1},"u":{}}`, "u", []string{"", "", "{}", "", ""}},
	} {
		end := scanner.Pick(c.text, 0)
		if end != len(c.text) || !slices.Equal(scanner.Found, c.want) || scanner.Repeated != c.repeated {
			t.Errorf("%s: end %d, found %q, repeated %q", c.text, end, scanner.Found, scanner.Repeated)
		}
	}
}

func TestEveryPrefixIsUnfinished(t *testing.T) {
	const text = `{"a":[1.5e-3,-Infinity,NaN,true,false,null,"x\n\u00e9"], "b" : {}}`
	for n := range len(text) {
		var s Scanner
		if s.Skip(text[:n], 0) != Failed || s.Fault.At != n {
			t.Errorf("%s: %+v", text[:n], s.Fault)
		}
	}
}

func TestDepth(t *testing.T) {
	nest := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	if !accepts(nest(MaxDepth)) || accepts(nest(MaxDepth+1)) {
		t.Error("the limit is not at MaxDepth")
	}
}

var stringOrPython = regexp.MustCompile(`"(?s:[^"\\]|\\.)*"|-?Infinity|NaN`)

// FuzzAgainstJSONText holds the scanner to jsontext's verdict, and its strings and numbers to the standard library's.
func FuzzAgainstJSONText(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-0.5e+3,"x\"\\\/\b\f\n\r\t\u00e9\ud83d\ude00",true,false,null],"b":{"a":{}}}`,
		`[NaN,-Infinity]`, `"\ud83d"`, `"\ud83d\u0041"`, `"0123456789 !#é€"`,
		`01`, `1.`, `.5`, `+1`, `-`, `1e`, `[1,]`, `{"a":1,}`, `{a:1}`, `{"a" 1}`,
		"\"01234567\t\"", `"\x"`, `"\u12g4"`, `nul`, `-NaN`, "[\v]", `[1 2]`,
		`0.1`, `123456789012345`, `1234567890123456789`, `0.000000000000001`, `1e999`, `-0`,
	} {
		f.Add(seed)
	}
	paths := NewPaths([]string{"a", "a.0", "b.a"})
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.Count(text, "[")+strings.Count(text, "{") > MaxDepth {
			t.Skip()
		}
		strict := stringOrPython.ReplaceAllStringFunc(text, func(token string) string {
			if token[0] == '"' {
				return token
			}
			return "null"
		})
		want := jsontext.Value(strict).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		start := Space(text, 0)
		if accepts(text) != want || paths.NewScanner().Pick(text, start) != new(Scanner).Skip(text, start) {
			t.Fatalf("%q: jsontext says valid is %t", text, want)
		}
		if want {
			checkValue(t, strings.TrimSpace(text))
		}
	})
}

// FuzzTemplates holds a scanner that has learnt one row's template to the verdict and finds of a fresh one.
func FuzzTemplates(f *testing.F) {
	const row = `{"a":1,"a key longer than one piece": {"x":[true,"s"]},"b":{"a":"t"},"c":[{"d":2},3],"e":{}}`
	for _, change := range [][2]string{
		{"1", "-0.5e3"}, {"1", "01"}, {"1", `{"0":[1]}`}, {"1", " 1"}, {`"t"`, `"\n\u12"`}, {`"t"`, `"t","a":2`},
		{`"s"`, `"s",4`}, {"true", "tru"}, {`{"a":"t"}`, "null"}, {`{"d":2}`, `{"d":2,"d":3}`},
		{"piece", "pieca"}, {"{}}", "{}"}, {"{}", `{"f":1}`},
	} {
		f.Add(row, strings.Replace(row, change[0], change[1], 1))
		f.Add(strings.Replace(row, change[0], change[1], 1), row)
	}
	paths := NewPaths([]string{"a", "a.0", "b.a", "c.0.d", "e.f"})
	room := strings.Repeat(" ", 2*pieceLength)
	f.Fuzz(func(t *testing.T, first, second string) {
		for _, openArrays := range []bool{false, true} {
			taught, fresh := paths.NewScanner(), paths.NewScanner()
			taught.template.openArrays = openArrays
			taught.Pick(first+room, 0)
			got, want := taught.Pick(second+room, 0), fresh.Pick(second+room, 0)
			agree := slices.Equal(taught.Found, fresh.Found) && taught.Repeated == fresh.Repeated
			if want == Failed {
				agree = taught.Fault == fresh.Fault
			}
			if got != want || !agree {
				t.Errorf("got %d, %q, %q; want %d, %q, %q",
					got, taught.Found, taught.Repeated, want, fresh.Found, fresh.Repeated)
			}
		}
	})
}

func TestLikeRowsMatchTheTemplate(t *testing.T) {
	for _, rows := range []string{
		`{"a":1,"b":[1,2]} {"a":"x","b":[3,4]} `,
		`{"a":1,"b":[]} {"a":2,"b":[1]} {"a":3,"b":[1,2]} `,
	} {
		scanner := NewPaths([]string{"a"}).NewScanner()
		text := strings.Repeat(rows, 100)
		for i := 0; i < len(text); {
			i = scanner.Pick(text, i) + 1
		}
		if scanner.template.hits < 190 {
			t.Errorf("%s: only %d matched", rows, scanner.template.hits)
		}
	}
}

func checkValue(t *testing.T, value string) {
	switch value[0] {
	case '{', '[':
		for c := Children(value); c.Next(); {
			checkValue(t, c.Value)
		}
	case '"':
		var want string
		got, whole := Unquote(value)
		err := json.Unmarshal([]byte(value), &want)
		if err != nil || got != want || whole != jsontext.Value(value).IsValid() {
			t.Errorf("%s is %q (whole: %t), want %q", value, got, whole, want)
		}
	case '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', 'I':
		want, _ := strconv.ParseFloat(value, 64)
		if math.Float64bits(Number(value)) != math.Float64bits(want) {
			t.Errorf("%s is %v, want %v", value, Number(value), want)
		}
	}
}
