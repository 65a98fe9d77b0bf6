package expression

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/builtin"
)

// The builtins of expr's library that take text, or numbers, whatever type the file gave them.
var (
	takeText = []string{
		"trim", "trimPrefix", "trimSuffix", "split", "splitAfter", "replace", "repeat", "join",
		"indexOf", "lastIndexOf", "hasPrefix", "hasSuffix", "toBase64", "date",
	}
	takeNumbers = []string{"min", "max", "mean", "median", "log2"}

	// countPosition says which argument is a count, in those that otherwise take text.
	countPosition = map[string]int{"split": 2, "splitAfter": 2, "replace": 3, "repeat": 1}
)

// callLibrary calls one of expr's own builtins.
func (e *Env) callLibrary(fn *builtin.Function, args []Value) (result Value) {
	defer func() { // expr reports a wrong type by panicking
		if failure := recover(); failure != nil {
			result = Faultf("%s(): %v", fn.Name, failure)
		}
	}()

	natives := make([]any, len(args))
	for i, arg := range args {
		arg = e.coerce(fn.Name, i, arg)
		if arg.isMissingOrFault() {
			return arg
		}
		natives[i] = e.native(arg)
	}
	if !e.spendOnText(1 + workBound(fn.Name, natives)) {
		return tooCostly
	}
	return e.invoke(fn, natives)
}

// invoke calls a builtin by whichever of expr's three conventions it has.
func (e *Env) invoke(fn *builtin.Function, args []any) Value {
	var result any
	var err error
	switch {
	case fn.Safe != nil:
		result, _, err = fn.Safe(uint(MaxSteps-e.steps), args...)
	case fn.Func != nil:
		result, err = fn.Func(args...)
	default:
		result = fn.Fast(args[0])
		if len(args) > 1 {
			return Faultf("%s() takes one argument", fn.Name)
		}
	}

	if err == nil {
		return e.fromNative(result)
	}
	if strings.Contains(err.Error(), "memory budget") { // expr does not export the error for its own limit
		e.spend(MaxSteps)
		return tooCostly
	}
	return Faultf("%s(): %v", fn.Name, err)
}

// workBound bounds, before the call, the bytes that a builtin can make or compare from far fewer.
func workBound(name string, args []any) int {
	if name == "uniq" { // it compares every pair
		pairs := 0
		for _, arg := range args {
			list, _ := arg.([]any)
			pairs += len(list) * len(list)
		}
		return pairs
	}
	if len(args) < 2 {
		return 0
	}

	text, _ := args[0].(string)
	separator, _ := args[1].(string)
	switch name {
	case "replace":
		replacement, _ := args[min(2, len(args)-1)].(string)
		return len(text) + strings.Count(text, separator)*len(replacement)
	case "split", "splitAfter":
		return len(text) + strings.Count(text, separator)*bytesPerStep
	case "join":
		list, _ := args[0].([]any)
		return len(list) * len(separator)
	}
	return 0
}

// coerce gives the argument at a position the type that a builtin takes there.
func (e *Env) coerce(name string, position int, arg Value) Value {
	countAt, hasCount := countPosition[name]
	isCount := hasCount && position == countAt
	switch {
	case isCount || slices.Contains(takeNumbers, name):
		return e.convertArgument(name, unfold(arg), Value.toNumber)
	case slices.Contains(takeText, name):
		return e.convertArgument(name, arg, Value.toText)
	}
	return arg
}

// convertArgument converts a single value, or each element of an array. One missing element makes the array missing.
func (e *Env) convertArgument(name string, arg Value, convert conversion) Value {
	argName := "an argument of " + name + "()"
	if arg.Kind != List {
		return convert(arg, argName)
	}

	values := e.elements(arg)
	for i, value := range values {
		values[i] = convert(value, argName)
		if !values[i].isScalar() {
			return values[i]
		}
	}
	if len(values) == 0 && name != "join" {
		return null // the mean of nothing is not 0
	}
	return e.buildList(values)
}
