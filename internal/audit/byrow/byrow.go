// Package byrow has arithmetic on the values of a field. Values are indexed by row, with NaN for missing, and a set
// of rows is a list of their numbers.
package byrow

import (
	"cmp"
	"math"
	"slices"
)

// Count is how many rows have a value.
func Count(values []float64) (count int) {
	for _, value := range values {
		if !math.IsNaN(value) {
			count++
		}
	}
	return count
}

// HasAtLeast reports whether so many rows have a value.
func HasAtLeast(values []float64, count int) bool {
	for i := 0; i < len(values) && count > 0; i++ {
		if !math.IsNaN(values[i]) {
			count--
		}
	}
	return count <= 0
}

// CountBetween counts the values above low and at most high.
func CountBetween(values []float64, low, high float64) (count int) {
	for _, value := range values {
		var isAbove, isWithin int // as numbers, they need no branch that scattered values would mispredict
		if value > low {
			isAbove = 1
		}
		if value <= high {
			isWithin = 1
		}
		count += isAbove & isWithin
	}
	return count
}

// RowsBetween lists the rows that CountBetween counts.
func RowsBetween(values []float64, low, high float64) []int32 {
	rows := make([]int32, 0, CountBetween(values, low, high))
	for row, value := range values {
		if value > low && value <= high {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// CountWhere counts those of some rows whose value passes a test.
func CountWhere(values []float64, rows []int32, test func(float64) bool) (count int) {
	for _, row := range rows {
		if test(values[row]) {
			count++
		}
	}
	return count
}

// RowsWhere lists the rows whose value passes a test.
func RowsWhere(values []float64, test func(float64) bool) []int32 {
	var rows []int32
	for row, value := range values {
		if test(value) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// AppendKnown appends the values that some rows have.
func AppendKnown(sample, values []float64, rows []int32) []float64 {
	for _, row := range rows {
		if !math.IsNaN(values[row]) {
			sample = append(sample, values[row])
		}
	}
	return sample
}

// AppendPositive appends those of some rows' values that are above 0.
func AppendPositive(sample, values []float64, rows []int32) []float64 {
	for _, row := range rows {
		if values[row] > 0 {
			sample = append(sample, values[row])
		}
	}
	return sample
}

// Sum adds up the values that some rows have, and counts them.
func Sum(values []float64, rows []int32) (sum float64, count int) {
	for _, row := range rows {
		if !math.IsNaN(values[row]) {
			sum += values[row]
			count++
		}
	}
	return sum, count
}

// Highest is the highest value of some rows, or 0 if none is positive.
func Highest(values []float64, rows []int32) (highest float64) {
	for _, row := range rows {
		if values[row] > highest {
			highest = values[row]
		}
	}
	return highest
}

// Typical is the median of the positive values of some rows, or of an even sample of many. It is NaN where
// there are none.
func Typical(values []float64, rows []int32) float64 {
	const sampled = 500
	stride := max(1, len(rows)/sampled)
	var sample []float64
	for i := 0; i < len(rows); i += stride {
		// Rows often alternate between conditions, so the place within each stride moves.
		row := rows[min(i+(i/stride)%stride, len(rows)-1)]
		if values[row] > 0 {
			sample = append(sample, values[row])
		}
	}
	return Middle(sample)
}

// Middle sorts values and gives the middle one, or NaN where there are none.
func Middle(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// ManyDecimals is more decimals than anyone rounds to.
const ManyDecimals = 7

// Decimals is the number of decimals that some values need, up to ManyDecimals: 2 for 0.25, and -1 where all are
// multiples of 10.
func Decimals(values []float64, rows []int32) int {
	const noise = 1e-6
	places := -1
	for _, row := range rows {
		for places < ManyDecimals {
			scaled := values[row] * math.Pow10(places)
			if math.IsNaN(scaled) || math.Abs(scaled-math.Round(scaled)) < noise {
				break
			}
			places++
		}
	}
	return places
}

// Blanked is a copy of values in which some rows are missing.
func Blanked(values []float64, rows []int32) []float64 {
	values = slices.Clone(values)
	for _, row := range rows {
		values[row] = math.NaN()
	}
	return values
}

// Sorted is a new list of some rows, in the order of their values and then of their numbers.
func Sorted(values []float64, rows []int32) []int32 {
	rows = slices.Clone(rows)
	slices.SortFunc(rows, func(x, y int32) int { return cmp.Or(cmp.Compare(values[x], values[y]), cmp.Compare(x, y)) })
	return rows
}

// Mask says of each row, from 0 to count-1, whether it is listed.
func Mask(count int, rows []int32) []bool {
	mask := make([]bool, count)
	for _, row := range rows {
		mask[row] = true
	}
	return mask
}

// Others gives the rows, from 0 to count-1, that are not listed.
func Others(count int, rows []int32) []int32 {
	var others []int32
	for row, isListed := range Mask(count, rows) {
		if !isListed {
			others = append(others, int32(row))
		}
	}
	return others
}

// Columns holds the numbers of some fields, each by row.
type Columns [][]float64

// AllKnown reports whether there are columns, and a row has a value in each.
func (c Columns) AllKnown(row int) bool {
	return len(c) > 0 && !slices.ContainsFunc(c, func(values []float64) bool { return math.IsNaN(values[row]) })
}

// AreComplete reports whether there are columns, and every row has a value in each.
func (c Columns) AreComplete() bool {
	for _, values := range c {
		if Count(values) < len(values) {
			return false
		}
	}
	return len(c) > 0
}

// RowsAllZero lists the rows that have 0 in each column, if there are columns.
func (c Columns) RowsAllZero() []int32 {
	if len(c) == 0 {
		return nil
	}
	rows := RowsWhere(c[0], func(value float64) bool { return value == 0 })
	for _, values := range c[1:] {
		rows = slices.DeleteFunc(rows, func(row int32) bool { return values[row] != 0 })
	}
	return rows
}

// AnyTrue reports whether a row has 1 in some column.
func (c Columns) AnyTrue(row int) bool {
	return slices.ContainsFunc(c, func(values []float64) bool { return values[row] == 1 })
}
