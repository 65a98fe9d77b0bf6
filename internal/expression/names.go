package expression

import (
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/recount/recount/internal/recipe"
)

// wholeRow is expr's name for the row, through which any field can be named: $env["a b"].
const wholeRow = "$env"

// variable is a name made by `let`, or "#", "#index" or "#acc" inside a loop.
type variable struct {
	name  string
	local int // the index of its value in Env.locals
}

func local(index int) Func { return func(e *Env) Value { return e.locals[index] } }

// staticPath recognises a field with fixed steps into it, such as usage.calls[0], which the scanner can find
// without reading the rest.
func (c *compiler) staticPath(node ast.Node) (path []string, ok bool) {
	switch node := node.(type) {
	case *ast.IdentifierNode:
		_, isVariable := c.findVariable(node.Value)
		return []string{node.Value}, node.Value != wholeRow && !isVariable
	case *ast.ChainNode:
		return c.staticPath(node.Node)
	case *ast.MemberNode:
		step, isFixed := fixedStep(node.Property)
		if !isFixed {
			return nil, false
		}
		if isWholeRow(node.Node) {
			return []string{step}, true
		}
		parent, ok := c.staticPath(node.Node)
		return append(parent, step), ok
	}
	return nil, false
}

func fixedStep(property ast.Node) (step string, ok bool) {
	switch property := property.(type) {
	case *ast.StringNode:
		return property.Value, true
	case *ast.IntegerNode:
		return strconv.Itoa(property.Value), true
	}
	return "", false
}

func isWholeRow(node ast.Node) bool {
	identifier, ok := node.(*ast.IdentifierNode)
	return ok && identifier.Value == wholeRow
}

// path compiles a path that starts at a computed field, or else is an input of the program.
func (c *compiler) path(path []string) Func {
	computed, rest := c.program.findField(path)
	if computed == nil {
		index := c.input(path)
		c.inputs = append(c.inputs, index)
		return func(e *Env) Value { return e.Inputs[index] }
	}

	c.uses = append(c.uses, computed)
	eval := local(computed.local)
	for _, name := range rest {
		eval = c.probedMember(eval, name)
	}
	return eval
}

// input is the index in Program.Inputs of a path of the raw row.
func (c *compiler) input(path []string) int {
	return c.program.Input(recipe.Word{Text: strings.Join(path, "."), Pos: c.source.Pos})
}

// member compiles of.name or of[key], where that is no static path.
func (c *compiler) member(node *ast.MemberNode) Func {
	of := c.compile(node.Node)
	name, isNamed := node.Property.(*ast.StringNode)
	// A name that is not in an object that the author wrote out is no misspelling of the data.
	_, isWrittenOut := node.Node.(*ast.MapNode)
	if isNamed && !isWrittenOut {
		return c.probedMember(of, name.Value)
	}

	key := c.compile(node.Property)
	return func(e *Env) Value { return e.member(of(e), key(e)) }
}

// probedMember compiles of.name. It notes whether any object has the name, so that a misspelling is caught.
func (c *compiler) probedMember(of Func, name string) Func {
	index := len(c.program.Members)
	c.program.Members = append(c.program.Members, recipe.Word{Text: name, Pos: c.source.Pos})
	c.members = append(c.members, index)

	key := OfText(name)
	return func(e *Env) Value {
		object := of(e)
		member := e.member(object, key)

		probe := &e.Probes[index]
		if member.Kind != Absent {
			probe.Found = probe.Found || !object.IsMissing()
		} else if !probe.Sought {
			probe.Sought = true
			if object.Kind == Object {
				probe.Example = strings.Clone(object.Text)
			}
		}
		return member
	}
}

func (c *compiler) findVariable(name string) (index int, found bool) {
	for _, v := range slices.Backward(c.variables) {
		if v.name == name {
			return v.local, true
		}
	}
	return 0, false
}

func (c *compiler) variable(name string) Func {
	if index, found := c.findVariable(name); found {
		return local(index)
	}
	hint := `name a field, as in model or $env["a b"]; # stands only inside all(), count() and the like`
	return c.fail("cannot use "+name+" here", hint)
}

// scoped compiles node with new variables, which get consecutive locals from first on.
func (c *compiler) scoped(node ast.Node, names ...string) (eval Func, first int) {
	first = c.program.locals
	outer := len(c.variables)
	for _, name := range names {
		c.variables = append(c.variables, variable{name: name, local: c.program.newLocal()})
	}

	eval = c.compile(node)
	c.variables = c.variables[:outer]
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
