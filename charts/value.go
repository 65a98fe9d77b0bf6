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

func (v *Value) hasInterval() bool { return v.Lo != nil && v.Hi != nil }

// printedNumbers are a value's numbers as a reader sees them. The last two are empty where it has none.
type printedNumbers struct{ value, interval, n string }

// printed formats what the value's Mark has not.
func (v *Value) printed(format units.Format) printedNumbers {
	numbers := printedNumbers{value: v.Mark.Value, interval: v.Mark.Interval}
	if v.N != nil {
		format.N = *v.N
		numbers.n = "n=" + units.Number(*v.N)
	}
	if numbers.value == "" {
		numbers.value = format.Show(v.Number)
	}
	if numbers.interval == "" && v.hasInterval() {
		numbers.interval = format.Interval(*v.Lo, *v.Hi)
	}
	return numbers
}

// inWords is "40% n=30, 95% interval 25% to 58%".
func (numbers printedNumbers) inWords(whisker string, disputed bool) string {
	text := numbers.value
	if numbers.n != "" {
		text += " " + numbers.n
	}
	if numbers.interval != "" {
		text += ", " + intervalName(whisker) + " " + numbers.interval
	}
	if disputed {
		text += " (disputed)"
	}
	return text
}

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
