package harness

import (
	"hash/fnv"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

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

// timeLayouts are with a zone and without.
var timeLayouts = []string{time.RFC3339Nano, "2006-01-02T15:04:05.999999999"}

func parseTime(text string) (moment time.Time, ok bool) {
	for _, layout := range timeLayouts {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment, true
		}
	}
	return time.Time{}, false
}

// contentHash is the hash of a JSON text, which need not be kept. It is 0 for any other value.
type contentHash uint64

// UnmarshalJSON hashes the text, however it is escaped.
func (h *contentHash) UnmarshalJSON(raw []byte) error {
	if text, err := jsontext.AppendUnquote(nil, raw); err == nil {
		*h = contentHash(hashOf(text))
	}
	return nil
}

// eitherCount gives the other count where that is the printed one, for a total that versions count in two ways.
func eitherCount(printed *float64, usual, other int) int {
	if orZero(printed) == float64(other) {
		return other
	}
	return usual
}
