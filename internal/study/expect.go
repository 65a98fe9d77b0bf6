package study

import (
	"cmp"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/internal/yamldoc"
)

var (
	expectKeys      = []string{"value", "n", "ci", "halfWidth", "se", "disputed"}
	expectFieldKeys = []string{"field", "scale", "disputed"}
)

// The parts of a figure that can be expected.
const (
	ExpectValue     = "value"
	ExpectN         = "n"
	ExpectLow       = "lower bound"
	ExpectHigh      = "upper bound"
	ExpectHalfWidth = "half-width"
	ExpectSE        = "standard error"
)

// Expect is what someone printed: for one number, for each value of a grouping field, or in a Field of the rows.
type Expect struct {
	Pos     diag.Pos
	Printed []Expectation
	ByValue []KeyedExpect

	Field    recipe.Word
	Scale    float64 // the printed figure over the recomputed one
	Disputed string
}

// KeyedExpect is what is expected of the rows with one value of a grouping field.
type KeyedExpect struct {
	Key Literal
	*Expect
}

// Expectation is one printed part of a figure.
type Expectation struct {
	units.Printed
	Pos      diag.Pos
	Part     string
	Disputed string
}

func (e *Expect) fields() []recipe.Word {
	if e == nil {
		return nil
	}
	fields := recipe.Given(e.Field)
	for _, keyed := range e.ByValue {
		fields = append(fields, keyed.fields()...)
	}
	return fields
}

// expect reads the expectations of a figure that is split by so many grouping fields.
func (p *parser) expect(n *yamldoc.Node, groups int) *Expect {
	if n.IsNull() {
		return nil
	}
	e := &Expect{Pos: n.Pos}
	switch {
	case n.Get("field") != nil && !slices.ContainsFunc(n.Entries, func(entry yamldoc.Entry) bool { return !slices.Contains(expectFieldKeys, entry.Key.Text) }):
		e.Field, e.Disputed = p.name(n.Get("field")), p.Text(n.Get("disputed"))
		e.Scale = cmp.Or(p.Between(n.Get("scale"), 0, math.Inf(1), "100, where the rows print a rate as a percentage"), 1)
	case groups > 0:
		for _, entry := range p.Entries(n, "an expected figure for each value of `by`") {
			if inner := p.expect(entry.Value, groups-1); inner != nil {
				e.ByValue = append(e.ByValue, KeyedExpect{literal(entry.Key), inner})
			} else {
				p.Mismatch(entry.Value, "a printed figure", "inside { }, put a number that holds a comma in quotes")
			}
		}
	default:
		for _, item := range p.Items(n) {
			e.Printed = append(e.Printed, p.expectations(item)...)
		}
	}
	return e
}

func (p *parser) expectations(n *yamldoc.Node) []Expectation {
	var all []Expectation
	add := func(part string, value *yamldoc.Node) {
		if printed := p.printed(value); printed != nil {
			all = append(all, Expectation{Printed: *printed, Pos: value.Pos, Part: part, Disputed: p.Text(n.Get("disputed"))})
		}
	}
	if !n.Is(yamldoc.Map) {
		add(ExpectValue, n)
		return all
	}
	before := len(*p.Diags)
	p.Object(n, "an expectation", expectKeys...)
	for _, key := range []struct{ name, part string }{{"value", ExpectValue}, {"n", ExpectN}, {"halfWidth", ExpectHalfWidth}, {"se", ExpectSE}} {
		for _, value := range p.Items(n.Get(key.name)) {
			add(key.part, value)
		}
	}
	if bounds := p.Items(n.Get("ci")); len(bounds) == 2 {
		add(ExpectLow, bounds[0])
		add(ExpectHigh, bounds[1])
	} else if n.Get("ci") != nil {
		p.Mismatch(n.Get("ci"), "two bounds", "for example `ci: [0.198, 0.643]`")
	}
	if len(all) == 0 && !p.failedSince(before) {
		p.Diags.Error(n.Pos, diag.CodeMissingKey, "this expectation names no figure", "add `value`, `n`, `ci`, `halfWidth` or `se`")
	}
	return all
}
