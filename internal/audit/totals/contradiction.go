package totals

import (
	"math"
	"slices"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/units"
)

// contradiction is a total that no reading of its rows gives.
type contradiction struct {
	isClear bool // and not a total that may mean something else

	stated  string // for the reader: "25 tests"
	counted string // what the rows give in its place, unless that is their number: "12 passes"
}

func (r *reader) contradict(total statedTotal) contradiction {
	switch total.kind {
	case countOfRows:
		return r.contradictCount(total)
	case passCount, failureCount:
		return r.contradictPasses(total)
	}
	return r.contradictValue(total)
}

func (r *reader) contradictCount(total statedTotal) contradiction {
	stated, rows := total.count(), float64(len(total.rows))
	isCount := stated >= 1 && stated == math.Trunc(stated) && total.printed.Unit == ""
	mayCountGroups := (total.isLoose && 2*stated <= rows) || (!r.HasTasks && math.Mod(rows, stated) == 0)
	return contradiction{
		isClear: isCount && !mayCountGroups && len(r.Wholes) == 0,
		stated:  units.Number(stated) + " " + total.noun,
	}
}

// contradictPasses lets a file count fewer failures than its rows have, since it may count its errors apart, and
// takes `passed: 1` for a flag.
func (r *reader) contradictPasses(total statedTotal) contradiction {
	if r.Passes == nil || len(r.Wholes) > 0 {
		return contradiction{}
	}
	stated := total.count()
	passes, _ := byrow.Sum(r.Passes.Values, total.rows)
	mayBeFlag := total.isLoose && stated <= 1
	isCount := stated == math.Trunc(stated) && total.printed.Unit == "" && !mayBeFlag
	if total.kind == failureCount {
		failures := len(total.rows) - int(passes)
		return contradiction{
			isClear: isCount && int(stated) > failures,
			stated:  units.Plural(int(stated), "failure"),
			counted: units.Plural(failures, "failure"),
		}
	}
	return contradiction{
		isClear: isCount,
		stated:  units.PluralAs(int(stated), "pass", "passes"),
		counted: units.PluralAs(int(passes), "pass", "passes"),
	}
}

// contradictValue needs a field that the total is plainly of. A file's time is that of the clock, not of its rows.
func (r *reader) contradictValue(total statedTotal) contradiction {
	const fewestForScore = 10 // a bare `score` beside fewer rows may weigh the items of a rubric
	var field *guess.Amount
	named := r.fieldsNamed(total.subject)
	switch {
	case len(total.subject) > 0 && len(named) > 0:
		field = named[0]
	case len(total.subject) == 0, total.isPlain, total.isShareOfRows(): // a `score` may be the rate of passes
		field = r.Passes
		total.kind = passRate
	}
	if field == nil || (total.isLoose && len(total.rows) < fewestForScore) {
		return contradiction{}
	}

	sum, count := byrow.Sum(field.Values, total.rows)
	if count == 0 {
		return contradiction{}
	}
	switch total.kind {
	case passRate:
		rate := byrow.Tally{Hits: int(sum), Rows: len(total.rows)}
		return contradiction{
			isClear: slices.Contains(r.Outcomes, field) && len(r.Wholes) == 0,
			stated:  "a rate of " + total.asPercent(),
			counted: "a rate of " + showRate(rate),
		}
	case meanOfField:
		return contradiction{
			isClear: !field.IsTime() || field.Unit == guess.Unit(total.subject),
			stated:  "a mean " + field.Noun() + " of " + total.printed.Text,
			counted: "a mean " + field.Noun() + " of " + total.showLike(sum/float64(count)),
		}
	}
	return contradiction{
		isClear: !field.IsTime(),
		stated:  "a total " + field.Noun() + " of " + total.printed.Text,
		counted: "a total " + field.Noun() + " of " + total.showLike(sum),
	}
}

// isShareOfRows reports whether a bare score is what some number of passes would give, as 0.65 is of 20 rows.
func (t statedTotal) isShareOfRows() bool {
	rows := float64(len(t.rows))
	score := t.printed.Value
	return t.isLoose && score > 0 && score < 1 && t.matches(math.Round(score*rows)/rows)
}

// asPercent is a stated rate with the digits that it was printed to: 48.0% for 48.0 or 0.480.
func (t statedTotal) asPercent() string {
	if !t.printed.HasNumber || t.printed.Unit != "" {
		return t.printed.Text
	}
	if t.printed.Value > 1 {
		return units.Fixed(t.printed.Value, min(t.printed.Decimals, 2)) + "%"
	}
	return units.Fixed(100*t.printed.Value, min(max(0, t.printed.Decimals-2), 2)) + "%"
}

// showRate has one decimal, which is enough to differ from most stated rates, and the fraction.
func showRate(t byrow.Tally) string {
	return units.Fixed(100*t.Share(), 1) + "% (" + units.Fraction(float64(t.Hits), float64(t.Rows)) + ")"
}

// showLike prints a value to about as many decimals as the total has.
func (t statedTotal) showLike(value float64) string {
	const fewest, most = 2, 4
	if value == math.Trunc(value) {
		return units.Number(value)
	}
	return units.Fixed(value, min(max(fewest, t.printed.Decimals), most))
}
