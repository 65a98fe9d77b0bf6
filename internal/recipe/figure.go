package recipe

import (
	"slices"

	"github.com/recount/recount/internal/scalar"
)

// How a figure is set against its baseline.
const (
	AsRatio      = "ratio"
	AsChange     = "change"
	AsDifference = "difference"
	AsLower      = "lower" // the number of pairs in which the figure's side is lower
	AsHigher     = "higher"
)

// Filter selects the rows in which each field has one of its values. The values are exactly those of the
// published rows, so matching is plain equality; a missing value selects the rows that lack the field.
type Filter map[string][]scalar.Value

// Fields lists those that the filter tests, in alphabetical order.
func (f Filter) Fields() []string {
	fields := make([]string, 0, len(f))
	for field := range f {
		fields = append(fields, field)
	}
	slices.Sort(fields)
	return fields
}

// Figure makes one number from the rows of a data set.
type Figure struct {
	Data    string  `json:"data"`
	Where   Filter  `json:"where,omitempty"`
	Measure Measure `json:"measure"`

	Baseline Filter   `json:"baseline,omitempty"` // the whole filter of the other side, where As is set
	As       string   `json:"as,omitempty"`
	Test     *Test    `json:"test,omitempty"`   // makes a difference a comparison, with an interval and a p-value
	PairBy   []string `json:"pairBy,omitempty"` // the fields that pair attempts, for AsLower and AsHigher

	// Whole selects, in a stacked bar, the rows whose number is n.
	Whole Filter `json:"whole,omitzero"`
	// WithoutN is for a stack of sums shown as counts, since a document's counts may not add up to more than n.
	WithoutN bool `json:"withoutN,omitempty"`
}

// Test says what the evidence for a difference is: the tasks, or without Task the attempts.
type Test struct {
	Task Word `json:"task,omitzero"`
}

// TestedOver is the field of the tasks that the figure is tested over. It is zero for any other figure.
func (f Figure) TestedOver() Word {
	if f.Test == nil {
		return Word{}
	}
	return f.Test.Task
}

// Fields lists every field that the figure names, in alphabetical order and perhaps more than once.
func (f Figure) Fields() []string {
	measured := appendGiven(f.Measure.Fields(), f.TestedOver())
	fields := make([]string, 0, len(measured)+len(f.PairBy)+len(f.Where)+len(f.Baseline)+len(f.Whole))
	for _, field := range measured {
		fields = append(fields, field.Text)
	}
	fields = append(fields, f.PairBy...)
	for _, filter := range []Filter{f.Where, f.Baseline, f.Whole} {
		for field := range filter {
			fields = append(fields, field)
		}
	}
	slices.Sort(fields)
	return fields
}
