package charts

import (
	"math"
	"time"
)

const (
	secondsInDay = 24 * 60 * 60
	earliestDate = -62_135_596_800 // the start of the year 1
	latestDate   = 253_402_300_799 // the end of 9999

	// A date's label is wider than a number's, but dates fall further from round ones.
	mostDateTicks = 8
)

// dateStep is a distance between ticks. One of its first three fields is set.
type dateStep struct {
	months, days, hours int
	layout              string // of a tick's label
}

// dateSteps run from the finest to one that covers the years 1 to 9999.
var dateSteps = []dateStep{
	{hours: 1, layout: "2 Jan 15:04"},
	{hours: 6, layout: "2 Jan 15:04"},
	{days: 1, layout: "2 Jan 2006"},
	{days: 2, layout: "2 Jan 2006"},
	{days: 7, layout: "2 Jan 2006"},
	{days: 14, layout: "2 Jan 2006"},
	{months: 1, layout: "Jan 2006"},
	{months: 2, layout: "Jan 2006"},
	{months: 3, layout: "Jan 2006"},
	{months: 6, layout: "Jan 2006"},
	{months: 12, layout: "2006"},
	{months: 2 * 12, layout: "2006"},
	{months: 5 * 12, layout: "2006"},
	{months: 20 * 12, layout: "2006"},
	{months: 100 * 12, layout: "2006"},
	{months: 2000 * 12, layout: "2006"},
}

// newDateScale runs from one round date to another, in UTC.
func newDateScale(lo, hi float64) numericScale {
	if hi-lo < 1 {
		lo, hi = lo-secondsInDay, hi+secondsInDay
	}
	wholeDays := math.Mod(lo, secondsInDay) == 0 && math.Mod(hi, secondsInDay) == 0

	var ticks []tick
	for _, step := range dateSteps {
		if step.hours > 0 && wholeDays {
			continue
		}
		ticks = step.ticksAround(lo, hi)
		if len(ticks) <= mostDateTicks {
			break
		}
	}
	return numericScale{lo: ticks[0].value, hi: ticks[len(ticks)-1].value, ticks: ticks}
}

// ticksAround encloses lo and hi, but gives up once it has too many ticks.
func (step dateStep) ticksAround(lo, hi float64) []tick {
	var ticks []tick
	for date := step.roundDown(dateOf(lo)); ; date = step.after(date) {
		value := float64(date.Unix())
		ticks = append(ticks, tick{value: value, label: date.Format(step.layout)})
		if value >= hi || len(ticks) > mostDateTicks {
			return ticks
		}
	}
}

// roundDown gives 1 April for 20 May in steps of three months, and a Monday in steps of a week.
func (step dateStep) roundDown(date time.Time) time.Time {
	if step.months == 0 {
		return date.Truncate(time.Duration(24*step.days+step.hours) * time.Hour)
	}
	months := 12*date.Year() + int(date.Month()-time.January)
	return time.Date(0, time.January+time.Month(months-months%step.months), 1, 0, 0, 0, 0, time.UTC)
}

func (step dateStep) after(date time.Time) time.Time {
	return date.AddDate(0, step.months, step.days).Add(time.Duration(step.hours) * time.Hour)
}

func dateOf(seconds float64) time.Time { return time.Unix(int64(math.Floor(seconds)), 0).UTC() }

// dateText is "2026-03-01", with the time of day only where there is one.
func dateText(seconds float64) string {
	if math.Mod(seconds, secondsInDay) == 0 {
		return dateOf(seconds).Format(time.DateOnly)
	}
	return dateOf(seconds).Format(time.RFC3339)
}
