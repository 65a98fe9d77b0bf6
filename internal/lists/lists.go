// Package lists has the operations on slices that package slices lacks. Each keeps the order of the items, so that
// output comes in the same order on every run.
package lists

import (
	"slices"
	"strings"
)

// First is the first n items, or all of them where there are fewer.
func First[T any](items []T, n int) []T { return items[:min(len(items), n)] }

// Where is a new list of the items that pass a test, or nil where none does.
func Where[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Without is a new list of the items that fail a test.
func Without[T any](items []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), drop)
}

// Count is how many items pass a test.
func Count[T any](items []T, test func(T) bool) (count int) {
	for _, item := range items {
		if test(item) {
			count++
		}
	}
	return count
}

// AppendOnce appends an item that is not there yet. It is for short lists.
func AppendOnce[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

// Distinct is a new list with the first of each item.
func Distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return Without(items, func(item T) bool {
		isOld := seen[item]
		seen[item] = true
		return isOld
	})
}

// GroupBy puts the items with one key together. The groups are in the order of their first items.
func GroupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	places := map[K]int{}
	for _, item := range items {
		k := key(item)
		at, seen := places[k]
		if !seen {
			at = len(groups)
			places[k] = at
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], item)
	}
	return groups
}

// Except is a new list of the items that are none of the unwanted ones.
func Except[T comparable](items []T, unwanted ...T) []T {
	return Where(items, func(item T) bool { return !slices.Contains(unwanted, item) })
}

// Given lists the items that are not nil.
func Given[T any](items ...*T) []*T { return Except(items, nil) }

// Find is the first item that passes a test, or nil.
func Find[T any](items []*T, test func(*T) bool) *T {
	if i := slices.IndexFunc(items, test); i >= 0 {
		return items[i]
	}
	return nil
}

// All reports whether every item passes a test, which is so where there are none.
func All[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// Map is a new list of what each item converts to.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Pad lengthens values to n, if they are fewer.
func Pad[T any](values []T, n int, filler T) []T {
	for len(values) < n {
		values = append(values, filler)
	}
	return values
}

// Join is the text of each item, with a separator between them.
func Join[T any](items []T, separator string, text func(T) string) string {
	if len(items) == 1 {
		return text(items[0])
	}
	return strings.Join(Map(items, text), separator)
}
