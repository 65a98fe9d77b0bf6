package expression

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
)

// compiler turns the tree of one expression into closures.
type compiler struct {
	program   *Program
	source    recipe.Word
	variables []variable // innermost last

	// What the expression rests on directly.
	uses      []*field
	inputs    []int
	members   []int
	textTests []int

	arithmetic ColumnFunc // of the whole expression, if it is plain arithmetic
	broken     bool
}

func (c *compiler) parse(source string) Func {
	if len(source) > MaxLength {
		return c.fail(fmt.Sprintf("the expression is longer than %d bytes", MaxLength), "split it into several fields")
	}

	tree, err := parser.Parse(source)
	if err != nil {
		message := fmt.Sprintf("cannot read the expression %.80q: %s", source, describeSyntaxError(err))
		hint := `compare with ==, put text in quotes, and write $env["a b"] for a field with an unusual name`
		return c.fail(message, hint)
	}
	eval := c.compile(tree.Node)
	c.arithmetic = c.onColumns(tree.Node)
	return eval
}

func describeSyntaxError(err error) string {
	var syntax *file.Error
	if errors.As(err, &syntax) {
		return fmt.Sprintf("%s at character %d", syntax.Message, syntax.Column+1)
	}
	return err.Error()
}

// finish gathers what the expression rests on, directly or through computed fields.
func (c *compiler) finish(eval Func) Expr {
	expr := Expr{Eval: eval, Inputs: union(c.inputs, nil), Members: c.members, TextTests: c.textTests, Broken: c.broken}
	expr.OnColumns = c.arithmetic
	for _, used := range c.uses {
		expr.Inputs = union(expr.Inputs, used.expr.Inputs)
		expr.Members = union(expr.Members, used.expr.Members)
		expr.TextTests = union(expr.TextTests, used.expr.TextTests)
		expr.Broken = expr.Broken || used.expr.Broken
	}
	return expr
}

// union lists the indexes in either of two lists, in order and each once.
func union(a, b []int) []int {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

// fail reports a part that does not compile, and gives a missing value to stand for it.
func (c *compiler) fail(message, hint string) Func {
	c.program.Faults.Error(c.source.Pos, diag.CodeBadExpression, message, hint)
	c.broken = true
	return constant(null)
}

// nameOf is how a message refers to part of an expression.
func nameOf(node ast.Node) string {
	if predicate, ok := node.(*ast.PredicateNode); ok {
		node = predicate.Node
	}
	return fmt.Sprintf("%.60s", node)
}

func (c *compiler) compile(node ast.Node) Func {
	if value, ok := literal(node); ok {
		return constant(value)
	}
	if path, ok := c.staticPath(node); ok {
		return c.path(path)
	}

	switch node := node.(type) {
	case *ast.IdentifierNode:
		return c.variable(node.Value)
	case *ast.PointerNode:
		return c.variable("#" + node.Name)
	case *ast.ChainNode:
		return c.compile(node.Node)
	case *ast.PredicateNode:
		return c.compile(node.Node)
	case *ast.MemberNode:
		return c.member(node)
	case *ast.UnaryNode:
		return c.watchEmptyList(node, c.unary(node))
	case *ast.BinaryNode:
		return c.watchEmptyList(node, c.binary(node))
	case *ast.ConditionalNode:
		return c.conditional(node)
	case *ast.VariableDeclaratorNode:
		return c.let(node)
	case *ast.ArrayNode:
		return c.array(node)
	case *ast.MapNode:
		return c.object(node)
	case *ast.SliceNode:
		return c.slice(node)
	case *ast.BuiltinNode:
		return c.watchEmptyList(node, c.builtin(node))
	case *ast.CallNode:
		return c.call(node)
	}
	hint := "write one expression; `let name = value; ...` may come before it"
	return c.fail("cannot use "+nameOf(node)+" in a field", hint)
}

func literal(node ast.Node) (Value, bool) {
	switch node := node.(type) {
	case *ast.NilNode:
		return null, true
	case *ast.BoolNode:
		return OfBool(node.Value), true
	case *ast.IntegerNode:
		return OfJSON(strconv.Itoa(node.Value)), true // a long id stays text, as it does in a row
	case *ast.FloatNode:
		return OfNumber(node.Value), true
	case *ast.StringNode:
		return OfText(node.Value), true
	}
	return Value{}, false
}

func constant(v Value) Func { return func(*Env) Value { return v } }

// truth compiles a part that must be true or false.
func (c *compiler) truth(node ast.Node) Func {
	eval := c.compile(node)
	name := nameOf(node)
	return func(e *Env) Value { return eval(e).AsTruth(name) }
}

// number compiles a part that must be a number.
func (c *compiler) number(node ast.Node) Func {
	eval := c.compile(node)
	name := nameOf(node)
	return func(e *Env) Value { return eval(e).toNumber(name) }
}

func (c *compiler) compileAll(nodes []ast.Node) []Func {
	funcs := make([]Func, len(nodes))
	for i, node := range nodes {
		funcs[i] = c.compile(node)
	}
	return funcs
}

func evalAll(e *Env, funcs []Func) []Value {
	values := make([]Value, len(funcs))
	for i, eval := range funcs {
		values[i] = eval(e)
	}
	return values
}

func (c *compiler) conditional(node *ast.ConditionalNode) Func {
	if node.Cond == node.Exp1 { // the parser reads a ?: b as a ? a : b
		return c.fail("?: is not supported", "write ?? to replace a missing value")
	}

	condition := c.truth(node.Cond)
	ifTrue := c.compile(node.Exp1)
	ifFalse := c.compile(node.Exp2)
	return func(e *Env) Value {
		holds := condition(e)
		if holds.Kind != Bool {
			return holds
		}
		if holds.Num == 1 {
			return ifTrue(e)
		}
		return ifFalse(e)
	}
}

func (c *compiler) array(node *ast.ArrayNode) Func {
	elements := c.compileAll(node.Nodes)
	return func(e *Env) Value { return e.buildList(evalAll(e, elements)) }
}

func (c *compiler) object(node *ast.MapNode) Func {
	var keys, values []Func
	for _, pair := range node.Pairs {
		pair := pair.(*ast.PairNode)
		keys = append(keys, c.compile(pair.Key))
		values = append(values, c.compile(pair.Value))
	}

	return func(e *Env) Value {
		names := make([]string, len(keys))
		for i, key := range keys {
			name := key(e).toText("a key")
			if name.Kind != Text {
				return name
			}
			names[i] = name.Text
		}
		return e.buildObject(names, evalAll(e, values))
	}
}

// slice compiles whole[from:to], of a list or of the characters of text.
func (c *compiler) slice(node *ast.SliceNode) Func {
	const pastAnyEnd = 1 << 31
	whole := c.operand(node.Node)
	from := c.numberOr(node.From, 0)
	to := c.numberOr(node.To, pastAnyEnd)

	return func(e *Env) Value {
		v := whole.eval(e)
		start, end := from(e), to(e)
		if result, settled := propagate(start, end); settled {
			return result
		}
		if v.Kind == List {
			return e.buildList(between(e.elements(v), start.Num, end.Num))
		}

		v = v.toText(whole.name)
		if v.Kind != Text {
			return v
		}
		if !e.spendOnText(len(v.Text)) {
			return tooCostly
		}
		return OfText(string(between([]rune(v.Text), start.Num, end.Num)))
	}
}

// numberOr compiles a number that the author may leave out.
func (c *compiler) numberOr(node ast.Node, fallback float64) Func {
	if node == nil {
		return constant(OfNumber(fallback))
	}
	return c.number(node)
}
