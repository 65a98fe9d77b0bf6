package plots

import (
	"strings"
	"time"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// FieldCell is a scatter's cell for an entrant's value of a field: a number, the text of a date, or nil for no value.
// ok is false for a value that is none of these.
func FieldCell(value scalar.Value) (cell any, ok bool) {
	text := strings.TrimSpace(value.String())
	if value.Kind == scalar.Missing || text == "" {
		return nil, true
	}
	if number, isNumber := scalar.ParseNumber(text); isNumber {
		return number, true
	}
	_, isDate := parseDay(text)
	return text, isDate
}

// fieldPosition is the exact value of a FieldCell, or nil. That of a date is the start of its day, in Unix seconds.
func fieldPosition(cell any) *float64 {
	switch cell := cell.(type) {
	case float64:
		return &cell
	case string:
		if day, ok := parseDay(cell); ok {
			return new(float64(day.Unix()))
		}
	}
	return nil
}

// parseDay reads 2026-03-14, whatever time follows it, and 2026-03 as the first of that month.
func parseDay(text string) (time.Time, bool) {
	if month, err := time.Parse("2006-01", text); err == nil {
		return month, true
	}
	day, err := time.Parse(time.DateOnly, withoutTime(text))
	return day, err == nil
}

func withoutTime(date string) string {
	if end := strings.IndexAny(date, "T "); end >= 0 {
		return date[:end]
	}
	return date
}

// LinePosition is the number at which a point of a line stands on its axis. It comes from the point's recipe where
// that has one, since a label such as "1k" need not be a number.
func LinePosition(axis evidence.Axis, point *evidence.Figure) (position float64, ok bool) {
	r := point.Recipe
	switch {
	case r != nil && axis.UpTo:
		return thresholdOn(axis.Field, r.Measure.UpTo)
	case r != nil && len(r.Where[axis.Field]) == 1:
		return scalar.ParseNumber(r.Where[axis.Field][0].String())
	}
	return scalar.ParseNumber(point.Place.Label)
}

func thresholdOn(field string, limits recipe.Limits) (threshold float64, ok bool) {
	for _, limit := range limits {
		if limit.Field.Text == field {
			return limit.Most, true
		}
	}
	return 0, false
}
