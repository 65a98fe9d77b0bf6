package expression

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"

	"github.com/recount/recount/internal/diag"
)

// function is a builtin of one argument, which is neither missing nor a Fault. A message calls the argument name.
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
	"toPairs":  onPairs(func(e *Env, key string, v Value) Value { return e.buildList([]Value{OfText(key), v}) }),
	"date":     func(_ *Env, v Value, name string) Value { return v.AsTime(name) },
	"fromJSON": fromJSON,
}

// secondsIn gives the methods of a time or duration, both of which are numbers of seconds here.
var secondsIn = map[string]float64{
	"Unix":         1,
	"UnixMilli":    1e-3,
	"Milliseconds": 1e-3,
	"Seconds":      1,
	"Minutes":      60,
	"Hours":        3600,
}

func (c *compiler) builtin(node *ast.BuiltinNode) Func {
	switch {
	case node.Name == "now" || node.Name == "timezone":
		message := node.Name + "() is not allowed, because the same rows must always give the same figures"
		return c.fail(message, `write a fixed time, such as date("2026-01-31")`)
	case len(node.Arguments) == 0:
		return c.fail(node.Name+"() needs an argument", "a field of that name is written without brackets")
	case loops[node.Name] != nil:
		return c.loop(node)
	}

	args := c.compileAll(node.Arguments)
	if node.Name == "get" && len(args) == 2 {
		return func(e *Env) Value { return e.member(args[0](e), args[1](e)) }
	}

	apply, isOurs := functions[node.Name]
	isDateWithLayout := node.Name == "date" && len(args) == 2
	if !isOurs || isDateWithLayout {
		fn := builtin.Builtins[builtin.Index[node.Name]]
		return func(e *Env) Value { return e.callLibrary(fn, evalAll(e, args)) }
	}
	if len(args) > 1 {
		return c.fail(node.Name+"() takes one argument", "to round to two decimals, write round(x * 100) / 100")
	}
	return apply.on(args[0], nameOf(node.Arguments[0]))
}

// on calls the function with an argument, unless that is missing or a Fault.
func (apply function) on(argument Func, name string) Func {
	return func(e *Env) Value {
		v := argument(e)
		if v.isMissingOrFault() {
			return v
		}
		return apply(e, v, name)
	}
}

// call compiles what is no builtin. That is one of ownFunctions, or a method such as duration("90s").Minutes().
func (c *compiler) call(node *ast.CallNode) Func {
	name := nameOf(node.Callee)
	if apply, isOurs := ownFunctions[name]; isOurs {
		if len(node.Arguments) != 1 {
			return c.fail(name+"() takes one argument", "for several fields, write "+name+"([a, b])")
		}
		return apply.on(c.compile(node.Arguments[0]), nameOf(node.Arguments[0]))
	}

	receiver, seconds, ok := timeMethod(node)
	if !ok {
		known := slices.Concat(builtin.Names, slices.Sorted(maps.Keys(ownFunctions)))
		return c.fail("there is no function "+name, diag.Suggest(name, known))
	}

	unit := operand{eval: constant(OfNumber(seconds))}
	return onNumbers(c.operand(receiver), unit, func(_ *Env, a, b float64) Value { return OfNumber(a / b) })
}

// timeMethod recognises a call of one of secondsIn, and gives the seconds in its unit.
func timeMethod(node *ast.CallNode) (receiver ast.Node, seconds float64, ok bool) {
	method, ok := node.Callee.(*ast.MemberNode)
	if !ok || len(node.Arguments) > 0 {
		return nil, 0, false
	}
	name, ok := method.Property.(*ast.StringNode)
	if !ok {
		return nil, 0, false
	}
	seconds, ok = secondsIn[name.Value]
	return method.Node, seconds, ok
}

func onText(apply func(string) string) function {
	return func(e *Env, v Value, name string) Value {
		v = v.toText(name)
		if v.Kind != Text || !e.spendOnText(len(v.Text)) {
			return v
		}
		return OfText(apply(v.Text))
	}
}

func onNumber(apply func(float64) float64) function {
	return func(_ *Env, v Value, name string) Value {
		v = v.toNumber(name)
		if v.Kind != Number {
			return v
		}
		return OfNumber(apply(v.Num))
	}
}

// onPairs makes a list with an element for each member of an object.
func onPairs(apply func(e *Env, key string, v Value) Value) function {
	return func(e *Env, v Value, name string) Value {
		v = unfold(v)
		if v.Kind != Object {
			return v.wrongType(name, "an object")
		}

		var values []Value
		for child := e.children(v); child.next(); {
			values = append(values, apply(e, child.key, child.value))
		}
		return e.buildList(values)
	}
}

func length(e *Env, v Value, _ string) Value {
	v = unfold(v)
	if v.isScalar() {
		e.spendOnText(len(v.Text))
		return OfNumber(float64(utf8.RuneCountInString(v.Spelling())))
	}

	count := 0.0
	for child := e.children(v); child.next(); {
		count++
	}
	return OfNumber(count)
}

func fromJSON(e *Env, v Value, name string) Value {
	if v.Kind != Text || !e.spendOnText(len(v.Text)) {
		return v
	}
	text := strings.TrimSpace(v.Text)
	if !isJSON(text) {
		return v.wrongType(name, "JSON")
	}
	return OfJSON(text)
}
