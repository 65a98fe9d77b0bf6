package expression

import (
	"cmp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// loop is one call of a builtin that runs an expression on each element of an array.
type loop struct {
	body  Func
	name  string // of the body
	first int    // the locals from here on are #, #index and #acc
	extra Func   // the third argument, or nil
}

var loops = map[string]func(l *loop, e *Env, list Value) Value{
	"all":  func(l *loop, e *Env, list Value) Value { return l.seek(e, list, 0, false) },
	"any":  func(l *loop, e *Env, list Value) Value { return l.seek(e, list, 1, true) },
	"none": func(l *loop, e *Env, list Value) Value { return l.seek(e, list, 1, false) },
	"one": func(l *loop, e *Env, list Value) Value {
		count := l.count(e, list)
		if count.Kind != Number {
			return count
		}
		return OfBool(count.Num == 1)
	},
	"count":         (*loop).count,
	"sum":           (*loop).sum,
	"map":           (*loop).transform,
	"filter":        (*loop).filter,
	"find":          finder(false, false),
	"findIndex":     finder(false, true),
	"findLast":      finder(true, false),
	"findLastIndex": finder(true, true),
	"reduce":        (*loop).reduce,
	"sortBy":        (*loop).sortBy,
	"groupBy":       (*loop).groupBy,
}

func (c *compiler) loop(node *ast.BuiltinNode) Func {
	run, list, listName := loops[node.Name], c.compile(node.Arguments[0]), nameOf(node.Arguments[0])
	var body ast.Node = &ast.PointerNode{}
	if len(node.Arguments) > 1 {
		body = node.Arguments[1]
	}
	names := []string{"#", "#index"}
	if node.Name == "reduce" {
		names = append(names, "#acc")
	}
	l := &loop{name: nameOf(body)}
	l.body, l.first = c.scoped(body, names...)
	if len(node.Arguments) > 2 {
		l.extra = c.compile(node.Arguments[2])
	}
	weight := len(body.String()) / 32 // a long body costs more than a step for each element
	if inner := l.body; weight > 0 {
		l.body = func(e *Env) Value {
			e.spend(weight)
			return inner(e)
		}
	}
	return func(e *Env) Value {
		v := unfold(list(e))
		if v.Kind != List {
			return v.wrong(listName, "an array")
		}
		return run(l, e, v)
	}
}

func (l *loop) on(e *Env, index int, element Value) Value {
	e.locals[l.first], e.locals[l.first+1] = element, Value{Kind: Number, Num: float64(index)}
	return l.body(e)
}

// seek gives ifFound when the body is sought for some element, and its opposite when it is known to be so for none.
func (l *loop) seek(e *Env, list Value, sought float64, ifFound bool) Value {
	result := OfBool(!ifFound)
	for c := e.children(list); c.next(); {
		switch v := l.on(e, c.index, c.value).AsTruth(l.name); {
		case v.Kind == Fault:
			return v
		case v.IsMissing():
			result = null
		case v.Num == sought:
			return OfBool(ifFound)
		}
	}
	return result
}

func (l *loop) count(e *Env, list Value) Value { return l.total(e, list, Value.AsTruth) }

func (l *loop) sum(e *Env, list Value) Value { return l.total(e, list, Value.toNumber) }

func (l *loop) total(e *Env, list Value, read func(v Value, name string) Value) Value {
	total, missing := 0.0, false
	for c := e.children(list); c.next(); {
		v := read(l.on(e, c.index, c.value), l.name)
		if v.Kind == Fault {
			return v
		}
		total, missing = total+v.Num, missing || v.IsMissing()
	}
	if missing {
		return null
	}
	return OfNumber(total)
}

func (l *loop) transform(e *Env, list Value) Value {
	var values []Value
	for c := e.children(list); c.next(); {
		values = append(values, l.on(e, c.index, c.value))
	}
	return e.build(List, nil, values)
}

func (l *loop) filter(e *Env, list Value) Value {
	var kept []Value
	missing := false
	for c := e.children(list); c.next(); {
		v := l.on(e, c.index, c.value).AsTruth(l.name)
		if v.Kind == Fault {
			return v
		}
		if missing = missing || v.IsMissing(); v.Num == 1 {
			kept = append(kept, c.value)
		}
	}
	if missing {
		return null
	}
	return e.build(List, nil, kept)
}

func finder(backwards, wantIndex bool) func(l *loop, e *Env, list Value) Value {
	return func(l *loop, e *Env, list Value) Value {
		order := slices.All[[]Value]
		if backwards {
			order = slices.Backward[[]Value]
		}
		for i, element := range order(e.elements(list)) {
			switch v := l.on(e, i, element).AsTruth(l.name); {
			case v.Kind != Bool:
				return v
			case v.Num == 1 && wantIndex:
				return OfNumber(float64(i))
			case v.Num == 1:
				return element
			}
		}
		return null
	}
}

func (l *loop) reduce(e *Env, list Value) Value {
	result, c := null, e.children(list)
	if l.extra != nil {
		result = l.extra(e)
	} else if c.next() {
		result = c.value
	}
	for c.next() {
		e.locals[l.first+2] = result
		result = l.on(e, c.index, c.value)
	}
	return result
}

func (l *loop) sortBy(e *Env, list Value) Value {
	type keyed struct{ key, element Value }
	var items []keyed
	for c := e.children(list); c.next(); {
		key := l.on(e, c.index, c.value)
		if !key.isScalar() {
			return key.wrong(l.name, "text or a number")
		}
		if n, ok := key.asNumber(); ok {
			key = OfNumber(n)
		}
		items = append(items, keyed{key, c.value})
	}
	direction := 1
	if l.extra != nil && l.extra(e).Text == "desc" {
		direction = -1
	}
	slices.SortStableFunc(items, func(a, b keyed) int {
		return direction * cmp.Or(strings.Compare(a.key.Text, b.key.Text), cmp.Compare(a.key.Num, b.key.Num))
	})
	sorted := make([]Value, len(items))
	for i, item := range items {
		sorted[i] = item.element
	}
	return e.build(List, nil, sorted)
}

func (l *loop) groupBy(e *Env, list Value) Value {
	keys, groups := []string{}, map[string][]Value{}
	for c := e.children(list); c.next(); {
		key := l.on(e, c.index, c.value).toText(l.name)
		if key.Kind != Text {
			return key
		}
		if groups[key.Text] == nil {
			keys = append(keys, key.Text)
		}
		groups[key.Text] = append(groups[key.Text], c.value)
	}
	values := make([]Value, len(keys))
	for i, key := range keys {
		values[i] = e.build(List, nil, groups[key])
	}
	return e.build(Object, keys, values)
}
