package expression

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// ColumnFunc evaluates plain arithmetic, such as usage.input + usage.output, on many rows at once. It fills out with
// what Eval gives for each row. The inputs are by Program.Inputs, and those that it reads must hold only numbers.
// Numbers are finite and never -0, and NaN is missing.
type ColumnFunc func(e *Env, inputs [][]float64, out []float64)

// columnOperators leave their result in a.
var columnOperators = map[string]func(a, b []float64){
	"+": func(a, b []float64) {
		for i := range a {
			a[i] = Finite(a[i] + b[i])
		}
	},
	"-": func(a, b []float64) {
		for i := range a {
			a[i] = Finite(a[i] - b[i])
		}
	},
	"*": func(a, b []float64) {
		for i := range a {
			a[i] = Finite(float64(a[i] * b[i])) // the conversion keeps a processor from fusing it with what follows
		}
	},
	"/": func(a, b []float64) {
		for i := range a {
			a[i] = Finite(a[i] / b[i])
		}
	},
}

// Finite is OfNumber for a column of numbers: it gives NaN for an infinity, and 0 for -0.
func Finite(n float64) float64 { return n + (n - n) }

// onColumns gives nil for anything but plain arithmetic. The node must have been compiled for single rows.
func (c *compiler) onColumns(node ast.Node) ColumnFunc {
	if value, ok := literal(node); ok && value.Kind == Number {
		return constantColumn(value.Num)
	}
	if path, ok := c.staticPath(node); ok {
		return c.pathOnColumns(path)
	}

	binary, isBinary := node.(*ast.BinaryNode)
	if !isBinary || columnOperators[binary.Operator] == nil {
		return nil
	}
	apply := columnOperators[binary.Operator]
	left, right := c.onColumns(binary.Left), c.onColumns(binary.Right)
	if left == nil || right == nil {
		return nil
	}
	return func(e *Env, inputs [][]float64, out []float64) {
		other := e.takeColumn(len(out))
		left(e, inputs, out)
		right(e, inputs, other)
		apply(out, other)
		e.spareColumns = append(e.spareColumns, other)
	}
}

func constantColumn(number float64) ColumnFunc {
	return func(_ *Env, _ [][]float64, out []float64) {
		for i := range out {
			out[i] = number
		}
	}
}

// pathOnColumns reads an input. It gives nil for a computed field, which is evaluated only once for each row.
func (c *compiler) pathOnColumns(path []string) ColumnFunc {
	if computed, _ := c.program.findField(path); computed != nil {
		return nil
	}
	index := c.input(path)
	return func(_ *Env, inputs [][]float64, out []float64) { copy(out, inputs[index]) }
}

func (e *Env) takeColumn(rows int) []float64 {
	var column []float64
	if last := len(e.spareColumns) - 1; last >= 0 {
		column, e.spareColumns = e.spareColumns[last], e.spareColumns[:last]
	}
	return slices.Grow(column[:0], rows)[:rows]
}
