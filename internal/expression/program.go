package expression

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
)

// MaxLength is the length of the longest expression, which also bounds its depth.
const MaxLength = 10_000

// Func evaluates something on the row in an Env, after Program.Begin.
type Func func(*Env) Value

// Expr is a compiled expression, with what it rests on, directly or through computed fields.
type Expr struct {
	Eval                       Func
	OnColumns                  ColumnFunc // nil unless it is plain arithmetic
	Inputs, Members, TextTests []int      // indexes in the Program's
	Broken                     bool       // some part did not compile, and is missing
}

// Program is the expressions of one data set.
type Program struct {
	Inputs  []recipe.Word // the dotted paths read from a row, each with the first place that names it
	Members []recipe.Word // the names read from elements, such as "passed" in all(checks, .passed)
	Faults  diag.List

	TextTests   []TextTest
	Assumptions []Assumption

	fields []*field
	locals int // how many an Env needs
	loops  int // how many its expressions have
}

// field is a computed field. It is evaluated once for each row, and only if something uses it.
type field struct {
	name  string
	local int // the index of its value in Env.locals
	expr  Expr
	uses  []*field // the computed fields that it names
	used  bool
}

// Define adds a computed field, which later expressions can name.
func (p *Program) Define(name string, source recipe.Word) {
	c := compiler{program: p, source: source}
	expr := c.finish(c.parse(source.Text))
	p.fields = append(p.fields, &field{name: name, local: p.newLocal(), expr: expr, uses: c.uses})
}

// Compile adds an expression.
func (p *Program) Compile(source recipe.Word) Expr {
	c := compiler{program: p, source: source}
	expr := c.finish(c.parse(source.Text))
	markUsed(c.uses)
	return expr
}

// Field gives the value of a computed field or a dotted path.
func (p *Program) Field(name recipe.Word) Expr {
	c := compiler{program: p, source: name}
	path := strings.Split(name.Text, ".")
	expr := c.finish(c.path(path))
	if computed, rest := p.findField(path); computed != nil && len(rest) == 0 {
		expr.OnColumns = computed.expr.OnColumns
	}
	markUsed(c.uses)
	return expr
}

// Input is the index in Inputs of a path of the raw row.
func (p *Program) Input(path recipe.Word) int {
	index := slices.IndexFunc(p.Inputs, func(input recipe.Word) bool { return input.Text == path.Text })
	if index >= 0 {
		return index
	}
	p.Inputs = append(p.Inputs, path)
	return len(p.Inputs) - 1
}

// Defines reports whether a path starts at a computed field.
func (p *Program) Defines(path string) bool {
	computed, _ := p.findField(strings.Split(path, "."))
	return computed != nil
}

// NewEnv makes room for one row. Nothing may be added to the Program after it.
func (p *Program) NewEnv() *Env {
	return &Env{
		Inputs:    make([]Value, len(p.Inputs)),
		Probes:    make([]Probe, len(p.Members)),
		Sightings: make([]Sighting, len(p.TextTests)),
		locals:    make([]Value, p.locals),
		denied:    deniesNothing,
	}
}

// Begin computes the fields of the row whose Inputs are in e.
func (p *Program) Begin(e *Env) {
	e.steps = 0
	e.built = e.built[:0]
	e.splits.reset(p.loops > 1)
	e.assumed = e.assumed[:0]
	for _, f := range p.fields {
		if f.used {
			e.locals[f.local] = f.expr.Eval(e)
		}
	}
}

func markUsed(fields []*field) {
	for _, f := range fields {
		if !f.used {
			f.used = true
			markUsed(f.uses)
		}
	}
}

func (p *Program) newLocal() int {
	p.locals++
	return p.locals - 1
}

// findField returns the computed field that a path starts with, and the rest of the path.
func (p *Program) findField(path []string) (*field, []string) {
	for n := len(path); n > 0; n-- {
		name := strings.Join(path[:n], ".")
		for _, f := range p.fields {
			if f.name == name {
				return f, path[n:]
			}
		}
	}
	return nil, nil
}
