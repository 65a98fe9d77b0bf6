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
	time.RFC3339,
	"2006-01-02T15:04:05",
	"2006-01-02T15:04:05Z0700",
	"2006-01-02T15:04:05Z07",
	"2006-01-02T15:04:05 Z07:00",
	"2006-01-02T15:04:05 Z0700",
	"2006-01-02T15:04:05 UTC",
	"2006-01-02T15:04:05 Z0700 UTC",
	"2006-01-02T15:04Z07:00",
	"2006-01-02T15:04",
	time.DateOnly,
	"20060102T150405Z0700",
	"20060102T150405",
}

// AsTime reads an epoch time or ISO 8601 as seconds, or gives a missing value, or a Fault that calls the value name.
func (v Value) AsTime(name string) Value {
	switch v.Kind {
	case Number:
		return OfNumber(epochSeconds(v.Num))
	case Text:
		if epoch, ok := scalar.ParseNumber(v.Text); ok {
			return OfNumber(epochSeconds(epoch))
		}
		text := strings.TrimSpace(v.Text)
		if text == "" {
			return null
		}
		if t, ok := parseTime(text); ok {
			return OfNumber(unixSeconds(t))
		}
	}
	return v.wrongType(name, "a time such as 2026-01-31T09:30:00Z or epoch seconds")
}

// epochSeconds converts an epoch time in seconds, milliseconds or any finer unit, which its size tells.
func epochSeconds(epoch float64) float64 {
	perSecond := 1.0
	for math.Abs(epoch/perSecond) >= latestSeconds {
		perSecond *= 1000
	}
	return epoch / perSecond
}

// parseTime reads ISO 8601 in either case, with a T or a space after the date. A time with no zone is in UTC.
func parseTime(text string) (time.Time, bool) {
	const dateLength = len(time.DateOnly)
	text = strings.ToUpper(text)
	if len(text) > dateLength && text[dateLength] == ' ' {
		text = text[:dateLength] + "T" + text[dateLength+1:]
	}

	for _, layout := range timeLayouts {
		if t, err := time.ParseInLocation(layout, text, time.UTC); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

func unixSeconds(t time.Time) float64 { return float64(t.UnixMicro()) / 1e6 }
