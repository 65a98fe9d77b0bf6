package recipe

import (
	"encoding/json"
	"math"
	"strconv"
)

// Range is the least and the most that a field can be. An open end is infinite, and the zero Range is none.
// It is written [0, 1], or [0, null] with an open end.
type Range [2]float64

// RangeBetween takes nil for an open end.
func RangeBetween(lo, hi *float64) Range {
	r := Range{math.Inf(-1), math.Inf(1)}
	if lo != nil {
		r[0] = *lo
	}
	if hi != nil {
		r[1] = *hi
	}
	return r
}

// IsZero reports whether no range is given.
func (r Range) IsZero() bool { return r == Range{} }

// Excludes reports whether a value lies outside.
func (r Range) Excludes(value float64) bool { return value < r[0] || value > r[1] }

// String is both YAML and JSON.
func (r Range) String() string { return "[" + spellEnd(r[0]) + ", " + spellEnd(r[1]) + "]" }

func spellEnd(end float64) string {
	if math.IsInf(end, 0) {
		return "null"
	}
	return strconv.FormatFloat(end, 'f', -1, 64)
}

// MarshalJSON writes the two ends.
func (r Range) MarshalJSON() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalJSON reads the two ends.
func (r *Range) UnmarshalJSON(data []byte) error {
	var ends [2]*float64
	if err := json.Unmarshal(data, &ends); err != nil {
		return err
	}
	*r = RangeBetween(ends[0], ends[1])
	return nil
}
