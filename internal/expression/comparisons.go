package expression

import (
	"cmp"
	"math"
	"regexp"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/recount/recount/internal/scalar"
)

// ordering says whether an operator holds when its left side is less, equal or greater.
type ordering struct{ less, equal, greater bool }

var orderings = map[string]ordering{
	"<":  {less: true},
	"<=": {less: true, equal: true},
	">":  {greater: true},
	">=": {greater: true, equal: true},
}

// holdsFor takes the result of a function such as cmp.Compare.
func (o ordering) holdsFor(comparison int) bool {
	switch {
	case comparison < 0:
		return o.less
	case comparison > 0:
		return o.greater
	}
	return o.equal
}

func inequality(left, right operand, order ordering) Func {
	return func(e *Env) Value {
		a, b := left.eval(e), right.eval(e)
		if a.Kind == Text && areWords(a, b) { // the first test spares numbers a call
			return OfBool(order.holdsFor(strings.Compare(a.Text, b.Text)))
		}

		a, b = a.toNumber(left.name), b.toNumber(right.name)
		if result, settled := propagate(a, b); settled {
			return result
		}
		return OfBool(order.holdsFor(cmp.Compare(a.Num, b.Num)))
	}
}

func (c *compiler) equality(node *ast.BinaryNode) Func {
	if _, isNil := node.Right.(*ast.NilNode); isNil {
		return equalsNil(c.testedForNothing(node.Left, scalar.SpellsNothing, null))
	}
	if _, isNil := node.Left.(*ast.NilNode); isNil {
		return equalsNil(c.testedForNothing(node.Right, scalar.SpellsNothing, null))
	}

	left, right := c.sideOfEquality(node.Left, node.Right), c.sideOfEquality(node.Right, node.Left)
	meantAsText := left.isText || right.isText
	return func(e *Env) Value {
		a, b := left.eval(e), right.eval(e)
		if result, settled := propagate(a, b); settled {
			return result
		}

		same, canCompare := e.equal(a, b)
		if canCompare || (meantAsText && a.isScalar() && b.isScalar()) {
			return OfBool(same)
		}
		return Faultf("%s is %s, which cannot be compared with %s", left.name, a.Describe(), b.Describe())
	}
}

// sideOfEquality compiles one side of ==, given the other.
func (c *compiler) sideOfEquality(node, other ast.Node) operand {
	text, isText := other.(*ast.StringNode)
	if !isText {
		return c.operand(node)
	}
	if text.Value == "" {
		return operand{eval: c.testedForNothing(node, isUnlikeEmpty, OfText("")), name: nameOf(node)}
	}
	return c.comparedWith(c.operand(node), other)
}

// equalsNil is the one comparison through which a missing value does not pass.
func equalsNil(eval Func) Func {
	return func(e *Env) Value {
		v := eval(e)
		if v.Kind == Fault {
			return v
		}
		return OfBool(v.IsMissing())
	}
}

// equal compares numbers and truth values by value, however they are written, and other text exactly.
func (e *Env) equal(a, b Value) (same, canCompare bool) {
	if a.Kind == Text && b.Kind == Text {
		if len(a.Text) != len(b.Text) {
			return false, true
		}
		return a.Text == b.Text || isSameTruthWord(a.Text, b.Text), true
	}
	if a.isScalar() && b.isScalar() {
		if (a.Kind == Text && looksLikeVersion(b)) || (b.Kind == Text && looksLikeVersion(a)) {
			return a.Spelling() == b.Spelling(), true
		}
		x, aIsNumber := a.AsNumber()
		y, bIsNumber := b.AsNumber()
		areNumbers := aIsNumber && bIsNumber
		return areNumbers && x == y, areNumbers
	}

	a, b = unfold(a), unfold(b)
	if a.Kind != b.Kind || a.Kind == Fault {
		return a.IsMissing() && b.IsMissing(), false
	}
	return a.IsMissing() || e.equalChildren(a, b), true
}

// equalChildren compares two lists element by element, or two objects key by key.
func (e *Env) equalChildren(a, b Value) bool {
	others := e.elements(b)
	child := e.children(a)
	for child.next() {
		if child.index >= len(others) {
			return false
		}
		other := others[child.index]
		if a.Kind == Object {
			other = e.lookUp(b, child.key)
		}
		if same, _ := e.equal(child.value, other); !same {
			return false
		}
	}
	return child.index == len(others)
}

// isSameTruthWord holds for "TRUE" and "true", but not for "A" and "a".
func isSameTruthWord(a, b string) bool {
	if !strings.EqualFold(a, b) {
		return false
	}
	_, isTruth := scalar.ParseTruth(a)
	return isTruth
}

// looksLikeVersion reports whether a CSV cell is written like 3.10, which as a label is not 3.1.
func looksLikeVersion(v Value) bool { return v.Places == 2 && v.Num != math.Trunc(v.Num) }

// membership looks among an object's keys or a list's elements. An item that is not found might be a missing
// element, so the result is then missing.
func membership(left, right operand) Func {
	return func(e *Env) Value {
		item := left.eval(e)
		among := unfold(right.eval(e))
		if result, settled := propagate(item, among); settled {
			return result
		}
		if among.Kind == Object {
			return OfBool(e.member(among, item).Kind != Absent)
		}
		if among.Kind != List {
			return among.wrongType(right.name, "an array (for text, write `contains`)")
		}

		ifNotFound := OfBool(false)
		for child := e.children(among); child.next(); {
			if child.value.IsMissing() {
				ifNotFound = null
				continue
			}
			if same, _ := e.equal(item, child.value); same {
				return OfBool(true)
			}
		}
		return ifNotFound
	}
}

// A match can cost the length of its text times that of its pattern. This much of that product is one step.
const matchingPerStep = 8 * bytesPerStep

func (c *compiler) matches(node *ast.BinaryNode) Func {
	var fixed *regexp.Regexp // nil where the pattern depends on the row
	if written, ok := node.Right.(*ast.StringNode); ok {
		pattern, err := regexp.Compile(written.Value)
		if err != nil {
			return c.fail(err.Error(), "patterns are in RE2's syntax")
		}
		fixed = pattern
	}

	return c.onPart(node, func(e *Env, text, source string) Value {
		if !e.spend(len(text) * len(source) / matchingPerStep) {
			return tooCostly
		}
		if fixed != nil {
			return OfBool(fixed.MatchString(text))
		}
		return e.match(text, source)
	})
}

// match keeps the last pattern, since rows often share one.
func (e *Env) match(text, source string) Value {
	if e.pattern == nil || e.pattern.String() != source {
		pattern, err := regexp.Compile(strings.Clone(source))
		if err != nil {
			return Faultf("%v", err)
		}
		e.pattern = pattern
	}
	return OfBool(e.pattern.MatchString(text))
}
