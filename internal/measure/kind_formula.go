package measure

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formula"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// MostTerms bounds the measures in a formula, with those in the formulas that it names. A recipe spells each one out
// wherever it is used, so ten formulas that each use the last twice over would otherwise make thousands.
const MostTerms = 100

// Formula is arithmetic on the values that other measures have on the same rows.
var Formula = &Kind{
	Name:     "formula",
	Options:  []*Option{Cluster},
	Unit:     units.Score,
	Traits:   Traits{ShareOfShares: true, NeedsSeveralRows: true, HasTerms: true},
	describe: func(m recipe.Measure) string { return "the value of " + quoted(m.Formula) },
	estimate: estimateFormula,
	counted:  countedByAnyTerm,
	omit:     omitFromFormula,
}

func estimateFormula(e estimator, rows []int32) (evidence.Estimate, *diag.Diagnostic) {
	result := evidence.Estimate{Rows: len(rows), Basis: len(rows)}
	values := make([]float64, len(e.terms))
	for i, term := range e.terms {
		own, fault := term.atMost(min(e.detail, withNotes)).estimate(rows)
		if fault != nil {
			return evidence.Estimate{}, fault
		}
		values[i] = math.NaN()
		if own.Value != nil {
			values[i] = *own.Value
		}
		result.Basis = min(result.Basis, own.Basis)
		result.Missing += own.Missing
		for _, note := range own.Notes {
			result.Notes = append(result.Notes, fmt.Sprintf("“%s”: %s", e.formula.Names[i], note))
		}
	}

	result.N = new(float64(len(e.counted(rows))))
	if result.Missing > 0 {
		result.Missing = len(e.lacking(rows)) // the terms may lack the same rows
	}
	if value := e.formula.Value(values); !math.IsNaN(value) {
		result.Value = &value
	}
	return result, nil
}

func countedByAnyTerm(e estimator, rows []int32) []int32 { return e.inAnyTerm(rows, estimator.counted) }

// lacking lists the rows that lack a value which the measure reads.
func (e estimator) lacking(rows []int32) []int32 {
	switch {
	case e.formula != nil:
		return e.inAnyTerm(rows, estimator.lacking)
	case e.measure.Field.IsZero():
		return nil
	case e.kind.readsText:
		return e.rowsWithout(rows, e.measure.Field)
	}
	_, lacking := e.read(rows)
	return lacking
}

// inAnyTerm lists the rows that pick gives for at least one term, in the order given.
func (e estimator) inAnyTerm(rows []int32, pick func(estimator, []int32) []int32) []int32 {
	isPicked := make([]bool, len(rows))
	for _, term := range e.terms {
		picked := pick(term, rows)
		if len(picked) == len(rows) {
			return rows
		}
		for i, row := range rows {
			if len(picked) > 0 && picked[0] == row {
				isPicked[i] = true
				picked = picked[1:]
			}
		}
	}

	var union []int32
	for i, row := range rows {
		if isPicked[i] {
			union = append(union, row)
		}
	}
	return union
}

func omitFromFormula(e estimator, rows []int32, unit string) omissions {
	parts := lists.Map(e.terms, func(term estimator) omissions { return term.omit(term.counted(rows), unit) })
	terms, firsts := e.align(parts, unit)

	values := lists.Map(terms, func(term stats.Omitted) float64 { return term.Value })
	result := stats.Omitted{Value: e.formula.Value(values), Without: make([]float64, len(firsts))}
	for g := range firsts {
		for i, term := range terms {
			values[i] = term.Without[g]
		}
		result.Without[g] = e.formula.Value(values)
	}
	return omissions{Omitted: result, firsts: firsts}
}

// kindWithoutSums finds a kind in the measure that has no running sums, such as the median. It gives nil for none.
func (e estimator) kindWithoutSums() *Kind {
	if e.kind.omit == nil {
		return e.kind
	}
	for _, term := range e.terms {
		if kind := term.kindWithoutSums(); kind != nil {
			return kind
		}
	}
	return nil
}

// formulaFaults finds what is wrong with a formula's text, or with the measures that it has for its names.
func formulaFaults(m *recipe.Measure) []Fault {
	parsed, fault := formula.Parse(m.Formula.Text)
	if fault != nil {
		return []Fault{{Key: "formula", Message: fault.Message, Hint: fault.Hint}}
	}
	if !slices.Equal(slices.Sorted(slices.Values(parsed.Names)), m.TermNames()) {
		return []Fault{incomplete(m, "terms")}
	}
	if countTerms(*m) > MostTerms {
		return []Fault{{
			Key:     "formula",
			Message: fmt.Sprintf("with the formulas that it names, this one uses more than %d measures", MostTerms),
			Hint:    "work part of it out for each row, under `fields`",
		}}
	}
	return nil
}

func countTerms(m recipe.Measure) int {
	count := len(m.Terms)
	for term := range maps.Values(m.Terms) {
		count += countTerms(term)
	}
	return count
}

// describeTerms ends the description of a formula: " (“tp” is the number of rows in which ...; “fp” is ...)".
func describeTerms(m recipe.Measure) string {
	if len(m.Terms) == 0 {
		return ""
	}
	describe := func(name string) string { return fmt.Sprintf("“%s” is %s", name, Describe(m.Terms[name])) }
	return " (" + lists.Join(m.TermNames(), "; ", describe) + ")"
}
