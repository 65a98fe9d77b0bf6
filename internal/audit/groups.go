package audit

// groupBy puts the items with one key together. The groups are in the order of their first items, so that findings
// come in the same order on every run.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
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
