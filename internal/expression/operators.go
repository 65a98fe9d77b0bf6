package expression

import (
	"math"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

var arithmetic = map[string]func(a, b float64) float64{
	"-":  func(a, b float64) float64 { return a - b },
	"*":  func(a, b float64) float64 { return a * b },
	"/":  func(a, b float64) float64 { return a / b },
	"%":  math.Mod,
	"**": math.Pow,
	"^":  math.Pow,
}

var textTests = map[string]func(text, part string) bool{
	"contains":   strings.Contains,
	"startsWith": strings.HasPrefix,
	"endsWith":   strings.HasSuffix,
}

// operand is one side of an operator.
type operand struct {
	eval   Func
	name   string
	isText bool // the author means it as text, so it is never read as a number by + or refused by ==
}

func (c *compiler) operand(node ast.Node) operand {
	return operand{eval: c.compile(node), name: nameOf(node), isText: isText(node)}
}

func isText(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.StringNode:
		return true
	case *ast.ArrayNode:
		return slices.ContainsFunc(node.Nodes, isText)
	case *ast.BinaryNode:
		return node.Operator == "+" && (isText(node.Left) || isText(node.Right))
	case *ast.BuiltinNode:
		return slices.Contains([]string{"string", "upper", "lower", "join"}, node.Name)
	}
	return false
}

func (c *compiler) unary(node *ast.UnaryNode) Func {
	switch node.Operator {
	case "!", "not":
		return not(c.truth(node.Node))
	case "+":
		return c.number(node.Node)
	}
	return minus(c.number(node.Node))
}

func not(truth Func) Func {
	return func(e *Env) Value { return negated(truth(e)) }
}

// negated lets a missing value or a Fault pass through.
func negated(v Value) Value {
	if v.Kind == Bool {
		v.Num = 1 - v.Num
	}
	return v
}

func minus(number Func) Func {
	return func(e *Env) Value {
		v := number(e)
		v.Num = 0 - v.Num // unlike -v.Num, this never gives -0
		return v
	}
}

func (c *compiler) binary(node *ast.BinaryNode) Func {
	switch node.Operator {
	case "&&", "and":
		return logic(c.truth(node.Left), c.truth(node.Right), OfBool(false))
	case "||", "or":
		return logic(c.truth(node.Left), c.truth(node.Right), OfBool(true))
	case "==":
		return c.equality(node)
	case "!=":
		return not(c.equality(node))
	case "matches":
		return c.matches(node)
	case "??":
		return coalesce(c.testedForNothing(node.Left, isNoLabel, null), c.compile(node.Right))
	}
	if test, ok := textTests[node.Operator]; ok {
		return c.onPart(node, func(_ *Env, text, part string) Value { return OfBool(test(text, part)) })
	}

	left, right := c.operand(node.Left), c.operand(node.Right)
	switch node.Operator {
	case "+":
		return plus(left, right)
	case "in":
		return membership(c.comparedWith(left, node.Right), c.searchedFor(right, node.Left))
	case "..":
		return onNumbers(left, right, (*Env).span)
	}

	if apply, ok := arithmetic[node.Operator]; ok {
		return onNumbers(left, right, func(_ *Env, a, b float64) Value { return OfNumber(apply(a, b)) })
	}
	if holds, ok := orderings[node.Operator]; ok {
		return inequality(left, right, holds)
	}
	const hint = "see docs/reference/expressions.md for the operators"
	return c.fail("the operator "+node.Operator+" is not supported", hint)
}

// logic is three-valued. False is decisive for &&: either side settles the result by being false, even where the
// other is missing. True is so for ||.
func logic(left, right Func, decisive Value) Func {
	return func(e *Env) Value {
		a := left(e)
		if a.Kind == Fault || (a.Kind == Bool && a.Num == decisive.Num) {
			return a
		}

		b := right(e)
		if a.IsMissing() && b.Kind == Bool && b.Num != decisive.Num {
			return null
		}
		return b
	}
}

func coalesce(left, right Func) Func {
	return func(e *Env) Value {
		v := left(e)
		if v.IsMissing() {
			return right(e)
		}
		return v
	}
}

func onNumbers(left, right operand, apply func(e *Env, a, b float64) Value) Func {
	return func(e *Env) Value {
		a, b := left.eval(e), right.eval(e)
		if a.Kind != Number || b.Kind != Number {
			a, b = a.toNumber(left.name), b.toNumber(right.name)
			if result, settled := propagate(a, b); settled {
				return result
			}
		}
		return apply(e, a.Num, b.Num)
	}
}

// textOperator is what an operator makes of two texts.
type textOperator func(e *Env, a, b string) Value

func onTexts(left, right operand, apply textOperator) Func {
	return func(e *Env) Value {
		a := left.eval(e).toText(left.name)
		b := right.eval(e).toText(right.name)
		if result, settled := propagate(a, b); settled {
			return result
		}
		if !e.spendOnText(len(a.Text) + len(b.Text)) {
			return tooCostly
		}
		return apply(e, a.Text, b.Text)
	}
}

// areWords reports whether both values are text that spells no number.
func areWords(a, b Value) bool {
	_, aIsNumber := a.AsNumber()
	_, bIsNumber := b.AsNumber()
	return a.Kind == Text && b.Kind == Text && !aIsNumber && !bIsNumber
}

// plus joins text and adds anything else, so that "1" + "2" from a file is 3.
func plus(left, right operand) Func {
	if left.isText || right.isText {
		return onTexts(left, right, func(_ *Env, a, b string) Value { return OfText(a + b) })
	}

	return func(e *Env) Value {
		a, b := left.eval(e), right.eval(e)
		if a.Kind == Number && b.Kind == Number {
			return OfNumber(a.Num + b.Num)
		}
		if areWords(a, b) {
			if !e.spendOnText(len(a.Text) + len(b.Text)) {
				return tooCostly
			}
			return OfText(a.Text + b.Text)
		}

		a, b = a.toNumber(left.name), b.toNumber(right.name)
		if result, settled := propagate(a, b); settled {
			return result
		}
		return OfNumber(a.Num + b.Num)
	}
}
