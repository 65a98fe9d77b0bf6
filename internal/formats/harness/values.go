package harness

import (
	"hash/fnv"
	"maps"
	"slices"

	"github.com/recount/recount/internal/scalar"
)

// numberOf reads a decoded number or truth value.
func numberOf(value any) (float64, bool) {
	switch value := value.(type) {
	case float64:
		return value, true
	case bool:
		return scalar.OfBool(value).Num, true
	}
	return 0, false
}

// optionalNumber is numberOf for a field that may be absent, or text such as "N/A".
func optionalNumber(value any) *float64 {
	if n, ok := numberOf(value); ok {
		return &n
	}
	return nil
}

func orZero(n *float64) float64 {
	if n == nil {
		return 0
	}
	return *n
}

// plus sums what is there. A total stays missing until something is.
func plus(total, n *float64) *float64 {
	if n == nil {
		return total
	}
	return new(orZero(total) + *n)
}

func inSeconds(milliseconds *float64) *float64 {
	if milliseconds == nil {
		return nil
	}
	return new(*milliseconds / 1000)
}

// isTaskName reports whether a decoded value can name a task.
func isTaskName(value any) bool {
	switch value.(type) {
	case string, float64:
		return true
	}
	return false
}

// messageOf reads an error that is text, or an object with a message.
func messageOf(value any) string {
	if object, ok := value.(map[string]any); ok {
		value = object["message"]
	}
	text, _ := value.(string)
	return text
}

func hashOf(data []byte) uint64 {
	hash := fnv.New64a()
	hash.Write(data)
	return hash.Sum64()
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
