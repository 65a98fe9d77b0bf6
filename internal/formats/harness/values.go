package harness

import (
	"hash/fnv"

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

// isName reports whether a decoded value can name a task.
func isName(value any) bool {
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

func countFunc[T any](items []T, counts func(T) bool) int {
	count := 0
	for _, item := range items {
		if counts(item) {
			count++
		}
	}
	return count
}
