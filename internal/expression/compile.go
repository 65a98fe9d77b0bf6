package expression

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
)

// wholeRow is expr's name for the row, through which any field can be named: $env["a b"].
const wholeRow = "$env"

// compiler turns the tree of one expression into closures.
type compiler struct {
	program   *Program
	pos       diag.Pos
	variables []variable // innermost last
	uses      []*field
	expr      Expr // what it rests on directly
}

// variable is a name made by `let`, or "#", "#index" or "#acc" inside a predicate.
type variable struct {
	name  string
	local int
}

func constant(v Value) Func { return func(*Env) Value { return v } }

func local(index int) Func { return func(e *Env) Value { return e.locals[index] } }

// nameOf is how a message refers to part of an expression.
func nameOf(node ast.Node) string {
	if predicate, ok := node.(*ast.PredicateNode); ok {
		node = predicate.Node
	}
	return fmt.Sprintf("%.60s", node)
}

func (c *compiler) fail(message, hint string) Func {
	c.program.Faults.Error(c.pos, diag.CodeBadExpression, message, hint)
	c.expr.Broken = true
	return constant(null)
}

func (c *compiler) compile(node ast.Node) Func {
	if path, ok := c.staticPath(node); ok {
		return c.path(path)
	}
	switch node := node.(type) {
	case *ast.NilNode:
		return constant(null)
	case *ast.BoolNode:
		return constant(OfBool(node.Value))
	case *ast.IntegerNode:
		return constant(OfJSON(strconv.Itoa(node.Value)))
	case *ast.FloatNode:
		return constant(OfNumber(node.Value))
	case *ast.StringNode:
		return constant(OfText(node.Value))
	case *ast.IdentifierNode:
		return c.variable(node.Value)
	case *ast.PointerNode:
		return c.variable("#" + node.Name)
	case *ast.ChainNode:
		return c.compile(node.Node)
	case *ast.PredicateNode:
		return c.compile(node.Node)
	case *ast.MemberNode:
		if name, ok := node.Property.(*ast.StringNode); ok {
			return c.named(c.compile(node.Node), name.Value, !isTable(node.Node))
		}
		of, key := c.compile(node.Node), c.compile(node.Property)
		return func(e *Env) Value { return e.member(of(e), key(e)) }
	case *ast.UnaryNode:
		return c.unary(node)
	case *ast.BinaryNode:
		return c.binary(node)
	case *ast.ConditionalNode:
		return c.conditional(node)
	case *ast.VariableDeclaratorNode:
		return c.let(node)
	case *ast.ArrayNode:
		values := c.compileAll(node.Nodes)
		return func(e *Env) Value { return e.build(List, nil, evalAll(e, values)) }
	case *ast.MapNode:
		return c.object(node)
	case *ast.SliceNode:
		return c.slice(node)
	case *ast.BuiltinNode:
		return c.builtin(node)
	case *ast.CallNode:
		return c.call(node)
	}
	return c.fail("cannot use "+nameOf(node)+" in a field", "write one expression; `let name = value; ...` may come before it")
}

// isTable reports whether the author wrote the object out, so that a name it lacks is no misspelling of the data.
func isTable(node ast.Node) bool {
	_, is := node.(*ast.MapNode)
	return is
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

// staticPath recognises a field with fixed steps into it, which the scanner can find without reading the rest.
func (c *compiler) staticPath(node ast.Node) (path []string, ok bool) {
	switch node := node.(type) {
	case *ast.IdentifierNode:
		return []string{node.Value}, node.Value != wholeRow && c.findVariable(node.Value) < 0
	case *ast.ChainNode:
		return c.staticPath(node.Node)
	case *ast.MemberNode:
		if root, isName := node.Node.(*ast.IdentifierNode); !isName || root.Value != wholeRow {
			if path, ok = c.staticPath(node.Node); !ok {
				return nil, false
			}
		}
		switch property := node.Property.(type) {
		case *ast.StringNode:
			return append(path, property.Value), true
		case *ast.IntegerNode:
			return append(path, strconv.Itoa(property.Value)), true
		}
	}
	return nil, false
}

func (c *compiler) path(path []string) Func {
	f, rest := c.program.findField(path)
	if f == nil {
		index := c.program.Input(recipe.Word{Text: strings.Join(path, "."), Pos: c.pos})
		c.expr.Inputs = append(c.expr.Inputs, index)
		return func(e *Env) Value { return e.Inputs[index] }
	}
	c.uses = append(c.uses, f)
	eval := local(f.local)
	for _, name := range rest {
		eval = c.named(eval, name, true)
	}
	return eval
}

// named is of.name. If probed, it notes whether any object has the name, so that a misspelling is caught.
func (c *compiler) named(of Func, name string, probed bool) Func {
	key := OfText(name)
	if !probed {
		return func(e *Env) Value { return e.member(of(e), key) }
	}
	index := len(c.program.Members)
	c.expr.Members = append(c.expr.Members, index)
	c.program.Members = append(c.program.Members, recipe.Word{Text: name, Pos: c.pos})
	return func(e *Env) Value {
		object := of(e)
		v := e.member(object, key)
		if probe := &e.Probes[index]; v.Kind != Absent {
			probe.Found = probe.Found || !object.IsMissing()
		} else if !probe.Sought {
			probe.Sought = true
			if object.Kind == Object {
				probe.Example = strings.Clone(object.Text)
			}
		}
		return v
	}
}

func (c *compiler) findVariable(name string) int {
	for _, v := range slices.Backward(c.variables) {
		if v.name == name {
			return v.local
		}
	}
	return -1
}

func (c *compiler) variable(name string) Func {
	if index := c.findVariable(name); index >= 0 {
		return local(index)
	}
	return c.fail("cannot use "+name+" here", `name a field, as in model or $env["a b"]; # stands only inside all(), count() and the like`)
}

// scoped compiles node with new variables, which get consecutive locals from first on.
func (c *compiler) scoped(node ast.Node, names ...string) (eval Func, first int) {
	first = c.program.locals
	for _, name := range names {
		c.variables = append(c.variables, variable{name, c.program.newLocal()})
	}
	eval = c.compile(node)
	c.variables = c.variables[:len(c.variables)-len(names)]
	return eval, first
}

func (c *compiler) let(node *ast.VariableDeclaratorNode) Func {
	value := c.compile(node.Value)
	body, index := c.scoped(node.Expr, node.Name)
	return func(e *Env) Value {
		e.locals[index] = value(e)
		return body(e)
	}
}

func (c *compiler) conditional(node *ast.ConditionalNode) Func {
	if node.Cond == node.Exp1 {
		return c.fail("?: is not supported", "write ?? to replace a missing value")
	}
	condition, yes, no := c.truth(node.Cond), c.compile(node.Exp1), c.compile(node.Exp2)
	return func(e *Env) Value {
		switch v := condition(e); {
		case v.Kind != Bool:
			return v
		case v.Num == 1:
			return yes(e)
		}
		return no(e)
	}
}

func (c *compiler) object(node *ast.MapNode) Func {
	var keys, values []Func
	for _, pair := range node.Pairs {
		pair := pair.(*ast.PairNode)
		keys, values = append(keys, c.compile(pair.Key)), append(values, c.compile(pair.Value))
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
		return e.build(Object, names, evalAll(e, values))
	}
}

func (c *compiler) slice(node *ast.SliceNode) Func {
	of, name := c.compile(node.Node), nameOf(node.Node)
	from, to := constant(OfNumber(0)), constant(OfNumber(1<<31))
	if node.From != nil {
		from = c.number(node.From)
	}
	if node.To != nil {
		to = c.number(node.To)
	}
	return func(e *Env) Value {
		v, low, high := of(e), from(e), to(e)
		if result, is := unusable(low, high); is {
			return result
		}
		if v.Kind == List {
			return e.build(List, nil, between(e.elements(v), low.Num, high.Num))
		}
		if v = v.toText(name); v.Kind != Text {
			return v
		}
		if !e.spend(len(v.Text) / bytesPerStep) {
			return tooCostly
		}
		return OfText(string(between([]rune(v.Text), low.Num, high.Num)))
	}
}

// between is items[from:to], where a negative bound counts from the end and none is out of range.
func between[T any](items []T, from, to float64) []T {
	bound := func(n float64) int {
		if n < 0 {
			n += float64(len(items))
		}
		return int(min(max(n, 0), float64(len(items))))
	}
	return items[min(bound(from), bound(to)):bound(to)]
}

func (c *compiler) truth(node ast.Node) Func {
	eval, name := c.compile(node), nameOf(node)
	return func(e *Env) Value { return eval(e).AsTruth(name) }
}

func (c *compiler) number(node ast.Node) Func {
	eval, name := c.compile(node), nameOf(node)
	return func(e *Env) Value { return eval(e).toNumber(name) }
}
