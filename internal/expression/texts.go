package expression

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/recount/recount/internal/recipe"
)

// The bounds of what a Sighting keeps. A field of verdicts has a few short values.
const (
	mostOthers   = 16
	longestOther = 500
)

// TextTest is a place where an expression looks for texts that its author wrote, as in status == "pass".
type TextTest struct {
	Source  recipe.Word // the whole expression
	Subject string      // what is tested, as written
	Texts   []string

	// Operator is how part of a value is tested, such as "contains". It is empty where the whole must be equal.
	Operator string

	byValue bool // the rows have no id spelled as Texts has it, so "007" means 7
}

// Sighting is what some rows showed a TextTest.
type Sighting struct {
	Found   []bool  // by text; empty if no value was tested
	Others  []Value // the first few different values that matched none
	Variant string  // the first value that is one of the texts but for capitals or padding

	metIDValue bool // some number has the value of a text that is spelled like an id
}

// Reset forgets the rows, and keeps the memory.
func (s *Sighting) Reset() { *s = Sighting{Found: s.Found[:0], Others: s.Others[:0]} }

// Extend adds what later rows showed.
func (s *Sighting) Extend(later *Sighting) {
	s.makeRoom(len(later.Found))
	for i, found := range later.Found {
		s.Found[i] = s.Found[i] || found
	}
	for _, other := range later.Others {
		s.addOther(other)
	}
	if s.Variant == "" {
		s.Variant = later.Variant
	}
	s.metIDValue = s.metIDValue || later.metIDValue
}

func (s *Sighting) makeRoom(texts int) {
	for len(s.Found) < texts {
		s.Found = append(s.Found, false)
	}
}

// addOther keeps a value if there is room, and reports whether it was kept before.
func (s *Sighting) addOther(v Value) (known bool) {
	v.Text = v.Text[:min(len(v.Text), longestOther)]
	if slices.Contains(s.Others, v) {
		return true
	}
	if len(s.Others) < mostOthers {
		v.Text = strings.Clone(v.Text)
		s.Others = append(s.Others, v)
	}
	return false
}

// see notes a single value that must equal one of the texts.
func (s *Sighting) see(e *Env, v Value, texts []string) {
	s.makeRoom(len(texts))
	for i, text := range texts {
		if same, _ := e.equal(v, OfText(text)); same {
			s.Found[i] = true
			return
		}
	}

	known := s.addOther(v)
	if known || s.Variant != "" {
		return
	}
	trimmed := strings.TrimSpace(v.Text)
	if slices.ContainsFunc(texts, func(text string) bool { return strings.EqualFold(text, trimmed) }) {
		s.Variant = strings.Clone(v.Text)
	}
}

// writtenTexts gives the texts of "a" or ["a", "b"]. The empty text stands for no value, and is not sought.
func writtenTexts(node ast.Node) (texts []string, ok bool) {
	switch node := node.(type) {
	case *ast.StringNode:
		return []string{node.Value}, node.Value != ""
	case *ast.ArrayNode:
		for _, element := range node.Nodes {
			if text, isText := element.(*ast.StringNode); isText && text.Value != "" {
				texts = append(texts, text.Value)
			}
		}
		return texts, len(texts) > 0
	}
	return nil, false
}

func (c *compiler) addTextTest(subject operand, operator string, texts []string) (index int) {
	test := TextTest{Source: c.source, Subject: subject.name, Operator: operator, Texts: texts}
	c.program.TextTests = append(c.program.TextTests, test)
	index = len(c.program.TextTests) - 1
	c.textTests = append(c.textTests, index)
	return index
}

// comparedWith makes a subject note its values, if what it must equal or be among is written as text.
func (c *compiler) comparedWith(subject operand, other ast.Node) operand {
	texts, ok := writtenTexts(other)
	if !ok {
		return subject
	}

	index := c.addTextTest(subject, "", texts)
	program, ids := c.program, valuesOfIDs(texts)
	eval := subject.eval
	subject.eval = func(e *Env) Value {
		v := eval(e)
		if v.Kind == Number && slices.Contains(ids, v.Num) && !program.TextTests[index].byValue {
			e.Sightings[index].metIDValue = true
			v = OfText(v.Spelling())
		}
		if v.isScalar() {
			e.Sightings[index].see(e, v, texts)
		}
		return v
	}
	return subject
}

// searchedFor makes a list note its elements, or an object its keys, if the item in `item in list` is written as text.
func (c *compiler) searchedFor(list operand, item ast.Node) operand {
	text, isText := item.(*ast.StringNode)
	if !isText {
		return list
	}

	texts := []string{text.Value}
	index := c.addTextTest(list, "", texts)
	eval := list.eval
	list.eval = func(e *Env) Value {
		among := unfold(eval(e))
		if among.IsCollection() && !slices.Contains(e.Sightings[index].Found, true) {
			e.Sightings[index].seeChildren(e, among, texts)
		}
		return among
	}
	return list
}

func (s *Sighting) seeChildren(e *Env, among Value, texts []string) {
	steps := e.steps // looking on costs the row nothing
	for child := e.children(among); child.next(); {
		if among.Kind == Object {
			s.see(e, OfText(child.key), texts)
		} else if child.value.isScalar() {
			s.see(e, child.value, texts)
		}
	}
	e.steps = steps
}

// onPart compiles an operator such as `contains`, and notes what it is shown if the part is written as text.
func (c *compiler) onPart(node *ast.BinaryNode, test textOperator) Func {
	subject, part := c.operand(node.Left), c.operand(node.Right)
	texts, ok := writtenTexts(node.Right)
	if !ok {
		return onTexts(subject, part, test)
	}

	index := c.addTextTest(subject, node.Operator, texts)
	return onTexts(subject, part, func(e *Env, text, part string) Value {
		holds := test(e, text, part)
		sighting := &e.Sightings[index]
		sighting.makeRoom(1)
		if holds == OfBool(true) {
			sighting.Found[0] = true
		} else if !sighting.Found[0] {
			sighting.addOther(OfText(text))
		}
		return holds
	})
}

// HoldsInAnyCase reports whether a test of part of a text would hold of a value if capitals did not matter.
func (t TextTest) HoldsInAnyCase(value string) bool {
	if holds, ok := textTests[t.Operator]; ok {
		return holds(strings.ToLower(value), strings.ToLower(t.Texts[0]))
	}
	return new(Env).match(value, "(?i)"+t.Texts[0]) == OfBool(true)
}
