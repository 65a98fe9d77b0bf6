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
	Disputed *Dispute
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
	Disputed *Dispute
}

// fields lists the fields of the rows that hold printed figures.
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
	case namesField(n):
		const example = "100, where the rows print a rate as a percentage"
		e.Field = p.name(n.Get("field"))
		e.Disputed = p.figureDispute(n.Get("disputed"))
		e.Scale = cmp.Or(p.read.Between(n.Get("scale"), 0, math.Inf(1), example), 1)
	case groups > 0:
		e.ByValue = p.expectByValue(n, groups)
	default:
		for _, item := range p.read.Items(n) {
			e.Printed = append(e.Printed, p.expectations(item)...)
		}
	}
	return e
}

// namesField tells {field: score} from expectations by value, one of whose values might be "field".
func namesField(n *yamldoc.Node) bool {
	for _, entry := range n.Entries {
		if !slices.Contains(expectFieldKeys, entry.Key.Text) {
			return false
		}
	}
	return n.Get("field") != nil
}

// expectByValue reads what is expected for each value of the first of so many grouping fields.
func (p *parser) expectByValue(n *yamldoc.Node, groups int) []KeyedExpect {
	var byValue []KeyedExpect
	for _, entry := range p.read.Entries(n, "an expected figure for each value of `by`") {
		if entry.Value.IsNull() {
			p.read.Mismatch(entry.Value, "a printed figure", "inside { }, put a number that holds a comma in quotes")
			continue
		}
		byValue = append(byValue, KeyedExpect{Key: literal(entry.Key), Expect: p.expect(entry.Value, groups-1)})
	}
	return byValue
}

// expectations reads a printed value, or a mapping of the printed parts of a figure.
func (p *parser) expectations(n *yamldoc.Node) []Expectation {
	var all []Expectation
	disputed := p.figureDispute(n.Get("disputed"))
	add := func(part string, values ...*yamldoc.Node) {
		for _, value := range values {
			if printed := p.printed(value); printed != nil {
				all = append(all, Expectation{Printed: *printed, Pos: value.Pos, Part: part, Disputed: disputed})
			}
		}
	}
	if !n.Is(yamldoc.Map) {
		add(ExpectValue, n)
		return all
	}

	start := p.mark()
	p.read.Object(n, "an expectation", expectKeys...)
	add(ExpectValue, p.read.Items(n.Get("value"))...)
	add(ExpectN, p.read.Items(n.Get("n"))...)
	add(ExpectHalfWidth, p.read.Items(n.Get("halfWidth"))...)
	add(ExpectSE, p.read.Items(n.Get("se"))...)

	ci := n.Get("ci")
	if bounds := p.read.Items(ci); len(bounds) == 2 {
		add(ExpectLow, bounds[0])
		add(ExpectHigh, bounds[1])
	} else if ci != nil {
		p.read.Mismatch(ci, "two bounds", "for example `ci: [0.198, 0.643]`")
	}

	if len(all) == 0 && !p.failedSince(start) {
		hint := "add `value`, `n`, `ci`, `halfWidth` or `se`"
		p.diags.Error(n.Pos, diag.CodeMissingKey, "this `expect` gives no number", hint)
	}
	return all
}
