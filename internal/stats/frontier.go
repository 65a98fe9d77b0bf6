package stats

import "slices"

// Frontier says which points no other beats. Each has two values, and on both the higher is better. One point beats
// another if it is better on one value and no worse on the other, so two that tie on both stand or fall together.
func Frontier(points [][2]float64) []bool {
	isOn := make([]bool, len(points))
	for i, point := range points {
		beatsIt := func(rival [2]float64) bool {
			first, second := Difference(rival[0], point[0]), Difference(rival[1], point[1])
			return min(first, second) >= 0 && max(first, second) > 0
		}
		isOn[i] = !slices.ContainsFunc(points, beatsIt)
	}
	return isOn
}
