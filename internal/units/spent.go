package units

import "slices"

// IsSpent reports whether a unit is of money, tokens or time, of which less is usually better.
func IsSpent(unit string) bool { return slices.Contains([]string{USD, Tokens, Seconds, Millis}, unit) }
