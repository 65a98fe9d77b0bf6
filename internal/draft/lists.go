package draft

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/lists"
)

func without[T comparable](items, unwanted []T) []T {
	return lists.Where(items, func(item T) bool { return !slices.Contains(unwanted, item) })
}

// given lists the items that are not nil.
func given[T any](items ...*T) []*T {
	return lists.Where(items, func(item *T) bool { return item != nil })
}

// first is the first item that fits, or nil.
func first[T any](items []*T, fits func(*T) bool) *T {
	if i := slices.IndexFunc(items, fits); i >= 0 {
		return items[i]
	}
	return nil
}

// all reports whether every item fits, which is so where there are none.
func all[T any](items []T, fits func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !fits(item) })
}

func mapped[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// joined is the text of each item, with a separator between them.
func joined[T any](items []T, separator string, text func(T) string) string {
	return strings.Join(mapped(items, text), separator)
}
