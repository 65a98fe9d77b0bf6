package attempts

import (
	"maps"
	"slices"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// Search is a test for texts in one of a data set's expressions, and what it met in all the rows read.
type Search struct {
	Test expression.TextTest
	Met  expression.Sighting

	Fields []string // that are in use, here or by a join, and rest on the test
}

// Absence tells which counted rows lack a path that `exclude` reads, as against having it with no value.
type Absence struct {
	Path   recipe.Word
	Absent *Column // true, or missing
}

// addAbsences stores, for each path that `exclude` reads, whether a row lacks it.
func (p *plan) addAbsences() {
	for _, exclusion := range p.excludes {
		for _, input := range p.outputs[exclusion].expr.Inputs {
			if _, added := p.absences[input]; added {
				continue
			}
			isAbsent := func(env *expression.Env) expression.Value {
				if env.Inputs[input].Kind == expression.Absent {
					return expression.OfBool(true)
				}
				return expression.Value{}
			}
			p.absences[input] = p.addOutput(p.program.Inputs[input], expression.Expr{Eval: isAbsent})
		}
	}
}

// describeSearches fills in what the audit needs to find texts and columns that match nothing.
func (l *loader) describeSearches() {
	for i, test := range l.plan.program.TextTests {
		restsOnTest := func(out output) bool { return slices.Contains(out.expr.TextTests, i) }
		if slices.ContainsFunc(l.plan.outputs, restsOnTest) {
			search := Search{Test: test, Met: l.read.sightings[i], Fields: l.plan.fieldsOn(i)}
			l.set.Searches = append(l.set.Searches, search)
		}
	}

	if l.isHarness() { // its rows have an error only where there was one
		return
	}
	for _, input := range slices.Sorted(maps.Keys(l.plan.absences)) {
		cells := &l.read.columns[l.plan.absences[input]]
		if len(cells.codes) > 0 {
			absent := cells.intoColumn(l.counted, columnType{kind: scalar.Bool})
			l.set.Absences = append(l.set.Absences, Absence{Path: l.plan.program.Inputs[input], Absent: absent})
		}
	}
}

// fieldsOn lists the fields that rest on a test for texts.
func (p *plan) fieldsOn(test int) (fields []string) {
	for output, out := range p.outputs {
		isField := output < len(p.fields) || out.keepsCollections
		if isField && slices.Contains(out.expr.TextTests, test) {
			fields = append(fields, out.word.Text)
		}
	}
	return fields
}
