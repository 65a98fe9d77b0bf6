package recipe

import "github.com/recount/recount/internal/scalar"

// The kinds of measure.
const (
	Count    = "count"
	Distinct = "distinct"
	Rate     = "rate"
	Share    = "share"
	PassAt   = "passAt"
	PassAll  = "passAll"
	Mean     = "mean"
	Median   = "median"
	Quantile = "quantile"
	Sum      = "sum"
	Min      = "min"
	Max      = "max"
)

// Kinds lists every kind of measure.
var Kinds = []string{Count, Distinct, Rate, Share, PassAt, PassAll, Mean, Median, Quantile, Sum, Min, Max}

// How a missing outcome counts in a rate.
const (
	MissingFail = "fail"
	MissingSkip = "skip"
)

// The intervals that an author can ask for in place of a measure's own.
const (
	ClopperPearson = "clopper-pearson"
	NoInterval     = "none"
)

// How a figure is set against its baseline.
const (
	AsRatio      = "ratio"
	AsChange     = "change"
	AsDifference = "difference"
	AsLower      = "lower" // the number of pairs in which the figure's side is lower
	AsHigher     = "higher"
)

// Measure reduces rows to one number.
type Measure struct {
	Kind  string `json:"kind"`
	Field Word   `json:"field,omitzero"` // left out for a count of rows

	Of      Word    `json:"of,omitzero"`
	Any     Word    `json:"any,omitzero"`
	Per     Word    `json:"per,omitzero"`
	By      Word    `json:"by,omitzero"`
	Top     int     `json:"top,omitempty"`
	Task    Word    `json:"task,omitzero"` // the design's task, for passAt and passAll
	K       int     `json:"k,omitempty"`
	Q       float64 `json:"q,omitempty"`
	Cluster Word    `json:"cluster,omitzero"`

	Level    float64 `json:"level"`
	Interval string  `json:"interval,omitempty"`
	Missing  string  `json:"missing,omitempty"`
	Bounded  bool    `json:"bounded,omitempty"` // the value is a share, so its interval is cut to 0..1
}

// Fields lists the fields that the measure reads.
func (m Measure) Fields() []Word {
	return Given(m.Field, m.Of, m.Any, m.Per, m.By, m.Task, m.Cluster)
}

// CountsOutcomes reports whether the measure is a share of successes, in which a missing outcome needs a rule.
func (m Measure) CountsOutcomes() bool {
	return m.Kind == Rate || m.Kind == PassAt || m.Kind == PassAll
}

// IsShare reports whether the value lies between 0 and 1 by its nature.
func (m Measure) IsShare() bool { return m.CountsOutcomes() || m.Kind == Share || m.Bounded }

// IsTally reports whether the measure adds up what happened, and so estimates nothing.
func (m Measure) IsTally() bool {
	return m.Kind == Count || m.Kind == Distinct || (m.Kind == Sum && m.Per.IsZero())
}

// Filter selects the rows in which each field has one of its values. The values are exactly those of the
// published rows, so matching is plain equality; a missing value selects the rows that lack the field.
type Filter map[string][]scalar.Value

// Figure makes one number from the rows of a data set.
type Figure struct {
	Data    string  `json:"data"`
	Where   Filter  `json:"where,omitempty"`
	Measure Measure `json:"measure"`

	Baseline Filter   `json:"baseline,omitempty"` // the whole filter of the other side, where As is set
	As       string   `json:"as,omitempty"`
	Test     *Test    `json:"test,omitempty"`   // makes a difference a comparison, with an interval and a p-value
	PairBy   []string `json:"pairBy,omitempty"` // the fields that pair attempts, for AsLower and AsHigher

	Whole    Filter `json:"whole,omitzero"`     // in a stacked bar, the rows whose number is n
	WithoutN bool   `json:"withoutN,omitempty"` // for a stack of sums shown as counts, which a document may not have exceed n
}

// Test says what the evidence for a difference is: the tasks, or without Task the attempts.
type Test struct {
	Task Word `json:"task,omitzero"`
}
