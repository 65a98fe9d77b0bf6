package expression

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/jsonscan"
)

// function is a builtin of one argument, which is neither missing nor a Fault.
type function func(e *Env, v Value, name string) Value

// functions are the builtins that must know our types, keep an object's order, or be fast. expr supplies the rest.
var functions = map[string]function{
	"len":      length,
	"string":   func(_ *Env, v Value, name string) Value { return v.toText(name) },
	"lower":    onText(strings.ToLower),
	"upper":    onText(strings.ToUpper),
	"float":    onNumber(func(n float64) float64 { return n }),
	"int":      onNumber(math.Trunc),
	"abs":      onNumber(math.Abs),
	"ceil":     onNumber(math.Ceil),
	"floor":    onNumber(math.Floor),
	"round":    onNumber(math.Round),
	"first":    func(e *Env, v Value, _ string) Value { return e.member(v, OfNumber(0)) },
	"last":     func(e *Env, v Value, _ string) Value { return e.member(v, OfNumber(-1)) },
	"keys":     onPairs(func(_ *Env, key string, _ Value) Value { return OfText(key) }),
	"values":   onPairs(func(_ *Env, _ string, v Value) Value { return v }),
	"toPairs":  onPairs(func(e *Env, key string, v Value) Value { return e.build(List, nil, []Value{OfText(key), v}) }),
	"date":     func(_ *Env, v Value, name string) Value { return v.AsTime(name) },
	"fromJSON": fromJSON,
}

// The builtins of expr that take text, or numbers, whatever type the file gave them.
var (
	takeText    = []string{"trim", "trimPrefix", "trimSuffix", "split", "splitAfter", "replace", "repeat", "join", "indexOf", "lastIndexOf", "hasPrefix", "hasSuffix", "toBase64", "date"}
	takeNumbers = []string{"min", "max", "mean", "median", "log2"}
	countAt     = map[string]int{"split": 2, "splitAfter": 2, "replace": 3, "repeat": 1} // which argument is a count
)

// secondsIn gives the methods of a time or duration, both of which are numbers of seconds here.
var secondsIn = map[string]float64{"Unix": 1, "UnixMilli": 1e-3, "Milliseconds": 1e-3, "Seconds": 1, "Minutes": 60, "Hours": 3600}

func onText(apply func(string) string) function {
	return func(e *Env, v Value, name string) Value {
		if v = v.toText(name); v.Kind == Text && e.spend(len(v.Text)/bytesPerStep) {
			v.Text = apply(v.Text)
		}
		return v
	}
}

func onNumber(apply func(float64) float64) function {
	return func(_ *Env, v Value, name string) Value {
		if v = v.toNumber(name); v.Kind != Number {
			return v
		}
		return OfNumber(apply(v.Num))
	}
}

func onPairs(apply func(e *Env, key string, v Value) Value) function {
	return func(e *Env, v Value, name string) Value {
		if v = unfold(v); v.Kind != Object {
			return v.wrong(name, "an object")
		}
		var values []Value
		for c := e.children(v); c.next(); {
			values = append(values, apply(e, c.key, c.value))
		}
		return e.build(List, nil, values)
	}
}

func length(e *Env, v Value, _ string) Value {
	if v = unfold(v); v.isScalar() {
		e.spend(len(v.Text) / bytesPerStep)
		return OfNumber(float64(utf8.RuneCountInString(v.Spelling())))
	}
	count := 0.0
	for c := e.children(v); c.next(); {
		count++
	}
	return OfNumber(count)
}

func fromJSON(e *Env, v Value, name string) Value {
	if v.Kind != Text || !e.spend(len(v.Text)/bytesPerStep) {
		return v
	}
	text := strings.TrimSpace(v.Text)
	if new(jsonscan.Scanner).Skip(text, 0) != len(text) {
		return v.wrong(name, "JSON")
	}
	return OfJSON(text)
}

func (c *compiler) builtin(node *ast.BuiltinNode) Func {
	switch {
	case node.Name == "now" || node.Name == "timezone":
		return c.fail(node.Name+"() is not allowed, because the same rows must always give the same figures", `write a fixed time, such as date("2026-01-31")`)
	case len(node.Arguments) == 0:
		return c.fail(node.Name+"() needs an argument", "a field of that name is written without brackets")
	case loops[node.Name] != nil:
		return c.loop(node)
	}
	args := c.compileAll(node.Arguments)
	if node.Name == "get" && len(args) == 2 {
		return func(e *Env) Value { return e.member(args[0](e), args[1](e)) }
	}
	apply, name := functions[node.Name], nameOf(node.Arguments[0])
	switch {
	case apply == nil, node.Name == "date" && len(args) == 2:
		fn := builtin.Builtins[builtin.Index[node.Name]]
		return func(e *Env) Value { return e.borrow(fn, evalAll(e, args)) }
	case len(args) > 1:
		return c.fail(node.Name+"() takes one argument", "to round to two decimals, write round(x * 100) / 100")
	}
	return func(e *Env) Value {
		v := args[0](e)
		if v.IsMissing() || v.Kind == Fault {
			return v
		}
		return apply(e, v, name)
	}
}

func (c *compiler) call(node *ast.CallNode) Func {
	if method, ok := node.Callee.(*ast.MemberNode); ok && len(node.Arguments) == 0 {
		if name, ok := method.Property.(*ast.StringNode); ok && secondsIn[name.Value] != 0 {
			unit := operand{eval: constant(OfNumber(secondsIn[name.Value]))}
			return onNumbers(c.operand(method.Node), unit, func(_ *Env, a, b float64) Value { return OfNumber(a / b) })
		}
	}
	name := nameOf(node.Callee)
	return c.fail("there is no function "+name, diag.Suggest(name, builtin.Names))
}

// borrow calls one of expr's own builtins.
func (e *Env) borrow(fn *builtin.Function, args []Value) (result Value) {
	defer func() { // expr reports a wrong type by panicking
		if failure := recover(); failure != nil {
			result = Faultf("%s(): %v", fn.Name, failure)
		}
	}()
	natives, size, ok := make([]any, len(args)), 1, false
	for i, arg := range args {
		if arg = e.coerce(fn.Name, i, arg); arg.IsMissing() || arg.Kind == Fault {
			return arg
		}
		natives[i] = e.native(arg)
		if list, isList := natives[i].([]any); isList && fn.Name == "uniq" {
			size += len(list) * len(list) // it compares every pair
		}
	}
	if size += resultSize(fn.Name, natives); !e.spend(size / bytesPerStep) {
		return tooCostly
	}
	var out any
	var err error
	switch {
	case fn.Safe != nil:
		out, _, err = fn.Safe(uint(MaxSteps-e.steps), natives...)
	case fn.Func != nil:
		out, err = fn.Func(natives...)
	default:
		out, ok = fn.Fast(natives[0]), len(natives) == 1
		if !ok {
			return Faultf("%s() takes one argument", fn.Name)
		}
	}
	if err != nil && strings.Contains(err.Error(), "memory budget") { // expr has no error value for its own limit
		e.spend(MaxSteps)
		return tooCostly
	}
	if err != nil {
		return Faultf("%s(): %v", fn.Name, err)
	}
	return e.fromNative(out)
}

// resultSize bounds, before the call, the bytes that a builtin can make from far fewer.
func resultSize(name string, args []any) int {
	if len(args) < 2 {
		return 0
	}
	text, _ := args[0].(string)
	second, _ := args[1].(string)
	switch name {
	case "replace":
		third, _ := args[min(2, len(args)-1)].(string)
		return len(text) + strings.Count(text, second)*len(third)
	case "split", "splitAfter":
		return len(text) + strings.Count(text, second)*bytesPerStep
	case "join":
		list, _ := args[0].([]any)
		return len(list) * len(second)
	}
	return 0
}

// coerce gives argument i of a builtin the type that it takes. One missing element makes an array of them missing.
func (e *Env) coerce(name string, i int, v Value) Value {
	read := Value.toText
	switch at, counts := countAt[name]; {
	case slices.Contains(takeNumbers, name), counts && at == i:
		read, v = Value.toNumber, unfold(v)
	case !slices.Contains(takeText, name):
		return v
	}
	what := "an argument of " + name + "()"
	if v.Kind != List {
		return read(v, what)
	}
	values := e.elements(v)
	for i := range values {
		if values[i] = read(values[i], what); !values[i].isScalar() {
			return values[i]
		}
	}
	if len(values) == 0 && name != "join" {
		return null // the mean of nothing is not 0
	}
	return e.build(List, nil, values)
}

// Native gives JSON that jsonscan has passed as maps, slices, float64, bool, string and nil.
func Native(raw string) any {
	if v := OfJSON(raw); v.Kind != List && v.Kind != Object {
		return v.Native()
	}
	list, object := []any{}, map[string]any{}
	for c := jsonscan.Children(raw); c.Next(); {
		if raw[0] == '[' {
			list = append(list, Native(c.Value))
		} else {
			object[strings.Clone(c.Key)] = Native(c.Value)
		}
	}
	if raw[0] == '[' {
		return list
	}
	return object
}

// Native gives a single value as a float64, bool, string or nil.
func (v Value) Native() any {
	switch v.Kind {
	case Bool:
		return v.Num == 1
	case Number:
		return v.Num
	case Text:
		return strings.Clone(v.Text)
	}
	return nil
}

// native is a value as expr's builtins take it, with a whole number as an int.
func (e *Env) native(v Value) any {
	switch {
	case v.Kind == List:
		list := []any{}
		for c := e.children(v); c.next(); {
			list = append(list, e.native(c.value))
		}
		return list
	case v.Kind == Object:
		object := map[string]any{}
		for c := e.children(v); c.next(); {
			object[c.key] = e.native(c.value)
		}
		return object
	case v.Kind == Number && v.Num == math.Trunc(v.Num) && math.Abs(v.Num) < 1<<53:
		return int(v.Num)
	case !e.spend(len(v.Text) / bytesPerStep):
		return nil
	}
	return v.Native()
}

func (e *Env) fromNative(native any) Value {
	switch native := native.(type) {
	case nil:
		return null
	case bool:
		return OfBool(native)
	case int:
		return OfNumber(float64(native))
	case float64:
		return OfNumber(native)
	case string:
		e.spend(len(native) / bytesPerStep)
		return OfText(native)
	case time.Time:
		return OfNumber(seconds(native))
	case time.Duration:
		return OfNumber(native.Seconds())
	case []string:
		return listOf(e, native)
	case []any:
		return listOf(e, native)
	case map[string]any:
		return objectOf(e, native)
	case map[any]any:
		return objectOf(e, native)
	}
	return Faultf("cannot use a result of type %T", native)
}

func listOf[T any](e *Env, natives []T) Value {
	values := make([]Value, len(natives))
	for i, native := range natives {
		values[i] = e.fromNative(native)
	}
	return e.build(List, nil, values)
}

func objectOf[K comparable](e *Env, natives map[K]any) Value {
	byName := make(map[string]any, len(natives))
	for key, native := range natives {
		byName[fmt.Sprint(key)] = native
	}
	keys := slices.Sorted(maps.Keys(byName))
	values := make([]Value, len(keys))
	for i, key := range keys {
		values[i] = e.fromNative(byName[key])
	}
	return e.build(Object, keys, values)
}

func (e *Env) toJSON(v Value) Value {
	text, err := json.Marshal(e.native(v))
	if err != nil || new(jsonscan.Scanner).Skip(string(text), 0) < 0 {
		return tooDeep
	}
	return OfJSON(string(text))
}
