package guess

import (
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/units"
)

// Amount is a numeric field, with what it is taken to hold.
type Amount struct {
	Field  string
	Name   fieldname.Words
	Unit   string    // that of a resource, or units.Score, or for anything else units.Count
	Values []float64 // by row, with NaN for missing
}

// IsResource reports whether a unit is that of something that an attempt uses up, as against a score.
func IsResource(unit string) bool { return unit == units.Tokens || unit == units.USD || isTime(unit) }

func isTime(unit string) bool { return unit == units.Seconds || unit == units.Millis }

// IsTime reports whether the amount is in seconds or milliseconds.
func (m *Amount) IsTime() bool { return isTime(m.Unit) }

// IsSpent reports whether an attempt uses the amount up, so that it is never negative.
func (m *Amount) IsSpent() bool { return IsResource(m.Unit) && !IsSigned(m.Name) }

// Noun is the amount in a sentence: "cost", "input tokens".
func (m *Amount) Noun() string {
	switch {
	case m.Unit == units.USD:
		return "cost"
	case m.IsTime():
		return "time"
	case m.Unit != units.Tokens:
		return fieldname.Last(m.Field).String()
	case IsCached(m.Name):
		return "cached tokens"
	case m.Name.Has("input", "prompt", "in"):
		return "input tokens"
	case IsOutput(m.Name):
		return "output tokens"
	}
	return "tokens"
}

// Show prints a value: "$0.500", "1,000".
func (m *Amount) Show(value float64) string {
	if IsResource(m.Unit) {
		return units.Format{Unit: m.Unit}.Show(value)
	}
	return units.Format{Unit: units.Count}.Show(value)
}
