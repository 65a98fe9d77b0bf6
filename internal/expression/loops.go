package expression

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// loops are the builtins that run an expression on each element of an array, as in all(checks, .passed).
var loops = map[string]func(l *loop, e *Env, list Value) Value{
	"all":           (*loop).all,
	"any":           (*loop).any,
	"none":          (*loop).none,
	"one":           (*loop).one,
	"count":         (*loop).count,
	"sum":           (*loop).sum,
	"map":           (*loop).transform,
	"filter":        (*loop).filter,
	"find":          (*loop).find,
	"findIndex":     (*loop).findIndex,
	"findLast":      (*loop).findLast,
	"findLastIndex": (*loop).findLastIndex,
	"reduce":        (*loop).reduce,
	"sortBy":        (*loop).sortBy,
	"groupBy":       (*loop).groupBy,
}

// loop is one call of such a builtin.
type loop struct {
	body       Func
	bodyName   string
	firstLocal int
	third      Func // the argument after the body, or nil
}

// The variables of a loop, counted from its first local.
const (
	elementLocal     = iota // #
	indexLocal              // #index
	accumulatorLocal        // #acc
)

func (c *compiler) loop(node *ast.BuiltinNode) Func {
	list := c.operand(node.Arguments[0])

	var body ast.Node = &ast.PointerNode{} // sum(list) is sum(list, #)
	if len(node.Arguments) > 1 {
		body = node.Arguments[1]
	}
	variables := []string{"#", "#index"}
	if node.Name == "reduce" {
		variables = append(variables, "#acc")
	}
	eval, firstLocal := c.scoped(body, variables...)

	l := &loop{body: chargeByLength(eval, body), bodyName: nameOf(body), firstLocal: firstLocal}
	if len(node.Arguments) > 2 {
		l.third = c.compile(node.Arguments[2])
	}

	c.program.loops++
	run := loops[node.Name]
	return func(e *Env) Value {
		v := unfold(list.eval(e))
		if v.Kind != List {
			return v.wrongType(list.name, "an array")
		}
		result := run(l, e, v)
		e.loopWasEmpty = e.isEmpty(v)
		return result
	}
}

// chargeByLength makes a long body cost more than a step for each element.
func chargeByLength(eval Func, body ast.Node) Func {
	const charactersPerStep = 32
	steps := len(body.String()) / charactersPerStep
	if steps == 0 {
		return eval
	}
	return func(e *Env) Value {
		e.spend(steps)
		return eval(e)
	}
}

// apply evaluates the body on one element.
func (l *loop) apply(e *Env, index int, element Value) Value {
	e.locals[l.firstLocal+elementLocal] = element
	e.locals[l.firstLocal+indexLocal] = Value{Kind: Number, Num: float64(index)}
	return l.body(e)
}

func (l *loop) all(e *Env, list Value) Value { return negated(l.some(e, list, OfBool(false))) }

func (l *loop) any(e *Env, list Value) Value { return l.some(e, list, OfBool(true)) }

func (l *loop) none(e *Env, list Value) Value { return negated(l.some(e, list, OfBool(true))) }

// some tells whether the body gives the sought truth value for some element. Where it does for none but is missing
// for one, there is no telling.
func (l *loop) some(e *Env, list, sought Value) Value {
	ifNotFound := OfBool(false)
	for child := e.children(list); child.next(); {
		truth := l.apply(e, child.index, child.value).AsTruth(l.bodyName)
		switch {
		case truth.Kind == Fault:
			return truth
		case truth.IsMissing():
			ifNotFound = null
		case truth.Num == sought.Num:
			return OfBool(true)
		}
	}
	return ifNotFound
}

func (l *loop) one(e *Env, list Value) Value {
	count := l.count(e, list)
	if count.Kind != Number {
		return count
	}
	return OfBool(count.Num == 1)
}

func (l *loop) count(e *Env, list Value) Value { return l.total(e, list, Value.AsTruth) }

func (l *loop) sum(e *Env, list Value) Value { return l.total(e, list, Value.toNumber) }

// total is missing if any term is. It goes on to the end even so, since a later term may be a Fault.
func (l *loop) total(e *Env, list Value, convert conversion) Value {
	total := 0.0
	anyMissing := false
	for child := e.children(list); child.next(); {
		term := convert(l.apply(e, child.index, child.value), l.bodyName)
		if term.Kind == Fault {
			return term
		}
		total += term.Num
		anyMissing = anyMissing || term.IsMissing()
	}

	if anyMissing {
		return null
	}
	return OfNumber(total)
}

func (l *loop) transform(e *Env, list Value) Value {
	var values []Value
	for child := e.children(list); child.next(); {
		values = append(values, l.apply(e, child.index, child.value))
	}
	return e.buildList(values)
}

func (l *loop) filter(e *Env, list Value) Value {
	var kept []Value
	anyMissing := false
	for child := e.children(list); child.next(); {
		truth := l.apply(e, child.index, child.value).AsTruth(l.bodyName)
		switch {
		case truth.Kind == Fault:
			return truth
		case truth.IsMissing():
			anyMissing = true
		case truth.Num == 1:
			kept = append(kept, child.value)
		}
	}

	if anyMissing {
		return null
	}
	return e.buildList(kept)
}

func (l *loop) find(e *Env, list Value) Value {
	_, element := l.search(e, slices.All(e.elements(list)))
	return element
}

func (l *loop) findIndex(e *Env, list Value) Value {
	index, _ := l.search(e, slices.All(e.elements(list)))
	return index
}

func (l *loop) findLast(e *Env, list Value) Value {
	_, element := l.search(e, slices.Backward(e.elements(list)))
	return element
}

func (l *loop) findLastIndex(e *Env, list Value) Value {
	index, _ := l.search(e, slices.Backward(e.elements(list)))
	return index
}

// search stops at the first element for which the body is not false. If it is missing or a Fault, so are both results.
func (l *loop) search(e *Env, elements iter.Seq2[int, Value]) (index, element Value) {
	for i, candidate := range elements {
		truth := l.apply(e, i, candidate).AsTruth(l.bodyName)
		if truth.Kind != Bool {
			return truth, truth
		}
		if truth.Num == 1 {
			return OfNumber(float64(i)), candidate
		}
	}
	return null, null
}

// reduce starts from its third argument, or else from the first element.
func (l *loop) reduce(e *Env, list Value) Value {
	child := e.children(list)
	result := null
	if l.third != nil {
		result = l.third(e)
	} else if child.next() {
		result = child.value
	}

	for child.next() {
		e.locals[l.firstLocal+accumulatorLocal] = result
		result = l.apply(e, child.index, child.value)
	}
	return result
}

func (l *loop) sortBy(e *Env, list Value) Value {
	type keyed struct{ key, element Value }
	var items []keyed
	for child := e.children(list); child.next(); {
		key := l.apply(e, child.index, child.value)
		if !key.isScalar() {
			return key.wrongType(l.bodyName, "text or a number")
		}
		if n, ok := key.AsNumber(); ok {
			key = OfNumber(n)
		}
		items = append(items, keyed{key: key, element: child.value})
	}

	direction := 1
	if l.third != nil && l.third(e).Text == "desc" {
		direction = -1
	}
	slices.SortStableFunc(items, func(a, b keyed) int {
		return direction * cmp.Or(strings.Compare(a.key.Text, b.key.Text), cmp.Compare(a.key.Num, b.key.Num))
	})

	sorted := make([]Value, len(items))
	for i, item := range items {
		sorted[i] = item.element
	}
	return e.buildList(sorted)
}

// groupBy keeps the groups in the order in which they are first met.
func (l *loop) groupBy(e *Env, list Value) Value {
	var keys []string
	groups := map[string][]Value{}
	for child := e.children(list); child.next(); {
		key := l.apply(e, child.index, child.value).toText(l.bodyName)
		if key.Kind != Text {
			return key
		}
		if groups[key.Text] == nil {
			keys = append(keys, key.Text)
		}
		groups[key.Text] = append(groups[key.Text], child.value)
	}

	values := make([]Value, len(keys))
	for i, key := range keys {
		values[i] = e.buildList(groups[key])
	}
	return e.buildObject(keys, values)
}
