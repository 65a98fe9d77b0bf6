package measure

import "github.com/recount/recount/internal/recipe"

// Options is the table of the keys that only some kinds of measure take, in the order that messages list them.
var Options = []*Option{Of, Any, Weight, Macro, UpTo, Cluster, Range, Top, By, K, Q, Per, Task}

// Option is a key that goes with some kinds of measure, such as `k` with `passAt`.
type Option struct {
	// Name is its key in study.yaml and in evidence.json.
	Name string
	// Required is set where a kind that takes the option cannot do without it.
	Required bool
	// FromDesign is set where the data set's design gives the value, so that a measure in study.yaml has no such key.
	FromDesign bool

	// One of these five is set. It says what type of value the option has, and where a recipe keeps it.
	Field    func(*recipe.Measure) *recipe.Word   // the name of a field
	Count    func(*recipe.Measure) *int           // a whole number from 1 up
	Fraction func(*recipe.Measure) *float64       // a number strictly between 0 and 1
	Ends     func(*recipe.Measure) *recipe.Range  // two numbers in order
	Limits   func(*recipe.Measure) *recipe.Limits // a number for each of some fields

	// Example is shown to an author whose Fraction is out of range.
	Example string
}

// Of is the field that holds each row's number of trials.
var Of = &Option{
	Name:  "of",
	Field: func(m *recipe.Measure) *recipe.Word { return &m.Of },
}

// Any is a field each of whose values counts once, as a success if any of its rows is one.
var Any = &Option{
	Name:  "any",
	Field: func(m *recipe.Measure) *recipe.Word { return &m.Any },
}

// Weight is the field that says how much each row counts.
var Weight = &Option{
	Name:  "weight",
	Field: func(m *recipe.Measure) *recipe.Word { return &m.Weight },
}

// Macro is the field whose values count equally, however many rows each has.
var Macro = &Option{
	Name:  "macro",
	Field: func(m *recipe.Measure) *recipe.Word { return &m.Macro },
}

// UpTo is the budget within which a success counts.
var UpTo = &Option{
	Name:   "upTo",
	Limits: func(m *recipe.Measure) *recipe.Limits { return &m.UpTo },
}

// Cluster is the field within whose values rows are not independent.
var Cluster = &Option{
	Name:  "cluster",
	Field: func(m *recipe.Measure) *recipe.Word { return &m.Cluster },
}

// Range is the values that the field can have. Intervals are cut to it.
var Range = &Option{
	Name: "range",
	Ends: func(m *recipe.Measure) *recipe.Range { return &m.Range },
}

// Top is how many of the largest groups count.
var Top = &Option{
	Name:     "top",
	Required: true,
	Count:    func(m *recipe.Measure) *int { return &m.Top },
}

// By is the field that makes the groups which Top chooses among.
var By = &Option{
	Name:     "by",
	Required: true,
	Field:    func(m *recipe.Measure) *recipe.Word { return &m.By },
}

// K is how many attempts are drawn at each task.
var K = &Option{
	Name:     "k",
	Required: true,
	Count:    func(m *recipe.Measure) *int { return &m.K },
}

// Q says which quantile is meant.
var Q = &Option{
	Name:     "q",
	Required: true,
	Fraction: func(m *recipe.Measure) *float64 { return &m.Q },
	Example:  "0.9; for the ends, use `min` and `max`",
}

// Per is the field whose sum a total is divided by.
var Per = &Option{
	Name:  "per",
	Field: func(m *recipe.Measure) *recipe.Word { return &m.Per },
}

// Task is the field whose values a measure is averaged over.
var Task = &Option{
	Name:       "task",
	Required:   true,
	FromDesign: true,
	Field:      func(m *recipe.Measure) *recipe.Word { return &m.Task },
}

// stateIn reports whether a measure has the option, and if so whether its value is in range.
func (o *Option) stateIn(m *recipe.Measure) (isSet, inRange bool) {
	if o.Count != nil {
		count := *o.Count(m)
		return count != 0, count > 0
	}
	if o.Fraction != nil {
		fraction := *o.Fraction(m)
		return fraction != 0, isFraction(fraction)
	}
	if o.Ends != nil {
		ends := *o.Ends(m)
		return !ends.IsZero(), ends[0] < ends[1]
	}
	if o.Limits != nil {
		isSet = len(*o.Limits(m)) > 0
		return isSet, isSet
	}
	isSet = !o.Field(m).IsZero()
	return isSet, isSet
}

func isFraction(x float64) bool { return x > 0 && x < 1 }
