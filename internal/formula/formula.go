// Package formula reads and works out arithmetic on named numbers, such as 2 * tp / (2 * tp + fp + fn).
//
// It does not use the parser of package expression, which would take `a // b` for `a` and a comment, and a measure
// called `in` for an operator. docs/reference/recipes.md has the grammar.
package formula

import (
	"math"

	"github.com/recount/recount/internal/stats"
)

// Formula is arithmetic that has been read. It is safe for concurrent use.
type Formula struct {
	// Names lists each name once, in the order first written.
	Names []string
	root  step
}

// Fault is why some text is no formula.
type Fault struct{ Message, Hint string }

// step works out one part of a formula from the value of each of its names.
type step func(values []float64) float64

// Value takes a number for each of Names. It gives NaN where one of them is NaN, or a step divides by 0 or overflows.
func (f *Formula) Value(values []float64) float64 { return f.root(values) }

var operations = map[string]func(a, b float64) float64{
	"+": func(a, b float64) float64 { return a + b },
	"-": stats.Difference, // so that what is left of two equal figures is 0, and nothing to divide by
	"*": func(a, b float64) float64 { return a * b },
	"/": func(a, b float64) float64 { return a / b },
}

// combine lets no infinity out, since 1 / (1 / 0) would otherwise be 0.
func combine(operator string, left, right step) step {
	operate := operations[operator]
	return func(values []float64) float64 {
		result := operate(left(values), right(values))
		if !stats.IsFinite(result) {
			return math.NaN()
		}
		return result + 0 // which turns -0 into 0
	}
}

func constant(number float64) step { return func([]float64) float64 { return number } }
