package lists

import "math"

// HasNaN is slices.ContainsFunc with math.IsNaN, which on a column is slow for its call for each number.
func HasNaN(numbers []float64) bool {
	for _, number := range numbers {
		if math.IsNaN(number) {
			return true
		}
	}
	return false
}

// DeleteNaN moves the other numbers to the front, in order, and gives that part.
func DeleteNaN(numbers []float64) []float64 {
	kept := numbers[:0]
	for _, number := range numbers {
		if !math.IsNaN(number) {
			kept = append(kept, number)
		}
	}
	return kept
}
