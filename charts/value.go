package charts

import "github.com/recount/recount/internal/units"

// Value is one number of a Scatter or a Heatmap. It has its own Mark, so Options.Mark is not asked.
type Value struct {
	Number float64
	Lo, Hi *float64 // nil where it has no interval
	N      *float64 // may be nil
	Mark   Mark
}

func (v *Value) check() error { return checkNumbers(&v.Number, v.Lo, v.Hi, v.N) }

// Scale is how an axis spaces its values. The zero value is Linear.
type Scale string

// The scales.
const (
	Linear Scale = "linear"
	Log    Scale = "log"
	Dates  Scale = "date" // of values that are Unix times, in seconds
)

// Axis says what the values along one side of a Scatter are, or those that colour a Heatmap.
type Axis struct {
	Label    string // such as "Cost per puzzle"
	Unit     string
	Scale    Scale
	Polarity string      // schema.LowerIsBetter, schema.HigherIsBetter or ""
	Whisker  string      // as in schema.Chart: "ci95"
	Range    *[2]float64 // as in Options, whose Range is not asked
}

// printed is a value's numbers as a reader sees them.
func (a Axis) printed(v *Value) printedNumbers {
	numbers := printedNumbers{value: v.Mark.Value, interval: v.Mark.Interval}
	format := units.Format{Unit: a.Unit}
	if v.N != nil {
		format.N = *v.N
		numbers.n = "n=" + units.Number(*v.N)
	}
	if numbers.value == "" && a.Scale == Dates {
		numbers.value = dateText(v.Number)
	}
	if numbers.value == "" {
		numbers.value = format.Show(v.Number)
	}
	if numbers.interval == "" && v.hasInterval() {
		numbers.interval = format.Interval(*v.Lo, *v.Hi)
	}
	return numbers
}

func (v *Value) hasInterval() bool { return v.Lo != nil && v.Hi != nil }
