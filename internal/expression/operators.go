package expression

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/recount/recount/internal/scalar"
)

var arithmetic = map[string]func(a, b float64) float64{
	"-":  func(a, b float64) float64 { return a - b },
	"*":  func(a, b float64) float64 { return a * b },
	"/":  func(a, b float64) float64 { return a / b },
	"%":  math.Mod,
	"**": math.Pow,
	"^":  math.Pow,
}

// orderings say whether an operator holds when its left side is less, equal or greater.
var orderings = map[string][3]bool{"<": {true, false, false}, "<=": {true, true, false}, ">": {false, false, true}, ">=": {false, true, true}}

var textTests = map[string]func(text, part string) bool{"contains": strings.Contains, "startsWith": strings.HasPrefix, "endsWith": strings.HasSuffix}

// operand is one side of an operator.
type operand struct {
	eval Func
	name string
	text bool // the author means it as text, so it is never read as a number by + or refused by ==
}

func (c *compiler) operand(node ast.Node) operand {
	return operand{c.compile(node), nameOf(node), isText(node)}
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

func negate(eval Func) Func {
	return func(e *Env) Value {
		v := eval(e)
		if v.Kind == Bool {
			v.Num = 1 - v.Num
		}
		return v
	}
}

func (c *compiler) unary(node *ast.UnaryNode) Func {
	if node.Operator == "!" || node.Operator == "not" {
		return negate(c.truth(node.Node))
	}
	eval := c.number(node.Node)
	if node.Operator == "+" {
		return eval
	}
	return func(e *Env) Value {
		v := eval(e)
		v.Num = 0 - v.Num
		return v
	}
}

func (c *compiler) binary(node *ast.BinaryNode) Func {
	switch node.Operator {
	case "&&", "and":
		return logic(c.truth(node.Left), c.truth(node.Right), 0)
	case "||", "or":
		return logic(c.truth(node.Left), c.truth(node.Right), 1)
	case "==":
		return c.equality(node)
	case "!=":
		return negate(c.equality(node))
	case "matches":
		return c.matches(node)
	}
	left, right := c.operand(node.Left), c.operand(node.Right)
	if apply, ok := arithmetic[node.Operator]; ok {
		return onNumbers(left, right, func(_ *Env, a, b float64) Value { return OfNumber(apply(a, b)) })
	}
	if holds, ok := orderings[node.Operator]; ok {
		return ordering(left, right, holds)
	}
	if test, ok := textTests[node.Operator]; ok {
		return onTexts(left, right, func(_ *Env, a, b string) Value { return OfBool(test(a, b)) })
	}
	switch node.Operator {
	case "+":
		return plus(left, right)
	case "in":
		return membership(left, right)
	case "..":
		return onNumbers(left, right, (*Env).span)
	case "??":
		return func(e *Env) Value {
			if v := left.eval(e); !v.IsMissing() {
				return v
			}
			return right.eval(e)
		}
	}
	return c.fail("the operator "+node.Operator+" is not supported", "see docs/data.md for the operators")
}

// logic is three-valued: either side can settle it by being decisive, whatever the other is.
func logic(left, right Func, decisive float64) Func {
	return func(e *Env) Value {
		a := left(e)
		if a.Kind == Fault || (a.Kind == Bool && a.Num == decisive) {
			return a
		}
		if b := right(e); a.Kind == Bool || b.Kind != Bool || b.Num == decisive {
			return b
		}
		return null
	}
}

func onNumbers(left, right operand, apply func(e *Env, a, b float64) Value) Func {
	return func(e *Env) Value {
		a, b := left.eval(e), right.eval(e)
		if a.Kind != Number || b.Kind != Number {
			a, b = a.toNumber(left.name), b.toNumber(right.name)
			if result, is := unusable(a, b); is {
				return result
			}
		}
		return apply(e, a.Num, b.Num)
	}
}

func onTexts(left, right operand, apply func(e *Env, a, b string) Value) Func {
	return func(e *Env) Value {
		a, b := left.eval(e).toText(left.name), right.eval(e).toText(right.name)
		if result, is := unusable(a, b); is {
			return result
		}
		if !e.spend((len(a.Text) + len(b.Text)) / bytesPerStep) {
			return tooCostly
		}
		return apply(e, a.Text, b.Text)
	}
}

// areWords reports whether both values are text that spells no number.
func areWords(a, b Value) bool {
	_, aIsNumber := a.asNumber()
	_, bIsNumber := b.asNumber()
	return a.Kind == Text && b.Kind == Text && !aIsNumber && !bIsNumber
}

func plus(left, right operand) Func {
	if left.text || right.text {
		return onTexts(left, right, func(_ *Env, a, b string) Value { return OfText(a + b) })
	}
	return func(e *Env) Value {
		a, b := left.eval(e), right.eval(e)
		if a.Kind == Number && b.Kind == Number {
			return OfNumber(a.Num + b.Num)
		}
		if areWords(a, b) {
			if !e.spend((len(a.Text) + len(b.Text)) / bytesPerStep) {
				return tooCostly
			}
			return OfText(a.Text + b.Text)
		}
		a, b = a.toNumber(left.name), b.toNumber(right.name)
		if result, is := unusable(a, b); is {
			return result
		}
		return OfNumber(a.Num + b.Num)
	}
}

func ordering(left, right operand, holds [3]bool) Func {
	return func(e *Env) Value {
		a, b := left.eval(e), right.eval(e)
		if a.Kind == Text && areWords(a, b) {
			return OfBool(holds[strings.Compare(a.Text, b.Text)+1])
		}
		a, b = a.toNumber(left.name), b.toNumber(right.name)
		if result, is := unusable(a, b); is {
			return result
		}
		return OfBool(holds[cmp.Compare(a.Num, b.Num)+1])
	}
}

func (c *compiler) equality(node *ast.BinaryNode) Func {
	for _, sides := range [][2]ast.Node{{node.Left, node.Right}, {node.Right, node.Left}} {
		if _, isNil := sides[1].(*ast.NilNode); isNil {
			eval := c.compile(sides[0])
			return func(e *Env) Value {
				v := eval(e)
				if v.Kind == Fault {
					return v
				}
				return OfBool(v.IsMissing())
			}
		}
	}
	left, right := c.operand(node.Left), c.operand(node.Right)
	return func(e *Env) Value {
		a, b := left.eval(e), right.eval(e)
		if result, is := unusable(a, b); is {
			return result
		}
		same, comparable := e.equal(a, b)
		if comparable || (a.isScalar() && b.isScalar() && (left.text || right.text)) {
			return OfBool(same)
		}
		return Faultf("%s is %s, which cannot be compared with %s", left.name, a.Describe(), b.Describe())
	}
}

// equal compares numbers and truth values by value, however they are spelt, and other text exactly.
func (e *Env) equal(a, b Value) (same, comparable bool) {
	if a.Kind == Text && b.Kind == Text {
		if len(a.Text) != len(b.Text) {
			return false, true
		}
		return a.Text == b.Text || (strings.EqualFold(a.Text, b.Text) && isTruthWord(a.Text)), true
	}
	if a.isScalar() && b.isScalar() {
		if (a.Kind == Text && looksLikeVersion(b)) || (b.Kind == Text && looksLikeVersion(a)) {
			return a.Spelling() == b.Spelling(), true
		}
		x, aIsNumber := a.asNumber()
		y, bIsNumber := b.asNumber()
		return aIsNumber && bIsNumber && x == y, aIsNumber && bIsNumber
	}
	if a, b = unfold(a), unfold(b); a.Kind != b.Kind || a.Kind == Fault {
		return a.IsMissing() && b.IsMissing(), false
	}
	if a.IsMissing() {
		return true, true
	}
	others := e.elements(b)
	c := e.children(a)
	for c.next() {
		if c.index >= len(others) {
			return false, true
		}
		other := others[c.index]
		if a.Kind == Object {
			other = e.lookUp(b, c.key)
		}
		if same, _ := e.equal(c.value, other); !same {
			return false, true
		}
	}
	return c.index == len(others), true
}

func isTruthWord(text string) bool {
	_, is := scalar.ParseTruth(text)
	return is
}

// looksLikeVersion reports whether a CSV cell is spelt like 3.10, which as a label is not 3.1.
func looksLikeVersion(v Value) bool { return v.Places == 2 && v.Num != math.Trunc(v.Num) }

func membership(left, right operand) Func {
	return func(e *Env) Value {
		item, among := left.eval(e), unfold(right.eval(e))
		if result, is := unusable(item, among); is {
			return result
		}
		if among.Kind == Object {
			return OfBool(e.member(among, item).Kind != Absent)
		}
		if among.Kind != List {
			return among.wrong(right.name, "an array (for text, write `contains`)")
		}
		result := OfBool(false)
		for c := e.children(among); c.next(); {
			if c.value.IsMissing() {
				result = null
			} else if same, _ := e.equal(item, c.value); same {
				return OfBool(true)
			}
		}
		return result
	}
}

func (e *Env) span(from, to float64) Value {
	count := int(min(max(to-from+1, 0), MaxSteps+1))
	if !e.spend(count) {
		return tooCostly
	}
	values := make([]Value, count)
	for i := range values {
		values[i] = OfNumber(from + float64(i))
	}
	return e.build(List, nil, values)
}

func (c *compiler) matches(node *ast.BinaryNode) Func {
	var fixed *regexp.Regexp
	if literal, ok := node.Right.(*ast.StringNode); ok {
		var err error
		if fixed, err = regexp.Compile(literal.Value); err != nil {
			return c.fail(err.Error(), "patterns are in RE2's syntax")
		}
	}
	return onTexts(c.operand(node.Left), c.operand(node.Right), func(e *Env, text, source string) Value {
		if !e.spend(len(text) * len(source) / bytesPerStep / 8) {
			return tooCostly
		}
		if fixed != nil {
			return OfBool(fixed.MatchString(text))
		}
		if e.pattern == nil || e.pattern.String() != source {
			var err error
			if e.pattern, err = regexp.Compile(strings.Clone(source)); err != nil {
				return Faultf("%v", err)
			}
		}
		return OfBool(e.pattern.MatchString(text))
	})
}
