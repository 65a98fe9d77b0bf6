package lists

import (
	"cmp"
	"slices"
)

// Ranked is a new list of the items, those with the most points first. Ties keep their order.
func Ranked[T any](items []T, points func(T) float64) []T {
	type entry struct {
		item   T
		points float64
	}
	entries := Map(items, func(item T) entry { return entry{item, points(item)} })
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(b.points, a.points) })
	return Map(entries, func(e entry) T { return e.item })
}

// Best is the first item with the most points, or nil where there are none.
func Best[T any](items []*T, points func(*T) float64) *T {
	if len(items) == 0 {
		return nil
	}
	return Ranked(items, points)[0]
}

// Subsets lists every choice of at most so many items.
func Subsets[T any](items []T, most int) [][]T {
	chosen := [][]T{nil}
	for _, item := range items {
		for _, subset := range chosen {
			if len(subset) < most {
				chosen = append(chosen, append(slices.Clone(subset), item))
			}
		}
	}
	return chosen
}

// Set is for asking whether an item is in a long list.
func Set[T comparable](items []T) map[T]bool {
	set := map[T]bool{}
	for _, item := range items {
		set[item] = true
	}
	return set
}
