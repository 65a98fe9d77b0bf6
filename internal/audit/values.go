package audit

import (
	"math"
	"slices"
)

// The values here are those of one field, by row, with NaN for missing.

func countPresent(values []float64) (count int) {
	for _, value := range values {
		if !math.IsNaN(value) {
			count++
		}
	}
	return count
}

// countBetween counts the values above low, up to and with high.
func countBetween(values []float64, low, high float64) (count int) {
	for _, value := range values {
		if value > low && value <= high {
			count++
		}
	}
	return count
}

// sumOver adds up the values that some rows have, and counts them.
func sumOver(values []float64, rows []int32) (sum float64, count int) {
	for _, row := range rows {
		if !math.IsNaN(values[row]) {
			sum += values[row]
			count++
		}
	}
	return sum, count
}

func highestOf(values []float64, rows []int32) (highest float64) {
	for _, row := range rows {
		if values[row] > highest {
			highest = values[row]
		}
	}
	return highest
}

// rowMask says of each of so many rows whether it is listed.
func rowMask(count int, rows []int32) []bool {
	mask := make([]bool, count)
	for _, row := range rows {
		mask[row] = true
	}
	return mask
}

// otherRows lists those of so many rows that are not listed.
func otherRows(count int, rows []int32) []int32 {
	var others []int32
	for row, isListed := range rowMask(count, rows) {
		if !isListed {
			others = append(others, int32(row))
		}
	}
	return others
}

// rowsWhere lists the rows whose value passes a test.
func rowsWhere(values []float64, test func(float64) bool) []int32 {
	var rows []int32
	for row, value := range values {
		if test(value) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// countWhere counts those of some rows whose value passes a test.
func countWhere(values []float64, rows []int32, test func(float64) bool) (count int) {
	for _, row := range rows {
		if test(values[row]) {
			count++
		}
	}
	return count
}

// blanked is a copy of values in which some rows are missing.
func blanked(values []float64, rows []int32) []float64 {
	values = slices.Clone(values)
	for _, row := range rows {
		values[row] = math.NaN()
	}
	return values
}

// typicalValue is the median of the positive values of some rows, or of an even sample of many. It is NaN where
// there are none.
func typicalValue(values []float64, rows []int32) float64 {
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
	return middleOf(sample)
}

// middleOf sorts values and gives the middle one, or NaN where there are none.
func middleOf(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// manyPlaces is more decimals than anyone rounds to.
const manyPlaces = 7

// finestPlace is the number of decimals that some values need, up to manyPlaces: 2 for 0.25, and -1 where all are
// multiples of 10.
func finestPlace(values []float64, rows []int32) int {
	const noise = 1e-6
	places := -1
	for _, row := range rows {
		for places < manyPlaces {
			scaled := values[row] * math.Pow10(places)
			if math.IsNaN(scaled) || math.Abs(scaled-math.Round(scaled)) < noise {
				break
			}
			places++
		}
	}
	return places
}
