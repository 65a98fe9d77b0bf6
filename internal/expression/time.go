package expression

import (
	"math"
	"strings"
	"time"

	"github.com/recount/recount/internal/scalar"
)

// latestSeconds is in the year 5138. A larger epoch time counts in a finer unit.
const latestSeconds = 1e11

// The layouts take a fraction of a second without naming it.
var timeLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07",
	"2006-01-02T15:04:05 Z07:00", "2006-01-02T15:04:05 Z0700", "2006-01-02T15:04:05 UTC", "2006-01-02T15:04:05 Z0700 UTC",
	"2006-01-02T15:04Z07:00", "2006-01-02T15:04", time.DateOnly, "20060102T150405Z0700", "20060102T150405",
}

// AsTime reads an epoch time or ISO 8601 as seconds, or gives a missing value, or a Fault that calls the value name.
func (v Value) AsTime(name string) Value {
	n, isEpoch := v.Num, v.Kind == Number
	if v.Kind == Text {
		n, isEpoch = scalar.ParseNumber(v.Text)
	}
	if isEpoch {
		unit := 1.0
		for math.Abs(n/unit) >= latestSeconds {
			unit *= 1000
		}
		return OfNumber(n / unit)
	}
	if v.Kind == Text {
		text := strings.ToUpper(strings.TrimSpace(v.Text))
		if text == "" {
			return null
		}
		if date := len(time.DateOnly); len(text) > date && text[date] == ' ' {
			text = text[:date] + "T" + text[date+1:]
		}
		for _, layout := range timeLayouts {
			if t, err := time.ParseInLocation(layout, text, time.UTC); err == nil {
				return OfNumber(seconds(t))
			}
		}
	}
	return v.wrong(name, "a time such as 2026-01-31T09:30:00Z or epoch seconds")
}

func seconds(t time.Time) float64 { return float64(t.UnixMicro()) / 1e6 }
