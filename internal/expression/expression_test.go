package expression

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/expr-lang/expr"

	"github.com/recount/recount/internal/formats/jsonscan"
	"github.com/recount/recount/internal/recipe"
)

const row = `{"n": 6, "x": 1.5, "s": "Ab-c", "digits": "12", "loud": "TRUE", "t": true, "f": false, "none": null,
	"count": 2, "type": "unit", "a b": 3,
	"u": {"in": 4, "tags": ["p", "q"]}, "list": [3, 1, 2], "holes": [1, null], "empty": [],
	"checks": [{"c": "code", "ok": true, "w": 2}, {"c": "team", "ok": false, "w": 3}],
	"partial": [{"ok": true}, {}]}`

// evaluate gives the result as JSON, or else what went wrong.
func evaluate(source string) string {
	var p Program
	eval := p.Compile(recipe.Word{Text: source}).Eval
	if len(p.Faults) > 0 {
		return "refused: " + p.Faults[0].Message
	}

	env := p.NewEnv()
	scanner := jsonscan.NewPaths(recipe.Texts(p.Inputs)).NewScanner()
	scanner.Pick(row, 0)
	for i, found := range scanner.Found {
		env.Inputs[i] = OfJSON(found)
	}
	p.Begin(env)

	v := env.Portable(eval(env))
	native := v.Native()
	switch {
	case env.Exhausted():
		return "exhausted"
	case v.Kind == Fault:
		return "fault: " + v.Text
	case v.Kind == List || v.Kind == Object:
		native = Native(v.Text)
	}
	text, err := json.Marshal(native)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// ordinary are expressions in which nothing is missing or of a wrong type.
var ordinary = []string{
	// Operators.
	`n + x * 2 - 1`, `-n / 4`, `2 ** 3`, `7 % 4`, `n > 5 && x <= 1.5`, `not t or f`, `s < "B"`, `1 < x < 2`,
	`s + "!"`, `s + s`, `t ? n : x`, `if f { 1 } else { 2 }`, `s contains "b-"`, `s startsWith "A"`,
	`s not endsWith "c"`, `s matches "^[A-Z]"`, `"q" in u.tags`, `2 not in list`, `"in" in u`, `n in 1..6`,
	`u.tags == ["p", "q"]`, `u.tags != ["p"]`,

	// Paths and variables.
	`u["in"]`, `u?.tags[0]`, `list[-1]`, `list[1:]`, `s[:2]`, `$env["a b"]`, `let k = n * 2; k + k`,
	`{"unit": 5}[$env["type"]]`,

	// Loops.
	`all(checks, .ok)`, `any(checks, .ok)`, `none(empty, # > 1)`, `one(checks, .ok)`,
	`count(checks, .c == "code" && .ok)`, `sum(checks, .w)`, `sum(list)`, `count([t, f])`, `map(list, # * #index)`,
	`checks | filter(.ok) | map(.c)`, `find(checks, !.ok).c`, `findIndex(list, # < 3)`, `findLast(list, # < 3)`,
	`findLastIndex(list, # > 1)`, `reduce(list, #acc + #, 10)`, `reduce(list, #acc * #)`,
	`map(sortBy(checks, .w, "desc"), .c)`, `len(groupBy(checks, .c).code)`, `map(checks, count(list, # > 1) + .w)`,

	// Functions.
	`len(s)`, `len(list)`, `abs(-x)`, `round(x)`, `ceil(x)`, `floor(x)`, `int(x)`, `float(digits)`, `string(n)`,
	`lower(s)`, `upper(s)`, `trim(" a ")`, `trimPrefix(s, "A")`, `split(s, "-")[1]`, `replace(s, "-", "+")`,
	`repeat(s, 2)`, `join(u.tags, "/")`, `indexOf(s, "-")`, `min(n, x)`, `max(list)`, `mean(list)`, `median(list)`,
	`first(list)`, `last(list)`, `get(u, "in")`, `take(list, 2)`, `sort(list)`, `reverse(list)`, `uniq([1, 1, 2])`,
	`concat(list, list)`, `flatten([list, [4]])`, `sort(keys(u))`, `values({"a": 1})`, `fromJSON("[1]")`,

	// Times.
	`(date("2026-01-02") - date("2026-01-01")).Hours()`, `duration("90s").Minutes()`,
}

func TestAgreesWithExprWhereNothingIsMissing(t *testing.T) {
	var env map[string]any
	if err := json.Unmarshal([]byte(row), &env); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"count", "none"} {
		delete(env, name) // expr would let these hide its builtins
	}
	for _, source := range ordinary {
		result, err := expr.Eval(source, env)
		want, _ := json.Marshal(result)
		got := evaluate(source)
		if err != nil || got != string(want) {
			t.Errorf("%s is %s; expr gives %s, %v", source, got, want, err)
		}
	}
}

func TestMissingTypesAndLimits(t *testing.T) {
	sourcesByResult := map[string][]string{
		"null": {
			`none`, `gone.a.b`, `none + 1`, `none != ""`, `none == 0`, `!none`, `-gone`, `none > 1`, `t && none`,
			`none && t`, `f || none`, `none || f`, `none ? 1 : 2`, `none in list`, `1 in none`, `1 in [none, 2]`,
			`1 not in [none, 2]`, `none contains "a"`, `len(none)`, `lower(none)`, `max(n, none)`, `max(holes)`,
			`sum(holes)`, `mean(empty)`, `1 / 0`, `0 / 0`, `list[9]`, `s.x`, `string(none)`, `none + "a"`,
			`all(partial, .ok)`, `count(partial, .ok)`, `filter(partial, .ok)`, `all(none, #)`, `find(list, # > 9)`,
		},
		"true": {
			`none || t`, `t || none`, `none == nil`, `nil == gone`, `n != nil`, `f != nil`, `any(partial, .ok)`,
			`loud == true`, `loud == 1`, `loud == "true"`, `loud && 1.0`, `t == 1`, `digits == 12`, `digits > "9"`,
			`12 in ["12"]`, `2 in [none, 2]`, `type == "unit"`, `all(empty, #)`,
			`date("2026-01-01 01:00+01:00") == date(1767225600000)`,
		},
		"false": {
			`none && f`, `f && none`, `f ?? t`, `n == "x"`, `s == "ab-c"`, `s in [1, 2]`, `f && s`,
		},
		"24": {
			`digits + digits`, `digits * count`, `gone ?? none ?? 24`, `count(checks, .ok) + 23`,
			`max(digits, 9) * 2`,
		},
		`"12-6"`: {
			`digits + "-" + n`,
		},
		"exhausted": {
			`len(1..1e12)`, `count(1..9999, any(1..9999, # < 0))`, `reduce(1..99, #acc + #acc, "xx")`,
			`reduce(1..99, replace(#acc, "x", #acc), "xx")`, `reduce(1..99, [#acc, #acc], 1)`,
			`let a = reduce(1..99, [#acc, #acc], 1); a == a`, `uniq(1..99999)`,
		},
	}
	for want, sources := range sourcesByResult {
		for _, source := range sources {
			if got := evaluate(source); got != want {
				t.Errorf("%s is %s, want %s", source, got, want)
			}
		}
	}
}

func TestFaultsAndRefusals(t *testing.T) {
	sourcesByPrefix := map[string][]string{
		"fault: ": {
			`s * 2`, `s + 1`, `n && t`, `s == 1`, `s == true`, `list > 1`, `list == 1`, `map(checks, #).ok`,
			`reduce(1..9999, [#acc], 1)`, `all(n, #)`, `"b" in s`, `max(s, 1)`, `(s * 2) ?? 0`, `(s * 2) == nil`,
			`date("soon")`, `take(n, 1)`,
		},
		"refused: ": {
			`now()`, `n = 1`, `nosuch(n)`, `n +`, `$env`, `s matches "("`, `round(x, 2)`, `n ?: 1`, `len()`,
			strings.Repeat("(", MaxLength+1),
		},
	}
	for prefix, sources := range sourcesByPrefix {
		for _, source := range sources {
			if got := evaluate(source); !strings.HasPrefix(got, prefix) {
				t.Errorf("%.80s is %s, want %s...", source, got, prefix)
			}
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	for _, source := range ordinary {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		first, second := evaluate(source), evaluate(source)
		if first != second {
			t.Errorf("%s is %s, then %s", source, first, second)
		}
	})
}

func TestAFaultKeepsItsCause(t *testing.T) {
	for _, source := range []string{`-x`, `x + 1`, `x > 1`, `!x`, `x ?? 0`, `lower(x)`, `max(x, 1)`, `[x]`, `x[1:]`} {
		var p Program
		eval := p.Compile(recipe.Word{Text: source}).Eval
		env := p.NewEnv()
		env.Inputs[0] = Faultf("1,234 is ambiguous").WithCause(AmbiguousNumber)
		p.Begin(env)

		got := eval(env)
		if got.Kind != Fault || got.Cause() != AmbiguousNumber {
			t.Errorf("%s is %+v", source, got)
		}
	}
}
