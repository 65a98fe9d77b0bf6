package expression

import (
	"github.com/expr-lang/expr/ast"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// Assumption is a place where the language gives an answer that an author may not expect. Whether that matters to a
// row is found by evaluating the row again, with the opposite answer.
type Assumption struct {
	Kind    AssumptionKind
	Source  recipe.Word // the whole expression
	Subject string      // what it is about, as written
}

// AssumptionKind says what is assumed.
type AssumptionKind uint8

// The kinds of Assumption.
const (
	EmptyListPasses AssumptionKind = iota // all(checks, .passed) is true where there are no checks
	WordIsValue                           // error != nil is true where error is the text "null"
)

// Assumed lists the assumptions that the last row rested on, by their indexes in Program.Assumptions.
func (e *Env) Assumed() []int { return e.assumed }

// Deny gives one assumption the opposite answer, from the next row on.
func (e *Env) Deny(assumption int) { e.denied = assumption }

// deniesNothing is Env.denied until Deny is called.
const deniesNothing = -1

// assume notes that the row rests on an assumption, and reports whether that stands.
func (e *Env) assume(assumption int) (stands bool) {
	e.assumed = lists.AppendOnce(e.assumed, assumption)
	return assumption != e.denied
}

func (c *compiler) addAssumption(kind AssumptionKind, subject ast.Node) (index int) {
	assumption := Assumption{Kind: kind, Source: c.source, Subject: nameOf(subject)}
	c.program.Assumptions = append(c.program.Assumptions, assumption)
	return len(c.program.Assumptions) - 1
}

// isNoLabel is scalar.SpellsNothing, less what an author may well mean as a label.
func isNoLabel(text string) bool { return text != "" && text != "none" && scalar.SpellsNothing(text) }

// isUnlikeEmpty is scalar.SpellsNothing, less the empty text itself.
func isUnlikeEmpty(text string) bool { return text != "" && scalar.SpellsNothing(text) }

// testedForNothing compiles a part that is tested for having no value. Were its text taken for none, it would be blank.
func (c *compiler) testedForNothing(node ast.Node, isDoubtful func(text string) bool, blank Value) Func {
	eval := c.compile(node)
	index := c.addAssumption(WordIsValue, node)
	return func(e *Env) Value {
		v := eval(e)
		if v.Kind == Text && isDoubtful(v.Text) && !e.assume(index) {
			return blank
		}
		return v
	}
}

var (
	// An attempt with no checks has passed none, but one with no errors has made none.
	aboutChecks = lazy.Compile(`(?i)check|test|assert|result|grade|criteri|rubric|pass|fail|correct|\bok\b`)
	aboutFaults = lazy.Compile(`(?i)fail|error|violation|warning|issue|exception|problem`)
)

// watchEmptyList makes a test that passes for an empty list note when it does so.
func (c *compiler) watchEmptyList(node ast.Node, eval Func) Func {
	loop := passesIfEmpty(node)
	if loop == nil || aboutFaults.MatchString(nameOf(loop.Arguments[0])) {
		return eval
	}

	index := c.addAssumption(EmptyListPasses, loop.Arguments[0])
	return func(e *Env) Value {
		v := eval(e)
		if e.loopWasEmpty && v == OfBool(true) {
			return OfBool(e.assume(index))
		}
		return v
	}
}

// passesIfEmpty gives the loop of a test that says that every check passed, or that none failed; or else nil.
func passesIfEmpty(node ast.Node) *ast.BuiltinNode {
	if all := callOf(node, "all"); all != nil {
		return all
	}

	none := callOf(node, "none")
	switch node := node.(type) {
	case *ast.UnaryNode:
		none = callOf(node.Node, "any")
	case *ast.BinaryNode:
		if node.Operator != "==" {
			return nil
		}
		if every := countsEvery(node.Left, node.Right); every != nil {
			return every
		}
		if every := countsEvery(node.Right, node.Left); every != nil {
			return every
		}
		if node.Right.String() == "0" {
			none = countingLoop(node.Left)
		}
	}
	if none == nil || !aboutChecks.MatchString(none.String()) {
		return nil
	}
	return none
}

// countsEvery gives the loop of count(checks, .passed) == len(checks), or nil.
func countsEvery(count, length ast.Node) *ast.BuiltinNode {
	loop := countingLoop(count)
	if loop == nil || length.String() != "len("+loop.Arguments[0].String()+")" {
		return nil
	}
	return loop
}

// countingLoop gives the loop of count(list, ...) or len(filter(list, ...)), or nil.
func countingLoop(node ast.Node) *ast.BuiltinNode {
	if length := callOf(node, "len"); length != nil {
		return callOf(length.Arguments[0], "filter")
	}
	return callOf(node, "count")
}

// callOf gives the node if it calls that builtin on something, or else nil.
func callOf(node ast.Node, name string) *ast.BuiltinNode {
	call, isCall := node.(*ast.BuiltinNode)
	if !isCall || call.Name != name || len(call.Arguments) == 0 {
		return nil
	}
	return call
}
